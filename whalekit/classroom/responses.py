"""Counts the answers in a form's export. No message repeats a cell, since any cell could hold a name."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import groupby, takewhile
from typing import NamedTuple

from whalekit.classroom.answers import Answers
from whalekit.classroom.plans import MOST_ROUNDS
from whalekit.classroom.records import MOST_ANSWERS
from whalekit.core import text
from whalekit.core.errors import EncodingError, FileError, WhalekitError
from whalekit.files import sheets
from whalekit.files.disk import Source
from whalekit.files.sheets import Cell, Row

# What a column holds, by its whole folded heading. Who answered is told by the first of WHO that is filled.
_HEADINGS = {
    "email": r"(whatis)?(your|student)?(email(address)?|username)|メール(アドレス)?|電子郵件(地址)?",
    "student": r"(whatis)?(your)?student(id|number|no)|学籍番号|學號",
    "name": r"(whatis|whats)?(your)?((full|first|last|sur|student)?name|student)|お?名前|氏名|姓名",
    "time": r"timestamp|time|date|(completion|submission)time|submitted(at|on)?|タイムスタンプ|時間戳記",
    "section": r"(which|what|your)?(section|class)(areyouin)?|クラス|班級",
    "round": r"(which|what)?round(number|isthis|isit)?|ラウンド|回合",
    "count": r"count|votes|tally|students|total|人数|人數",
    "answer": r"(your)?(answer|choice|decision|response|vote)|回答|答案",
    "other": r"id|row|group|score|totalpoints|starttime|lastmodifiedtime",
}
WHO = ("email", "student", "name")


class Place(NamedTuple):
    section: str
    round: int


@dataclass
class Responses:
    """The counts, and the rows left out under each cause."""

    counts: dict[Place, Counter[str]] = field(default_factory=lambda: defaultdict(Counter))
    unused: dict[str, list[int]] = field(default_factory=lambda: defaultdict(list))
    columns: list[str] = field(default_factory=list)  # the letters of those that were read

    def left_out(self) -> dict[str, str]:
        """For each cause, its rows, with runs shortened: `3, 7–9`."""
        listed = {}
        for cause, rows in self.unused.items():
            gaps = groupby(enumerate(sorted(set(rows))), lambda pair: pair[1] - pair[0])
            runs = ([row for _, row in run] for _, run in gaps)
            listed[cause] = ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        return listed

    @property
    def total(self) -> int:
        return sum(counts.total() for counts in self.counts.values())


def read_responses(
    source: Source, answers: Answers, place: Place, column: str = "", encoding: str | None = None
) -> Responses:
    """Rows go to `place` unless they give a section or a round. A person's latest answer counts."""
    header, rows = _table(source, answers, encoding)
    roles = [_role(cell) for cell in header]
    if {*WHO, "time"} & set(roles):  # a row is then one person's answer, whatever else is counted in it
        roles = ["other" if role == "count" else role for role in roles]
    found, rows = Responses(), _oldest_first(rows, roles)
    described = [(at, role) for at, role in enumerate(roles) if role]
    latest: dict[object, tuple[int, Place, str, int]] = {}
    for at in _answer_columns(header, roles, rows, answers, column):
        found.columns.append(header[at].letters)
        heading = re.match(r"round ?(\d{1,3})\b", text.tidy(header[at].text).casefold())
        for row in rows:
            cells: dict[str, str] = defaultdict(str, round=heading[1] if heading else "")
            for column_at, role in described:
                cells[role] = f"{cells[role]} {row[column_at].text}".strip()
            try:
                choice, where = _choice(row[at], answers), _place(cells, place)
                count = _whole(cells["count"], "count", 0, MOST_ANSWERS) if "count" in roles else 1
            except FileError as fault:
                found.unused[f"{fault}{f' (round {heading[1]})' if heading else ''}"].append(row[0].row)
                continue
            key = (_who(cells) or row[0].row, where.section.casefold(), where.round)
            if key in latest:
                found.unused["the same person answered again later"].append(latest[key][0])
            latest[key] = row[0].row, where, choice, count
    spelt = {place.section.casefold(): place.section}
    for _, (section, number), choice, count in latest.values():
        found.counts[Place(spelt.setdefault(section.casefold(), section), number)][choice] += count
    return found


