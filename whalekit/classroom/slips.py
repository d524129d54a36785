"""Reads a market's paper slips: a line for each, with its bid and its offer."""

import re
from collections.abc import Mapping, Sequence
from typing import TypeVar

from whalekit.classroom.market import Market, Order, read_order
from whalekit.core import text
from whalekit.core.errors import FileError, WhalekitError, located
from whalekit.files import sheets
from whalekit.files.disk import Source

T = TypeVar("T")
SLIP = "slip "
MOST_SLIPS = 1_000
_HEADINGS = {"slip": r"\b(slips?|trader)\b", "bid": r"\bbids?\b", "offer": r"\b(offers?|ask)\b"}


def by_slip(traders: Mapping[str, T]) -> dict[str, T]:
    """Those that are slips and not phones, in order."""
    slips = sorted((who for who in traders if who.startswith(SLIP)), key=lambda who: (len(who), who))
    return {who: traders[who] for who in slips}


def as_lines(orders: Mapping[str, Sequence[int | None]]) -> str:
    """As `read_slips` reads them back."""
    lines = [f"{who.removeprefix(SLIP)}, {bid or ''}, {offer or ''}" for who, (bid, offer) in orders.items()]
    return "".join(f"{line.rstrip()}\n" for line in ("slip, bid, offer", *lines))


def read_slips(source: Source, market: Market) -> dict[str, Order]:
    """Slips are numbered in order unless a column numbers them, as it must once they have accounts."""
    with located(source.name):
        rows = [row for sheet in sheets.read_sheets(source) for row in sheet]
        if len(rows) > MOST_SLIPS + 1:
            raise FileError(f"has more than the limit of {MOST_SLIPS:,} slips.")
        columns = _columns(rows[0]) if rows else {}
        rows = rows[bool(columns) :]
        if rows and "slip" not in columns and any(who.startswith(SLIP) for who in market.traders):
            raise FileError("earlier slips have accounts, so start with the line: slip, bid, offer")
        orders: dict[str, Order] = {}
        for number, row in enumerate(rows, 1):
            try:
                cells = _cells(row, columns)
                who = f"{SLIP}{text.bounded(cells.get('slip', number), 'The slip', 1, MOST_SLIPS)}"
                if who in orders:
                    raise WhalekitError(f"{who} is given twice.")
                account = market.account(who)
                orders[who] = read_order(cells["bid"], cells["offer"], account.cash, account.shares)
            except WhalekitError as error:
                raise FileError(f"line {row[0].row}: {error}") from None
    return orders


def _columns(header: sheets.Row) -> dict[str, int]:
    """Empty if the row is no header."""
    found = {key: [c for c in header if re.search(word, c.text, re.I)] for key, word in _HEADINGS.items()}
    if not any(found.values()):
        return {}
    columns = {key: cells[0].column for key, cells in found.items() if len(cells) == 1}
    if not {"bid", "offer"} <= set(columns) or len(set(columns.values())) < len(columns):
        raise FileError("a header needs one column headed bid and another headed offer.")
    return columns


def _cells(row: sheets.Row, columns: dict[str, int]) -> dict[str, str]:
    filled = {cell.column: cell.text for cell in row if cell.text}
    if not columns and list(filled) == [1]:  # typed with a space between
        filled = dict(enumerate(filled[1].replace("$ ", "$").split(), 1))
    if not columns and max(filled) > 2:
        raise WhalekitError("has more than a bid and an offer. For more columns, give a header.")
    return {key: filled.get(column, "") for key, column in (columns or {"bid": 1, "offer": 2}).items()}
