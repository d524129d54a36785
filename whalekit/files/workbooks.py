"""The filled cells of xlsx and ods workbooks, and the sheet inside a zip file."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from typing import Any, NamedTuple
from xml.etree import ElementTree

from whalekit.core import limits, text
from whalekit.core.errors import FileError, LimitError, WhalekitError, located
from whalekit.files import disk
from whalekit.files.disk import FilePath, Source

Spot = tuple[int, int]
"""A row and a column, counted from 1."""

_ODS = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_TABLE, _OFFICE, _TEXT = (_ODS % name for name in ("table", "office", "text"))


class Worksheet(NamedTuple):
    values: dict[Spot, object]
    merged: dict[Spot, Spot]  # the first and the last cell of each block


@contextmanager
def _opened(source: Source) -> Iterator[zipfile.ZipFile]:
    if source.data.startswith(b"\xd0\xcf"):
        raise FileError("is an old .xls or a locked workbook; save it as .xlsx or CSV.")
    try:
        with zipfile.ZipFile(io.BytesIO(source.data)) as archive, warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about styles and extensions, which are not read
            if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_BYTES:
                raise LimitError(f"unpacks to more than the limit of {limits.UNPACKED_BYTES:,} bytes.")
            yield archive
    except WhalekitError:
        raise
    except Exception:  # the libraries raise almost anything on a damaged file
        cause = "is damaged, has a password, or is not a workbook"
        raise FileError(f"{cause}. Open it, and save it as .xlsx or CSV.") from None


def unpacked(source: FilePath | Source, encoding: str | None = None) -> Source:
    """A user's file, read and taken out of any zip file."""
    source = disk.read(source, encoding)
    with located(source.name):
        return _unzipped(source)


def _unzipped(source: Source) -> Source:
    """The one CSV file in a zip file, as Google Forms sends it. Anything else is left as it is."""
    if not source.is_packed:
        return source
    with _opened(source) as archive:
        names = [name for name in archive.namelist() if not re.search(r"^__MACOSX|(^|/)\.|/$", name)]
        if {"[Content_Types].xml", "content.xml"} & set(names):
            return source
        found = [name for name in names if name.lower().endswith((".csv", ".tsv", ".txt"))]
        if len(found) != 1:
            raise FileError(f"holds {text.count(len(found), 'CSV file')}. Unzip it, and choose one.")
        return disk.read(source._replace(data=archive.read(found[0])))


def worksheets(source: Source) -> list[Worksheet]:
    with _opened(source) as archive:
        # Counting tags is far quicker than parsing them, so a workbook past the limit is refused at once.
        parts = [archive.read(name) for name in archive.namelist() if name.endswith(".xml")]
        _check_cells(sum(len(re.findall(rb"<(?:\w+:)?(?:v|is)>[^<]|<is><|<text:p", part)) for part in parts))
        if any(b"<!ENTITY" in part for part in parts):
            raise FileError("defines XML entities, which no spreadsheet writes.")
        if "content.xml" in archive.namelist():
            return _ods(archive.read("content.xml"))
        return list(_xlsx(source.data, archive))


def _check_cells(filled: int) -> None:
    if filled > limits.WORKBOOK_CELLS:
        raise LimitError(f"has more than the limit of {limits.WORKBOOK_CELLS:,} cells; save it as CSV.")


def _xlsx(data: bytes, archive: zipfile.ZipFile) -> Iterator[Worksheet]:
    """A formula gives way to the result that was stored. With none, it stays as text, to be refused."""
    from openpyxl.reader.excel import ExcelReader  # slow to import, and seldom needed
    from openpyxl.utils import coordinate_to_tuple

    def opened(results: bool) -> Any:
        reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)
        reader.read()
        return reader

    def cells(sheet: Any) -> Iterator[tuple[Spot, Any]]:
        sheet.reset_dimensions()  # the stated size is often wrong
        for number, row in enumerate(sheet.iter_rows(), 1):
            if number > limits.LAST_ROW:
                raise FileError("has more rows than a spreadsheet can.")
            yield from (((number, at), cell) for at, cell in enumerate(row, 1) if hasattr(cell, "row"))

    stored = opened(results=True)
    paths = {sheet.name: relation.target for sheet, relation in stored.parser.find_sheets()}
    for sheet in stored.wb.worksheets:
        xml, values, unworked = archive.read(paths[sheet.title]), {}, set()
        for spot, cell in cells(sheet):
            if cell.value is not None:
                values[spot] = cell.value
            elif cell.data_type == "n":  # a result that is blank is stored as text
                unworked.add(spot)
        if unworked and re.search(rb"<(?:\w+:)?f[ >]", xml):
            for spot, cell in cells(opened(results=False).wb[sheet.title]):
                if spot in unworked and cell.value is not None:
                    values[spot] = getattr(cell.value, "text", cell.value)
        blocks = re.findall(r'mergeCell ref="(\w+):(\w+)"', xml.decode(errors="replace"))
        yield Worksheet(values, {coordinate_to_tuple(a): coordinate_to_tuple(b) for a, b in blocks})


def _ods(content: bytes) -> list[Worksheet]:
    """Read here, since the libraries for ods pass over merged cells and show an error as a blank."""
    found, filled = [], 0
    for table in ElementTree.fromstring(content).iter(f"{_TABLE}table"):
        found.append(sheet := Worksheet({}, {}))
        top = 1
        for row in table.iter(f"{_TABLE}table-row"):
            left, rows = 1, _times(row, "rows-repeated")
            for cell in row:
                columns = _times(cell, "columns-repeated")
                if cell.tag == f"{_TABLE}table-cell" and (value := _ods_value(cell)) != "":
                    _check_cells(filled := filled + rows * columns)
                    down, across = _times(cell, "rows-spanned") - 1, _times(cell, "columns-spanned") - 1
                    for spot in product(range(top, top + rows), range(left, left + columns)):
                        sheet.values[spot] = value
                        if down or across:
                            sheet.merged[spot] = spot[0] + down, spot[1] + across
                left += columns
            top += rows
    return found


def _times(element: ElementTree.Element, what: str) -> int:
    return max(1, int(element.get(f"{_TABLE}number-{what}", 1)))


def _ods_value(cell: ElementTree.Element) -> object:
    if (number := cell.get(f"{_OFFICE}value")) is not None:
        return float(number)
    shown = " ".join("".join(line.itertext()) for line in cell.findall(f"{_TEXT}p"))
    unworked = (
        "" if cell.findall(f"{_TEXT}p") or cell.get(f"{_OFFICE}value-type") else cell.get(f"{_TABLE}formula")
    )
    return cell.get(f"{_OFFICE}date-value") or shown or unworked or ""
