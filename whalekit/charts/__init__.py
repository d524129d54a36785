"""Altair charts in one theme. Once this is imported, every Altair chart draws with no network."""

from whalekit.charts.following import game_chart
from whalekit.charts.lines import GameCharts
from whalekit.charts.results import chart
from whalekit.charts.theme import save_chart

__all__ = ["GameCharts", "chart", "game_chart", "save_chart"]
