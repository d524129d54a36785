"""The few statistics that the analyses use. Every interval is at 95%."""

import math
from collections.abc import Sequence
from statistics import NormalDist
from typing import NamedTuple

ENOUGH = 30
"""With fewer pairs than this, no difference is called."""


class Estimate(NamedTuple):
    """A simulated figure with its interval."""

    value: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        """1 or -1 if the interval leaves out zero; otherwise 0."""
        return (self.low > 0) - (self.high < 0)

    @property
    def direction(self) -> str:
        """What a difference shows, in a word or three."""
        unclear = "too close to call" if math.isfinite(self.low) else "too few games"
        return (unclear, "higher", "lower")[self.sign]

    def __format__(self, spec: str) -> str:
        if math.isnan(self.value):
            return "no games"
        span = f"{self.low:{spec}} to {self.high:{spec}}" if math.isfinite(self.low) else "too few games"
        return f"{self.value:{spec}} ({span})"


def proportion(successes: float, trials: int) -> Estimate:
    """Wilson's interval. A shared win may count as a fraction, which only makes it cautious."""
    if not trials:
        return Estimate(math.nan, 0, 1)
    z, rate = NormalDist().inv_cdf(0.975), min(successes / trials, 1)
    centre = (successes + z * z / 2) / (trials + z * z)
    half = z * math.sqrt(trials * rate * (1 - rate) + z * z / 4) / (trials + z * z)
    return Estimate(rate, max(0, centre - half), min(1, centre + half))


def mean(values: Sequence[float], comparisons: int = 1) -> Estimate:
    """Student's interval, widened by Bonferroni's rule if it is one of several comparisons."""
    size = len(values)
    centre = math.fsum(values) / size if size else math.nan
    if size < 5:
        return Estimate(centre, -math.inf, math.inf)
    z, df = NormalDist().inv_cdf(1 - 0.025 / max(comparisons, 1)), size - 1
    # The Cornish-Fisher expansion of Student's quantile.
    t = z + (z**3 + z) / (4 * df) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * df**2)
    t += (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / (384 * df**3)
    half = t * math.sqrt(math.fsum((value - centre) ** 2 for value in values) / df / size)
    return Estimate(centre, centre - half, centre + half)


def paired(these: Sequence[float], those: Sequence[float], comparisons: int = 1) -> Estimate:
    """The mean of these minus those, where each pair comes from the same deal."""
    estimate = mean([this - that for this, that in zip(these, those, strict=True)], comparisons)
    return estimate if len(these) >= ENOUGH else Estimate(estimate.value, -math.inf, math.inf)


def paired_wins(these: Sequence[float], those: Sequence[float], comparisons: int = 1) -> Estimate:
    """The same for chances. Even if every pair agreed, up to 3 in n might not (the rule of three)."""
    value, low, high = paired(these, those, comparisons)
    if math.isinf(low):
        return Estimate(value, low, high)
    return Estimate(
        value, max(-1, min(low, value - 3 / len(these))), min(1, max(high, value + 3 / len(these)))
    )


def figure(value: float, spec: str) -> str:
    """A mean, which may be of no games."""
    return "–" if math.isnan(value) else format(value, spec)


def points(gap: Estimate) -> str:
    """A difference of chances, in percentage points."""
    return format(Estimate(*(100 * each for each in gap)), "+z.1f")


def gini(amounts: Sequence[float]) -> float:
    """0 if all are equal, and (n - 1) / n if one of n has everything."""
    total = sum(amounts)
    return sum(abs(a - b) for a in amounts for b in amounts) / (2 * len(amounts) * total) if total else 0.0


def win_shares(scores: Sequence[int]) -> list[float]:
    """Each player's part of the win: a shared one is split."""
    best = max(scores)
    return [(score == best) / scores.count(best) for score in scores]
