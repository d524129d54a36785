"""What a rule change does: the same deals played under each set of rules."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import product
from typing import Any

import polars as pl

from whalekit.analysis.measures import MEASURES, ending_of, measures
from whalekit.analysis.running import Experiment, Rows, how_many
from whalekit.analysis.series import Bots, Series, lineup, played_by, series
from whalekit.analysis.statistics import Estimate, mean, paired, proportion
from whalekit.core import text
from whalekit.core.display import Report, Result, Table
from whalekit.core.errors import WhalekitError, located
from whalekit.core.rules import Rules, as_rules, rules_for

MOST_VARIANTS = 100


def variant_rows(variants: Mapping[str, Series], number: int) -> Rows:
    rows = []
    for label, played in variants.items():
        game = played.play(number)
        ending = ending_of(game)
        rows.append(
            {"rules": label, "game": number, "finished": game.is_over, "ending": ending, **measures(game)}
        )
    return rows


def difference(frame: pl.DataFrame, measure: str, these: str, those: str, comparisons: int = 1) -> Estimate:
    """A measure under these rules minus under those, over the deals that finished under both."""
    one, other = (frame.filter("finished", rules=label).select("game", measure) for label in (these, those))
    both = one.join(other, on="game", maintain_order="left")
    return paired(both[measure].to_list(), both[f"{measure}_right"].to_list(), comparisons)


def _edits(before: Rules, after: Rules) -> str:
    edits = [
        f"{'.'.join(path)} goes from {old} to {new}" for path, (old, new) in before.differences(after).items()
    ]
    more = [text.count(len(edits) - 3, "other change")] if edits[3:] else []
    return f"In the rules, {text.listing([*edits[:3], *more]) or 'nothing differs'}."


@dataclass(frozen=True, repr=False)
class RuleStudy(Result):
    """`frame` has a row for each set of rules and game; `summary`, one for each set of rules and measure."""

    variants: Mapping[str, Series]
    settings: Mapping[str, Mapping[str, Any]]  # in a sweep, each variant's values
    frame: pl.DataFrame = field(compare=False)

    @property
    def measures(self) -> list[str]:
        """Those that apply to this game."""
        return [name for name in MEASURES if name == "turns" or self.frame[name].sum()]

    def estimate(self, measure: str, rules: str) -> Estimate:
        """A measure's mean over the finished games."""
        rows = self.frame.filter("finished", rules=text.lookup(rules, self.variants, "set of rules"))
        name = text.lookup(measure, self.frame.columns[4:], "measure")
        values = rows[name].to_list()
        return proportion(sum(values), len(values)) if "seat" in name or name == "comeback" else mean(values)

    def change(self, measure: str, rules: str | None = None) -> Estimate:
        """How a measure differs from the first rules, under these (by default, the last)."""
        first, *others = self.variants
        label = text.lookup(rules or others[-1], self.variants, "set of rules")
        return difference(
            self.frame, text.lookup(measure, self.frame.columns[4:], "measure"), label, first, len(others)
        )

    @cached_property
    def summary(self) -> pl.DataFrame:
        rows = [
            {
                "rules": label,
                **self.settings.get(label, {}),
                "measure": name,
                **self.estimate(name, label)._asdict(),
            }
            for name in self.measures
            for label in self.variants
        ]
        return pl.DataFrame(rows, infer_schema_length=None)

    def report(self) -> Report:
        (first, *others), names = self.variants, self.measures
        played, rows, changed = self.variants[first], [], defaultdict[int, list[str]](list)
        for name in names:
            (label, spec), change = MEASURES[name], self.change(name)
            values = [f"{self.estimate(name, each).value:{spec}}" for each in self.variants]
            rows.append(
                [label, *values, f"{change:+{spec}}", ("too close to call", "higher", "lower")[change.sign]]
            )
            changed[change.sign].append(label.removesuffix(", $"))
        games = self.frame["game"].n_unique()
        endings = [
            [ending, *(self.frame.filter(rules=label, ending=ending).height for label in self.variants)]
            for ending in dict.fromkeys(
                [*sorted(self.frame.filter("finished")["ending"].unique()), "unfinished"]
            )
        ]
        seats = [
            [f"seat {seat}", *(f"{self.estimate(f'seat_{seat}', label):.0%}" for label in self.variants)]
            for seat in range(1, len(played.bots) + 1)
        ]
        verdicts = [
            f"{word}: {', '.join(changed[sign])}."
            for sign, word in ((1, "Higher"), (-1, "Lower"))
            if changed[sign]
        ]
        return Report(
            f"{others[-1]}, against {first}. {' '.join(verdicts) or 'Every measure is too close to call.'}",
            [
                _edits(played.rules, self.variants[others[-1]].rules),
                Table(["", *self.variants, "change, first to last", ""], rows),
                Table(["ended by", *self.variants], endings),
                Table(["wins by", *self.variants], seats),
            ],
            f"Simulated: {len(played.bots)} {played_by(played.rules, played.bots)} play the same "
            f"{text.count(games, 'deal')} under each set of rules, seed {played.seed}. "
            "Means are over finished "
            "games, with a 95% interval for each measure on its own.",
            [played.rules.caveat()],
        )


