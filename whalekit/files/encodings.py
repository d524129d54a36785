"""Tells a text file's encoding, or says that it cannot.

A position has only a few non-ASCII characters, all in names: too few for a statistical detector to be
trusted. So each encoding is asked whether its reading looks like names, and a close call is refused.
"""

import codecs
import re
from collections.abc import Callable
from functools import partial

from whalekit.core import text
from whalekit.core.errors import EncodingError, FileError

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_LATIN_WORD = re.compile(r"(?:[A-ZÀ-ÖØ-ÝŒŠŽ]?[a-zß-öø-ýÿœšž]*|[A-ZÀ-ÖØ-ÝŒŠŽß]*)")
_SAMPLE = 20_000
CHOICES = ("utf-8", "utf-16", "cp1252", "shift-jis", "big5", "gbk")
_WINDOWS = {"shift_jis": "cp932", "big5": "cp950"}  # what programs mean by those names


def decode(data: bytes, encoding: str | None = None) -> str:
    """The text, with `\\n` line ends and no byte-order mark."""
    encoding = encoding or _detect(data)
    try:
        known = codecs.lookup(encoding).name
        decoded = data.decode(_WINDOWS.get(known, known))
    except UnicodeError as error:
        line = data[: getattr(error, "start", 0)].count(b"\n") + 1
        raise FileError(f"line {line} is not valid {encoding}.") from None
    except (LookupError, ValueError):
        raise FileError(
            f"There is no encoding {text.quoted(encoding)}. {text.hint(encoding, CHOICES)}"
        ) from None
    decoded = decoded.lstrip("\ufeff").rstrip("\0\x1a")
    if "\0" in decoded:
        raise FileError("is not a text file.")
    return decoded.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")


def _detect(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    if b"\0" in data.rstrip(b"\0"):
        return "utf-16-le" if data[1::2].count(0) > data[::2].count(0) else "utf-16-be"
    if _try(data, "utf-8") is not None:
        return "utf-8"
    readings = {name: reading for name in _ODDNESS if (reading := _try(data, name)) is not None}
    scores = sorted((_ODDNESS[name](reading[:_SAMPLE]), name) for name, reading in readings.items())
    (best, name), (second, _) = [*scores, (1.0, ""), (1.0, "")][:2]
    # GBK is here only as a rival: its common characters have the same bytes as Korean's.
    if name != "gbk" and best <= 1 / 3 and second > best and (best == 0 or second - best > 0.3):
        return name
    samples = [
        f"{text.quoted(word[0])} in {name}"
        for _, name in scores
        if (word := re.search(r"\w{0,8}[^\0-\x7f]+\w{0,8}", readings[name][:_SAMPLE]))
    ]
    raise EncodingError(
        f"cannot tell the encoding{': it reads ' if samples else ''}{text.listing(samples, 'or')}. "
        "Name it (--encoding big5, or encoding='big5'), or save the file as UTF-8."
    )


def _try(data: bytes, encoding: str) -> str | None:
    try:
        return data.decode(encoding)
    except UnicodeError:
        return None


def _odd_latin(reading: str) -> float:
    """The share of non-ASCII words that are not spelt as European words are."""
    spaced = re.sub(
        r"[\xa0€£¥](?=[\d\s,;]|$)|(?<=\d)[\xa0€]|(?<=\s)[–—…·×“‘«]|[”’»…](?=[\s,;.]|$)", " ", reading
    )
    spaced = re.sub(r"(?<=[A-Za-z])[’\xa0–—](?=[A-Za-z])|(?<![^\s,;])[–—\xa0](?![^\s,;])", " ", spaced)
    words = [word for word in re.findall(r"[A-Za-z\x80-\uffff]+", spaced) if not word.isascii()]
    odd = [
        word
        for word in words
        if not _LATIN_WORD.fullmatch(word)
        or re.search(r"[^A-Za-z]{3}|^[^A-Za-z]{2}$|[A-ZÀ-Ý]{2}$(?<=^..)", word)
    ]
    return len(odd) / max(len(words), 1)


def _odd_asian(encoding: str, common: tuple[range, ...], reading: str) -> float:
    """The share of non-ASCII characters that are rare in this encoding, or sit inside a Latin word."""
    found = list(re.finditer(r"[^\0-\x7f]", reading))

    def odd(match: re.Match[str]) -> bool:
        code = int.from_bytes(match[0].encode(encoding, "replace"))
        before = reading[max(match.start() - 1, 0) : match.start()]
        return not any(code in block for block in common) or (before.isascii() and before.isalpha())

    return sum(map(odd, found)) / max(len(found), 1)


_ODDNESS: dict[str, Callable[[str], float]] = {
    "cp1252": _odd_latin,
    "cp932": partial(_odd_asian, "cp932", (range(0x8140, 0x8397), range(0x889F, 0x9873))),
    "cp950": partial(_odd_asian, "cp950", (range(0xA140, 0xA344), range(0xA440, 0xC67F))),
    "gbk": partial(_odd_asian, "gb2312", (range(0xA1A1, 0xA3FF), range(0xB0A1, 0xD7FA))),
}
