"""What each column holds, judged by its cells first and its heading second; and which is the question."""

import re
from collections import Counter
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

from whalekit.classroom.answers import Answers
from whalekit.classroom.forms import signs
from whalekit.classroom.forms.tables import AnswerTable
from whalekit.core import text

IDENTITIES = ("email", "id", "name")  # the surest first
CLEAR_LEAD = 1.0
"""A question is proposed without doubt if it scores this much more than the next."""
_COMMON = {
    "a",
    "an",
    "the",
    "do",
    "you",
    "your",
    "what",
    "which",
    "would",
    "will",
    "to",
    "of",
    "for",
    "or",
    "each",
}


class Column:
    def __init__(self, table: AnswerTable, at: int, answers: Answers) -> None:
        self.table, self.at, self._answers = table, at, answers
        self.letters, self.heading = table.header[at].letters, " ".join(table.header[at].text.split())
        self.cells = [text.tidy(row[at].text) for row in table.rows]
        self.values = Counter(filter(None, self.cells))
        self.hint = signs.hint(self.heading) or (signs.hint(table.codes[at].text) if table.codes else "")

    def share(self, test: Callable[[str], object]) -> float:
        """The part of the filled cells that pass."""
        return sum(times for value, times in self.values.items() if test(value[:200])) / (
            self.values.total() or 1
        )

    @cached_property
    def readable(self) -> float:
        return self.share(self._answers.read)

    @cached_property
    def named(self) -> float:
        return self.share(lambda cell: (found := self._answers.read(cell)) and found.is_named)

    @cached_property
    def is_numeric(self) -> bool:
        return self.share(text.is_whole) > 0.5

    @cached_property
    def is_serial(self) -> bool:
        """1, 2, 3 or 3, 2, 1 numbers the rows, though its start may have been deleted."""
        if len(self.cells) < 3 or not all(map(str.isdecimal, self.cells)) or max(map(len, self.cells)) > 9:
            return False
        numbers = sorted(map(int, self.cells))
        steady = list(map(int, self.cells)) in (numbers, numbers[::-1]) and len(set(numbers)) == len(numbers)
        return steady and numbers[-1] - numbers[0] < 2 * len(numbers) and (self.at == 0 or numbers[0] <= 1)

    @cached_property
    def is_unique(self) -> bool:
        return len(self.values) > 0.6 * self.values.total()

    @cached_property
    def kind(self) -> str:
        """Blank where it could be a question."""
        hint, code = self.hint, self.table.codes[self.at].text if self.table.codes else ""
        for kind, pattern in (("email", signs.EMAIL), ("time", signs.TIME), ("percent", signs.PERCENT)):
            if self.share(pattern.search) > 0.5 and (kind, hint) != ("time", "section") and hint != "tool":
                return kind
        if not self.values or hint in ("tool", "time") or re.fullmatch(r"[\d.]+", self.heading):
            return "tool"  # Canvas heads each question's points with a number
        if self.named > 0.5 or (
            self.readable > 0.5 and not self.is_numeric and hint not in ("section", "group")
        ):
            return ""
        if hint == "round":
            return "" if signs.round_named(self.heading)[0] else "round"
        if hint in ("section", "group"):
            return (
                ""
                if self.readable > 0.5 and signs.is_a_question(self.heading) and not self.is_numeric
                else hint
            )
        if hint == "id":
            numbers_rows = self.is_serial and self.at == 0 and text.fold(self.heading) == "id"
            return "tool" if numbers_rows and (self.cells[0] == "1" or self._is_timed) else "id"
        if hint == "count" and self.is_numeric:
            return "count"
        if hint == "name" and not self.is_numeric:
            return "name"
        if code and not re.match(r"Q\d", code) and not signs.is_a_question(self.heading):
            return "tool"
        return self._by_contents()

    @property
    def _is_timed(self) -> bool:
        return any(signs.TIME.search(cell.text[:80]) for cell in self.table.rows[0])

    def _by_contents(self) -> str:
        """For a heading in a language that there is no hint for, or none at all."""
        if self.hint == "answer" or signs.ASIDE.search(signs.plain(self.heading)) or self.readable > 0.3:
            return ""
        if self.is_unique and len(self.values) > 1 and not self.is_serial:
            if self.share(lambda cell: re.fullmatch(r"[a-zA-Z]{0,3}\d{5,12}[a-zA-Z]?", cell)) > 0.8:
                return "id"
            if self.share(signs.looks_like_a_name) > 0.8:
                return "name"
        return (
            "group"
            if len(self.values) > 1 and self.share(lambda cell: re.fullmatch("[A-H]", cell)) > 0.9
            else ""
        )

    @property
    def could_be_asked(self) -> bool:
        """Whether it may be offered as the question, and so have its cells shown."""
        is_private = self.kind in (*IDENTITIES, "time") or re.search(
            r"\b(ip|id)\b", signs.plain(self.heading)
        )
        return bool(self.values) and (
            not self.kind or not (is_private or (self.kind == "tool" and self.is_unique))
        )

    @property
    def asks(self) -> str:
        """The question, which is the table's title where the heading is only `Response`."""
        return (
            self.table.title
            if (self.table.title and self.hint == "answer") or not self.heading
            else self.heading
        )

    def echoes(self, ask: str) -> bool:
        """Whether it asks in much the same words as the lesson."""
        return _likeness(self.asks, ask) >= 0.5


