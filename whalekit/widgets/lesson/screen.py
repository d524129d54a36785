"""The widget that a lesson's notebook shows."""

from whalekit.charts.lessons import lesson_chart
from whalekit.charts.theme import Chart
from whalekit.classroom.course import Course
from whalekit.classroom.pages import Page
from whalekit.classroom.plans import Model
from whalekit.core.display import render
from whalekit.core.game import Game
from whalekit.files.disk import FilePath
from whalekit.widgets.lesson import paper
from whalekit.widgets.lesson.teaching import Printer, Teaching
from whalekit.widgets.panel import Panel, Screen
from whalekit.widgets.printing import audience


class Notes(Panel):
    """Closed until asked for, and empty on the projected page and in the students' copy."""

    def __init__(self, course: Course) -> None:
        super().__init__()
        self.course, self.shown = course, False
        self.redraw()

    def draw(self) -> str:
        notes = paper.notes(self.course) if self.shown else ""
        return "" if audience() in paper.PUBLIC else render("widgets/lesson/folded.html", notes=notes)

    def on_toggle(self, _: str) -> None:
        self.shown = not self.shown

    def printed(self) -> str:
        """The instructor's copy already has the answers."""
        return "" if audience() in paper.PUBLIC else paper.notes(self.course, answers=False)


class Lesson(Screen):
    """One of whalekit's lessons by name, such as "tax-notch"; or the file and the model of your own.

    Its numbers and the class's answers are kept in `folder`, with any slips and charts that are saved.
    """

    def __init__(
        self, name: FilePath, model: Model | None = None, *, folder: FilePath = "class-data"
    ) -> None:
        self._course, printer = Course(name, model, folder), Printer()
        self.panel = Teaching(self._course, printer)
        self.notes = Notes(self._course)
        self.panel.observe(lambda _: self.notes.redraw(), "html")
        super().__init__([self.panel, printer])

    @property
    def numbers(self) -> dict[str, int]:
        """The lesson's numbers as they now stand."""
        return self._course.script.asked

    @property
    def game(self) -> Game:
        """The position that the class is asked about, under the lesson's rules."""
        game: Game = self._course.script.model.game
        return game

    @property
    def answer(self) -> Page:
        """What the reveal says."""
        return self._course.script.page(self._course.plan.reveal)

    @property
    def charts(self) -> dict[str, Chart]:
        """Each page's chart, for `whalekit.charts.save_chart`. The reveal's is of all sections."""
        course, script = self._course, self._course.script
        pages = {"Question": script.page(course.plan.question), "Reveal": course.reveal(None)}
        pages |= {page.name: script.page(page) for page in course.plan.model}
        return {name: lesson_chart(page.figure) for name, page in pages.items() if page.figure}

    def printed(self) -> str:
        return paper.copy(self._course, audience() == "instructor", self.panel.error)
