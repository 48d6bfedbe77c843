"""CSV and TSV, with any usual separator."""

import contextlib
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from slda.core.errors import InputError
from slda.language.punctuation import ends_sentence
from slda.reading.content import Content
from slda.reading.file import File
from slda.reading.limits import check_limit
from slda.reading.readers.tables.documents import read_sheets
from slda.reading.readers.tables.shape import TOP_ROWS, Row, find_table

MAX_CELLS = 2_000_000  # Each takes a hundred bytes, however short it is.

_SEPARATORS = "\t;|,"  # In a tie, the first is the least likely to be part of the text.
_ONE_COLUMN = "\0"  # which decoded text never holds
_SAMPLE_CHARACTERS = 100_000


def read(file: File) -> list[Content]:
    return read_sheets(file, {"": _rows(file.name, file.text)})


def has_chosen_column(file: File) -> bool:
    """Whether text of any name opens as a table with a column that was asked for."""
    top: list[Row] = []
    with contextlib.suppress(InputError):  # The sample may end within quotes.
        top += islice(
            (row for row in _rows(file.name, file.text[:_SAMPLE_CHARACTERS]) if row.cells), TOP_ROWS
        )
    if not top:
        return False
    names = file.rows.names()
    table = find_table(top, names)
    # Any text has a column A.
    return any(table.named(name) for name in names if len(table.names) > 1 or name.strip().upper() != "A")


def _rows(name: str, text: str) -> Iterator[Row]:
    # Excel hides this line.
    if declared := re.match(r'(?i)"?sep=([^"\r\n])"?[,;\t]*(?:\r\n?|\n)', text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = _separator(text[:_SAMPLE_CHARACTERS])
    check_limit(name, text.count(separator), MAX_CELLS, "cells")
    # With one line more, a quote that is left open always spans lines.
    lines = [*io.StringIO(text, newline=""), "\n"]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    number, start = 1, 0
    try:
        for fields in reader:
            # Loose quoting does no harm within a line. Across lines it would swallow other rows.
            if reader.line_num > start + 1:
                record = (line.rstrip() + "\n" for line in lines[start : reader.line_num])
                next(csv.reader(record, reader.dialect, strict=True))
            cells = enumerate(map(str.strip, fields))
            yield Row(number, {column: cell for column, cell in cells if cell}, fields=len(fields))
            number, start = number + 1, reader.line_num
    except csv.Error as error:
        too_long = f", or a cell of over {csv.field_size_limit():,} characters" * ("limit" in str(error))
        raise InputError(
            f"{name} has a quote that is not closed{too_long}, in row {number}: mend that row"
        ) from error


def _separator(sample: str) -> str:
    """The separator that splits most rows, and most of them alike. `csv.Sniffer` is misled by prose."""
    scores = {_ONE_COLUMN: 0}
    for separator in _SEPARATORS:
        rows: list[list[str]] = []
        with contextlib.suppress(csv.Error):
            rows += filter(None, csv.reader(io.StringIO(sample, newline=""), delimiter=separator))
        split = [row for row in rows if len(row) > 1]
        if split and _is_table(rows[rows.index(split[0]) :], split):
            scores[separator] = len(split) + max(Counter(map(len, split)).values())
    return max(scores, key=scores.__getitem__)


def _is_table(rows: list[list[str]], split: list[list[str]]) -> bool:
    """Whether what splits some of the rows is a separator, and not the commas of one column of prose."""
    if len(split) == 1 < len(split[0]) and " " in split[0][0]:
        return False
    # "Cold, wet" and "1,200 people" are punctuation, unless a header is written that way too.
    later = [field for row in split for field in row[1:]]
    if 2 * sum(bool(re.match(r" |\d{3}[ .]\D", field)) for field in later) <= len(later):
        return 2 * len(split) > len(rows)
    return 10 * len(split) > 8 * len(rows) and not any(
        ends_sentence(field) and "?" not in field for field in split[0]
    )
