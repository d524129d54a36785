"""The picks that an instructor has confirmed for each form. It holds no cell's text."""

from dataclasses import dataclass
from pathlib import Path

from whalekit.core.checking import Checked, checked, plain
from whalekit.core.errors import FileError, located
from whalekit.files import disk, documents

FORMAT, VERSION = "whalekit-forms", 1
_MOST_FORMS = 50


@dataclass(frozen=True)
class _Forms(Checked):
    format: str
    version: int
    forms: dict[str, dict[str, str]]  # by each one's signature; the latest used is the last


def recall(path: Path) -> dict[str, dict[str, str]]:
    if not disk.exists(path):
        return {}
    source = disk.read(path)
    with located(path.name):
        data = documents.parse(source)
        documents.check_format(data, FORMAT, VERSION)
        return checked(_Forms, data, FileError).forms


def remember(path: Path, signature: str, picks: dict[str, str]) -> None:
    """What was done with a blank or a lone section is not kept: it would be wrong for another class."""
    picks = {key: pick for key, pick in picks.items() if not key.startswith("section ")}
    if signature and picks:
        with disk.locked(path):
            others = [item for item in recall(path).items() if item[0] != signature][1 - _MOST_FORMS :]
            forms = _Forms(FORMAT, VERSION, dict([*others, (signature, picks)]))
            disk.write(path, documents.to_json(plain(forms)))
