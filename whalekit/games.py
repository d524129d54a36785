"""The one place that lists the games."""

import secrets
from collections.abc import Iterable
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

from whalekit.cardgame1830.engine import ENGINE as CARDGAME_1830
from whalekit.core import text
from whalekit.core.engine import AnyEngine
from whalekit.core.game import Game
from whalekit.core.rules import Rules, rules_for
from whalekit.core.starting import begin
from whalekit.whalestreet.engine import ENGINE as WHALE_STREET

ENGINES: dict[str, AnyEngine] = {engine.name: engine for engine in (CARDGAME_1830, WHALE_STREET)}


def register(engine: AnyEngine) -> None:
    """Add a game defined outside the package."""
    ENGINES[engine.name] = engine


def find_engine(game: object) -> AnyEngine:
    return ENGINES[text.lookup(game, ENGINES, "game")]


def part(engine: AnyEngine, layer: str) -> ModuleType | None:
    """A game's own module in a higher layer, such as `whalekit.charts.whalestreet`, if it has one."""
    package, _, rest = type(engine).__module__.partition(".")
    name = f"whalekit.{layer}.{rest.partition('.')[0]}"
    return import_module(name) if package == "whalekit" and find_spec(name) else None


def new_game(game: str, players: Iterable[str], seed: int | None = None, rules: Rules | None = None) -> Game:
    """A game at set-up. With no seed, one is chosen at random and kept as `game.start.seed`."""
    return begin(
        rules_for(find_engine(game), rules), players, secrets.randbelow(10**9) if seed is None else seed
    )
