"""The Whale Street positions of the lessons, in which only one or two of the five companies matter."""

from collections.abc import Mapping
from typing import Any

from whalekit.core.game import Game
from whalekit.core.rules import Rules
from whalekit.core.starting import resume

IN_PLAY, TABLE = (1, 3, 4, 5, 6), 2
FIRM, RIVAL = "1", "3"


def position(rules: Rules, companies: Mapping[str, Mapping[str, Any]], **rest: Any) -> Game:
    """Companies that are not described stand at their start price, with no shareholder."""
    idle = {str(number): {"price": rules.book.companies[number].price} for number in IN_PLAY}
    described = {number: {**entry, **companies.get(number, {})} for number, entry in idle.items()}
    return resume(rules, {"companies": described, "table": TABLE, **rest})
