"""One chart for each kind of answer."""

import math
from collections.abc import Mapping
from functools import singledispatch
from typing import Any

import altair as alt
import polars as pl

from whalekit.analysis.candidates import MoveComparison
from whalekit.analysis.cardgame1830.timing import Parts, Timing, TimingCurve
from whalekit.analysis.measures import MEASURES
from whalekit.analysis.reviewing import Review
from whalekit.analysis.robustness import Robustness
from whalekit.analysis.rule_lab import RuleStudy
from whalekit.analysis.simulation import Simulation
from whalekit.analysis.solving import Solution
from whalekit.analysis.statistics import Estimate
from whalekit.analysis.whalestreet.dividends import DividendComparison, Retention
from whalekit.charts.theme import DOLLARS, GREY, INK, WIDE, Chart, by_name
from whalekit.core import text
from whalekit.core.errors import WhalekitError

SIMULATED = "Simulated; lines are 95% intervals"


@singledispatch
def chart(result: object, measure: str | None = None) -> Chart:
    """The chart of a result from `whalekit.analysis`. For a rule study, name one measure or get four."""
    raise WhalekitError(f"There is no chart of a {type(result).__name__}; for a game, use game_chart.")


def has_chart(result: object) -> bool:
    return chart.dispatch(type(result)) is not chart.dispatch(object)


def _rows(rows: list[dict[str, Any]]) -> alt.Chart:
    return alt.Chart({"values": rows})


def _intervals(
    estimates: Mapping[str, Estimate], title: str, number_format: str, line: float | None = None
) -> alt.LayerChart:
    """A dot and its interval for each label, and perhaps a line to judge them against."""
    rows = [
        {
            "label": label,
            **{key: figure if math.isfinite(figure) else None for key, figure in each._asdict().items()},
        }
        for label, each in estimates.items()
    ]
    base = _rows(rows).encode(
        y=alt.Y("label:N", title=None, scale=alt.Scale(domain=list(estimates)), axis=alt.Axis(grid=True)),
        tooltip=["label:N", *(alt.Tooltip(f"{key}:Q", format=".3~f") for key in Estimate._fields)],
    )

    def x(field: str) -> alt.X:
        return alt.X(
            f"{field}:Q",
            title=None,
            scale=alt.Scale(zero=False, padding=12),
            axis=alt.Axis(format=number_format, tickCount=6),
        )

    layers = [
        base.mark_rule(color=INK, strokeWidth=2).encode(x=x("low"), x2="high:Q"),
        base.mark_point(size=90).encode(x=x("value")),
    ]
    if line is not None:
        layers.insert(0, _rows([{"line": line}]).mark_rule(strokeDash=[4, 3]).encode(x=x("line")))
    return alt.LayerChart(
        layer=layers, title=alt.Title(title, subtitle=SIMULATED), height=max(24 * len(rows), 60), width=480
    )


@chart.register
def _(result: Timing, measure: str | None = None) -> Chart:
    parts, players = [*Parts._fields, "total"], list(result.parts)
    rows = [
        {
            "player": name,
            "part": part,
            "dollars": amount,
            "label": text.money(amount, sign=True) if amount else "",
        }
        for name, split in result.parts.items()
        for part, amount in zip(parts, (*split, sum(split)), strict=True)
    ]
    base = _rows(rows).encode(
        x=alt.X("part:N", title=None, scale=alt.Scale(domain=parts)),
        xOffset=alt.XOffset("player:N", scale=alt.Scale(domain=players)),
        y=alt.Y("dollars:Q", title=None, axis=alt.Axis(format="+$,.0f"), scale=alt.Scale(padding=18)),
        tooltip=["player:N", "part:N", "dollars:Q"],
    )
    return alt.layer(
        base.mark_bar().encode(**by_name("player", players)),
        base.mark_point(stroke=INK, strokeWidth=1).encode(**by_name("player", players, shape=True)),
        base.mark_text(fontSize=11, dy=alt.expr("datum.dollars < 0 ? 13 : -12")).encode(text="label:N"),
        title=alt.Title(
            "What each player gains or loses by waiting",
            subtitle=f"Exact, after {text.listing(result.later.line)}",
        ),
    ).properties(width=WIDE)


