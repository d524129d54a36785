"""The score sheet, with the charts that follow it and the way to the what-if analysis."""

from pathlib import Path

from whalekit.charts.following import chart_data, empty_charts
from whalekit.core.game import Game
from whalekit.files.disk import FilePath
from whalekit.files.loading import RulesChoice, choose_rules
from whalekit.games import find_engine
from whalekit.scorekeeping.session import Session
from whalekit.widgets.live import LiveCharts
from whalekit.widgets.panel import Screen
from whalekit.widgets.questions.screens import WhatIf
from whalekit.widgets.scorekeeper.sheet_panel import SheetPanel


class Scorekeeper(Screen):
    """Keeps score for a game played with real cards, in a file that is saved after every entry.

    If the file is there, its game is resumed under its own rules. `rules` are for a new game.
    """

    def __init__(self, game: str, path: FilePath | None = None, rules: RulesChoice = None) -> None:
        super().__init__()
        engine = find_engine(game)
        self._session = Session(engine, f"score-{engine.name}.json" if path is None else path)
        self._charts = LiveCharts()
        self._what_if: WhatIf | None = None
        self._charted: Game | None = None
        chosen = None if rules is None else choose_rules(engine, rules)
        self._panel = SheetPanel(self._session, chosen, self._follow, self._analyse)
        self._panel.redraw()

    @property
    def path(self) -> Path:
        """Where the score is saved."""
        return self._session.file.path

    @property
    def game(self) -> Game:
        """The game as recorded, for calculators, charts and history frames. It holds no real cards."""
        return self._session.sheet.with_guesses()

    def _analyse(self, game: Game) -> None:
        if self._what_if is None:
            self._what_if = WhatIf(game, chooser=False)
        else:
            self._what_if.show(game)

    def _follow(self) -> None:
        """Show whatever belongs under the panel now."""
        panel, below = self._panel, list[object]()
        if panel.analysing is not None:
            below = [self._what_if]
        elif not panel.starting and self._session.sheet.entries:
            below = [self._charts]
            self._chart(self._session.sheet.game)  # `self.game` may have a new start at every call
        self.children = (panel, *below)

    def _chart(self, game: Game) -> None:
        if self._charted is None or self._charted.start is not game.start:
            self._charts.show(*empty_charts(game).values(), frames=chart_data(game))
        elif self._charted is not game:
            self._charts.feed(chart_data(game))
        self._charted = game
