"""What is kept of a lesson between classes, as versioned JSON: its numbers, and counts. It holds no names."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from whalekit.classroom.plans import MOST_ROUNDS
from whalekit.core.checking import Checked, Name, between, checked, plain, several
from whalekit.core.errors import FileError
from whalekit.files import disk, documents
from whalekit.files.disk import Source

FORMAT, VERSION = "whalekit-class", 1
MOST_ANSWERS = 1_000_000  # for one choice
MOST_TALLIES = 1_000

Numbers = dict[str, Annotated[int, between(-1_000_000, 1_000_000)]]


@dataclass(frozen=True)
class Tally(Checked):
    """How one section answered in one round, and the numbers that it was asked with."""

    section: Name
    round: Annotated[int, between(1, MOST_ROUNDS)]
    numbers: Numbers
    counts: dict[str, Annotated[int, between(0, MOST_ANSWERS)]]


@dataclass(frozen=True)
class Record(Checked):
    format: str
    version: int
    lesson: str
    rules: dict[str, Any]
    numbers: Numbers = field(default_factory=dict)
    students_get_answers: bool = False
    tallies: Annotated[tuple[Tally, ...], several(0, MOST_TALLIES)] = ()  # the latest entered is the last


def read_record(source: Source) -> Record:
    data = documents.parse(source)
    documents.check_format(data, FORMAT, VERSION)
    return checked(Record, data, FileError)


def write_record(record: Record, path: Path) -> None:
    data = plain(record)
    checked(Record, data, FileError)  # never write what could not be read back
    disk.make_folder(path.parent)
    disk.write(path, documents.to_json(data))
