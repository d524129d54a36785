"""The payouts of a game of 1830 Cardgame, read from its ledger."""

from collections import Counter

import polars as pl

from whalekit.analysis.history import WHEN
from whalekit.cardgame1830.engine import ENGINE
from whalekit.core.game import Game, a_game, state_of


def payouts(game: Game) -> pl.DataFrame:
    """For each payout and player: cash before, income, tax, cash after, and all tax paid so far.

    A closing tax counts as one more payout, with no income.
    """
    state_of(a_game(game), ENGINE)
    rows, so_far = [], Counter[str]()
    for moment in game.milestones():
        log, state = moment.record(), moment.state
        closing = any(entry.reason == "closing tax" for entry in log.entries)
        if closing or any(event.kind == "payout" for event in log.events):
            for name, after in zip(game.players, state.cash, strict=True):
                income = sum(
                    e.amount for e in log.entries if e.reason == "dividend" and e.target.name == name
                )
                tax = sum(e.amount for e in log.entries if e.reason.endswith("tax") and e.source.name == name)
                so_far[name] += tax
                figures = after - income + tax, income, tax, after, so_far[name]
                rows.append((moment.length, moment.turn, state.payouts + closing, name, *figures))
    amounts = dict.fromkeys(("before", "income", "tax", "after", "tax_so_far"), pl.Int64)
    return pl.DataFrame(rows, {**WHEN, "payout": pl.Int64, "player": pl.String, **amounts}, orient="row")