class FormQuestion(NamedTuple):
    """A column that could hold the answers, or one such column for each round."""

    key: str
    label: str
    columns: dict[Column, int | None]
    score: float

    @property
    def first(self) -> Column:
        return next(iter(self.columns))


def count_column(column: Column, beside: list[Column], answers: Answers) -> Column | None:
    """If the table is a summary, the column that says how many gave each answer."""
    if any(each.kind in (*IDENTITIES, "time") for each in beside):
        return None
    if counts := [each for each in beside if each.kind == "count"]:
        return counts[0]
    chosen = [found.choice for cell in column.cells if (found := answers.read(cell))]
    numbers = [each for each in beside if each.at > column.at and each.is_numeric and each.kind == ""]
    return numbers[0] if numbers and len(set(chosen)) == len(chosen) > 1 and not column.is_numeric else None


def _likeness(heading: str, ask: str) -> float:
    """Dice's coefficient, of the telling words in a heading's last sentence and in the lesson's question."""
    heading = re.sub(r"^(\d+:|q\d+\W?) ", "", signs.plain(heading))
    asked = [each for each in re.split(r"(?<=[.!?]) ", heading) if signs.is_a_question(each)] or [heading]
    first, second = (
        {word[:5] for word in re.findall(r"[^\W\d]+|\d+", words) if word not in _COMMON}
        for words in (asked[-1], signs.plain(ask))
    )
    return 2 * len(first & second) / (len(first) + len(second) or 1)


def _score(column: Column, ask: str, is_summary: bool) -> float:
    """The evidence that a column answers the lesson's question. Under 1, it is only a yes or a number."""
    return (
        2 * column.named
        + 3 * _likeness(column.asks, ask)
        + (column.hint == "answer" and column.asks == column.heading)
        - 4 * (1 - min(1.0, 1.5 * column.readable))
        - 3 * bool(signs.ASIDE.search(signs.plain(column.asks)))
        - 3 * (column.is_serial and not is_summary)
        - 0.5 * (len(column.values) == 1 and column.values.total() > 2)
        - 6 * bool(column.kind)
        - 1.5 * is_summary  # the responses themselves are better
    )


def questions(columns: list[list[Column]], answers: Answers, ask: str, rounds: int) -> list[FormQuestion]:
    """Every column that could be the question, the likeliest first."""
    found, by_round = [], dict[Column, tuple[int, str]]()
    for number, beside in enumerate(columns, 1):
        for column in (each for each in beside if each.could_be_asked):
            key = column.letters if len(columns) == 1 else f"{number}{column.letters}"
            score = _score(column, ask, count_column(column, beside, answers) is not None)
            at, rest = signs.round_named(column.asks)
            if rounds > 1 and at is None and (grid := re.search(r"\[\D*(\d\d?)\D*\]$", column.asks)):
                at, rest = int(grid[1]), column.asks[: grid.start()]
            found.append(FormQuestion(key, f"{key}: {column.asks or 'no heading'}", {column: at}, score))
            if at is not None and column.readable and not column.kind:
                by_round[column] = at, rest
    one_each = len({at for at, _ in by_round.values()}) == len(by_round)
    for stem in {"" if one_each else rest for _, rest in by_round.values()}:
        parts = [
            each for each in found if each.first in by_round and (one_each or by_round[each.first][1] == stem)
        ]
        if len({by_round[each.first][0] for each in parts}) == len(parts) > 1:
            key = "+".join(each.key for each in parts)
            whole = FormQuestion(
                key,
                f"{parts[0].key}–{parts[-1].key}, a round in each: {parts[0].first.asks}",
                {each.first: by_round[each.first][0] for each in parts},
                max(each.score for each in parts) + 1,
            )
            found = [
                whole,
                *(each._replace(score=each.score - 2) if each in parts else each for each in found),
            ]
    return sorted(found, key=lambda each: (-each.score, each.key))
