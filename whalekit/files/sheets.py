"""CSV, TSV, xlsx and pasted cells, read as people really save them, and written so that text stays text."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from whalekit.core import limits, text
from whalekit.core.errors import FileError, KeyPath, LimitError, WhalekitError
from whalekit.files import disk
from whalekit.files.disk import FilePath, Source
from whalekit.files.encodings import decode

_WIDEST_SPREADSHEET = 16_384
_FORMULA = re.compile(r"'*[\s]*[=+\-@＝＋－＠]")
_DATE = re.compile(
    r"\d{4}[-/.年]\d|\d[-/.]\d+[-/.]\d{2}|^0\d[-/.]|\d月|^4\d{4}$|^\d+[-.]\d+\.?$(?<!\.0)"
    r"|\d\W{0,2}(jan|feb|m[aä]r|apr|ma[iy]|jun|jul|aug|sep|o[ck]t|nov|de[cz])|^[a-z]{3}\W\d",
    re.IGNORECASE,
)


class Cell(NamedTuple):
    """A cell's text, and its place counted from 1."""

    text: str
    row: int
    column: int

    @property
    def letters(self) -> str:
        """The column, as a spreadsheet names it."""
        letters, column = "", self.column
        while column:
            column, letter = divmod(column - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return letters

    @property
    def place(self) -> str:
        return f"cell {self.letters}{self.row}"

    def fault(self, cause: str) -> FileError:
        return FileError(f"{self.place}: {cause}")

    def refuse_date(self) -> None:
        """For a list of numbers, which spreadsheets like to turn into a date."""
        if _DATE.search(text.tidy(self.text)):
            raise self.fault(
                f"{text.quoted(self.text)} looks like a date that a spreadsheet made; write it as 2+2"
            )


Row = list[Cell]
"""A row's cells. All rows of a sheet have the same columns."""


def read_sheets(source: Source, encoding: str | None = None) -> list[list[Row]]:
    """Each worksheet's rows, without blank rows or blank columns."""
    if source.data.startswith(b"\xd0\xcf"):
        raise FileError("is an old .xls or a locked workbook; save it as .xlsx or CSV.")
    if source.data.startswith(b"PK\x03") or source.suffix == ".xlsx":
        return _workbook(source.data)
    return [_grid(_delimited(decode(source.data, encoding)))]


def find_table(sheets: list[list[Row]], is_header: Callable[[Row], bool], wanted: str) -> list[Row]:
    """The header and the rows below it. Titles above the header, and other worksheets, are passed over."""
    starts = [next((at for at, row in enumerate(rows) if is_header(row)), None) for rows in sheets]
    tables = [rows[start:] for rows, start in zip(sheets, starts, strict=True) if start is not None]
    if len(tables) > 1:
        raise FileError(f"{len(tables)} worksheets each have {wanted}; keep one, or paste its cells.")
    if not tables:
        raise FileError(f"cannot find {wanted}." if any(sheets) else "is empty.")
    used = [at for at, column in enumerate(zip(*tables[0], strict=True)) if any(cell.text for cell in column)]
    return [[row[at] for at in used] for row in tables[0]]


def without_remarks(table: list[Row]) -> list[Row]:
    """The table less any column of notes."""
    remarks = ("note", "comment", "remark", "memo", "備考", "備註")
    kept = [at for at, cell in enumerate(table[0]) if text.fold(cell.text).removesuffix("s") not in remarks]
    return [[row[at] for at in kept] for row in table]


@contextmanager
def in_cells(cells: Mapping[KeyPath, Cell]) -> Iterator[None]:
    """Name the cell, in place of the path, in any of our errors about data that came from a sheet."""
    try:
        yield
    except WhalekitError as error:
        for size in range(len(error.path), 0, -1):
            if cell := cells.get(error.path[:size]):
                raise type(error)(f"{cell.place}: {error}") from None
        raise


def _delimited(content: str) -> Iterator[list[str]]:
    stated = re.match(r'"?sep=(.)"?\n', content)
    sample = content[:20_000].split("\n")[:50]

    def fit(delimiter: str) -> int:
        return sum(
            len(next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])) > 1
            for line in sample
        )

    delimiter = stated[1] if stated and stated[1] in "\t;,|" else max("\t;,|，", key=fit)
    lines = io.StringIO(content[stated.end() :] if stated else content)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        yield from reader
    except csv.Error as error:
        raise FileError(f"line {reader.line_num}: {error}.") from None


