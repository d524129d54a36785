"""Puts a stepper, a board, a rules editor and a live chart together, and keeps them in step."""

from collections.abc import Sequence

from whalekit.analysis.timeline import Timeline
from whalekit.core import text
from whalekit.core.errors import WhalekitError
from whalekit.core.game import Game
from whalekit.core.rules import Rules
from whalekit.files.loading import RulesChoice, choose_rules
from whalekit.files.saves import SavedTable, read_table, save_table
from whalekit.games import find_engine, new_game
from whalekit.widgets.board import Board
from whalekit.widgets.editor import RulesEditor
from whalekit.widgets.following import FollowingCharts
from whalekit.widgets.memory import Memory, described
from whalekit.widgets.part import Part, show_only, trait
from whalekit.widgets.questions.screens import WhatIf
from whalekit.widgets.rules_line import RulesLine
from whalekit.widgets.stepper import Stepper
from whalekit.widgets.table.advice import Advice
from whalekit.widgets.table.library import NAMES, Library
from whalekit.widgets.table.play import Play
from whalekit.widgets.table.review import ReviewPanel
from whalekit.widgets.table.story import Story
from whalekit.widgets.tabs import Tabs

PLAY, RULES, WHAT_IF, REVIEW, LIBRARY = TABS = ("Play", "Rules", "What if", "Review", "New, open, save")


