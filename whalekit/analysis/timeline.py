"""A game with all of its branches, and the moment on show. Nothing that was played is ever lost."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random

from whalekit.core import limits, text
from whalekit.core.bots import bot_turn
from whalekit.core.errors import LimitError, WhalekitError
from whalekit.core.game import Game
from whalekit.core.moves import Move
from whalekit.core.replay import Replay, replay
from whalekit.core.rules import Rules
from whalekit.core.shuffle import derive
from whalekit.files.saves import SavedBranch, SavedTable


@dataclass(eq=False)
class Branch:
    """One line of play: the game at its start and after each move."""

    games: list[Game]
    name: str
    original: Game | None = None  # if a rule edit made it, the game that was replayed

    @property
    def end(self) -> Game:
        return self.games[-1]

    def holds(self, game: Game) -> bool:
        return game.length < len(self.games) and self.games[game.length] is game

    @cached_property
    def edit(self) -> Replay | None:
        return replay(self.original, self.end.rules) if self.original else None

    @cached_property
    def originals(self) -> list[Game]:
        return self.original.history() if self.original else []


class Timeline:
    def __init__(self, saved: SavedTable) -> None:
        game = saved.game
        self.seats: Sequence[str | None] = saved.seats or [None] * len(game.players)
        lines = saved.branches or [SavedBranch("main line", game)]
        self.branches = [Branch(line.end.history(), line.name, line.before_edit) for line in lines]
        self.branch = next(branch for branch in self.branches if branch.end is game)
        self.cursor = game.length if saved.cursor is None else saved.cursor

    @property
    def game(self) -> Game:
        return self.branch.games[self.cursor]

    @property
    def at_end(self) -> bool:
        return self.game is self.branch.end

    @property
    def bot(self) -> str | None:
        """The bot whose decision it is, if it is not a person's."""
        return None if self.game.is_over else self.seats[self.game.state.seat]

    @property
    def before_edit(self) -> Game | None:
        """The same turn in the game as it was before the rule edit."""
        if not (games := self.branch.originals):
            return None
        if self.game.is_over:
            return games[-1]
        at = min(self.cursor, len(games) - 1)
        while games[at].turn > self.game.turn:
            at -= 1
        while games[at].turn < self.game.turn and at + 1 < len(games):
            at += 1
        return games[at]

    def saved(self) -> SavedTable:
        lines = [SavedBranch(branch.name, branch.end, branch.original) for branch in self.branches]
        return SavedTable(self.branch.end, self.seats, self.cursor, lines)

    def go(self, move: int) -> None:
        self.cursor = max(0, min(move, self.branch.end.length))

    def next_landmark(self, kind: str) -> int | None:
        """The next move of this branch with an event of this kind."""
        later = (game for game in self.branch.end.milestones() if game.length > self.cursor)
        return next((game.length for game in later if any(e.kind == kind for e in game.sentences())), None)

    def play(self, move: Move | str) -> None:
        """Make a move.

        One that differs from the record starts a branch, or goes back to the one it started.
        """
        self._reach(self.game.apply(move))

    def step(self) -> bool:
        """Go forward by a recorded move or, at the end, by a bot's. False if there is neither."""
        if not self.at_end:
            self.cursor += 1
        elif self.bot:
            luck = Random(derive(self.game.start.seed or 0, "table", self.cursor))
            self._reach(bot_turn(self.game, self.game.rules.engine.bots[self.bot], luck))
        else:
            return False
        return True

    def _reach(self, after: Game) -> None:
        here, following = self.cursor, self.cursor + 1
        for branch in (self.branch, *self.branches):
            known = branch.games[here : following + 1]
            if len(known) == 2 and known[0] is self.game and known[1].last_move == after.last_move:
                self.branch, self.cursor = branch, following
                return
        if self.at_end:
            self.branch.games.append(after)
        else:
            games = [*self.branch.games[:following], after]
            self._add(Branch(games, f"from move {here}", self.branch.original))
        self.cursor = following

    def _add(self, branch: Branch) -> None:
        if len(self.branches) >= limits.BRANCHES:
            raise LimitError(f"A game can have at most {limits.BRANCHES} branches; delete one first.")
        self.branches.append(branch)
        self.branch = branch

    def switch(self, number: int) -> None:
        self.branch = self.branches[number]
        self.cursor = self.branch.end.length

    def delete_branch(self) -> None:
        if len(self.branches) == 1:
            raise WhalekitError("The only branch cannot be deleted.")
        self.branches.remove(self.branch)
        self.switch(0)

    def change_rules(self, rules: Rules) -> None:
        """Replay the game under other rules.

        Edit upon edit replays the original, so departures do not pile up.
        """
        if rules.same_as(self.game.rules):
            return
        old, was_at_end, shown = self.branch, self.at_end, self.game
        untouched = old.edit is not None and old.end == old.edit.game
        source = old.original if untouched and old.original else old.end
        undone = untouched and rules.same_as(source.rules)
        holders = [each for each in self.branches if each.holds(source)]
        if undone and holders:
            self.branch = holders[0]
        elif undone:
            self._add(Branch(source.history(), "before the edit"))
        else:
            edit, changed = replay(source, rules), len(rules.differences(source.rules))
            self._add(Branch(edit.game.history(), f"{text.count(changed, 'rule')} changed", source))
            self.branch.edit = edit
        if untouched:
            self.branches.remove(old)
        self.go(self.branch.end.length if was_at_end else _same_moment(shown, self.branch.games))


def _same_moment(shown: Game, games: list[Game]) -> int:
    """The move of another line that is as far into the same period, such as one round's trading."""

    def period(game: Game) -> tuple[int, ...]:
        return game.rules.engine.moment(game.state)[0]

    into = sum(period(earlier) == period(shown) for earlier in shown.history()[:-1])
    first = bisect_left(games, period(shown), key=period)
    last = bisect_right(games, period(shown), key=period) - 1
    return max(first, min(first + into, last))
