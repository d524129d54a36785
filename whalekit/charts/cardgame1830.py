"""The charts that follow a game of 1830 Cardgame."""

import altair as alt
import polars as pl

from whalekit.analysis.cardgame1830.history import payouts
from whalekit.charts.lines import EARLIER, SHOWN, marks, named, over_time, rank_chart
from whalekit.charts.theme import DOLLARS, INK, WIDE, Chart, by_name
from whalekit.core.game import Game


def frames(game: Game) -> dict[str, pl.DataFrame]:
    paid = payouts(game)
    ends = [(each.length, each.turn) for each in (game.milestones()[0], game)]
    totals = dict(zip(paid["player"], paid["tax_so_far"], strict=True))
    start = [(*ends[0], name, 0) for name in game.players]
    now = [(*ends[1], name, totals.get(name, 0)) for name in game.players]
    taxes = paid.select("move", "turn", "player", tax="tax_so_far")
    return {"payouts": paid, "taxes": pl.DataFrame([*start, *taxes.rows(), *now], taxes.schema, orient="row")}


def charts(game: Game) -> dict[str, Chart]:
    players = game.players
    landmarks = [
        *marks("payout", -8, rule={"opacity": 0.25}),
        *marks("phase", -21, rule={"strokeDash": [2, 3]}),
        *marks("rust", -34, rule={"color": "#D55E00", "strokeWidth": 1.5}, fontWeight="bold"),
    ]
    cash = over_time(
        "standings", "player", players, "cash", "Cash by turn, with payouts numbered", *landmarks
    )
    return {
        "cash": cash.properties(width=WIDE),
        "payouts": _payouts(players).properties(width=WIDE),
        "tax": over_time("taxes", "player", players, "tax", "Tax paid so far").properties(height=170),
        "rank": rank_chart(players, "payout"),
    }


def _payouts(players: tuple[str, ...]) -> Chart:
    every = named("payouts").encode(
        x=alt.X("payout:O", title="payout", scale=alt.Scale(paddingInner=0.25)),
        xOffset=alt.XOffset("player:N", scale=alt.Scale(domain=list(players), paddingInner=0.12)),
        tooltip=["player:N", "before:Q", "income:Q", "tax:Q", "after:Q", "rules:N"],
    )
    base = every.transform_filter(SHOWN).transform_calculate(top="datum.before + datum.income")
    colour = by_name("player", players)

    def y(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title=None, axis=alt.Axis(format=DOLLARS), stack=None)

    key = (
        "Pale: cash before. Solid: income. Outlined: taken in tax. Symbol: cash after (hollow: "
        "before a rule edit)."
    )
    return alt.layer(
        base.mark_bar(opacity=0.3).encode(y=y("before"), **colour),
        base.mark_bar().encode(y=y("before"), y2="top:Q", **colour),
        base.mark_bar(fill="#fff", fillOpacity=0.75, stroke=INK, strokeWidth=1).encode(
            y=y("after"), y2="top:Q"
        ),
        base.mark_point(stroke=INK, strokeWidth=1).encode(
            y=y("after"), **by_name("player", players, shape=True)
        ),
        every.transform_filter(EARLIER)
        .mark_point(filled=False, stroke=INK, strokeWidth=1)
        .encode(y=y("after"), shape=by_name("player", players, shape=True)["shape"]),
        title=alt.Title("Each payout: before, income, tax, after", subtitle=key, subtitleFontSize=11),
    )
