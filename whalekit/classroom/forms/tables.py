"""Cuts an export into plain tables, each with one row for a response, or for a line of a summary."""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from whalekit.classroom.answers import Answers
from whalekit.classroom.forms import signs
from whalekit.core import text
from whalekit.core.errors import LimitError
from whalekit.files.sheets import Row, typed

MOST_TABLES = 100
_LOOKED_AHEAD = 30  # rows
_PLACES = ("section", "group", "round")


@dataclass
class AnswerTable:
    header: Row  # blank if there is none
    title: str = ""  # the question, where a tool writes it above the header
    rows: list[Row] = field(default_factory=list)
    codes: Row = field(default_factory=list)  # Qualtrics' own names for the columns


def find_tables(pages: list[list[Row]], answers: Answers) -> list[AnswerTable]:
    found = [table for rows in pages if rows for table in _blocks(rows, answers) if table.rows]
    found = [each for table in found for each in _by_question(_upright(_joined(table), answers))]
    if len(found) > MOST_TABLES:
        raise LimitError(f"has more than the limit of {MOST_TABLES} tables; paste only the one to count.")
    return found


def _texts(row: Row) -> list[str]:
    return [cell.text for cell in row]


def _is_stamped(row: Row) -> bool:
    return any(
        len(cell.text) < 80 and (signs.TIME.match(cell.text) or signs.EMAIL.search(cell.text)) for cell in row
    )


def _hints(row: Row) -> int:
    return sum(bool(signs.hint(cell.text)) or signs.is_a_question(cell.text) for cell in typed(row))


def _could_head(row: Row, below: list[Row], answers: Answers) -> bool:
    """Headings are not dates or answers, and do not turn up again in their own columns."""
    if _is_stamped(row) or not (below or _hints(row) > 1):  # a form that nobody has answered has only this
        return False
    others = [each for each in below if _hints(each) < 2 or _is_stamped(each) or _is_data(each, answers)]
    words = [(at, cell.text) for at, cell in enumerate(row) if re.search(r"[^\W\d]", cell.text)]
    if any(heading == each[at].text for each in others for at, heading in words):
        return False
    exact = sum(bool(answers.exactly(cell.text)) for cell in typed(row) if "." not in cell.text)
    if _hints(row):
        return _hints(row) > exact
    wide = len(typed(row)) >= min(2, len(row))
    numbered = any(text.is_whole(cell.text) for cell in below[0])
    unread = not any(answers.read(cell.text) or text.is_whole(cell.text) for cell in typed(row))
    return wide and not exact and (_is_stamped(below[0]) or (numbered and unread))


def _is_data(row: Row, answers: Answers) -> bool:
    return _is_stamped(row) or any(answers.read(cell.text) for cell in typed(row))


def _blocks(rows: list[Row], answers: Answers) -> list[AnswerTable]:
    """A header starts a table if it comes first, follows a gap or a title, or repeats an earlier one."""
    tables, titles = [AnswerTable([cell._replace(text="") for cell in rows[0]])], list[Row]()
    headers, started = set[tuple[str, ...]](), False
    for at, row in enumerate(rows):
        table, below = tables[-1], rows[at + 1 : at + _LOOKED_AHEAD]
        if row[0].text.startswith('{"ImportId"') or (typed(row) or row)[-1].text.startswith('{"ImportId"'):
            continue
        if (
            typed(table.header)
            and not table.rows
            and not table.codes
            and _repeats_in_words(table.header, row)
        ):
            table.codes, table.header = table.header, row
            continue
        is_repeat = tuple(_texts(row)) in headers
        if is_repeat and not titles and _texts(row) == _texts(table.header):
            continue  # two files, one pasted under the other
        alone = len(typed(row)) == 1 < len(row) and not answers.exactly(typed(row)[0].text)
        if alone and not _is_data(row, answers):
            titles.append(row)
            continue
        parted = bool(titles) or row[0].row > rows[at - 1][0].row + 1
        may_start = not started or (parted and _hints(row) > (0 if len(row) > 1 else 1))
        if is_repeat or (may_start and not alone and _could_head(row, below, answers)):
            if len(tables) > 10 * MOST_TABLES:
                raise LimitError(f"has more than the limit of {MOST_TABLES} tables.")
            tables.append(AnswerTable(row, _title(titles, table)))
            headers.add(tuple(_texts(row)))
            started = False
        else:
            table.rows += [*titles, row] if started or typed(table.header) else [row]
            table.title = table.title or ("" if started or typed(table.header) else _title(titles, table))
            started = started or any(answers.read(cell.text) for cell in row) or _hints(table.header) > 1
        titles = []
    tables[-1].rows += titles
    return tables


