"""Excel workbooks: the cells that a person sees."""

import bisect
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

import openpyxl
from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import WorkSheetParser

from slda.core.errors import InputError
from slda.reading.content import Content, Run, Style
from slda.reading.decoding import clean
from slda.reading.file import File
from slda.reading.limits import MAX_CHARACTERS, check_limit
from slda.reading.readers.colours import from_hex, ink_style
from slda.reading.readers.tables.documents import read_sheets
from slda.reading.readers.tables.shape import Row, is_prose
from slda.reading.text import visible
from slda.reading.values import Value

MAX_CELLS = 500_000  # filled ones, of which openpyxl parses some 40,000 a second

_FILLED_CELL = rb"</(?:\w+:)?(?:v|is)>"
_SHIFTS = {"superscript": Style.RAISED, "subscript": Style.LOWERED}
_WHITE, _BLACK = "FFFFFF", "000000"


def read(file: File) -> list[Content]:
    try:
        with zipfile.ZipFile(io.BytesIO(file.data)) as archive:
            parts = (archive.read(name) for name in archive.namelist() if name.startswith("xl/worksheets/"))
            cells = sum(len(re.findall(_FILLED_CELL, part)) for part in parts)
        check_limit(file.name, cells, MAX_CELLS, "cells")
        with warnings.catch_warnings(action="ignore"):  # about what it could not save again
            book = openpyxl.load_workbook(io.BytesIO(file.data), read_only=True, rich_text=True)
            if not book.worksheets:
                raise ValueError("openpyxl finds no sheets in a Strict Open XML workbook")
            shown = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            sheets = {sheet.title: _rows(file.name, sheet) for sheet in shown}
    except InputError:
        raise
    except Exception as error:  # Damage surfaces as any error of openpyxl, zipfile or the XML parser.
        raise InputError(
            f"{file.name} is damaged, or a kind of workbook that is not read: save it again as XLSX or CSV"
        ) from error
    return read_sheets(file, sheets)


def _rows(name: str, sheet: Any) -> list[Row]:
    """The rows that show. openpyxl's public readers either lose what is hidden, or fill in every gap."""
    book = sheet.parent
    parser = WorkSheetParser(
        sheet._get_source(),
        sheet._shared_strings,
        data_only=True,
        epoch=book.epoch,
        date_formats=book._date_formats,
        timedelta_formats=book._timedelta_formats,
        rich_text=True,
    )
    rows, hidden, characters = [], None, 0
    for number, cells in parser.parse():
        if hidden is None:  # Columns are described before the first row.
            spans = (each for each in parser.column_dimensions.values() if _is_hidden(each, "width"))
            hidden = {column for span in spans for column in range(int(span["min"]), int(span["max"]) + 1)}
        if _is_hidden(parser.row_dimensions.pop(str(number), {}), "ht"):
            continue
        row = Row(number, {})
        for cell in cells:
            if cell["value"] is not None and cell["data_type"] != "e" and cell["column"] not in hidden:
                _put(ReadOnlyCell(sheet, **cell), row)
        if row.cells:
            rows.append(row)
            # One long string can be shared by every cell.
            characters += sum(len(cell) for cell in row.cells.values() if isinstance(cell, str))
            check_limit(name, characters, MAX_CHARACTERS, "characters")
    _fill_down(rows, parser.merged_cells.mergeCell if parser.merged_cells else [])
    return rows


def _is_hidden(dimension: dict[str, str], size: str) -> bool:
    return dimension.get("hidden") in ("1", "true") or float(dimension.get(size, 1)) == 0


def _put(cell: Any, row: Row) -> None:
    runs = list(_runs(cell))
    if text := visible(runs):
        row.cells[cell.column - 1] = text if (value := _value(cell)) is None else value
        if any(run.style for run in runs):
            row.runs[cell.column - 1] = runs


def _value(cell: Any) -> Value | None:
    if isinstance(cell.value, datetime.datetime):
        return cell.value.date()
    if type(cell.value) in (int, float):
        return Decimal(f"{cell.value * (100 if '%' in cell.number_format else 1):.15g}")  # as it is shown
    return None


def _runs(cell: Any) -> Iterator[Run]:
    fill = getattr(cell.fill, "patternType", "gradient")
    background = _colour(cell.fill.fgColor) if fill == "solid" else fill or _WHITE
    for piece in cell.value if isinstance(cell.value, CellRichText) else [cell.value]:
        font = getattr(piece, "font", cell.font)
        style = _SHIFTS.get(font.vertAlign, Style.PLAIN)
        if font.strike:
            style |= Style.STRUCK
        if cell.number_format == ";;;":
            style |= Style.HIDDEN
        if font.color is not None:
            style |= _ink_style(_colour(font.color), background)
        yield Run(clean(unescape(str(piece))), style)


def _ink_style(ink: str, background: str) -> Style:
    if ink == background and not from_hex(ink):
        return Style.COVERED
    return ink_style(from_hex(ink), from_hex(background), from_hex(_WHITE))


def _colour(colour: Any) -> str:
    """RRGGBB, or else a name that is the same for the same colour of a theme."""
    if colour.type == "theme":
        name = {0: _WHITE, 1: _BLACK}.get(colour.value, f"theme {colour.value}")
    elif colour.type == "indexed":
        name = COLOR_INDEX[colour.value][-6:] if colour.value < len(COLOR_INDEX) else str(colour.value)
    else:
        name = str(colour.value)[-6:].upper()
    if colour.tint and (parts := from_hex(name)):  # A tint mixes in white, or black if it is negative.
        mixed = (part * (1 - abs(colour.tint)) + max(colour.tint, 0) for part in parts)
        return bytes(round(255 * part) for part in mixed).hex()
    return f"{name} {colour.tint}" if colour.tint else name


def _fill_down(rows: list[Row], merged: list[Any]) -> None:
    """A label that is merged across rows holds for each of them, so `--where` must find it in each."""
    numbers = [row.number for row in rows]
    for area in merged:
        covered = rows[bisect.bisect_left(numbers, area.min_row) : bisect.bisect_right(numbers, area.max_row)]
        label = covered[0].cells.get(area.min_col - 1) if covered else None
        if label is not None and not is_prose(label):
            for row in covered:
                row.cells[area.min_col - 1] = label
