"""The lesson one step at a time: question, tally, reveal, model and exercises, and a page to prepare it."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from whalekit.charts.lessons import lesson_chart
from whalekit.charts.theme import save_chart
from whalekit.classroom.course import FIRST, Course
from whalekit.classroom.forms.form import Form
from whalekit.classroom.forms.proposal import ROLES, Proposal, runs
from whalekit.classroom.pages import Page
from whalekit.classroom.plans import MOST_ROUNDS
from whalekit.classroom.records import Place, Tallies, section_title
from whalekit.core import text
from whalekit.core.display import Report
from whalekit.core.errors import WhalekitError
from whalekit.files import disk
from whalekit.files.disk import Source
from whalekit.files.workbooks import unpacked
from whalekit.widgets.lesson import paper
from whalekit.widgets.lesson.phones import RoomControls
from whalekit.widgets.opening import FILE_CONTEXT
from whalekit.widgets.printing import EXPORTS, audience

STEPS = ("Question", "Tally", "Reveal", "Model", "Exercises")
_MOST_LISTED = 100


def _total(tallies: Tallies) -> int:
    return sum(counts.total() for counts in tallies.values())


class Teaching(RoomControls):
    """Nothing past the tally is drawn, or even worked out, until Reveal is pressed."""

    waits_for = ("count", "round", "section", "numbers", "slips")

    def __init__(self, course: Course, drawn: Callable[[], None]) -> None:
        super().__init__()
        self.course, self._drawn = course, drawn
        self.step, self.place = STEPS[0], FIRST
        try:
            course.reload()
            self.place = next(reversed(course.tallies()), FIRST)
            if audience() not in EXPORTS:
                self.resume_room()
        except WhalekitError as error:
            if audience() in EXPORTS:  # the default numbers would pass for the class's
                raise
            self.error = f"{error} Nothing can be saved until that file is mended or moved."
        self.at = 0  # which page of the model
        self.pastes = 0  # new boxes for each, so that pasted names and discarded text do not linger
        self.start_afresh()
        if self.is_open and self.polling.last and self.polling.last.revealed:
            self.step = "Reveal"  # behind its curtain, since the next class may have come in
        super().redraw()

    def start_afresh(self) -> None:
        """For a new question or a new class."""
        self.revealed, self.script = False, self.course.script  # the script follows the sliders
        self._asked = self.course.script.asked, self.course.rules
        self.pooled, self.rehearsed = False, 0  # pooled: all sections together
        self.proposal: Proposal | None = None
        self.remembered = False  # whether it began from the picks of an earlier time
        self.upload: Source | None = None  # read again when an encoding is named
        self.replaced: Tallies = {}

    def page(self) -> Page | None:
        course = self.course
        if self.step == "Question":
            return course.script.page(course.plan.question)
        if self.step == "Reveal" and self.revealed:
            return course.reveal(None if self.pooled else self.place.section)
        if self.step == "Tally" and course.plan.decision.market:
            return Page(Report(""), self.supply_and_demand())
        return self.script.page(course.plan.model[self.at]) if self.step == "Model" else None

    def draw(self) -> str:
        if self._asked != (self.course.script.asked, self.course.rules):
            self.start_afresh()
            self.place = self.place._replace(round=max(self.course.rounds(self.place.section), default=1))
            self.turn_phones()
        if self.step in STEPS[3:] and not self.revealed:
            self.step = "Reveal"
        values: dict[str, Any] = {
            "t": self,
            "steps": STEPS,
            "roles": ROLES,
            "most": _MOST_LISTED,
            **FILE_CONTEXT,
        }
        values |= {"runs": runs, "section_title": section_title, "total": _total, **self.room_context()}
        try:
            return paper.draw("teaching", self.course, page=self.page(), fault="", **values)
        except WhalekitError as error:  # a slip in the plan of a new lesson
            return paper.draw("teaching", self.course, page=None, fault=str(error), **values)

    def redraw(self) -> None:
        super().redraw()
        self._drawn()

    def on_step(self, step: str) -> None:
        self.step = step
        self.course.reload()

    # The tally

    def on_section(self, _: str, typed: str) -> None:
        section = self.course.section_named(typed)
        self.place = Place(section, max(self.course.rounds(section), default=1))
        self.start_afresh()
        self.turn_phones()

    def on_turn(self, section: str) -> None:
        self.on_section("", section)

    def _go_to(self, place: Place) -> None:
        if place.section != self.place.section:
            self.pooled = False
        self.place, self.revealed = place, False

    @property
    def last_round(self) -> int:
        """A lesson of one round may be asked again. Counts that are saved can always be reached."""
        planned = self.course.plan.decision.rounds
        return max([planned if planned > 1 else MOST_ROUNDS, *self.course.rounds(self.place.section)])

    def on_round(self, _: str, typed: str) -> None:
        self.place = self.place._replace(round=text.bounded(typed, "The round", 1, self.last_round))

    def on_next(self, after: str) -> None:
        """Phones go on too."""
        self.course.reload()
        number, last = int(after), self.polling.last
        if number not in self.course.rounds(self.place.section) and not (last and not last.is_open):
            raise WhalekitError(f"Round {number} has no answers yet.")
        self.place, self.revealed = self.place._replace(round=min(number + 1, self.last_round)), False
        if self.is_open or self.course.plan.decision.market:
            self.polling.open(self.place.round)

    def on_count(self, choice: str, typed: str) -> None:
        self.course.count(self.place, choice, typed)
        self.replaced = {}

    # A form's answers

    def example(self) -> list[list[object]]:
        """The plainest sheet of answers."""
        choices, rounds = self.course.script.choices, self.course.plan.decision.rounds > 1
        rows: list[list[object]] = [
            ["name", "section", "round", "answer"],
            ["Ann", "A", 1, choices[0]],
            ["Ben", "A", 1, choices[-1]],
        ]
        return [[cell for at, cell in enumerate(row) if rounds or at != 2] for row in rows]

    def on_paste(self, _: str, fields: dict[str, str]) -> None:
        self.on_file("", disk.pasted(fields["cells"]))
        self.pastes += 1

    def on_file(self, _: str, source: Source) -> None:
        self.upload, self.replaced = None if source.name == disk.PASTED else source, {}
        self.course.reload()
        self.proposal = self.course.propose(Form(unpacked(source), self.course.script), self.place)
        self.remembered = bool(self.proposal.picks)

    def on_encoding(self, _: str, encoding: str) -> None:
        if self.upload:
            self.on_file("", self.upload._replace(encoding=encoding.strip() or None))

    def on_pick(self, key: str, pick: str) -> None:
        assert self.proposal
        self._propose({**self.proposal.picks, key: pick})

    def on_settle(self, role: str) -> None:
        assert self.proposal
        answers = {each.key: each.pick for each in self.proposal.answers.values()}
        self._propose(
            {**self.proposal.picks, **(answers if role == "answers" else {role: self.proposal.used[role]})}
        )

    def _propose(self, picks: Mapping[str, str]) -> None:
        assert self.proposal
        self.proposal = self.course.propose(self.proposal.form, self.place, picks)

    def on_confirm(self, _: str) -> None:
        assert self.proposal
        try:
            self.replaced = self.course.confirm(self.proposal)
        finally:
            self._propose(self.proposal.picks)
        self.on_cancel("")
        if self.place not in self.replaced:
            self._go_to(max(self.replaced))

    def on_cancel(self, _: str) -> None:
        self.proposal = self.upload = None

    def on_undo(self, _: str) -> None:
        self.course.enter(self.replaced)
        self.replaced = {}

    # The reveal and the model

    def on_reveal(self, _: str) -> None:
        self.course.reload()
        if self.polling.last:
            self.polling.reveal()
        self.revealed = True

    def on_pool(self, _: str, ticked: bool) -> None:
        self.pooled = ticked

    def on_page(self, at: str) -> None:
        """Each page opens on the lesson's own numbers, since its sliders cannot undo another page's."""
        self.at, self.script = int(at), self.course.script

    def on_slide(self, key: str, typed: str) -> None:
        self.script = self.course.with_numbers({**self.script.numbers, key: typed})

    def on_chart(self, _: str) -> str:
        page = self.page()
        assert page and page.figure
        name = self.course.plan.model[self.at].name if self.step == "Model" else self.step
        chart, stem = lesson_chart(page.figure), self._file("-".join(map(text.fold, name.split())))
        svg, png = Path(f"{stem}.svg"), Path(f"{stem}.png")
        return self.write(
            svg, lambda _: [save_chart(chart, each) for each in (svg, png)], page.figure, also=[png]
        )

    # Preparing

    def on_numbers(self, _: str, fields: dict[str, str]) -> str:
        self.course.set_numbers(fields)
        return "Saved. The slips, charts and answers now use these numbers."

    def on_untype(self, _: str) -> None:
        self.refused_text, self.pastes = {}, self.pastes + 1

    def on_reset(self, _: str) -> None:
        self.course.reset_numbers()

    def on_restore(self, at: str) -> None:
        self.course.set_numbers(self.course.other_numbers()[int(at)])

    def on_give(self, _: str, ticked: bool) -> None:
        self.course.give_students_answers(ticked)

    def on_print(self, kind: str) -> str:
        page = str(paper.document(self.course, kind))
        self.print_page(page)
        path = self._file(f"{kind}.html")
        if disk.exists(path) and disk.read(path).data == page.encode():
            return ""
        return self.write(path, lambda _: disk.write(path, page), kind)

    def _file(self, what: str) -> Path:
        disk.make_folder(self.course.path.parent)
        return self.course.path.with_name(f"{self.course.name}-{what}")