def _table(source: Source, answers: Answers, encoding: str | None) -> tuple[Row, list[Row]]:
    """The header, blank if there is none, and the rows below it."""

    def has_answer(row: Row) -> bool:
        return any(answers.read(cell.text) for cell in row)

    def headings(row: Row) -> int:
        return sum(bool(_role(cell)) or bool(re.search(r"[?？]|^round", cell.text, re.I)) for cell in row)

    try:
        pages = sheets.read_sheets(source, encoding)
    except EncodingError:
        raise FileError("cannot tell the encoding. Choose one, or save the file as UTF-8.") from None
    sheets.find_table(pages, has_answer, f"answers such as {text.listing(answers.choices, 'or')}")
    rows = next(rows for rows in pages if any(map(has_answer, rows)))
    above = takewhile(lambda row: headings(row) > 1 or not has_answer(row), rows)
    header = max(above, key=lambda row: (headings(row), sum(bool(cell.text) for cell in row)), default=[])
    if not headings(header):
        return [cell._replace(text="") for cell in rows[0]], rows
    return header, rows[rows.index(header) + 1 :]


def _role(heading: Cell) -> str:
    folded = text.fold(heading.text[:80])
    return next((role for role, pattern in _HEADINGS.items() if re.fullmatch(pattern, folded)), "")


def _answer_columns(
    header: Row, roles: list[str], rows: list[Row], answers: Answers, named: str
) -> list[int]:
    letters = [cell.letters for cell in header]
    if named := text.tidy(named).upper():
        if named not in letters:
            raise FileError(f"has nothing in that column; its columns are {text.listing(letters)}.")
        return [letters.index(named)]
    hits = {
        at: sum(bool(answers.read(row[at].text)) for row in rows)
        for at, role in enumerate(roles)
        if role in ("", "answer")
    }
    if not any(hits.values()):
        raise FileError(f"has no column of answers such as {text.listing(answers.choices, 'or')}.")
    if rounds := [at for at in hits if hits[at] and re.match(r"round ?\d", header[at].text, re.I)]:
        return rounds
    likely = [at for at in hits if roles[at]] or [at for at in hits if 2 * hits[at] >= max(hits.values())]
    if "count" not in roles and any(_is_tally(rows, at, answers) for at in likely):
        raise FileError("may be a tally. If so, head its columns answer and count; if not, name the column.")
    if len(likely) > 1:
        columns = text.listing(letters[at] for at in likely)
        raise FileError(f"columns {columns} could each be the answers. Name the column to read.")
    return likely


def _is_tally(rows: list[Row], at: int, answers: Answers) -> bool:
    """Whether no choice comes twice, and each has a number to its right."""
    rows = [row for row in rows if answers.read(row[at].text)]
    distinct = len({answers.read(row[at].text) for row in rows}) == len(rows)
    return distinct and all(at + 1 < len(row) and row[at + 1].text.isdigit() for row in rows)


def _oldest_first(rows: list[Row], roles: list[str]) -> list[Row]:
    """By time if every row's starts with the year, and so reads one way only; otherwise as they stand."""
    if "time" not in roles:
        return rows
    times = {}
    for row in rows:
        stamp = text.tidy(row[roles.index("time")].text).casefold()
        if not (match := re.match(r"(\d{4})\D(\d\d?)\D(\d\d?)\D+(\d\d?):(\d\d)(?::(\d\d))?", stamp)):
            return rows
        time = [int(part or 0) for part in match.groups()]
        if half := re.search(r"\b(?:am|(pm))\b|午前|上午|(午後|下午)", stamp):
            time[3] = time[3] % 12 + 12 * any(half.groups())
        times[row[0].row] = time
    return sorted(rows, key=lambda row: times[row[0].row])


def _choice(cell: Cell, answers: Answers) -> str:
    if choice := answers.read(cell.text):
        return choice
    raise FileError(f"the answer is not {text.listing(answers.choices, 'or')}" if cell.text else "no answer")


def _whole(typed: str, what: str, low: int, high: int) -> int:
    try:
        return text.bounded(typed, what, low, high)
    except WhalekitError:
        raise FileError(f"the {what} is not a whole number from {low} to {high:,}") from None


def _place(cells: dict[str, str], default: Place) -> Place:
    number = re.sub(r"(?i)^round ?", "", cells["round"])
    try:
        section = text.name(cells["section"] or default.section)
    except WhalekitError:
        raise FileError("the section's name is too long, or not printable") from None
    return Place(section, _whole(number, "round", 1, MOST_ROUNDS) if number else default.round)


def _who(cells: dict[str, str]) -> str:
    known = (text.tidy(cells[role]).casefold() for role in WHO)
    return next((each for each in known if each not in ("", "anonymous", "anon", "-", "n/a")), "")