def _workbook(data: bytes) -> list[list[Row]]:
    import openpyxl  # slow to import, and seldom needed

    def values(formulas: bool) -> Iterator[Iterator[Sequence[object]]]:
        book = openpyxl.load_workbook(
            io.BytesIO(data), read_only=True, data_only=not formulas, keep_links=False
        )
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # the stated size is often wrong
            yield sheet.iter_rows(values_only=True)

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            _check_unpacked(archive)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            sheets = [_grid(rows) for rows in values(formulas=True)]
            if not any(cell.text.startswith("=") for rows in sheets for row in rows for cell in row):
                return sheets
            # A formula gives way to the result that the spreadsheet stored. With none, it stays as text.
            results = [
                {cell[1:]: cell for row in _grid(rows) for cell in row if cell.text} for rows in values(False)
            ]
            pairs = zip(sheets, results, strict=True)
            return [[[stored.get(cell[1:], cell) for cell in row] for row in rows] for rows, stored in pairs]
    except WhalekitError:
        raise
    except Exception as error:  # openpyxl raises almost anything on a damaged workbook
        raise FileError(f"is not an xlsx workbook, or is damaged ({type(error).__name__}).") from None


def _check_unpacked(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
        raise LimitError(f"unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes.")
    # Counting tags is far quicker than parsing them, so a sheet past the limits is refused at once.
    parts = [archive.read(member) for member in archive.infolist() if member.filename.endswith(".xml")]
    _check_size(max((part.count(b"</row>") for part in parts), default=0), 1, 0)
    if sum(len(re.findall(rb"<(?:\w+:)?c[ >/]", part)) for part in parts) > limits.WORKBOOK_CELLS:
        raise LimitError(f"has more than the limit of {limits.WORKBOOK_CELLS:,} cells; save it as CSV.")
    if any(b"<!ENTITY" in part for part in parts):
        raise FileError("defines XML entities, which no spreadsheet writes.")


def _check_size(rows: int, columns: int, cells: int) -> None:
    sizes = (rows, limits.ROWS, "rows"), (columns, limits.COLUMNS, "columns"), (cells, limits.CELLS, "cells")
    for size, limit, what in sizes:
        if size > limit:
            raise LimitError(f"has more than the limit of {limit:,} {what}.")


def _grid(lines: Iterable[Sequence[object]]) -> list[Row]:
    rows, used, cells = {}, set[int](), 0
    for number, line in enumerate(lines, 1):
        if len(line) > _WIDEST_SPREADSHEET:  # blank columns do not count, but this many are no accident
            _check_size(number, len(line), 0)
        filled = {at: found for at, value in enumerate(line, 1) if value and (found := _as_text(value))}
        filled |= {at: _as_text(value) for at, value in enumerate(line, 1) if value == 0}
        used.update(filled)
        cells += len(line)
        if filled:
            rows[number] = filled
        _check_size(number, len(used), max(len(rows) * len(used), cells // 10))
    columns = sorted(used)
    return [
        [Cell(filled.get(column, ""), number, column) for column in columns]
        for number, filled in rows.items()
    ]


def _as_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.date):
        return value.isoformat()
    cell = str(value).strip().strip("\u200b\ufeff").strip()
    return cell[1:] if cell.startswith("'") and _FORMULA.match(cell) else cell


def as_csv(rows: Iterable[Sequence[object]], delimiter: str = ",") -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which `read_sheets` takes off."""
    out = io.StringIO()
    safe = (
        [f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) else cell for cell in row]
        for row in rows
    )
    csv.writer(out, delimiter=delimiter).writerows(safe)
    return out.getvalue()


def write_sheet(path: FilePath, rows: Iterable[Sequence[object]]) -> Path:
    """CSV, TSV or xlsx, by the suffix. Text files start with a BOM, without which Excel garbles names."""
    suffix = disk.as_path(path).suffix.lower()
    if suffix not in SUFFIXES:
        raise FileError(f"{path}: a sheet's name ends in {text.listing(SUFFIXES, 'or')}.")
    if suffix != ".xlsx":
        return disk.write(path, "\ufeff" + as_csv(rows, "\t" if suffix == ".tsv" else ","))
    import openpyxl

    book, out = openpyxl.Workbook(), io.BytesIO()
    for number, row in enumerate(rows, 1):
        for column, value in enumerate(row, 1):
            cell = book.worksheets[0].cell(
                number, column, value if isinstance(value, int | float) else str(value or "")
            )
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
    book.save(out)
    return disk.write(path, out.getvalue())


SUFFIXES = (".csv", ".tsv", ".xlsx")
