"""Tables, where gutters run between short lines: which lines make a cell, and which cells a row."""

from bisect import bisect
from dataclasses import dataclass
from itertools import pairwise

from slda.language.punctuation import ends_sentence
from slda.reading.readers.pdf.lines import Line, is_wrapped
from slda.reading.readers.pdf.rows import CLOSE, Row, Stretch, drop, inked, is_marker, joined


@dataclass(frozen=True)
class Table:
    """Rows of cells, each of which has its lines from the top."""

    rows: list[list[list[Line]]]


def find_table(rows: list[Row], gutters: list[Stretch]) -> list[list[Line] | Table]:
    """The table in some rows, with any lone lines above and below it. Nothing if they hold no table."""
    edges = [end for _, end in gutters]

    def is_divided(row: Row) -> bool:
        return len({bisect(edges, line.left) for line in row if not _is_bullet(line)}) > 1

    def is_overhang(number: int, neighbour: int) -> bool:
        """The lines of a tall cell reach above and below its neighbours'."""
        line = rows[number][0]
        is_inside = line.left >= edges[0] or (number > neighbour and line.text[0].islower())
        return is_inside and abs(drop(rows[number], rows[neighbour])) < CLOSE

    # A cell that is centred in its row may stand between two lines of its neighbour.
    levels = [row + below * (drop(row, below) < 0.9) for row, below in pairwise(rows)] + [rows[-1]]
    divided = [number for number, row in enumerate(levels) if is_divided(row)]
    if len(divided) < 2:
        return []
    first, last = divided[0], divided[-1] + 1
    while first > 0 and is_overhang(first - 1, first):
        first -= 1
    while last < len(rows) and is_overhang(last, last - 1):
        last += 1
    body = rows[first:last]
    is_list = len(gutters) == 1 and all(is_marker(row[0]) for row in body if row[0].left < edges[0])
    if is_list or _is_chance(body, gutters):
        return []
    above, below = ([joined(row) for row in part] for part in (rows[:first], rows[last:]))
    return [part for part in (above, _table(body), below) if part]


def _is_chance(rows: list[Row], gutters: list[Stretch]) -> bool:
    """Whether gutters are only the wide spaces of justified lines, which happen to stand over each other."""
    if any(line.pieces[0].is_walled for row in rows for line in row):
        return False
    divided = [row for row in rows if len(row) > 1]
    are_lower = [line.text[0].islower() for row in divided for line in row]
    if len(divided) <= 3 and 2 * sum(are_lower) > len(are_lower):
        return True
    is_narrow = max(end - start for start, end in gutters) < 2 * rows[0][0].size
    return is_narrow and divided == rows and (len(rows) < 3 or is_wrapped([joined(row) for row in rows]))


def _table(rows: list[Row]) -> Table:
    edges = [left for left, _ in inked([], [line for row in rows for line in row])[1:]]
    drops = [drop(above, row) for above, row in pairwise(rows)]
    tight = min(max(min(drops), 1.15) + 0.12, 1.6)
    table: list[list[list[Line]]] = []
    for row, fall in zip(rows, [tight + 1, *drops], strict=True):
        cells: list[Row] = [[] for _ in range(len(edges) + 1)]
        for line in row:
            cells[bisect(edges, line.left)].append(line)
        if fall > tight or not _continues(table[-1], cells):
            table.append([[] for _ in cells])
        for cell, lines in zip(table[-1], cells, strict=True):
            cell += [joined(lines)] if lines else []
    return Table(table)


def _continues(cells: list[list[Line]], below: list[Row]) -> bool:
    """Whether lines that follow closely are more of a row's cells, and not the next row."""
    if not cells[0] or not below[0]:
        return True
    pairs = [(cell, lines[0].text) for cell, lines in zip(cells, below, strict=True) if cell and lines]
    if all(len(cell[-1].text) > 25 and not ends_sentence(cell[-1].text) for cell, _ in pairs):
        return len(pairs) < sum(map(bool, cells)) or any(text[0].islower() for _, text in pairs)
    has_figure = any(text[0].isdigit() and " " not in text for _, text in pairs)
    return not has_figure and any(text[0].islower() and not cell[0].text[0].islower() for cell, text in pairs)


def _is_bullet(line: Line) -> bool:
    return is_marker(line) and not line.text[-1].isdigit() and line.text not in "-–—"
