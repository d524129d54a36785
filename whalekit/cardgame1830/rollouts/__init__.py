"""1830 Cardgame and its quick bots, compiled by numba. Importing this package does not import numba."""

from collections.abc import Sequence
from functools import cache

from whalekit.cardgame1830.bots import Greedy
from whalekit.cardgame1830.rules.state import State
from whalekit.cardgame1830.steady import steady
from whalekit.core.engine import Bot
from whalekit.core.moves import Move
from whalekit.core.rollouts import End


@cache
def _has_numba() -> bool:
    try:
        import numba  # noqa: F401
    except ImportError:
        return False
    return True


def why_slow(bots: Sequence[Bot]) -> str:
    if not all(bot is steady or type(bot) is Greedy for bot in bots):
        return "only steady, greedy and greedy's styles are compiled"
    return "" if _has_numba() else 'numba is not installed; pip install "whalekit[fast]" adds it'


def roll_out(
    seen: State, moves: Sequence[Move], bots: Sequence[Bot], lucks: Sequence[int], turn_cap: int
) -> list[list[End]]:
    from whalekit.cardgame1830.rollouts import games, layout

    return games.roll_out(seen, moves, layout.pack_bots(bots), lucks, turn_cap)
