"""The lesson one step at a time: question, tally, reveal, model and exercises, and a page to prepare it."""

from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

from whalekit.charts.lessons import lesson_chart
from whalekit.charts.theme import save_chart
from whalekit.classroom.course import FIRST, Course
from whalekit.classroom.pages import Page
from whalekit.classroom.plans import MOST_ROUNDS
from whalekit.classroom.responses import Place, Responses
from whalekit.core import text
from whalekit.core.errors import WhalekitError
from whalekit.files import disk, encodings
from whalekit.files.disk import Source
from whalekit.widgets.lesson import paper
from whalekit.widgets.opening import Saver

STEPS = ("Question", "Tally", "Reveal", "Model", "Exercises")


class Teaching(Saver):
    """Nothing past the tally is drawn, or even worked out, until Reveal is pressed."""

    waits_for = ("count", "round", "section", "numbers")

    def __init__(self, course: Course, drawn: Callable[[], None]) -> None:
        super().__init__()
        self.course, self._drawn = course, drawn
        try:
            course.reload()
        except WhalekitError as error:
            self.error = f"{error} Nothing can be saved until that file is mended or moved."
        self.step, self.place = STEPS[0], next(reversed(course.tallies()), FIRST)
        self.pooled, self.at = False, 0  # all sections together; which page of the model
        self.pastes = 0  # new boxes for each, so that pasted names and discarded text do not linger
        self._start_afresh()
        super().redraw()

    def _start_afresh(self) -> None:
        """For a new question or a new class."""
        self.revealed, self.script = False, self.course.script  # the script follows the sliders
        self._asked = self.course.script.asked, self.course.rules
        self.read: Responses | None = None
        self.refused: Source | None = None
        self.replaced: dict[Place, Counter[str]] = {}

    def page(self) -> Page | None:
        course = self.course
        if self.step == "Question":
            return course.script.page(course.plan.question)
        if self.step == "Reveal" and self.revealed:
            return course.reveal(None if self.pooled else self.place.section)
        return self.script.page(course.plan.model[self.at]) if self.step == "Model" else None

    def draw(self) -> str:
        if self._asked != (self.course.script.asked, self.course.rules):
            self._start_afresh()
        if self.step in STEPS[3:] and not self.revealed:
            self.step = "Reveal"
        values: dict[str, Any] = {"t": self, "steps": STEPS, "encodings": encodings.CHOICES}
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
        self._start_afresh()

    def on_round(self, number: str, typed: str = "") -> None:
        self.place = self.place._replace(round=text.bounded(number or typed, "The round", 1, MOST_ROUNDS))

    def on_count(self, choice: str, typed: str) -> None:
        self.course.count(self.place, choice, typed)
        self.replaced = {}

    def on_paste(self, _: str, fields: dict[str, str]) -> None:
        self.pastes += 1
        self.on_file("", disk.pasted(fields["cells"]))

    def on_file(self, _: str, source: Source, column: str = "", encoding: str = "") -> None:
        self.read, self.refused, self.replaced = None, source, {}
        self.read = self.course.read(source, self.place, column, encoding)
        self.replaced, self.refused = self.course.enter(self.read.counts), None
        if self.replaced and self.place not in self.replaced:
            self.place, self.revealed = max(self.replaced), False

    def on_again(self, _: str, fields: dict[str, str]) -> None:
        """Read a refused sheet with its column or its encoding named."""
        if self.refused:
            self.on_file("", self.refused, fields["column"], fields["encoding"])

    def answers_replaced(self) -> int:
        return sum(counts.total() for counts in self.replaced.values())

    def on_undo(self, _: str) -> None:
        self.course.enter(self.replaced)
        self.read, self.replaced = None, {}

    # The reveal and the model

    def on_reveal(self, _: str) -> None:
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
