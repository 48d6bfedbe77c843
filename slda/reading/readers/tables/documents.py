"""Sheets of rows to documents: one for each chosen row, from one column."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import date
from itertools import islice

from slda.core.errors import InputError
from slda.language.punctuation import ends_sentence
from slda.reading.content import Block, Content, Run
from slda.reading.file import File
from slda.reading.limits import check_limit
from slda.reading.readers.tables.shape import Row, Table, find_table, letter
from slda.reading.rows import RowChoice
from slda.reading.values import column_values, readings

MAX_ROWS = 100_000  # At two or three sentences each, more would pass a cluster's limit anyway.
_MOST_LISTED = 20


def read_sheets(file: File, sheets: Mapping[str, Iterable[Row]]) -> list[Content]:
    """Where one sheet can be read, the others that cannot are named in its first document."""
    tables, count = {}, 0
    for sheet, rows in sheets.items():
        if filled := list(islice((row for row in rows if row.cells), MAX_ROWS + 1)):
            count += len(filled)
            check_limit(file.name, count, MAX_ROWS, "rows")
            tables[sheet] = find_table(filled, file.rows.names())
    if not tables:
        raise InputError(f"{file.name} has no text in a cell that is shown")

    has_data = any(len(table.names) > 1 and table.prose_columns() for table in tables.values())
    contents: list[Content] = []
    faults = {}
    for sheet, table in tables.items():
        try:
            if has_data and len(table.names) == 1 and not file.rows.column:
                raise InputError("holds notes, not a table: save it on its own to have it read")
            contents += _documents(table, file.rows, f"{sheet}, " if len(tables) > 1 else "")
        except InputError as error:
            faults[sheet] = str(error)
    if not contents:
        sheet = max(faults, key=lambda each: sum(map(len, tables[each].columns.values())))
        where = f'has a sheet "{sheet}" that ' if len(tables) > 1 else ""
        raise InputError(f"{file.name} {where}{faults[sheet]}")
    unread = [f'sheet "{sheet}" was left out, as it {fault}' for sheet, fault in faults.items()]
    return [replace(contents[0], unread=[*contents[0].unread, *unread]), *contents[1:]]


def _documents(table: Table, choice: RowChoice, prefix: str) -> list[Content]:
    """An InputError from here on says what the table has, and its caller says which table."""
    if not table.body:
        raise InputError("has a header but no rows: export it again")
    column = _column(table, choice.column) if choice.column else _prose_column(table)
    rows = [row for row in table.body if re.search(r"[^\W_]", row.text(column))]
    if not rows:
        raise InputError(f"has no text in the column {_names(table, [column])}: choose another")
    # A separator outside quotes cuts a cell short, and shifts the cells after it.
    cut = {
        row.number
        for row in rows
        if 0 < table.fields <= max(row.cells) and not ends_sentence(row.text(column))
    }
    numbers = _listed([str(number) for number in sorted(cut)])
    fault = "more cells than the header: put the text in quotes"
    if len(cut) == len(rows):
        raise InputError(f"cannot be read, as every row has {fault}")
    left_out = (
        f"row {numbers} was left out, as it" if len(cut) == 1 else f"rows {numbers} were left out, as each"
    )
    unread = [f"{left_out} has {fault}"] if cut else []
    if not (rows := _matching(table, [row for row in rows if row.number not in cut], choice)):
        raise InputError(f"has no row with text where {' and '.join(choice.where)}: loosen --where")
    days = _days(table)
    return [
        Content(
            [Block(row.runs.get(column) or [Run(row.text(column))])],
            date=days.get(row.number),
            part=f"{prefix}row {row.number}",
            unread=unread if row is rows[0] else (),
        )
        for row in rows
    ]


def _column(table: Table, name: str) -> int:
    found = table.named(name)
    if not found:
        raise InputError(f'has no column "{name}": choose from {_names(table, table.names)}')
    if len(found) > 1:
        letters = " or ".join(map(letter, found))
        raise InputError(f'has several columns called "{name}": name one by its letter, {letters}')
    return found[0]


def _prose_column(table: Table) -> int:
    found = table.prose_columns()
    if len(found) != 1:
        amount, choices = "several columns" if found else "no column", _names(table, found or table.names)
        raise InputError(f"has {amount} of prose: choose with --column from {choices}")
    return found[0]


def _matching(table: Table, rows: list[Row], choice: RowChoice) -> list[Row]:
    """A cell in doubt stops the reading, unless another condition rules its row out."""
    doubts: dict[int, str] = {}
    for condition in choice.conditions():
        column = _column(table, condition.column)
        values = column_values(row.cells.get(column, "") for row in table.body)
        verdicts = {cell: condition.holds(str(cell), each) for cell, each in values.items()}
        rows = [row for row in rows if verdicts[row.cells.get(column, "")] is not False]
        kind, example = ("date", "2031-03-01") if isinstance(condition.value, date) else ("number", "1234.5")
        for row in rows:
            if verdicts[cell := row.cells.get(column, "")] is None:
                fault = f"an ambiguous {kind}" if len(values[cell]) > 1 else f"not a {kind}"
                doubts[row.number] = (
                    f"has {str(cell)[:40]!r} in row {row.number} of {_names(table, [column])}, "
                    f"which is {fault}: write it like {example}"
                )
    for row in rows:
        if row.number in doubts:
            raise InputError(doubts[row.number])
    return rows


def _days(table: Table) -> dict[int, date]:
    """Each row's date, if the table has one column of dates and the row's can be read in only one way."""
    dated = [
        column
        for column, cells in table.columns.items()
        if 2 * sum(date in map(type, readings(cell).values()) for cell in cells[:50]) > len(cells[:50])
    ]
    if len(dated) != 1:
        return {}
    values = column_values(row.cells.get(dated[0], "") for row in table.body)
    found = ((row.number, values[row.cells.get(dated[0], "")]) for row in table.body)
    return {number: day for number, days in found for day in days if len(days) == 1 and isinstance(day, date)}


def _names(table: Table, columns: Iterable[int]) -> str:
    return _listed([f'"{table.names[column][:200]}"' for column in columns])


def _listed(items: list[str]) -> str:
    return ", ".join(items[:_MOST_LISTED]) + (", ..." if len(items) > _MOST_LISTED else "")
