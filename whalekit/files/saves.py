"""Saved games: the rules in full, a start and the moves, as versioned JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, get_args

from whalekit.core import limits, text
from whalekit.core.checking import Checked, Name, Seed, between, checked, several
from whalekit.core.engine import AnyEngine
from whalekit.core.errors import FileError, LimitError, WhalekitError, located
from whalekit.core.game import Game
from whalekit.core.rules import Origin, Rules, leaves
from whalekit.core.starting import begin, restart, resume
from whalekit.files import disk, documents
from whalekit.files.disk import FilePath
from whalekit.games import find_engine

FORMAT, VERSION = "whalekit-game", 1


@dataclass(frozen=True)
class Sitting:
    """A game with what the table adds to it: who is a bot, the move on show, and the other branches."""

    game: Game
    seats: Sequence[str | None] = ()
    cursor: int | None = None
    branches: Sequence[Game] = ()


@dataclass(frozen=True)
class _SavedRules(Checked):
    preset: Name
    values: dict[str, Any]
    origins: dict[str, Any]


@dataclass(frozen=True)
class _SavedBranch(Checked):
    moves: list[str]
    rules: dict[str, Any] | None = None  # if they differ from the game's


@dataclass(frozen=True)
class _SavedTable(Checked):
    seats: list[Name | None] = field(default_factory=list)
    cursor: Annotated[int, between(0, limits.MOVES)] | None = None
    branches: Annotated[tuple[_SavedBranch, ...], several(0, limits.BRANCHES)] = ()


@dataclass(frozen=True)
class _SavedGame(Checked):
    format: str
    version: int
    game: str
    players: Annotated[list[Name], several(1, 20)]
    seed: Seed
    moves: list[str]
    rules: dict[str, Any]
    position: dict[str, Any] | None = None
    table: _SavedTable = field(default_factory=_SavedTable)


def rules_to_data(rules: Rules) -> dict[str, Any]:
    """Rules in full, so that a later change of defaults alters nothing that was saved."""
    origins: dict[str, Any] = {}
    for (*above, key), origin in rules.origins.items():
        table = origins
        for step in above:
            table = table.setdefault(step, {})
        table[key] = origin
    return {"preset": rules.preset, "values": rules.to_dict(), "origins": origins}


def rules_from_data(engine: AnyEngine, data: object) -> Rules:
    with located("rules"):
        saved = checked(_SavedRules, data, FileError)
        origins = dict(leaves(saved.origins))
        for path, origin in origins.items():
            if origin not in get_args(Origin):
                raise FileError(f"{text.quoted(origin)} is not an origin", ("origins", *path))
        return Rules(engine, saved.preset, saved.values, origins)


def save(game: Game, path: FilePath) -> Path:
    """Write a game as JSON. The file holds the seed, so whoever has it can work out every card."""
    if not isinstance(game, Game):
        raise WhalekitError(
            f"Only a game can be saved, not {text.quoted(game)}; the game comes first, then the file."
        )
    return save_sitting(Sitting(game), path)


def save_sitting(sitting: Sitting, path: FilePath) -> Path:
    game, start = sitting.game, sitting.game.start
    if start.seed is None:
        raise WhalekitError("An imagined game has no recorded start, so cannot be saved.")
    _check_length([each.length for each in (game, *sitting.branches)])
    rules = rules_to_data(game.rules)

    def branch(other: Game) -> dict[str, Any]:
        own = rules_to_data(other.rules)
        return {"moves": list(map(str, other.moves)), **({} if own == rules else {"rules": own})}

    data = {
        "format": FORMAT,
        "version": VERSION,
        "game": game.rules.game,
        "players": start.players,
        "seed": start.seed,
    }
    data |= {"position": start.position} if start.position else {}
    data |= {**branch(game), "rules": rules}
    if sitting != Sitting(game):
        data["table"] = {
            "seats": sitting.seats,
            "cursor": sitting.cursor,
            "branches": [*map(branch, sitting.branches)],
        }
    content = documents.to_json(data).encode()
    if len(content) > limits.FILE_BYTES:
        raise LimitError(
            f"{path}: would be larger than the limit of {limits.FILE_BYTES:,} bytes; delete some branches."
        )
    return disk.write(path, content)


def _check_length(lengths: list[int]) -> None:
    if max(lengths) > limits.MOVES or sum(lengths) > limits.SAVED_MOVES:
        raise LimitError(
            f"A game can have at most {limits.MOVES:,} moves, and {limits.SAVED_MOVES:,} with its branches."
        )


def read_sitting(data: dict[str, Any]) -> Sitting:
    """A saved game, checked by playing every move."""
    documents.check_format(data, FORMAT, VERSION)
    saved = checked(_SavedGame, data, FileError)
    table, engine = saved.table, find_engine(saved.game)
    _check_length([len(saved.moves), *(len(branch.moves) for branch in table.branches)])
    rules = rules_from_data(engine, saved.rules)
    first = (
        begin(rules, saved.players, saved.seed)
        if saved.position is None
        else resume(rules, saved.position, saved.seed)
    )
    if list(first.players) != saved.players:
        raise FileError("are not those of the position", ("players",))
    if len(table.seats) not in (0, len(saved.players)) or (table.cursor or 0) > len(saved.moves):
        raise FileError("does not fit the game's players and moves", ("table",))
    seats = [
        bot and text.lookup(bot, engine.bots, "bot", FileError, ("table", "seats")) for bot in table.seats
    ]
    branches = []
    for number, branch in enumerate(table.branches, 1):
        with located(f"branch {number}"):
            start = (
                first if branch.rules is None else restart(first.start, rules_from_data(engine, branch.rules))
            )
            branches.append(start.play(branch.moves))
    return Sitting(first.play(saved.moves), seats, table.cursor, branches)
