"""The panel that asks a question, runs it in the background if it is slow, and shows the answer."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from whalekit.analysis.running import Plan, Run
from whalekit.charts.results import chart, has_chart
from whalekit.charts.theme import save_chart
from whalekit.core.display import Result, render
from whalekit.core.errors import WhalekitError
from whalekit.files import disk
from whalekit.widgets.live import LiveCharts
from whalekit.widgets.opening import Saver

Values = Mapping[str, str]


class Field(NamedTuple):
    name: str
    label: str
    default: object = ""
    choices: Sequence[object] = ()  # typed, if there are none


class Shortcut(NamedTuple):
    """A button that gives a field a new value."""

    group: str
    label: str
    field: str
    value: str


@dataclass(frozen=True)
class Question:
    """`ask` gives an answer at once or, if the question is `slow`, a plan or an answer when Run is
    pressed.
    """

    title: str
    help: str
    fields: Callable[[Any], Sequence[Field]]  # from the subject
    ask: Callable[[Any, Values], Result | Plan[Any] | str]
    python: str  # the same answer in code
    slow: bool = False
    shortcuts: Callable[[Any, Values], Sequence[Shortcut]] = lambda subject, values: ()


def items(typed: str) -> list[str]:
    """A list typed with commas."""
    return [item.strip() for item in typed.replace("，", ",").split(",") if item.strip()]


class Asking(Saver):
    def __init__(self) -> None:
        super().__init__()
        self.charts = LiveCharts()
        self.subject: Any = None
        self.questions: Sequence[Question] = ()
        self.chosen = 0
        self.typed: dict[str, str] = {}
        self.answer: Result | str = ""
        self.run: Run[Any] | None = None
        self._shown = 0  # trials in the answer on show

    def consider(self, subject: object, questions: Sequence[Question]) -> None:
        """Ask about something else."""
        self.chosen = self.chosen if questions == self.questions else 0
        self.subject, self.questions = subject, questions
        self.act("choose", str(self.chosen))

    @property
    def question(self) -> Question:
        return self.questions[self.chosen]

    @property
    def values(self) -> dict[str, str]:
        return {
            each.name: self.typed.get(each.name, str(each.default))
            for each in self.question.fields(self.subject)
        }

    def draw(self) -> str:
        report = self.answer.report().html() if isinstance(self.answer, Result) else ""
        shortcuts = self.question.shortcuts(self.subject, self.values)
        running = self.run is not None and (self.run.running or self._shown < self.run.done)
        return render(
            "widgets/questions/asking.html",
            panel=self,
            report=report,
            shortcuts=shortcuts,
            running=running,
            drawn=has_chart(self.answer),
        )

    def _show(self, answer: Result | str) -> None:
        self.answer = answer
        self.charts.show(*([chart(answer)] if has_chart(answer) else []))

    def _clear(self) -> None:
        self.on_stop("")
        self.run, self._shown = None, 0
        self._show("")

    def on_choose(self, number: str) -> None:
        self.chosen, self.typed = int(number), {}
        self._changed()

    def on_set(self, name: str, typed: str) -> None:
        self.typed[name] = typed
        self._changed()

    def on_shortcut(self, number: str) -> None:
        shortcut = self.question.shortcuts(self.subject, self.values)[int(number)]
        self.on_set(shortcut.field, shortcut.value)

    def _changed(self) -> None:
        if self.question.slow:
            self._clear()
        else:
            self.on_ask("")

    def on_ask(self, _: str) -> None:
        try:
            answer = self.question.ask(self.subject, self.values)
        except WhalekitError:
            self._clear()  # an old answer must not stand beside new figures
            raise
        if isinstance(answer, Plan):
            self._clear()
            self.run = Run(answer).start()
        else:
            self.on_stop("")
            self.run = None
            self._show(answer)

    def on_stop(self, _: str) -> None:
        if self.run:
            self.run.stop()

    def on_tick(self, _: str) -> None:
        if self.run and self.run.done > self._shown:
            self._shown = self.run.done
            self._show(self.run.result())
        if self.run and self.run.error:
            self.error = str(self.run.error)

    def on_save(self, _: str, fields: dict[str, str]) -> str:
        answer, name = self.answer, fields["path"].strip()
        if hasattr(answer, "save") and disk.as_path(name).suffix.lower() not in (".svg", ".png"):
            return self.write(name, answer.save, id(answer))
        return self.write(name, lambda path: save_chart(chart(answer), path), id(answer))
