"""A form's export, with a first guess at the part that each column plays."""

import hashlib
import re
from collections import Counter

from whalekit.classroom.answers import Answers
from whalekit.classroom.forms import signs
from whalekit.classroom.forms.columns import (
    CLEAR_LEAD,
    IDENTITIES,
    Column,
    FormQuestion,
    count_column,
    questions,
)
from whalekit.classroom.forms.tables import find_tables
from whalekit.classroom.script import Script
from whalekit.core import text
from whalekit.core.errors import FileError, located
from whalekit.files import sheets
from whalekit.files.disk import Source


def digest(words: str) -> str:
    """Stands for a text that must not be kept or sent, since it could hold a name."""
    return hashlib.sha256(words.casefold().encode("utf-8", "replace")).hexdigest()[:16]


class Form:
    def __init__(self, source: Source, script: Script) -> None:
        decision = script.plan.decision
        if decision.market:
            raise FileError(f"{script.plan.title} takes bids and offers, which are pasted on its own screen.")
        self.source, self.rounds, self._ask = source, decision.rounds, script.line(decision.ask)
        self.answers = answers = Answers(script.choices, decision)
        with located(source.name):
            tables = find_tables(sheets.read_sheets(source), answers)
            self._columns = [[Column(each, at, answers) for at in range(len(each.header))] for each in tables]
            self.questions = questions(self._columns, answers, self._ask, self.rounds)
            if not self.questions:
                choices = text.listing(answers.choices, "or")
                raise FileError(
                    f"has no column of answers such as {choices}." if tables else "has no answers."
                )
        self.encoding_note = source.encoding_note()
        headings = [[each.title, *(cell.text for cell in each.header)] for each in tables]
        self.signature = digest(repr(headings)) if any(map(any, headings)) else ""
        """The same for every export of one form."""
        self._personal = {
            word
            for beside in self._columns
            for column in beside
            if column.kind in IDENTITIES
            for value in column.values
            if not signs.NOBODY.search(value.casefold())
            for word in re.findall(r"\w{2,}", value.casefold().partition("@")[0])
        }

    def beside(self, column: Column) -> list[Column]:
        """The other columns of its table."""
        table = next(each for each in self._columns if column in each)
        return [each for each in table if each is not column]

    def masked(self, cell: str) -> str:
        """A cell without addresses, long numbers, a signature, or a word that names someone in the file."""

        def word(found: re.Match[str]) -> str:
            plain = found[0].casefold()
            inside = not plain.isascii() and any(
                plain[at : at + size] in self._personal for size in (2, 3, 4) for at in range(len(plain))
            )
            return "•••" if plain in self._personal or inside else found[0]

        private = r"\S+@\S+|\w*\d{5,}\w*|(?<=[-–—] )[A-Z][a-z]+ [A-Z][a-z]+$"
        return re.sub(r"\w{2,}", word, re.sub(private, "•••", cell[:200]))

    def rivals(self) -> list[FormQuestion]:
        """The candidates, if there is real doubt which is the question. The first is among them."""
        best, *others = self.questions
        others = [each for each in others if each.first not in best.columns and not each.first.kind]
        is_unanimous = len(best.first.values) == 1 < best.first.values.total()  # as a consent box is
        echoes = best.first.echoes(self._ask)
        is_weak = best.score < CLEAR_LEAD or (is_unanimous and not echoes)

        def is_close(other: FormQuestion) -> bool:
            """The real question may be one whose answers could not be read, or only some of them."""
            is_half_read = 0 < other.first.named < 1 and not echoes
            could_be = (is_weak or is_half_read) and self._has_options(other.first)
            return could_be or best.score - other.score < CLEAR_LEAD

        close = [each for each in others if is_close(each) and not self._sums_up(each.first, best.first)]
        return [best, *close] if close or best.score < -0.25 - 1.5 * bool(self.count(best.first)) else []

    def _has_options(self, column: Column) -> bool:
        aside = signs.ASIDE.search(signs.plain(column.asks))
        return (
            not (column.kind or aside or column.is_serial)
            and 1 < len(column.values) <= len(self.answers.choices) + 1
        )

    def _sums_up(self, summary: Column, responses: Column) -> bool:
        """Whether one table only gives the totals of another, or the number beside an answer is its count."""
        counts, totals = self.count(summary), Counter[object]()
        for cell, times in zip(summary.cells, counts.cells if counts else (), strict=False):
            if (found := self.answers.read(cell)) and text.is_whole(times):
                totals[found.choice] += text.whole(times)
        given = Counter(found.choice for cell in responses.cells if (found := self.answers.read(cell)))
        return summary is self.count(responses) or (
            bool(totals) and totals == given and not self.count(responses)
        )

    def count(self, question: Column) -> Column | None:
        return count_column(question, self.beside(question), self.answers)

    def who(self, question: Column) -> list[Column]:
        """The columns that tell people apart, the surest first."""
        beside = self.beside(question)
        return [each for kind in IDENTITIES for each in beside if each.kind == kind and people(each)]

    def section(self, question: Column) -> Column | None:
        """In a lesson with rounds, a `group` is a few students who play together."""
        beside = self.beside(question)
        groups = [
            each for each in beside if each.kind == "group" and len(each.values) > 1 and self.rounds == 1
        ]
        return next(iter([each for each in beside if each.kind == "section"] + groups), None)

    def round(self, question: Column) -> Column | None:
        """Failing a heading: a column of 1, 2, 3 in which people come once under each number."""
        beside, who = self.beside(question), self.who(question)[:1]
        for column in sorted(beside, key=lambda each: each.kind != "round"):
            if column.kind == "round":
                return column
            numbers = {re.sub(r"\D", "", value) for value in column.values}
            counts_up = 1 < len(numbers) <= self.rounds and numbers == {
                str(n + 1) for n in range(len(numbers))
            }
            if counts_up and column.kind in ("", "group") and who and not who[0].is_unique:
                pairs = set(zip(who[0].cells, column.cells, strict=True))
                if len(pairs) > 0.8 * len(column.cells):
                    return column
        return None


def people(column: Column) -> set[str]:
    """A column's values, less those that stand for anyone: `Anonymous Attendee`, in whatever language."""
    found, rows = Counter[str](), len(column.cells)
    for value, times in column.values.items():
        found[value.casefold()] += times
    crowd = 3 if len(found) == 1 else max(6, rows // 2)
    return {
        value
        for value, times in found.items()
        if not signs.NOBODY.search(value) and (times < crowd or column.kind == "email")
    }