def _repeats_in_words(header: Row, row: Row) -> bool:
    """Qualtrics writes `StartDate` and `Q1`, and under them `Start Date` and the question."""
    pairs = [(a.text, b.text) for a, b in zip(header, row, strict=True) if a.text]
    same = sum(text.fold(a) == text.fold(b) for a, b in pairs)
    asked = any(re.match(r"Q\d", a) and signs.is_a_question(b) for a, b in pairs)
    return same > 1 or asked


def _title(titles: list[Row], before: AnswerTable) -> str:
    """Poll Everywhere writes the question once, above a summary and then the responses."""
    lines = [typed(row)[0].text for row in titles]
    is_summary = any(signs.hint(cell.text) == "count" for cell in before.header)
    asked = [line for line in (*[before.title] * is_summary, *lines) if signs.is_a_question(line)]
    return (asked or [line for line in lines if not re.match("(?i)summary|individual", line)] or [""])[-1]


def _joined(table: AnswerTable) -> AnswerTable:
    """A form that branches has a question's column once for each branch. The first takes them all."""
    alike = defaultdict[str, list[int]](list)
    for at, cell in enumerate(table.header):
        alike[cell.text].append(at)
    for first, *others in (found for heading, found in alike.items() if heading and found[1:]):
        filled = [[row[at].text for at in (first, *others) if row[at].text] for row in table.rows]
        if all(len(each) < 2 for each in filled):
            for row, each in zip(table.rows, filled, strict=True):
                for at in (first, *others):
                    row[at] = row[at]._replace(text="".join(each) if at == first else "")
    return table


def _upright(table: AnswerTable, answers: Answers) -> AnswerTable:
    """A summary with a column for each choice, and perhaps a row a section, gets a row for each count."""
    top, *rows = [row for row in (table.header, *table.rows) if typed(row)]
    read = {at: found for at, cell in enumerate(top) if (found := answers.exactly(cell.text))}
    labels = [at for at, cell in enumerate(top) if at not in read and signs.hint(cell.text) in _PLACES]
    if not rows or not len({each.choice for each in read.values()}) == len(read) > 1:
        return table
    are_named = all(each.is_named for each in read.values())  # a yes or a number could head anything
    if labels:
        is_summary = are_named  # a bad count is then left out, with its row
    else:
        has_counts = len(rows) == 1 and all(text.is_whole(rows[0][at].text or "0") for at in read)
        is_summary = has_counts and (are_named or len(read) == len(typed(top)))
    if not is_summary:
        return table
    names = [*(top[at].text for at in labels), "answer", "count"]
    header = [top[0]._replace(text=name, column=at) for at, name in enumerate(names, 1)]
    lines = []
    for row in rows:
        is_total = any(text.fold(cell.text) in ("total", "all", "sum") for cell in row)  # so it is left out
        for at in read:
            answer = row[at]._replace(text="Total" if is_total else top[at].text)
            lines.append([*(row[each] for each in labels), answer, row[at]])
    return AnswerTable(header, table.title, lines)


def _by_question(table: AnswerTable) -> list[AnswerTable]:
    """Zoom writes each question in a cell, with its answer in the next. Each becomes a table of its own."""

    def holds_questions(at: int) -> bool:
        heading, cells = table.header[at].text, [row[at].text for row in table.rows if row[at].text]
        if signs.hint(heading) == "question":
            return bool(cells)
        unheaded = not heading and not table.header[at + 1].text and bool(typed(table.header))
        return unheaded and bool(cells) and 2 * len(set(cells)) <= len(cells) + 1 and min(map(len, cells)) > 6

    columns, found = list[int](), defaultdict[str, list[Row]](list)
    for at in range(len(table.header) - 1):
        columns += [at] if at - 1 not in columns and holds_questions(at) else []
    if not columns:
        return [table]
    kept = [at for at in range(len(table.header)) if at not in columns and at - 1 not in columns]
    answer = table.header[columns[0] + 1]
    for row in table.rows:
        for at in [at for at in columns if row[at].text] or columns[:1]:
            found[row[at].text].append([*(row[each] for each in kept), row[at + 1]])
    return [
        AnswerTable([*(table.header[each] for each in kept), answer._replace(text=question)], "", rows)
        for question, rows in found.items()
    ]