class GameTable(Part):
    """A table for a game, or for a new one by its name. `seats` has a bot's name, or None for a person.

    In a notebook, the same call comes back to the game that was on the table, unless `resume` is false.
    `hints` marks the move of the default bot, or of the one that it names. The `coach` judges each move made.
    """

    def __init__(
        self,
        game: Game | str,
        seats: Sequence[str | None] | None = None,
        *,
        rules: RulesChoice = None,
        hints: bool | str = False,
        coach: bool = False,
        resume: bool = True,
    ) -> None:
        first = _first_table(game, seats, rules)
        call = described(game), list(seats or ()), described(rules)
        self._memory, self._earlier = (Memory(kind, *call, wanted=resume) for kind in ("table", "earlier"))
        resumed, earlier = self._memory.recall(read_table), self._earlier.recall(read_table)
        self._stepper, self._board, self._charts = Stepper(first.game), Board(), FollowingCharts()
        self._stepper.timeline = Timeline(resumed or first)
        self._advice = Advice(self.rules.engine, hints, coach, self._refresh)
        self._play, self._editor = Play(self._stepper, self._board, self._advice), RulesEditor(self.rules)
        self._review = ReviewPanel(self._stepper, self._advice)
        self._tabs, self._story = Tabs(TABS, "Table", leaving=self._editor.settled), Story(self._stepper)
        self._line = RulesLine(self._editor.use_box, lambda: setattr(self._tabs, "chosen", RULES))
        self._library = Library(self._stepper, self.lay, self._earlier, [earlier] if earlier else [])
        self._what_if = Part()  # filled when first opened
        self._editing: Timeline | None = None
        self._side = Part([self._play, self._review, self._charts, self._story], "wk-side")
        self._pages = {PLAY: self._board, RULES: self._editor, WHAT_IF: self._what_if, LIBRARY: self._library}
        bar = Part([self._stepper, self._tabs], "wk-bar")
        pages, foot = (
            Part([*self._pages.values(), self._side], "wk-pages"),
            Part([self._line, self._advice], "wk-foot"),
        )
        super().__init__([bar, pages, foot], "wk-game")
        self._stepper.error = self._memory.trouble
        self._stepper.note = (
            "Resumed where you left off. “New, open, save” starts another game." if resumed else ""
        )
        self._stepper.followers.append(self._refresh)
        self._stepper.refresh()
        self._stepper.followers.append(self._remember)
        self._tabs.observe(lambda _: self._refresh(), "chosen")
        self._editor.observe(lambda change: setattr(self._stepper, "rules", change.new), "rules")

    @trait
    def game(self) -> Game:
        """The game at the move on show. Setting another loads it; “New, open, save” brings this one back."""
        return self._stepper.game

    @game.setter
    def game(self, game: Game) -> None:
        before = self._stepper.timeline
        self._stepper.game = game
        if self._stepper.timeline is not before:
            self._library.set_aside(before.saved())

    @trait
    def move(self) -> int:
        """The move on show, from 0 to the last."""
        return self._stepper.move

    @move.setter
    def move(self, move: int) -> None:
        self._stepper.move = move

    @trait
    def rules(self) -> Rules:
        """The rules in force. Setting them replays the game, as an edit in the Rules tab does."""
        return self._stepper.rules

    @rules.setter
    def rules(self, rules: Rules) -> None:
        self._stepper.rules = rules

    def saved(self) -> SavedTable:
        """The game with its seats and branches."""
        return self._stepper.timeline.saved()

    def lay(self, saved: SavedTable) -> None:
        """Put another game on the table, with its seats and branches."""
        self._stepper.timeline = Timeline(saved)
        self._tabs.chosen = PLAY
        self._stepper.refresh()

    def _remember(self) -> None:
        had = self._memory.trouble
        self._memory.keep(lambda path: save_table(self.saved(), path))
        if self._memory.trouble or had:
            self._stepper.error = self._memory.trouble
            self._stepper.redraw()

    def _refresh(self) -> None:
        """Redraw what is in sight."""
        line, tab = self._stepper.timeline, self._tabs.chosen
        if line is not self._editing:
            if self._editing:  # no message outlives its game
                for panel in (self._stepper, self._tabs, self._line, self._library):
                    panel.hush()
                    panel.redraw()
            self._editing = line
            self._editor.begin((line.branch.original or line.game).rules, self.rules)
        if tab == RULES or self._editor.rules is not self.rules:
            self._editor.show(self.rules, line.branch.edit)
        show_only([*self._pages.values()], [self._pages[PLAY if tab == REVIEW else tab]])
        beside = {
            PLAY: [self._play, self._charts, self._story],
            RULES: [self._charts, self._story],
            REVIEW: [self._review],
        }
        show_only([self._side], [self._side] if tab in beside else [])
        show_only(self._side.children, beside.get(tab, []))
        self._advice.follow(self.rules.engine)
        if tab == PLAY:
            self._play.redraw()
        elif tab == REVIEW:  # once the game is over, no hand is a secret
            self._board.game = self.game.view(self.game.to_act if line.branch.end.is_over else None)
            self._review.follow()
        elif tab == LIBRARY:
            self._library.redraw()
        elif tab == WHAT_IF and self._what_if.children:
            self._what_if.children[0].game = self.game
        elif tab == WHAT_IF:
            self._what_if.children = [WhatIf(self.game, chooser=False)]
        self._story.redraw()
        self._line.show(self.rules, "Dashed: before the edit." if line.branch.edit else "")
        self._charts.follow(self.game, line.before_edit, height=105 if tab == PLAY else 300)
        self.announce()

    def printed(self) -> str:
        return Board(self.game).printed() + self._charts.printed()


def _first_table(game: Game | str, seats: Sequence[str | None] | None, rules: RulesChoice) -> SavedTable:
    engine = game.rules.engine if isinstance(game, Game) else find_engine(game)
    if not isinstance(game, Game):
        rules = choose_rules(engine, rules)
        seats = seats or [None, *[engine.default_bot] * (engine.player_counts(rules.book)[0] - 1)]
        game = new_game(engine.name, NAMES[: len(seats)], rules=rules)
    if seats and len(seats) != len(game.players):
        raise WhalekitError(
            f"{text.count(len(game.players), 'player')} need as many seats, not {len(seats)}."
        )
    line = Timeline(SavedTable(game, [bot and text.lookup(bot, engine.bots, "bot") for bot in seats or ()]))
    if rules is not None:
        line.change_rules(choose_rules(engine, rules))
    return line.saved()