def study_experiment(
    variants: Mapping[str, Rules],
    bots: Bots | str | None,
    games: int,
    seed: int,
    settings: Mapping[str, Mapping[str, Any]] | None = None,
) -> Experiment[RuleStudy]:
    if not isinstance(variants, Mapping) or not 2 <= len(variants) <= MOST_VARIANTS:
        raise WhalekitError(f"Give 2 to {MOST_VARIANTS} different sets of rules, as {{name: rules}}.")
    first = as_rules(next(iter(variants.values())))
    seats = lineup(first, bots)
    played = {
        str(label): series(rules_for(first.engine, rules), seats, seed) for label, rules in variants.items()
    }
    return Experiment(
        partial(variant_rows, played), how_many(games, "games"), partial(RuleStudy, played, settings or {})
    )


def sweep_experiment(
    rules: Rules, values: Mapping[str, Sequence[Any]], bots: Bots | str | None, games: int, seed: int
) -> Experiment[RuleStudy]:
    sizes = [len(each) if isinstance(each, list | tuple | range) else 0 for each in values.values()]
    if len(sizes) not in (1, 2) or not all(sizes) or sizes[0] * sum(sizes[1:] or [1]) > MOST_VARIANTS:
        raise WhalekitError(
            f"Sweep one or two rules, each with a list of values; at most {MOST_VARIANTS} in all."
        )
    variants, settings = {}, {}
    for chosen in product(*values.values()):
        setting, changed = dict(zip(values, chosen, strict=True)), as_rules(rules)
        label = ", ".join(f"{key} = {value}" for key, value in setting.items())
        with located(label):
            for key, value in setting.items():
                scaled = key.removeprefix("scale ")
                changed = changed.replace({key: value}) if scaled == key else changed.scale(scaled, value)
        variants[label], settings[label] = changed, {key: str(value) for key, value in setting.items()}
    return study_experiment(variants, bots, games, seed, settings)


def compare_rules(
    variants: Mapping[str, Rules],
    bots: Bots | str | None = None,
    games: int = 200,
    seed: int = 0,
    *,
    jobs: int | None = None,
    progress: bool = False,
) -> RuleStudy:
    """Compare named sets of rules with the first: length, endings, money, inequality, lead changes
    and seats.
    """
    return study_experiment(variants, bots, games, seed).run(jobs, progress)


def sweep(
    rules: Rules,
    values: Mapping[str, Sequence[Any]],
    bots: Bots | str | None = None,
    games: int = 200,
    seed: int = 0,
    *,
    jobs: int | None = None,
    progress: bool = False,
) -> RuleStudy:
    """Try each value of one or two rules, as in `{"tax.richest": [10, 20], "scale prices": [1, 1.5]}`."""
    return sweep_experiment(rules, values, bots, games, seed).run(jobs, progress)
