"""A tax on a stock against a tax on a flow, at equal revenue, simulated from one position."""

from functools import cached_property, lru_cache
from itertools import accumulate
from typing import Any, NamedTuple

from whalekit.analysis import statistics
from whalekit.analysis.measures import measures, wins_of
from whalekit.analysis.statistics import Estimate
from whalekit.cardgame1830.calculators import Payout, payout
from whalekit.core.bots import play_out
from whalekit.core.game import Game
from whalekit.core.rules import Rules
from whalekit.core.shuffle import derive
from whalekit.core.starting import restart, resume

CASH, INCOME, NONE = "Cash tax", "Income tax", "No tax"
SEED, BOT = 0, "greedy"
PAYOUTS = 4  # still to come
_TRIES = 4  # income tax rates, in the search for equal revenue
_CLOSE = 0.02

Sample = tuple[dict[str, Any], ...]
"""The measures of each game."""


class Match(NamedTuple):
    """The income tax whose revenue comes nearest to the cash tax's."""

    richest: int
    middle: int
    run: Sample


class Model:
    """Three seats: much cash and little income, the reverse, and little of either."""

    bot, payouts = BOT, PAYOUTS

    def __init__(self, n: Any, rules: Rules) -> None:
        self.n, self.rules = n, rules
        seats = {"Ann": (n.ann, "PRR", 2), "Ben": (n.ben, "NYC", n.ben_shares), "Cy": (n.cy, "B&O", 2)}
        position = {
            "phase": "Blue",
            "payouts": rules.book.setup.payouts - PAYOUTS,
            "companies": {name: {"stations": 4, "trains": [4]} for _, name, _ in seats.values()},
            "players": {
                who: {"cash": cash, "shares": {name: held}} for who, (cash, name, held) in seats.items()
            },
        }
        self.game = resume(rules, position)
        self.now = payout(self.game)

    def _income_tax(self, richest: int) -> Rules:
        """Its rates keep the cash tax's proportions."""
        middle = min(round(richest * self.n.middle / self.n.richest), 100)
        return self.rules.replace({"tax.base": "income", "tax.richest": richest, "tax.middle": middle})

    @property
    def now_on_income(self) -> Payout:
        return payout(restart(self.game.start, self._income_tax(self.n.income_rate)))

    def column(self, paid: Payout, field: str) -> dict[str, int]:
        return {name: getattr(each, field) for name, each in paid.players.items()}

    def most(self, field: str) -> list[str]:
        amounts = self.column(self.now, field)
        return [name for name, amount in amounts.items() if amount == max(amounts.values())]

    def gini(self, field: str) -> float:
        return statistics.gini(list(self.column(self.now, field).values()))

    def _run(self, rules: Rules) -> Sample:
        return _simulate(restart(self.game.start, rules), self.n.games)

    @cached_property
    def match(self) -> Match:
        """Revenue is nearly in proportion to the rate, so each try rescales the last."""
        target, tried = _revenue(self._run(self.rules)), dict[int, Match]()
        rate = min(2 * self.n.richest, 100)
        while rate not in tried and len(tried) < _TRIES:
            rules = self._income_tax(rate)
            tried[rate] = Match(rate, rules.book.tax.middle, self._run(rules))
            if abs((raised := _revenue(tried[rate].run)) - target) > _CLOSE * target:
                rate = max(1, min(round(rate * target / max(raised, 1)), 100))
        return min(tried.values(), key=lambda each: abs(_revenue(each.run) - target))

    @cached_property
    def runs(self) -> dict[str, Sample]:
        untaxed = self.rules.replace({"tax.richest": 0, "tax.middle": 0})
        return {NONE: self._run(untaxed), CASH: self._run(self.rules), INCOME: self.match.run}

    def _column(self, tax: str, measure: str) -> list[float]:
        return [game[measure] for game in self.runs[tax]]

    def mean(self, measure: str) -> dict[str, Estimate]:
        return {tax: statistics.mean(self._column(tax, measure)) for tax in self.runs}

    def chance(self, measure: str) -> dict[str, Estimate]:
        """Among the finished games."""
        return {
            tax: statistics.proportion(sum(self._column(tax, measure)), sum(game["finished"] for game in run))
            for tax, run in self.runs.items()
        }

    def gap(self, measure: str, this: str = CASH, that: str = INCOME) -> Estimate:
        """One tax less another, deal by deal."""
        return statistics.paired(self._column(this, measure), self._column(that, measure))

    @property
    def unfinished(self) -> int:
        return sum(not game["finished"] for run in self.runs.values() for game in run)

    @property
    def best(self) -> list[str]:
        """The tax that leaves the poorest with more, or both if that is too close to call."""
        return {1: [CASH], -1: [INCOME], 0: [CASH, INCOME]}[self.gap("poorest").sign]

    @property
    def lorenz(self) -> dict[str, dict[float, float]]:
        """The mean part of all final cash that the poorest third, and two thirds, hold."""
        seats = len(self.game.players)
        curves = {
            tax: {k / seats: sum(game["lorenz"][k] for game in run) / len(run) for k in range(seats + 1)}
            for tax, run in self.runs.items()
        }
        return {**curves, "Equality": {0.0: 0.0, 1.0: 1.0}}

    @property
    def curves_cross(self) -> bool:
        """Only if each is clearly above the other somewhere."""
        cash, income = ([game["lorenz"] for game in self.runs[tax]] for tax in (CASH, INCOME))
        gaps = [statistics.paired([each[k] for each in cash], [each[k] for each in income]) for k in (1, 2)]
        return {gap.sign for gap in gaps} == {1, -1}


def _revenue(run: Sample) -> float:
    total: float = sum(game["revenue"] for game in run)
    return total / len(run)


@lru_cache(maxsize=64)
def _simulate(game: Game, games: int) -> Sample:
    assert game.start.position
    deals = (resume(game.rules, game.start.position, derive(SEED, "deal", n)) for n in range(games))
    return tuple(
        _measure(play_out(dealt, BOT, seed=derive(SEED, "bots", n))) for n, dealt in enumerate(deals)
    )


def _measure(game: Game) -> dict[str, Any]:
    """A game that stalls counts with its cash as it stands, and as nobody's win."""
    start, final, found = game.history()[0].state.cash, game.state.cash, measures(game)
    behind = [seat for seat, cash in enumerate(start) if cash == min(start)]
    return {
        "finished": game.is_over,
        "revenue": found["tax"] * len(final),
        "cash": found["score"],
        "gini": found["gini"],
        "lead_changes": found["lead_changes"],
        "poorest": min(final),
        "caught_up": sum(final[seat] for seat in behind) / len(behind) / max(final),
        "came_first": sum(wins_of(game)[seat] for seat in behind),
        "lorenz": [held / sum(final) for held in accumulate(sorted(final), initial=0)],
    }
