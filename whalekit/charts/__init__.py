"""Altair charts in one theme. Once this is imported, every Altair chart draws with no network."""

from whalekit.charts.following import game_chart
from whalekit.charts.results import chart
from whalekit.charts.theme import save_chart

__all__ = ["chart", "game_chart", "save_chart"]
