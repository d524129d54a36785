"""What would be counted from a form, given the instructor's picks so far. Nothing here saves anything."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import NamedTuple

from dateutil import parser

from whalekit.classroom.forms import signs
from whalekit.classroom.forms.columns import IDENTITIES, Column
from whalekit.classroom.forms.doubts import doubts
from whalekit.classroom.forms.form import Form, people
from whalekit.classroom.forms.wordings import KEEP, LEAVE, Wording, pick_key
from whalekit.classroom.plans import MOST_ROUNDS
from whalekit.classroom.records import LONGEST_SECTION, MOST_ANSWERS, Place, Tallies, section_key
from whalekit.core import text
from whalekit.core.errors import WhalekitError

ROLES = {
    "question": "The question",
    "who": "Who answered",
    "section": "Section",
    "round": "Round",
    "count": "How many",
}
_REPEAT = "the same person answered again later"
_CLOCK = re.compile(r"\d\d?:\d\d(:\d\d)?(\s?[AaPp]\.?[Mm]\b)?")
_SECTION_CODE = re.compile(
    r"(?i)(section |sec |group )?([a-z]|\w{0,4}[ -]?\d{1,4}\w?|(mon|tues?|wed(nes)?|thu(rs)?|fri)(day)?)"
    r"|.*\d\d\d?\b.* .*"
)


class Response(NamedTuple):
    row: int
    time: str
    place: Place
    choice: str
    people: int


class Proposal:
    """`picks` has a column's key for each of `ROLES`, or none for "no column"; `previews`; and any `Wording`.

    Whatever it leaves out is proposed. Rows go to `place` unless a column gives their section or round.
    """

    def __init__(self, form: Form, picks: Mapping[str, str], place: Place, before: Tallies) -> None:
        self.form, self.picks, self.place, self._before = form, picks, place, before
        by_key = {each.key: each for each in form.questions}
        self.question = by_key.get(picks.get("question", ""), form.questions[0])
        self.options, self.used = self._roles()
        self.answers, self.sections = self._answers(), self._sections()
        self.previews = 0
        self._unused: dict[str, list[int]] = defaultdict(list)
        self.counts = self._count()
        old = {(section_key(section), number): counts for (section, number), counts in before.items()}
        self.replaces = {
            p: old[key] for p in self.counts if (key := (section_key(p.section), p.round)) in old
        }
        repeats = len(self._unused[_REPEAT])
        self.doubts = dict(doubts(form, self.question, picks, self.used, self.answers, self.total, repeats))
        """By the role whose pick would settle it."""

    # The columns

    def _roles(self) -> tuple[dict[str, dict[str, str]], dict[str, str]]:
        form, first = self.form, self.question.first
        beside = [each for each in form.beside(first) if each.values and each not in self.question.columns]
        labels = {each.letters: f"{each.letters}: {each.heading or 'no heading'}" for each in beside}
        plain = {
            each.letters: labels[each.letters] for each in beside if each.kind not in (*IDENTITIES, "time")
        }
        who = form.who(first)
        together = {"+".join(each.letters for each in who): ", ".join(labels[each.letters] for each in who)}
        headed = all(at is not None for at in self.question.columns.values())
        options = {
            "question": {each.key: each.label for each in form.questions},
            "who": {**together, **labels, "": "nobody: count every row"},
            "section": {**plain, "": f"none: all go to section {self.place.section}"},
            "round": {"": "from the heading"}
            if headed
            else {**plain, "": f"none: all go to round {self.place.round}"},
            "count": {
                **{each.letters: labels[each.letters] for each in beside if each.is_numeric},
                "": "one a row",
            },
        }
        found = {"section": form.section(first), "round": form.round(first), "count": form.count(first)}
        proposed = {role: column.letters if column else "" for role, column in found.items()}
        proposed |= {"question": self.question.key, "who": next(iter(together))}
        return options, {
            role: next(key for key in (self.picks.get(role), proposed[role], "") if key in options[role])
            for role in ROLES
        }

    def _in_role(self, role: str, question: Column) -> list[Column]:
        by_letters = {each.letters: each for each in self.form.beside(question)}
        return [by_letters[letters] for letters in self.used[role].split("+") if letters in by_letters]

    def _cells(self, role: str, question: Column) -> list[str]:
        return next((column.cells for column in self._in_role(role, question)), [""] * len(question.cells))

    def _rows_of(self, role: str) -> dict[str, tuple[str, list[int]]]:
        """Each distinct cell, by its key: how it is first spelt, and its rows."""
        found: dict[str, tuple[str, list[int]]] = {}
        for column in self.question.columns:
            cells = column.cells if role == "answer" else self._cells(role, column)
            for cell, row in zip(cells, column.table.rows, strict=True):
                found.setdefault(pick_key(role, cell), (cell, []))[1].append(row[0].row)
        return found

    def _answers(self) -> dict[str, Wording]:
        answers, found, order = self.form.answers, {}, {}
        is_free_text = self.question.first.is_unique and len(self.question.first.values) > len(
            answers.choices
        )
        for key, (cell, rows) in self._rows_of("answer").items():
            reading, shown = answers.read(cell), cell if answers.exactly(cell) else self.form.masked(cell)
            if (
                not reading
                and len(rows) == 1
                and (is_free_text or (" " in cell and signs.looks_like_a_name(cell)))
            ):
                shown = f"(what row {rows[0]} wrote)"
            pick = self.picks.get(key)
            if cell:
                proposed = reading.choice if reading else LEAVE
                order[key] = bool(reading), -len(rows)  # not by the pick, or a list would move while in use
                found[key] = Wording(
                    key, shown, len(rows), pick if pick in (*answers.choices, LEAVE) else proposed
                )
        return dict(sorted(found.items(), key=lambda item: order[item[0]]))

    def _sections(self) -> dict[str, Wording]:
        """Those that are blank, or that only one row names, are queried. The rest go into `_spelt`."""
        known = {pick_key("section", place.section): place.section for place in (self.place, *self._before)}
        found = self._rows_of("section") if self.used["section"] else {}
        self._spelt = {key: known.get(key, cell) for key, (cell, _) in found.items()}
        doubtful = {}
        for key, (cell, rows) in found.items():
            if cell and len(set(rows)) == 1 and key not in known and not self.used["count"]:
                is_code = _SECTION_CODE.fullmatch(cell[:200]) and self.form.masked(cell) == cell
                shown = (
                    f"“{cell}”, in row {rows[0]} alone"
                    if is_code
                    else f"row {rows[0]} alone: it may be a name"
                )
                doubtful[key] = Wording(key, shown, 1, KEEP if is_code else LEAVE)
        self.known_sections = [name for key, name in self._spelt.items() if name and key not in doubtful]
        if (blank := pick_key("section", "")) in found:
            sole = self.known_sections[0] if len(self.known_sections) == 1 and not doubtful else LEAVE
            doubtful[blank] = Wording(blank, "blank", len(set(found[blank][1])), sole)
        self.known_sections = list(dict.fromkeys([*self.known_sections, *known.values()]))
        allowed = (LEAVE, KEEP, *self.known_sections)
        return {
            key: each._replace(pick=self.picks[key]) if self.picks.get(key) in allowed else each
            for key, each in doubtful.items()
        }

    # The rows

    def _count(self) -> Tallies:
        by_person: dict[object, list[Response]] = defaultdict(list)
        for column, number in self.question.columns.items():
            for person, response in self._responses(column, number):
                by_person[person or object(), response.place.round].append(response)
        counts: Tallies = defaultdict(Counter)
        for responses in by_person.values():
            *earlier, latest = _oldest_first(responses)
            counts[latest.place][latest.choice] += latest.people
            self._unused[_REPEAT] += [each.row for each in earlier]
        return {place: each for place, each in sorted(counts.items()) if each.total()}

    def _responses(self, column: Column, number: int | None) -> Iterator[tuple[str, Response]]:
        beside = self.form.beside(column)
        who = [(each, people(each)) for each in self._in_role("who", column)]
        times = next((each.cells for each in beside if each.kind == "time"), None)
        marks = [each for each in beside if each.kind in ("tool", "name")]
        sections, rounds, counts = (self._cells(role, column) for role in ("section", "round", "count"))
        for at, row in enumerate(column.table.rows):
            try:
                if any(signs.PREVIEW.fullmatch(each.cells[at].casefold()) for each in marks):
                    self.previews += 1
                    if self.picks.get("previews") != "count":
                        raise WhalekitError("marked as a preview, a test or spam")
                choice = self._choice(column.cells[at])
                place = Place(self._section(sections[at]), self._round(rounds[at], number))
                count = _whole(counts[at], "count", 0, MOST_ANSWERS) if self.used["count"] else 1
            except WhalekitError as fault:
                self._unused[f"{fault}{f' (round {number})' if number else ''}"].append(row[0].row)
                continue
            filled = [
                (each, each.cells[at].casefold()) for each, real in who if each.cells[at].casefold() in real
            ]
            names = " ".join(cell for each, cell in filled if each.kind == "name")  # first and last, together
            person = next((f"{each.letters} {cell}" for each, cell in filled if each.kind != "name"), names)
            yield person, Response(row[0].row, times[at] if times else "", place, choice, count)

    def _choice(self, cell: str) -> str:
        if not cell:
            raise WhalekitError("no answer")
        if (pick := self.answers[pick_key("answer", cell)].pick) == LEAVE:
            raise WhalekitError(f"the answer is not {text.listing(self.form.answers.choices, 'or')}")
        return pick

    def _section(self, cell: str) -> str:
        if not self.used["section"]:
            return self.place.section
        key = pick_key("section", cell)
        pick = self.sections[key].pick if key in self.sections else KEEP
        if pick == LEAVE or not (name := self._spelt[key] if pick == KEEP else pick):
            raise WhalekitError("its section may be a name" if cell else "no section")
        try:
            return text.name(name, LONGEST_SECTION)
        except WhalekitError:
            raise WhalekitError("the section's name is too long, or not printable") from None

    def _round(self, cell: str, headed: int | None) -> int:
        if headed is None and not self.used["round"]:
            return self.place.round
        typed = re.sub(r"^[^\d-]*(\d+)(?:\D*| of \d+)$", r"\1", cell[:40]) if headed is None else str(headed)
        return _whole(typed, "round", 1, MOST_ROUNDS)

    @property
    def total(self) -> int:
        return sum(counts.total() for counts in self.counts.values())

    def left_out(self) -> dict[str, list[int]]:
        """The rows under each cause."""
        return {cause: sorted(rows) for cause, rows in self._unused.items() if rows}


def _whole(typed: str, what: str, low: int, high: int) -> int:
    """The message does not repeat the cell, which could hold a name."""
    try:
        return text.bounded(typed, what, low, high)
    except WhalekitError:
        cause = f"the {what} is not a whole number from {low} to {high:,}"
        raise WhalekitError(cause if typed else f"no {what}") from None


def _oldest_first(responses: list[Response]) -> list[Response]:
    """By time, if that gives one order whether the day or the month comes first; otherwise as they stand."""
    if len(responses) == 1:
        return responses
    one_day = len({_CLOCK.sub("", each.time[:80]) for each in responses}) == 1  # then in whatever language

    def when(response: Response, day_first: bool) -> datetime:
        stamp = re.sub(
            r"(?:(午後|下午|오후)|午前|上午|오전) ?([\d:]+)",
            lambda m: f"{m[2]} {'PM' if m[1] else 'AM'}",
            response.time,
        )
        stamp = clock[0] if one_day and (clock := _CLOCK.search(stamp[:80])) else stamp
        day_first &= not stamp[:4].isdecimal()
        return parser.parse(
            re.sub(r" ([A-Z]{3,5}|GMT.*)$", "", stamp[:60]), dayfirst=day_first, ignoretz=True
        )

    try:
        first, second = (sorted(responses, key=partial(when, day_first=each)) for each in (False, True))
    except (ValueError, OverflowError):
        return responses
    return first if first == second else responses


def runs(rows: list[int]) -> str:
    """`3, 7–9`."""
    gaps = groupby(enumerate(sorted(set(rows))), lambda pair: pair[1] - pair[0])
    found = ([row for _, row in run] for _, run in gaps)
    return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in found)
