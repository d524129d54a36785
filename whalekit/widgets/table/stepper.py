"""Back, forward, the slider, autoplay, jumps and branches."""

from typing import TYPE_CHECKING

from whalekit.core import text
from whalekit.core.display import render
from whalekit.widgets.panel import Panel

if TYPE_CHECKING:
    from whalekit.widgets.table.screen import GameTable


class Stepper(Panel):
    def __init__(self, table: "GameTable") -> None:
        super().__init__()
        self.table = table
        self.playing = False

    def draw(self) -> str:
        line = self.table._timeline
        jumps = {kind: line.next_landmark(kind) for kind in line.game.rules.engine.landmarks}
        return render("widgets/table/stepper.html", line=line, jumps=jumps, playing=self.playing)

    def on_go(self, move: str, entry: str = "") -> None:
        self.playing = False
        self.table._timeline.go(text.whole(move or entry))
        self.table._refresh()

    def on_step(self, by: str) -> None:
        if by == "back":
            return self.on_go(str(self.table._timeline.cursor - 1))
        self.playing = False
        self.table._timeline.step()
        self.table._refresh()
        return None

    def on_autoplay(self, _: str) -> None:
        self.playing = not self.playing
        if self.playing and self.table.game.is_over:
            self.table._timeline.go(0)
        self.table._refresh()

    def on_tick(self, _: str) -> None:
        self.playing = self.playing and self.table._timeline.step()
        self.table._refresh()

    def on_branch(self, _: str, number: str) -> None:
        self.table._timeline.switch(int(number))
        self.table._refresh()
