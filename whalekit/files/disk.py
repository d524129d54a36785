"""Getting bytes from the user within limits, and writing files so that they are always whole."""

import hashlib
import os
import secrets
import stat
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from whalekit.core import limits, text
from whalekit.core.errors import FileError, LimitError

FilePath = str | os.PathLike[str]


class Source(NamedTuple):
    """The contents of a file, an upload or a paste, and what to call it in messages."""

    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()


def pasted(content: str) -> Source:
    return Source("the pasted text", content.encode("utf-8", "replace"))


def as_path(path: FilePath) -> Path:
    if not isinstance(path, str | os.PathLike) or not str(path).strip() or "\0" in str(path):
        raise FileError(f"{text.quoted(path)} is not a file name.")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (Path.expanduser raises on an unknown user)


def exists(path: FilePath) -> bool:
    return os.path.lexists(as_path(path))  # unlike Path.exists, it never raises


def read(source: FilePath | Source) -> Source:
    """A file's contents, if it is within the size limit."""
    if not isinstance(source, Source):
        path = as_path(source)
        try:
            with path.open("rb") as file:
                source = Source(str(source), file.read(limits.FILE_BYTES + 1))
        except (OSError, UnicodeError) as error:
            raise FileError(f"{source}: cannot be read: {_cause(error)}.") from None
    if len(source.data) > limits.FILE_BYTES:
        raise LimitError(f"{source.name}: is larger than the limit of {limits.FILE_BYTES:,} bytes.")
    return source


def write(path: FilePath, content: str | bytes) -> Path:
    """Write beside the target and then swap, so that a crash leaves the old file or the new one."""
    target = as_path(path)
    data = content.encode("utf-8") if isinstance(content, str) else content
    try:
        real = Path(os.path.realpath(target))  # through a link, not over it
        if real.exists() and not real.is_file():
            raise OSError(0, "it is a folder, or not an ordinary file")
        if real.exists() and not os.access(real, os.W_OK):
            raise OSError(0, "it is read-only")
        temporary = real.with_name(f".whalekit-{secrets.token_hex(6)}.tmp")
        try:
            with temporary.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                temporary.chmod(stat.S_IMODE(real.stat().st_mode))
            temporary.replace(real)
        finally:
            temporary.unlink(missing_ok=True)
    except (OSError, UnicodeError) as error:
        raise FileError(f"{path}: cannot be written: {_cause(error)}.") from None
    return target


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(f"{folder}: the folder cannot be made: {_cause(error)}.") from None


def fingerprint(path: FilePath) -> bytes | None:
    """Differs whenever a file's contents do. None if there is no file."""
    with suppress(OSError):
        if as_path(path).is_file():
            with as_path(path).open("rb") as file:
                return hashlib.file_digest(file, "sha256").digest()
    return b"" if exists(path) else None


def _cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).lower()
