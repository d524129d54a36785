"""The whole log, oldest first, and the small print."""

from collections.abc import Callable

from whalekit.core.templates import render
from whalekit.widgets.panel import Panel
from whalekit.widgets.stepper import Stepper


class Story(Panel):
    def __init__(self, stepper: Stepper, edit_rules: Callable[[], None]) -> None:
        super().__init__("wk-story")
        self._stepper, self._edit_rules = stepper, edit_rules

    def draw(self) -> str:
        line = self._stepper.timeline
        said = [each for game in line.branch.games[: line.cursor + 1] for each in game.sentences()]
        return render("widgets/table/story.html", game=line.game, said=said, edit=line.branch.edit)

    def on_rules(self, _: str) -> None:
        self._edit_rules()
