"""Reads one student's answer, however it was worded."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from whalekit.classroom.plans import Decision
from whalekit.core import text

_YES = (
    "yes y yeah yep true ja oui sí si sì sim tak ano da igen kyllä evet ya "
    "có да так ναι نعم כן हाँ はい 是 是的 会 會 예 네"
)
_NO = (
    "no n nope false nein non não nao nie ne nee nej nei nem ei hayır tidak "
    "không нет ні όχι لا לא नहीं いいえ 否 不 不是 不会 不會 아니요 아니오"
)
_SPELT = {"none": 0, "nothing": 0} | {
    word: n
    for n, word in enumerate(
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
    )
}
_BULLET = re.compile(r"\(?(?:[a-z]|\d)[).:] (?=\S)|\(?[a-z]\)|[a-z] [-–] ")
_AMOUNT = re.compile(r"\$? ?(\d{1,6})(?:[.,]0{1,2})? ?(?:\$|dollars?|shares?)? ?(?:(?:a|per) share)?\.?")
_NUMBER = re.compile(r"(?<![a-z\d.,/-])\d{1,6}(?:[.,]0{1,2})?(?![a-z\d%]|[.,]\d)")
_NOT = {"not", "dont", "cant", "cannot", "wont", "wouldnt", "shouldnt", "never", "no", "without", "than"}
_HEDGE = re.compile(
    r"[?？]|\b(maybe|perhaps|unsure|sure i|if|or|either|both|know|idea|depends|round|section|group)\b"
)


class Reading(NamedTuple):
    choice: str
    is_named: bool  # in the lesson's own words; a yes, a no or a number could answer anything


def _words(typed: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", re.sub("['’]", "", text.tidy(typed).casefold())))


class Answers:
    """Knows the ways to write each of a lesson's choices."""

    def __init__(self, choices: Sequence[str], decision: Decision) -> None:
        self.choices = choices
        self._amounts = {int(found[1]): each for each in choices if (found := _AMOUNT.fullmatch(each))}
        self._names = {
            _words(name): choice
            for choice in choices
            for name in (choice, *decision.aliases.get(choice, ()))
            if not _AMOUNT.fullmatch(name)
        }
        sides = zip(choices, (_YES, _NO) if decision.yes_no else (), strict=False)
        self._sides = {_words(word): choice for choice, words in sides for word in words.split()}
        self._seen: dict[str, Reading | None] = {}

    def exactly(self, typed: str) -> Reading | None:
        """A choice and nothing else. An amount goes by its value, so that `-1` is not `1`."""
        plain, words = text.tidy(typed[:200]).casefold(), _words(typed[:200])
        if "?" in plain:
            return None
        if words in self._names:
            return Reading(self._names[words], True)
        amount = int(found[1]) if (found := _AMOUNT.fullmatch(plain)) else _SPELT.get(plain, -1)
        choice = self._sides.get(words) or self._amounts.get(amount)
        return Reading(choice, False) if choice else None

    def read(self, typed: str) -> Reading | None:
        """The one choice that the text makes, if it makes one."""
        if typed not in self._seen:
            plain = text.tidy(typed[:200]).casefold()
            plain = plain[bullet.end() :] if (bullet := _BULLET.match(plain)) else plain
            self._seen[typed] = self.exactly(typed) or self.exactly(plain) or self._phrase(plain)
        return self._seen[typed]

    def _phrase(self, plain: str) -> Reading | None:
        first, *remark = re.split(r"[,;:(.!、。] ?| [-–—] | (?=thanks|thank you|please)", plain, maxsplit=1)
        if _HEDGE.search(first) or re.fullmatch(r"\D+[:=–-] ?[\d.,]+ ?%?|\D+\([\d.]+ ?%?\)", plain):
            return None  # `Accept: 12` is a tally, and no one student's answer
        if self._amounts:
            reasoned = remark and re.match(r"[^\d?]{3}", remark[0])  # `2, since it costs $9`
            return self._amount(plain) or (self.exactly(first) if reasoned else None)
        side = self._sides.get(_words(first))
        chosen, denied = self._mentions(remark[0] if side and remark else plain)
        if side:
            return Reading(side, side in chosen) if chosen <= {side} and side not in denied else None
        if len(chosen) == 1 and not chosen & denied:
            return Reading(min(chosen), True)
        if self._sides and not chosen and len(denied) == 1:
            return Reading(next(choice for choice in self.choices if choice not in denied), True)
        return None

    def _mentions(self, plain: str) -> tuple[set[str], set[str]]:
        """The choices that are named; and those named after a `not`, in the same clause."""
        chosen, denied = set[str](), set[str]()
        longest_first = sorted(
            (name for name in self._names if len("".join(name)) > 1), key=len, reverse=True
        )
        for words in map(_words, re.split(r"[,;:.()]| [-–—] | but | and ", plain)):
            at = 0
            while at < len(words):
                name = next((name for name in longest_first if words[at : at + len(name)] == name), None)
                if name:
                    (denied if _NOT & set(words[:at]) else chosen).add(self._names[name])
                at += len(name) if name else 1
        return chosen, denied

    def _amount(self, plain: str) -> Reading | None:
        """`Buy 2` and `no dividend`; but not `2 or 3`, a date or `guest2`."""
        words = _words(plain)
        numbers = [text.whole(found) for found in _NUMBER.findall(plain)]
        if len(numbers) != len(re.findall(r"\d+(?:[.,]\d+)?", plain)) or _HEDGE.search(plain):
            return None
        numbers += [_SPELT[word] for word in words if word in _SPELT]
        if _NOT & set(words):
            bare = re.match(
                r"(i )?(pay |buy )?no (share|dividend)|(i )?(do not|don.t) (buy|pay)( any)?$", plain
            )
            numbers = [0] if bare and not any(numbers) else []
        choice = self._amounts.get(numbers[0]) if len(set(numbers)) == 1 else None
        return Reading(choice, bool(re.search(r"buy|pay|share|dividend|\$", plain))) if choice else None
