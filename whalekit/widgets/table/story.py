"""The whole log, oldest first."""

from whalekit.core.templates import render
from whalekit.widgets.panel import Panel
from whalekit.widgets.stepper import Stepper


class Story(Panel):
    def __init__(self, stepper: Stepper) -> None:
        super().__init__("wk-story")
        self._stepper = stepper

    def draw(self) -> str:
        line = self._stepper.timeline
        said = [each for game in line.branch.games[: line.cursor + 1] for each in game.sentences()]
        return render("widgets/table/story.html", game=line.game, said=said)
