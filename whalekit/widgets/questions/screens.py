"""The screens made of questions: about a game, about rules, and about plain numbers."""

from collections.abc import Sequence

import ipywidgets

from whalekit.core.bots import bot_name
from whalekit.core.display import render
from whalekit.core.engine import AnyEngine, Bot
from whalekit.core.game import Game, a_game
from whalekit.core.rules import Rules
from whalekit.files.loading import RulesChoice, choose_rules, sample, samples
from whalekit.files.saves import Sitting
from whalekit.games import ENGINES, find_engine, part
from whalekit.widgets.editor import RulesEditor
from whalekit.widgets.opening import Opener
from whalekit.widgets.panel import Screen
from whalekit.widgets.questions import general
from whalekit.widgets.questions.asking import Asking, Question


def _own(engine: AnyEngine, name: str) -> tuple[Question, ...]:
    return tuple(getattr(part(engine, "widgets.questions"), name, ()))


class _Chooser(Opener):
    def __init__(self, screen: "WhatIf") -> None:
        super().__init__()
        self.screen = screen

    @property
    def current(self) -> Game:
        return self.screen.game

    def opened(self, sitting: Sitting) -> None:
        self.screen.show(sitting.game)

    def draw(self) -> str:
        game = self.current
        board = game.rules.engine.board(game.view().state, None)
        return render(
            "widgets/questions/chooser.html", game=game, board=board, opener=self.opening_controls()
        )


class WhatIf(Screen):
    """Questions about one moment of a game. The `chooser` shows its board, and opens others."""

    def __init__(self, game: Game | None = None, *, chooser: bool = True) -> None:
        self._asking, self._choosers = Asking(), [_Chooser(self)] if chooser else []
        super().__init__([*self._choosers, self._asking, self._asking.charts])
        self.show(game or sample(list(samples(next(iter(ENGINES.values()))))[-1]))

    @property
    def game(self) -> Game:
        game: Game = self._asking.subject
        return game

    @property
    def answer(self) -> object:
        """The result on show."""
        return self._asking.answer

    def show(self, game: Game) -> None:
        """Ask about another game or position."""
        if a_game(game) is not self._asking.subject:
            questions = (*_own(game.rules.engine, "ABOUT_A_GAME"), *general.ABOUT_A_GAME)
            self._asking.consider(game, questions[-1:] if game.is_over else questions[:-1])
        for chooser in self._choosers:
            chooser.redraw()


class RuleLab(Screen):
    """Compares, sweeps and tests rules, and runs tournaments.

    `edited` starts the Rules tab; `bots` are your own.
    """

    def __init__(
        self, game: str, rules: RulesChoice = None, *, edited: Rules | None = None, bots: Sequence[Bot] = ()
    ) -> None:
        engine = find_engine(game)
        self._original, self._bots = choose_rules(engine, rules), {bot_name(engine, bot): bot for bot in bots}
        self._asking, edited = Asking(), choose_rules(engine, edited or self._original)
        self._editor = RulesEditor(edited, self._change, replays=False)
        ask = ipywidgets.VBox([self._asking, self._asking.charts])
        super().__init__([ipywidgets.Tab([ask, self._editor], titles=("Questions", "Rules"))])
        self._change(edited)
        self._editor.redraw()
        if bots:
            self._asking.act("choose", str(len(general.ABOUT_RULES) - 1))

    @property
    def answer(self) -> object:
        """The result on show."""
        return self._asking.answer

    def _change(self, rules: Rules) -> None:
        questions = (*general.ABOUT_RULES, *_own(rules.engine, "ABOUT_RULES"))
        self._asking.consider(general.Bench(self._original, rules, self._bots), questions)


class Calculators(Screen):
    """A game's calculators, on plain numbers."""

    def __init__(self, game: str, rules: RulesChoice = None) -> None:
        engine, self._asking = find_engine(game), Asking()
        super().__init__([self._asking])
        self._asking.consider(choose_rules(engine, rules), _own(engine, "CALCULATORS"))
