"""A page's lines in reading order. White space that runs down the page parts columns or cells."""

import re
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, pairwise

from slda.language.blocks import LIST_MARKER
from slda.language.punctuation import ends_sentence
from slda.reading.readers.pdf.lines import Line, find_rows, is_wrapped, joined

_Row = list[Line]
_Span = tuple[float, float]

_NUMBER_OR_SIGN = re.compile(r"\d{1,3}(?:\.\d+)*\.?|\[\w{1,8}\]|\W|o")
_NARROWEST_GUTTER = 3.0  # points
_DEEPEST = 12  # columns within columns


@dataclass(frozen=True)
class Table:
    """Rows of cells, each of which has its lines from the top."""

    rows: list[list[list[Line]]]


def find_regions(lines: list[Line], depth: int = 0) -> Iterator[list[Line] | Table]:
    """Each stretch of a column, as whole lines from the top, and each table."""
    rows = find_rows(lines)
    done = start = 0
    while start < len(rows) - 1 and depth < _DEEPEST:
        first, last, gutters = _section(rows, start, done)
        parts = _parts(rows[first:last], gutters, depth) if gutters else []
        if parts:
            if done < first:
                yield [joined(row) for row in rows[done:first]]
            yield from parts
            done = last
        start = max(last - 1 if not parts else last, start + 1)
    if done < len(rows):
        yield [joined(row) for row in rows[done:]]


def _section(rows: list[_Row], start: int, floor: int) -> tuple[int, int, list[_Span]]:
    """The rows around `start` that a gutter runs through, no higher than `floor`, and their gutters."""
    inked = _merged([], rows[start] + rows[start + 1])
    if len(inked) == 1 or _stands_alone(rows[start], rows[start + 1]):
        return start, start + 1, []
    first, last, latest = start, start + 2, 0
    while last < len(rows) and len(wider := _merged(inked, rows[last])) > 1:
        latest = max(latest, *(line.order for line in rows[last - 1]))
        # A line that is drawn after the columns, and stands under several of them, is in none.
        if (
            len(wider) < len(inked)
            and _stands_alone(rows[last], rows[last - 1])
            and rows[last][0].order > latest
        ):
            break
        inked, last = wider, last + 1
    while first > floor and len(wider := _merged(inked, rows[first - 1])) >= len(inked):
        inked, first = wider, first - 1
    return first, last, [(before[1], after[0]) for before, after in pairwise(inked)]


def _stands_alone(row: _Row, neighbour: _Row) -> bool:
    return len(row) == 1 and abs(_drop(row, neighbour)) > 1.5


def _merged(spans: list[_Span], lines: list[Line]) -> list[_Span]:
    merged: list[_Span] = []
    for left, right in sorted(spans + [(line.left, line.right) for line in lines]):
        if merged and left < merged[-1][1] + _NARROWEST_GUTTER:
            merged[-1] = merged[-1][0], max(merged[-1][1], right)
        else:
            merged.append((left, right))
    return merged


def _parts(rows: list[_Row], gutters: list[_Span], depth: int) -> list[list[Line] | Table]:
    """A section as columns or as a table, or nothing if its gutters are only chance."""
    lines = [line for row in rows for line in row]
    for start, end in gutters[:_DEEPEST]:
        if _is_column_gutter(rows, start, end):
            bands = _bands(rows)
            if len(bands) == 1:
                bands = [
                    [line for line in lines if line.left < end],
                    [line for line in lines if line.left >= end],
                ]
            return [region for band in bands for region in find_regions(band, depth + 1)]
    return _around_table(rows, gutters)


def _is_column_gutter(rows: list[_Row], start: float, end: float) -> bool:
    """Columns are running text on both sides, or are drawn one after the other."""
    lines = sorted((line for row in rows for line in row), key=lambda line: line.order)
    before, after = [line for line in lines if line.left < end], [line for line in lines if line.left >= end]
    shared = sum(row[0].left < end <= row[-1].left for row in rows)
    crossings = sum((a.left < end) != (b.left < end) for a, b in pairwise(lines))
    if is_wrapped(before) and is_wrapped(after):
        # The spaces of a few justified lines may happen to stand over each other.
        return crossings == 1 or shared > 3 or end - start > 1.5 * lines[0].size
    is_prose = is_wrapped(before) or is_wrapped(after)
    if all(map(_is_marker, before)):
        return False
    return crossings <= max(len(rows) / 4, 1) and (is_prose or 2 * shared < min(len(before), len(after)))


