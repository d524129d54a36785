"""1830 Cardgame: shared railways, rusting trains and a tax on cash."""

from whalekit.cardgame1830.board import RailBoard
from whalekit.cardgame1830.calculators import dividend_per_share, payout, tax_due

__all__ = ["RailBoard", "dividend_per_share", "payout", "tax_due"]
