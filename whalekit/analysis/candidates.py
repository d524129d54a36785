"""Which move wins most often: each is played on from the same fresh deals."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from random import Random
from typing import NamedTuple

import polars as pl

from whalekit.analysis.measures import wins_of
from whalekit.analysis.running import Experiment, Rows, how_many
from whalekit.analysis.series import Bots, played_by
from whalekit.analysis.statistics import Estimate, mean, paired, paired_wins, proportion
from whalekit.core import text
from whalekit.core.bots import margin, play_out, seat_bots
from whalekit.core.display import Report, Result, Table
from whalekit.core.engine import Bot
from whalekit.core.errors import WhalekitError, located
from whalekit.core.game import Game, View, a_game
from whalekit.core.moves import Move, one_or_more
from whalekit.core.shuffle import derive
from whalekit.core.starting import seed_of

BotChoice = str | Bot | Bots | None


def outcome(game: Game, bots: Bots, luck: int, seat: int) -> dict[str, float]:
    """How a seat fares when bots play on. An unfinished game is not a win, and its margin is as it stood."""
    end = play_out(game, bots, seed=luck)
    return {
        "win": wins_of(end)[seat],
        "margin": margin(list(end.scores.values()), seat),
        "finished": end.is_over,
    }


def assumed(game: Game | View) -> list[str]:
    """The small print of any answer that plays on from a game."""
    notes = " ".join(game.assumptions) if isinstance(game, Game) else ""
    return [notes and f"Assumed for what the position leaves out: {notes}", game.rules.caveat()]


def _rows(view: View, moves: Sequence[Move], bots: Bots, seed: int, deal: int) -> Rows:
    dealt, luck = view.imagine(Random(derive(seed, "deal", deal))), derive(seed, "bots", deal)
    with located(f"Deal {deal} of the run with seed {seed}"):
        return [
            {"deal": deal, "move": str(m), **outcome(dealt.apply(m), bots, luck, view.state.seat)}
            for m in moves
        ]


def _some(moves: list[str]) -> str:
    return text.listing(moves if len(moves) < 5 else [*moves[:3], f"{len(moves) - 3} others"])


class Candidate(NamedTuple):
    """One move. Its gaps are against the best move, on the same deals."""

    move: str
    win: Estimate
    margin: Estimate
    win_gap: Estimate
    margin_gap: Estimate


@dataclass(frozen=True, repr=False)
class MoveComparison(Result):
    """`frame` has a row for each deal and move."""

    player: str
    bots: str
    notes: Sequence[str]
    frame: pl.DataFrame = field(compare=False)

    @property
    def deals(self) -> int:
        return self.frame["deal"].n_unique()

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Best first: by the chance of winning, then by the margin."""
        lists = self.frame.group_by("move", maintain_order=True).agg("win", "margin").rows()
        lists.sort(key=lambda row: (sum(row[1]), sum(row[2])), reverse=True)
        (_, best_wins, best_margins), pairs = lists[0], len(lists) - 1
        return [
            Candidate(
                move,
                proportion(sum(wins), len(wins)),
                mean(margins),
                paired_wins(wins, best_wins, pairs),
                paired(margins, best_margins, pairs),
            )
            for move, wins, margins in lists
        ]

    @property
    def best(self) -> str | None:
        """The move that clearly wins most often; None if it is too close to call."""
        first, *others = self.candidates
        return first.move if all(other.win_gap.sign for other in others) else None

    def report(self) -> Report:
        first, *others = self.candidates
        close = [other.move for other in others if not other.win_gap.sign]
        headline = f"{self.player}'s best move is {first.move}: it wins {first.win:.0%}."
        if close:
            rivals = _some([first.move, *close])
            headline = f"On the chance of winning, it is too close to call between {rivals}."
        if worse := [other.move for other in others if other.move in close and other.margin_gap.sign < 0]:
            headline += f" By final margin, {_some(worse)} {'are' if worse[1:] else 'is'} clearly worse."
        rows = [[first.move, f"{first.win:.0%}", "", f"{first.margin:+.0f}", ""]]
        for each in others:
            gaps = f"{each.win_gap:+.0%}", f"{each.margin_gap:+.0f}"
            rows.append([each.move, f"{each.win:.0%}", gaps[0], f"{each.margin:+.0f}", gaps[1]])
        header = [
            "move",
            f"{self.player} wins",
            "against the top move",
            "final margin, $",
            "against the top move",
        ]
        return Report(
            headline,
            [Table(header, rows)],
            f"Simulated: {self.bots} play on from the same {text.count(self.deals, 'deal')} for every move; "
            f"{(~self.frame['finished']).sum()} games unfinished. 95% intervals, "
            "widened on the differences for "
            "the number of moves. People may play better or worse than these bots.",
            self.notes,
        )


def moves_experiment(
    game: Game | View, moves: Iterable[Move | str] | None, deals: int, bots: BotChoice, seed: int
) -> Experiment[MoveComparison]:
    if (player := (game if isinstance(game, View) else a_game(game)).to_act) is None:
        raise WhalekitError("The game is over, so there is no move to choose.")
    view = game.view(player) if isinstance(game, Game) else game
    if view.player != player:
        raise WhalekitError(f"It is {player}'s decision, so this needs their view.")
    if moves is None:
        moves = [option.move for option in view.options() if not option.blocked]
    trial_run = view.imagine(Random(0))
    read = (trial_run.apply(move).last_move for move in one_or_more(moves))
    chosen, seats = [move for move in dict.fromkeys(read) if move], seat_bots(view, bots)
    if not chosen:
        raise WhalekitError("Give at least one move to try.")
    summarise = partial(MoveComparison, player, played_by(game.rules, seats), assumed(game))
    return Experiment(partial(_rows, view, chosen, seats, seed_of(seed)), how_many(deals, "deals"), summarise)


def compare_moves(
    game: Game | View,
    moves: Iterable[Move | str] | None = None,
    *,
    deals: int = 200,
    bots: BotChoice = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool = False,
) -> MoveComparison:
    """Each move's chance of winning and final margin, from what the player to act can see."""
    return moves_experiment(game, moves, deals, bots, seed).run(jobs, progress)