def _bands(rows: list[_Row]) -> list[list[Line]]:
    """Cut columns where they all end, and others begin below: at a gap that the drawing also steps over."""
    latest = list(accumulate((max(line.order for line in row) for row in rows), max))
    earliest = list(accumulate((min(line.order for line in row) for row in reversed(rows)), min))[::-1]
    steps = [number for number in range(1, len(rows)) if latest[number - 1] < earliest[number]]
    if 2 * len(steps) > len(rows):  # Drawn row by row, it steps over every gap, so only a wide one counts.
        cuts = [number for number in steps if _drop(rows[number - 1], rows[number]) > 4]
    else:
        shared = [number for number, row in enumerate(rows) if len(row) > 1]
        cuts = [
            number
            for number in steps
            if _drop(rows[number - 1], rows[number]) > 1.6 or (len(rows[number]) > 1 and number > shared[0])
        ]
    return [[line for row in rows[a:b] for line in row] for a, b in pairwise([0, *cuts, len(rows)])]


def _around_table(rows: list[_Row], gutters: list[_Span]) -> list[list[Line] | Table]:
    """The table in a section, and any lone lines above and below it."""
    edges = [end for _, end in gutters]
    # A cell that is centred in its row may stand between two lines of its neighbour.
    levels = [row + below * (_drop(row, below) < 0.9) for row, below in pairwise(rows)] + [rows[-1]]
    is_divided = [
        len({bisect(edges, line.left) for line in row if not _is_bullet(line)}) > 1 for row in levels
    ]
    if sum(is_divided) < 2:
        return []
    first, last = is_divided.index(True), len(rows) - is_divided[::-1].index(True)
    # The lines of a tall cell reach above and below its neighbours'.
    while first > 0 and rows[first - 1][0].left >= edges[0] and _drop(*rows[first - 1 : first + 1]) < 1.5:
        first -= 1
    while (
        last < len(rows)
        and _drop(*rows[last - 1 : last + 1]) < 1.5
        and (rows[last][0].left >= edges[0] or rows[last][0].text[0].islower())
    ):
        last += 1
    body = rows[first:last]
    if len(gutters) == 1 and all(_is_marker(row[0]) for row in body if row[0].left < edges[0]):
        return []
    if _is_chance(body, gutters):
        return []
    above, below = ([joined(row) for row in part] for part in (rows[:first], rows[last:]))
    return [part for part in (above, _table(body), below) if part]


def _is_chance(rows: list[_Row], gutters: list[_Span]) -> bool:
    """Whether gutters are only the wide spaces of justified lines, which happen to stand over each other."""
    if any(line.pieces[0].is_walled for row in rows for line in row):
        return False
    divided = [line for row in rows if len(row) > 1 for line in row]
    if sum(len(row) > 1 for row in rows) <= 3 and 2 * sum(line.text[0].islower() for line in divided) > len(
        divided
    ):
        return True
    is_narrow = max(end - start for start, end in gutters) < 2 * rows[0][0].size
    return (
        is_narrow and min(map(len, rows)) > 1 and (len(rows) < 3 or is_wrapped([joined(row) for row in rows]))
    )


def _table(rows: list[_Row]) -> Table:
    edges = [left for left, _ in _merged([], [line for row in rows for line in row])[1:]]
    drops = [_drop(above, row) for above, row in pairwise(rows)]
    tight = min(max(min(drops), 1.15) + 0.12, 1.6)
    table: list[list[list[Line]]] = []
    for row, drop in zip(rows, [tight + 1, *drops], strict=True):
        cells: list[_Row] = [[] for _ in range(len(edges) + 1)]
        for line in row:
            cells[bisect(edges, line.left)].append(line)
        if drop > tight or not _continues(table[-1], cells):
            table.append([[] for _ in cells])
        for cell, lines in zip(table[-1], cells, strict=True):
            cell += [joined(lines)] if lines else []
    return Table(table)


def _continues(cells: list[list[Line]], below: list[_Row]) -> bool:
    """Whether lines that follow closely are more of a row's cells, and not the next row."""
    if not cells[0] or not below[0]:
        return True
    pairs = [(cell, lines[0].text) for cell, lines in zip(cells, below, strict=True) if cell and lines]
    if all(len(cell[-1].text) > 25 and not ends_sentence(cell[-1].text) for cell, _ in pairs):
        return len(pairs) < sum(map(bool, cells)) or any(text[0].islower() for _, text in pairs)
    has_figure = any(text[0].isdigit() and " " not in text for _, text in pairs)
    return not has_figure and any(text[0].islower() and not cell[0].text[0].islower() for cell, text in pairs)


def _drop(above: _Row, below: _Row) -> float:
    return (above[0].baseline - below[0].baseline) / min(above[0].size, below[0].size)


def _is_marker(line: Line) -> bool:
    return bool(LIST_MARKER.fullmatch(line.text + " ") or _NUMBER_OR_SIGN.fullmatch(line.text))


def _is_bullet(line: Line) -> bool:
    return _is_marker(line) and not line.text[-1].isdigit() and line.text not in "-–—"
