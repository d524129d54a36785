"""Charts that are made once and then follow their data, with tooltips and no network."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import anywidget
import polars as pl
import traitlets

from whalekit.charts.theme import Chart, svg
from whalekit.core.display import stylesheet
from whalekit.widgets.panel import script


@cache
def _vega() -> bytes:
    import vl_convert

    return vl_convert.javascript_bundle().encode()  # type: ignore[call-arg]


class LiveCharts(anywidget.AnyWidget):
    """A grid of Altair charts. They are fitted to the page, and one of `width=WIDE` has a row to itself."""

    _esm = script("live.js")
    _css = stylesheet()
    specs: Any = traitlets.List().tag(sync=True)
    datasets: Any = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        super().__init__()
        self.on_msg(lambda *_: self.send("vega", [_vega()]))

    def show(self, *charts: Chart, frames: Mapping[str, pl.DataFrame] | None = None) -> None:
        """Draw these charts in place of any others, with `frames` for any that name their data."""
        specs = [chart.to_dict(validate=False) for chart in charts]
        with self.hold_sync():
            self.datasets = {name: rows for spec in specs for name, rows in spec.pop("datasets", {}).items()}
            self.specs = specs
            if frames:
                self.feed(frames)

    def feed(self, frames: Mapping[str, pl.DataFrame]) -> None:
        """Give new rows to charts that name their data. This is far quicker than making them again."""
        self.datasets = {name: frame.to_dicts() for name, frame in frames.items()}

    def printed(self) -> str:
        drawn = (svg({**spec, "datasets": self.datasets}) for spec in self.specs)
        return "".join(f'<div class="wk-figure">{chart}</div>' for chart in drawn)
