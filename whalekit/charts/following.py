"""The charts that follow any game, and their data."""

import altair as alt
import polars as pl

from whalekit.analysis.history import landmarks, standings
from whalekit.charts.lines import AS_SHOWN, BEFORE_EDIT, over_time, rank_chart
from whalekit.charts.theme import Chart
from whalekit.core import text
from whalekit.core.game import Game, a_game
from whalekit.games import part


def empty_charts(game: Game) -> dict[str, Chart]:
    """The game's charts by name, waiting for `chart_data`."""
    if own := part(game.rules.engine, "charts"):
        return dict(own.charts(game))
    title = game.rules.engine.score_name.capitalize()
    return {
        "score": over_time("standings", "player", game.players, "score", title),
        "rank": rank_chart(game.players),
    }


def chart_data(game: Game, before: Game | None = None) -> dict[str, pl.DataFrame]:
    """The rows for those charts. `before` is the same game before a rule edit, to draw beside it."""
    own = part(game.rules.engine, "charts")

    def frames(each: Game, label: str) -> dict[str, pl.DataFrame]:
        found = {
            "standings": standings(each),
            "landmarks": landmarks(each),
            **(own.frames(each) if own else {}),
        }
        latest = pl.col("move") == each.length
        marked = found["landmarks"].filter(pl.col("kind").is_in(list(game.rules.engine.landmarks)))["move"]
        found["ranks"] = found["standings"].filter(pl.col("move").is_in([0, each.length, *marked]))
        return {
            name: frame.with_columns(rules=pl.lit(label), latest=latest if "move" in frame else True)
            for name, frame in found.items()
        }

    shown = frames(game, AS_SHOWN)
    if before is None:
        return shown
    return {name: pl.concat([shown[name], frame]) for name, frame in frames(before, BEFORE_EDIT).items()}


def game_chart(game: Game, name: str | None = None, before: Game | None = None) -> Chart:
    """One of the charts that follow a game, by name, or all of them. `before` is drawn dashed beside it."""
    charts = empty_charts(a_game(game))
    if name is None:
        chart: Chart = alt.vconcat(*charts.values()).resolve_scale(color="independent", shape="independent")
    else:
        chart = charts[text.lookup(name, charts, "chart")]
    return chart.properties(
        datasets={key: frame.to_dicts() for key, frame in chart_data(game, before).items()}
    )
