"""The shape of a table, whatever its file: which row is the header, and which columns hold prose."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from string import ascii_uppercase

from slda.language.languages import count_words
from slda.language.punctuation import ends_sentence
from slda.reading.content import Run
from slda.reading.values import Value, folded, readings

TOP_ROWS = 50  # where a header may stand, under titles and export details
_FEWEST_WORDS = 4  # in prose, unless it ends as a sentence does
_MOST_CATEGORIES = 10  # set answers, such as "Neither agree nor disagree"


@dataclass(frozen=True, slots=True)
class Row:
    """The filled cells of the row that a spreadsheet shows as `number`, by column from 0.

    `runs` has those that are styled. `fields` counts a line of delimited text's fields, empty ones too.
    """

    number: int
    cells: dict[int, str | Value]
    runs: dict[int, Sequence[Run]] = field(default_factory=dict)
    fields: int = 0

    def text(self, column: int) -> str:
        return str(self.cells.get(column, ""))


@dataclass(frozen=True)
class Table:
    """`names` are the header's, or letters where it has none.

    `columns` has the filled cells of `body`, less the rows that a stray separator has made too long.
    """

    names: dict[int, str]
    columns: dict[int, list[str | Value]]
    body: list[Row]
    fields: int  # the header's

    def named(self, name: str) -> list[int]:
        """The columns with this name, or else this letter."""
        found = [column for column, own in self.names.items() if _key(own) == _key(name)]
        return found or [column for column in self.names if letter(column) == name.strip().upper()]

    def prose_columns(self) -> list[int]:
        return [column for column in self.names if _holds_prose(self.columns.get(column, []))]


def find_table(rows: list[Row], wanted: Iterable[str]) -> Table:
    """The table in a sheet's filled rows. `wanted` are names that its header is said to have."""
    header = _header(rows[:TOP_ROWS], {_key(name) for name in wanted}) or Row(0, {})
    body = [row for row in rows if row.number > header.number and row.cells != header.cells]
    columns = defaultdict(list)
    for row in [row for row in body if not 0 < header.fields <= max(row.cells)] or body:
        for column, cell in row.cells.items():
            columns[column].append(cell)
    names = {
        column: " ".join(header.text(column).split()) or letter(column)
        for column in sorted({*columns, *header.cells})
        if not 0 < header.fields <= column
    }
    return Table(names, dict(columns), body, header.fields)


def letter(column: int) -> str:
    """A column's name in a spreadsheet: A, B, ... AA."""
    return letter(column // 26 - 1) + ascii_uppercase[column % 26] if column >= 0 else ""


def is_prose(cell: str | Value) -> bool:
    """Whether a cell reads as a sentence, not as a figure, a label or a name."""
    if not isinstance(cell, str) or readings(cell):
        return False
    text = cell[:200]
    words = count_words(re.sub(r"\S*[\d@/_]\S*", "", text))
    is_name = text != text.lower() and not any(word.islower() and len(word) > 2 for word in text.split())
    if ends_sentence(cell):
        return words >= (_FEWEST_WORDS if is_name else 2)
    return words >= (3 * _FEWEST_WORDS if is_name and text.isascii() else _FEWEST_WORDS)


def _holds_prose(cells: list[str | Value]) -> bool:
    distinct = list(dict.fromkeys(cells))
    sample = distinct[:: len(distinct) // 1000 + 1]
    prose = [str(cell) for cell in sample if is_prose(cell)]
    if len(distinct) <= min(_MOST_CATEGORIES, len(cells) / 2) and not any(map(ends_sentence, prose)):
        return False
    return 4 * len(prose) >= len(sample) > 0


def _header(top: list[Row], wanted: set[str]) -> Row | None:
    """The fullest row of labels above the first row of data. Words over a column of figures are labels."""
    width = sorted(len(row.cells) for row in top)[len(top) // 2]
    balance: dict[int, int] = defaultdict(int)
    for row in top[len(top) // 2 :]:
        for column, cell in row.cells.items():
            balance[column] += 1 if readings(cell) else -1
    figures = {column for column in balance if balance[column] > 0}

    def labels(row: Row) -> int:
        """By how many its words outnumber its figures, in the columns of figures."""
        return sum(-1 if readings(row.cells[column]) else 1 for column in figures & row.cells.keys())

    def is_above_data(row: Row) -> bool:
        # A survey's header asks questions.
        statements = (is_prose(cell) and str(cell)[-1] not in "?？:" for cell in row.cells.values())
        return labels(row) > 0 or len(row.cells) < min(2, width) or not any(statements)

    def asked(row: Row) -> int:
        return len(wanted & {_key(str(cell)) for cell in row.cells.values()}) if len(row.cells) > 1 else 0

    candidates = [row for row in top if asked(row)] or [
        row
        for row in takewhile(is_above_data, top)
        if len(row.cells) >= max(width / 2, min(2, width)) and labels(row) >= 0
    ]
    return max(candidates, key=lambda row: (asked(row), labels(row), len(row.cells)), default=None)


def _key(name: str) -> str:
    return re.sub(r"[ _]", "", folded(name))
