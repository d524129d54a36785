"""The panel that asks a question, runs it in the background if it is slow, and shows the answer."""

from collections.abc import Sequence
from typing import Any

from whalekit.analysis.questions import Question
from whalekit.analysis.running import Experiment, Run
from whalekit.charts.results import chart, has_chart
from whalekit.charts.theme import save_chart
from whalekit.core import text
from whalekit.core.display import Result
from whalekit.core.errors import WhalekitError
from whalekit.core.templates import render
from whalekit.files import disk
from whalekit.widgets.live import LiveChart
from whalekit.widgets.opening import Saver
from whalekit.widgets.part import trait


class QuestionPanel(Saver):
    def __init__(self) -> None:
        super().__init__()
        self.live = LiveChart()
        self.subject: Any = None
        self.questions: Sequence[Question] = ()
        self.chosen = 0
        self.typed: dict[str, str] = {}
        self._answer: Result | str = ""
        self.run: Run[Any] | None = None
        self._shown = 0  # trials in the answer on show
        self.children = (self.carrier, self.live)

    def consider(self, subject: object, questions: Sequence[Question]) -> None:
        """Ask about something else."""
        self.chosen = self.chosen if questions == self.questions else 0
        self.subject, self.questions = subject, questions
        self.act("choose", str(self.chosen))

    @trait
    def answer(self) -> Result | str:
        return self._answer

    @answer.setter
    def answer(self, answer: Result | str) -> None:
        if not isinstance(answer, Result | str):
            raise WhalekitError(f"Give a result from whalekit.analysis, not {text.quoted(answer)}.")
        self._clear()
        self._show(answer)
        self.redraw()

    def printed(self) -> str:
        return super().printed() + self.live.printed()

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
            "widgets/questions/panel.html",
            panel=self,
            report=report,
            shortcuts=shortcuts,
            running=running,
            drawn=has_chart(self.answer),
        )

    def _show(self, answer: Result | str) -> None:
        self._answer = answer
        self.live.chart = chart(answer) if has_chart(answer) else None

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
        if isinstance(answer, Experiment):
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
