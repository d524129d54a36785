"""A position as one grid: a row for each player, a column for each company, and labelled rows for the rest.

The labels are the fields of the game's position dataclasses, so this knows neither game.
"""

import difflib
from collections.abc import Iterable, Mapping
from dataclasses import MISSING
from typing import Any, get_origin

from whalekit.core import text
from whalekit.core.checking import about, bare, fields_of, inner
from whalekit.core.engine import AnyEngine
from whalekit.core.errors import FileError, KeyPath
from whalekit.files.sheets import Cell, Row, find_table, without_remarks

_BLANK = ("", "-", "–", "—")
_TOTALS = ("total", "totals", "sum", "合計", "總計")


def _labels(shape: Any) -> dict[str, str]:
    """The plain fields of a dataclass, by every folded heading that means one."""
    plain = {key: kind for key, kind in fields_of(shape).items() if get_origin(bare(kind)) is not dict}
    return {text.fold(label): key for key, kind in plain.items() for label in (key, *about(kind).aliases)}


def _shapes(engine: AnyEngine) -> tuple[Any, Any, Any]:
    """The dataclasses of the whole position, of a company and of a player."""
    company, player = (bare(inner(inner(engine.position, key), "")) for key in ("companies", "players"))
    return engine.position, company, player


def _names(engine: AnyEngine) -> set[str]:
    return {text.fold(name) for name in (engine.name, *engine.other_names)}


def position_table(sheets: list[list[Row]], engines: Iterable[AnyEngine]) -> tuple[AnyEngine, list[Row]]:
    """The grid, and the game whose labels it uses."""
    known = [engine for engine in engines if engine.position]
    cash = {label for engine in known for label, key in _labels(_shapes(engine)[2]).items() if key == "cash"}

    def is_header(row: Row) -> bool:
        return sum(bool(cell.text) for cell in row) > 1 and any(text.fold(cell.text) in cash for cell in row)

    table = find_table(sheets, is_header, "a header row such as: name, cash, and a column for each company")
    if len(table) == 1:
        raise FileError("has a header but no rows.")
    used = {text.fold(cell.text) for row in table[1:] for cell in row}

    def fit(engine: AnyEngine) -> int:
        whole, company, _ = _shapes(engine)
        return len(used & {*_labels(whole), *_labels(company), *_names(engine)})

    return max(known, key=fit), without_remarks(table)


def read_position(table: list[Row], engine: AnyEngine) -> tuple[dict[str, Any], dict[KeyPath, Cell]]:
    """The position as plain data, and the cell that each value came from."""
    (whole, company, player), (header, *rows) = _shapes(engine), table
    own, firm, general = _labels(player), _labels(company), {**_labels(whole), "game": "game"}
    headings = [text.fold(cell.text) for cell in header]
    names = next((at for at, heading in enumerate(headings) if heading in ("name", "player", "players")), 0)
    columns = [at for at in range(len(header)) if at != names]
    data: dict[str, Any] = {"players": {}, "companies": {}}
    cells: dict[KeyPath, Cell] = {}

    def store(path: KeyPath, cell: Cell, value: object) -> None:
        if path in cells:
            raise cell.fault(f"{text.quoted(path[-1])} is given twice; it is also in {cells[path].place}")
        entry = data
        for key in path[:-1]:
            entry = entry.setdefault(key, {})
        entry[path[-1]], cells[path] = value, cell

    for at in columns:
        if headings[at] and headings[at] not in own:
            store(("companies", header[at].text), header[at], {})
    for row in rows:
        label, key = row[names], text.fold(row[names].text)
        filled = [at for at in columns if row[at].text not in _BLANK]
        has_cash = any(own.get(headings[at]) == "cash" for at in filled)
        if key in general:
            if filled:
                store((general[key],), row[filled[0]], ", ".join(row[at].text for at in filled))
            continue
        if stray := next((row[at] for at in filled if not headings[at]), None):
            raise stray.fault(f"{text.quoted(stray.text)} is in a column with no heading")
        if key in firm and not has_cash:
            for at in filled:
                kind = bare(inner(company, firm[key]))
                if get_origin(kind) is tuple and bare(inner(kind, "")) is int:
                    row[at].refuse_date()
                store(("companies", header[at].text, firm[key]), row[at], row[at].text)
        elif filled or (label.text and not label.text.startswith("#")):
            _check_player(label, has_cash, len(filled), {**firm, **general}, data["players"])
            store(("players", label.text), label, {})
            for at in filled:
                field = (own[headings[at]],) if headings[at] in own else ("shares", header[at].text)
                store(("players", label.text, *field), row[at], row[at].text)
    for key, column in whole.__dataclass_fields__.items():
        if key not in data and column.default is MISSING and column.default_factory is MISSING:
            raise FileError(
                f"is missing; add a row with {key!r} in the first column and its value in the second", (key,)
            )
    if "game" in data and text.fold(data.pop("game")) not in _names(engine):
        raise cells["game",].fault(f"this is not a position of {engine.title}")
    return data, cells


def _check_player(
    label: Cell, has_cash: bool, values: int, labels: Mapping[str, str], others: Iterable[str]
) -> None:
    """A misspelt label must not be taken for a player."""
    name, key = text.quoted(label.text), text.fold(label.text)
    if not label.text:
        raise label.fault("this row has figures but no name")
    if key in _TOTALS:
        raise label.fault(f"{name} looks like a row of totals, not a player; delete it")
    near = difflib.get_close_matches(key[:60], labels, 1, 0.8 if has_cash else 0.6)
    if not has_cash or (near and values == 1):
        guess = f" Did you mean {labels[near[0]].replace('_', ' ')!r}?" if near else ""
        raise label.fault(
            f"{name} is not a known label{'' if has_cash else ', nor a player with cash'}.{guess}"
        )
    if len(list(others)) > 20 or text.repeated([*others, label.text]):
        raise label.fault(f"two players are called {name}" if len(list(others)) <= 20 else "too many players")


def position_rows(engine: AnyEngine, position: Mapping[str, Any]) -> list[list[object]]:
    """The grid that `read_position` reads back."""
    general = {key: value for key, value in position.items() if not isinstance(value, dict)}
    companies, players = dict(position["companies"]), position["players"]
    for name in (name for entry in players.values() for name in entry["shares"]):
        if text.fold(name) not in map(text.fold, companies):
            companies[name] = {}
    own = list(
        dict.fromkeys(["cash", *(key for entry in players.values() for key in entry if key != "shares")])
    )
    firm = dict.fromkeys(key for entry in companies.values() for key in entry)
    for name in players:
        if text.fold(name) in (*_labels(engine.position), "game", *_TOTALS):
            raise FileError(
                f"A sheet would read the player {text.quoted(name)} as a label; save as TOML instead."
            )

    def cell(value: object) -> object:
        return (
            "+".join(map(str, value))
            if isinstance(value, list)
            else ("", "yes")[value]
            if isinstance(value, bool)
            else value
        )

    rows: list[list[object]] = [["name", *own, *companies]]
    for name, entry in players.items():
        shares = {text.fold(company): number for company, number in entry["shares"].items()}
        held = [shares.get(text.fold(company), "" if at else 0) for at, company in enumerate(companies)]
        rows.append([name, *(cell(entry.get(key, "")) for key in own), *held])
    for key in firm:
        rows.append(
            [
                key.replace("_", " "),
                *[""] * len(own),
                *(cell(each.get(key, "")) for each in companies.values()),
            ]
        )
    rows += [[key.replace("_", " "), cell(value)] for key, value in {"game": engine.name, **general}.items()]
    return [row + [""] * (len(rows[0]) - len(row)) for row in rows]
