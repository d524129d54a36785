"""The distinct cells that an instructor says how to count."""

from typing import NamedTuple

from whalekit.classroom.forms.form import digest
from whalekit.classroom.records import section_key

LEAVE, KEEP = "leave out", "as written"


class Wording(NamedTuple):
    """One distinct answer, or a section that is queried, and what becomes of it."""

    key: str  # of its pick
    shown: str
    rows: int
    pick: str


def pick_key(role: str, cell: str) -> str:
    return f"{role} {digest(section_key(cell) if role == 'section' else cell)}"
