"""Puts the stepper, the board, the charts and the tabs together, and keeps them in step."""

from collections.abc import Sequence

import ipywidgets

from whalekit.analysis.timeline import Timeline
from whalekit.charts.following import chart_data, empty_charts
from whalekit.core import text
from whalekit.core.errors import WhalekitError
from whalekit.core.game import Game
from whalekit.core.rules import Rules
from whalekit.files.loading import RulesChoice, choose_rules
from whalekit.files.saves import Sitting
from whalekit.games import find_engine, new_game
from whalekit.widgets.editor import RulesEditor
from whalekit.widgets.live import LiveCharts
from whalekit.widgets.panel import Screen
from whalekit.widgets.printing import printed
from whalekit.widgets.questions.screens import WhatIf
from whalekit.widgets.table.library import NAMES, Library
from whalekit.widgets.table.play import Play
from whalekit.widgets.table.stepper import Stepper

TABS = ("Play", "Rules", "What if", "New, open, save")


class GameTable(Screen):
    """A table for a game, or for a new one by its name. `seats` has a bot's name, or None for a person."""

    def __init__(
        self,
        game: Game | str,
        seats: Sequence[str | None] | None = None,
        *,
        rules: RulesChoice = None,
        hints: bool = False,
    ) -> None:
        if isinstance(game, Game):
            engine = game.rules.engine
        else:
            engine = find_engine(game)
            rules = choose_rules(engine, rules)
            seats = seats or [None, *[engine.default_bot] * (engine.player_counts(rules.book)[0] - 1)]
            game, rules = new_game(engine.name, NAMES[: len(seats)], rules=rules), None
        if seats and len(seats) != len(game.players):
            raise WhalekitError(
                f"{text.count(len(game.players), 'player')} need as many seats, not {len(seats)}."
            )
        bots = [bot and text.lookup(bot, engine.bots, "bot") for bot in seats or ()]
        self._timeline = Timeline(Sitting(game, bots))
        if rules is not None:
            self._timeline.change_rules(choose_rules(engine, rules))
        self._charted: tuple[object, ...] = ()
        self._stepper, self._play = Stepper(self), Play(self, hints)
        self._editor, self._library = RulesEditor(game.rules, self._change_rules), Library(self)
        self._charts = LiveCharts()
        self._what_if = ipywidgets.VBox()  # filled when first opened
        self._tabs = ipywidgets.Tab([self._play, self._editor, self._what_if, self._library], titles=TABS)
        self._tabs.observe(lambda _: self._refresh(), "selected_index")
        super().__init__([self._stepper, self._tabs, self._charts])
        self._refresh()

    @property
    def game(self) -> Game:
        """The game at the move on show."""
        return self._timeline.game

    def _open(self, sitting: Sitting) -> None:
        self._timeline = Timeline(sitting)
        self._play.uncovered, self._stepper.playing = None, False
        self._tabs.selected_index = 0
        self._refresh()

    def _change_rules(self, rules: Rules) -> None:
        self._timeline.change_rules(rules)
        self._refresh()

    def _refresh(self) -> None:
        """Redraw what is in sight."""
        game, tab = self.game, self._tabs.children[self._tabs.selected_index or 0]
        self._stepper.redraw()
        if tab is self._what_if and not tab.children:
            tab.children = [WhatIf(game, chooser=False)]
        elif tab is self._what_if:
            tab.children[0].show(game)
        elif tab is self._editor:
            self._editor.show(game.rules, self._timeline.branch.edit)
        else:
            tab.redraw()
        # The charts' legends name whoever holds money, so other names need other charts.
        if (subjects := (game.rules.game, *game.rules.engine.balances(game.state))) != self._charted:
            self._charted = subjects
            self._charts.show(
                *empty_charts(game).values(), frames=chart_data(game, self._timeline.before_edit)
            )
        else:
            self._charts.feed(chart_data(game, self._timeline.before_edit))
        self._charts.layout.display = "none" if tab in (self._what_if, self._library) else None

    def printed(self) -> str:
        return self.game.view()._repr_html_() + printed(self._charts)
