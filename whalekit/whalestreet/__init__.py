"""Whale Street: trade shares, run companies and choose dividends."""

from whalekit.whalestreet.board import StreetBoard
from whalekit.whalestreet.calculators import best_hand, compare_hands, control_cost, draw_cost, net_worth
from whalekit.whalestreet.forecasts import dividend_options, draw_odds, earnings

__all__ = [
    "StreetBoard",
    "best_hand",
    "compare_hands",
    "control_cost",
    "dividend_options",
    "draw_cost",
    "draw_odds",
    "earnings",
    "net_worth",
]
