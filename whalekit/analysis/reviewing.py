"""Looks back over a game: how the chances moved, and which decisions moved them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from random import Random
from typing import NamedTuple

import polars as pl

from whalekit.analysis.candidates import BotChoice, assumed
from whalekit.analysis.measures import wins_of
from whalekit.analysis.running import Experiment, Rows, how_many
from whalekit.analysis.series import Bots, played_by
from whalekit.analysis.statistics import Estimate, paired_wins, proportion
from whalekit.core import text
from whalekit.core.bots import play_out, seat_bots
from whalekit.core.display import Report, Result, Table
from whalekit.core.errors import WhalekitError
from whalekit.core.game import Game, View
from whalekit.core.moves import Move
from whalekit.core.shuffle import derive
from whalekit.core.starting import seed_of


class _Point(NamedTuple):
    """A move of the game, from the view of whoever made it, and how they could have done nothing."""

    number: int
    turn: int
    view: View
    played: Move
    forgone: Move | None


class TurningPoint(NamedTuple):
    """How much a move changed the winner's chance, against doing nothing in its place."""

    move: int
    turn: int
    what: str
    swing: Estimate


def _rows(points: Sequence[_Point], bots: Bots, seed: int, deal: int) -> Rows:
    rows = []
    for point in points:
        dealt = point.view.imagine(Random(derive(seed, "deal", point.number, deal)))
        for move in filter(None, (point.played, point.forgone)):
            end = play_out(dealt.apply(move), bots, seed=derive(seed, "bots", point.number, deal))
            when = {"deal": deal, "move": point.number, "turn": point.turn, "played": move == point.played}
            wins = zip(end.players, wins_of(end), strict=True)
            rows += [{**when, "player": name, "win": win, "finished": end.is_over} for name, win in wins]
    return rows


@dataclass(frozen=True, repr=False)
class Review(Result):
    """`chances` follows each player's chance of winning; `turning_points` are the largest first."""

    players: tuple[str, ...]
    winner: str
    events: Mapping[int, str]
    bots: str
    notes: Sequence[str]
    frame: pl.DataFrame = field(compare=False)

    @cached_property
    def chances(self) -> pl.DataFrame:
        groups = self.frame.filter("played").group_by("move", "turn", "player", maintain_order=True)
        rows = [
            (*keys, *proportion(wins, deals))
            for *keys, wins, deals in groups.agg(pl.sum("win"), pl.len()).rows()
        ]
        return pl.DataFrame(rows, ["move", "turn", "player", "chance", "low", "high"], orient="row")

    @cached_property
    def turning_points(self) -> list[TurningPoint]:
        points = []
        for move, what in self.events.items():
            rows = self.frame.filter(move=move, player=self.winner)
            wins = [rows.filter(played=played)["win"].to_list() for played in (True, False)]
            points.append(
                TurningPoint(move, rows["turn"][0], what, paired_wins(wins[0], wins[1], len(self.events)))
            )
        return sorted(points, key=lambda point: (not point.swing.sign, -abs(point.swing.value)))

    def report(self) -> Report:
        top = self.turning_points[:4]
        rows = [
            [p.turn, p.what, "clear" if p.swing.sign else "too close to call", f"{p.swing:+.0%}"] for p in top
        ]
        headline = f"No one move clearly changed {self.winner}'s chance of winning."
        if top and top[0].swing.sign:
            headline = (
                f"Turn {top[0].turn} mattered most: "
                f"it moved {self.winner}'s chance by {top[0].swing.value:+.0%}."
            )
        unfinished = int((~self.frame["finished"]).sum()) // len(self.players)
        return Report(
            headline,
            [
                Table(
                    ["turn", "what happened", "", f"{self.winner}'s chance, against doing nothing"],
                    rows,
                    left=3,
                )
            ],
            f"Simulated: from each point {self.bots} play on "
            f"{text.count(self.frame['deal'].n_unique(), 'time')}, with "
            f"the cards that the mover could not see dealt afresh; {unfinished} games unfinished. "
            "95% intervals, "
            f"widened for the {len(self.events)} moves tried.",
            self.notes,
        )


def review_experiment(game: Game, deals: int, bots: BotChoice, seed: int) -> Experiment[Review]:
    if not isinstance(game, Game) or not game.is_over:
        raise WhalekitError("A review needs a finished game.")
    engine, points, events = game.rules.engine, [], {}
    for after in game.history()[1:]:
        before, move, said = after.previous, after.last_move, after.sentences()
        assert before and move
        landmarks = [event for event in said if event.kind != "move"]
        forgone = engine.forgo(move) if landmarks else None
        if forgone:
            rusts = [event.text for event in landmarks[1:] if event.kind in engine.landmarks]
            events[after.length] = " ".join([said[0].text, *rusts])
        if landmarks or after.is_over or after.length % max(game.length // 12, 1) == 1:
            points.append(_Point(after.length, after.turn, before.view(before.to_act), move, forgone))
    seats = seat_bots(game, bots)
    summarise = partial(
        Review, game.players, game.winners[0], events, played_by(game.rules, seats), assumed(game)
    )
    return Experiment(partial(_rows, points, seats, seed_of(seed)), how_many(deals, "deals"), summarise)


def review(
    game: Game,
    *,
    deals: int = 60,
    bots: BotChoice = None,
    seed: int = 0,
    jobs: int | None = None,
    progress: bool = False,
) -> Review:
    """Winning chances by turn in a finished game, and the payouts, rusts or dividends that decided it."""
    return review_experiment(game, deals, bots, seed).run(jobs, progress)
