"""RTF's tables: paragraphs say how deep in tables they are, and marks end the cells and the rows."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field

from slda.reading.content import Block
from slda.reading.readers.office.blocks import MAX_COLUMNS, Cell, table

_SLACK = 50  # twentieths of a point, by which the edges of one column differ
_DEEPEST = 20  # tables within tables: deeper ones are read as part of the table around them


@dataclass
class _Level:
    blocks: list[Block] = field(default_factory=list)  # of the cell being read
    cells: list[Cell] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    edges: list[Sequence[int]] = field(default_factory=list)  # where each row's cells end
    headers: int = 0


class Tables:
    """Gathers the blocks of the body, a note or a box. Depth 0 is outside any table."""

    def __init__(self) -> None:
        self._levels = [_Level()]

    @property
    def column(self) -> int:
        """Of the cell being read in the outermost table."""
        return len(self._levels[1].cells) if self._levels[1:] else 0

    def add(self, blocks: list[Block], depth: int) -> None:
        self._at(depth).blocks += blocks

    def end_cell(self, depth: int) -> None:
        level = self._at(depth)
        level.cells.append(level.blocks)
        level.blocks = []

    def end_row(self, depth: int, is_header: bool, edges: Sequence[int]) -> None:
        level = self._at(depth)
        level.headers += is_header and level.headers == len(level.rows)
        level.rows.append(level.cells)
        level.edges.append(edges)
        level.cells = []

    def finish(self) -> list[Block]:
        return self._at(0).blocks

    def _at(self, depth: int) -> _Level:
        """Close the tables that are deeper, or open those that are missing."""
        depth = max(0, min(depth, _DEEPEST))
        while len(self._levels) > depth + 1:
            inner = self._levels.pop()
            columns = max(inner.edges, key=len, default=())
            rows = [_aligned(*each, columns) for each in zip(inner.rows, inner.edges, strict=True)]
            rows += [inner.cells] * bool(inner.cells)
            self._levels[-1].blocks += table(rows, inner.headers) + inner.blocks
        self._levels += [_Level() for _ in range(depth + 1 - len(self._levels))]
        return self._levels[depth]


def _aligned(cells: list[Cell], edges: Sequence[int], columns: Sequence[int]) -> list[Cell]:
    """A merged cell is just a wide one, so gaps must keep the cells after it under their columns."""
    if not len(cells) == len(edges) < len(columns) <= MAX_COLUMNS:
        return cells
    row: list[Cell] = []
    for cell, edge in zip(cells, edges, strict=True):
        row += [cell] + [[]] * (bisect_left(columns, edge - _SLACK) - len(row))
    return row