@chart.register
def _(result: TimingCurve, measure: str | None = None) -> Chart:
    base = _rows(result.frame.to_dicts()).encode(
        x=alt.X("trains:O", title="more trains bought before the payout"),
        y=alt.Y(
            "after:Q", title=None, axis=alt.Axis(format=DOLLARS), scale=alt.Scale(zero=False, padding=14)
        ),
        tooltip=["player:N", "event:N", "income:Q", "tax:Q", "after:Q"],
    )
    rusts = (
        result.frame.filter(player=result.players[0])
        .filter(pl.col("rust") != "")
        .select("trains", label="rust")
        .to_dicts()
    )
    marks = _rows(rusts).encode(x="trains:O")
    return alt.layer(
        marks.mark_rule(strokeDash=[2, 3]),
        marks.mark_text(align="left", dx=4, fontWeight="bold").encode(y=alt.value(6), text="label:N"),
        base.mark_line().encode(**by_name("player", result.players)),
        base.mark_point(size=70).encode(**by_name("player", result.players, shape=True)),
        title=alt.Title("Cash after the payout and its tax", subtitle="Exact, given who gets the trains"),
    ).properties(width=WIDE)


@chart.register
def _(result: MoveComparison, measure: str | None = None) -> Chart:
    return _intervals(
        {each.move: each.win for each in result.candidates}, f"{result.player}'s chance of winning", "%"
    )


@chart.register
def _(result: DividendComparison, measure: str | None = None) -> Chart:
    margins = {
        each.move: each.margin
        for each in sorted(result.simulated.candidates, key=lambda c: (len(c.move), c.move))
    }
    return _intervals(margins, f"{result.simulated.player}'s final margin over the best rival", "+$,.0f")


@chart.register
def _(result: Retention, measure: str | None = None) -> Chart:
    changes = {
        f"round {number}: keep ${kept} a share": change for (number, kept), change in result.changes.items()
    }
    return _intervals(changes, "Change in final margin, against paying in full", "+$,.0f", 0)


@chart.register
def _(result: Simulation, measure: str | None = None) -> Chart:
    rates = {
        f"{at}. {name}": rate
        for at, (name, rate) in enumerate(zip(result.series.names, result.win_rates, strict=True), 1)
    }
    return _intervals(rates, "Share of finished games won; the dashed line is chance", "%", 1 / len(rates))


@chart.register
def _(result: Robustness, measure: str | None = None) -> Chart:
    label, spec = MEASURES[result.measure]
    return _intervals(
        result.changes, f"Change in “{label}” in each setting", "+%" if "%" in spec else "+,~f", 0
    )


@chart.register
def _(result: RuleStudy, measure: str | None = None) -> Chart:
    def one(name: str) -> alt.LayerChart:
        label, spec = MEASURES[text.lookup(name, MEASURES, "measure")]
        estimates = {rules: result.estimate(name, rules) for rules in result.variants}
        return _intervals(estimates, label[0].upper() + label[1:], "%" if "%" in spec else ",~f")

    if measure:
        return one(measure)
    return alt.concat(
        *(one(name).properties(width=260) for name in ("turns", "score", "gini", "lead_changes")), columns=2
    )


@chart.register
def _(result: Solution, measure: str | None = None) -> Chart:
    rows = [
        {"move": move, "player": name, "score": score}
        for move, scores in result.options.items()
        for name, score in scores.items()
    ]
    drawn: Chart = (
        _rows(rows)
        .mark_point(size=80)
        .encode(
            x=alt.X(
                "score:Q", title=None, axis=alt.Axis(format=DOLLARS), scale=alt.Scale(zero=False, padding=12)
            ),
            y=alt.Y(
                "move:N", title=None, scale=alt.Scale(domain=list(result.options)), axis=alt.Axis(grid=True)
            ),
            tooltip=["move:N", "player:N", "score:Q"],
            **by_name("player", result.end.players, shape=True),
        )
        .properties(
            title=alt.Title(
                "Where each first move leads", subtitle="Exact, with best play and all cards open"
            ),
            width=480,
        )
    )
    return drawn


@chart.register
def _(result: Review, measure: str | None = None) -> Chart:
    turn = alt.X("turn:Q", title="turn", scale=alt.Scale(nice=False))
    base, colour = _rows(result.chances.to_dicts()).encode(x=turn), by_name("player", result.players)
    chance = alt.Y("chance:Q", title=None, axis=alt.Axis(format="%"), scale=alt.Scale(domain=[0, 1]))
    decisive = [
        {"turn": point.turn, "what": point.what} for point in result.turning_points[:4] if point.swing.sign
    ]
    return alt.layer(
        base.mark_area(opacity=0.12).encode(y=alt.Y("low:Q", title=None), y2="high:Q", **colour),
        _rows(decisive)
        .mark_rule(color=GREY, strokeDash=[4, 3], strokeWidth=2)
        .encode(x=turn, tooltip="what:N"),
        base.mark_line().encode(y=chance, **colour),
        base.mark_point(size=35).encode(
            y=chance,
            tooltip=["player:N", "turn:Q", alt.Tooltip("chance:Q", format=".0%")],
            **by_name("player", result.players, shape=True),
        ),
        title=alt.Title(
            "Chance of winning, by turn",
            subtitle="Simulated, with 95% bands; dashed lines mark clear turning points",
        ),
    ).properties(width=WIDE)
