"""A page's lines in reading order. White space that runs down the page parts columns or cells."""

from collections.abc import Iterator
from itertools import accumulate, pairwise

from slda.reading.readers.pdf.lines import Line, is_wrapped
from slda.reading.readers.pdf.rows import CLOSE, Row, Stretch, drop, find_rows, inked, is_marker, joined
from slda.reading.readers.pdf.tables import Table, find_table

_DEEPEST = 12  # columns within columns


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


def _section(rows: list[Row], start: int, floor: int) -> tuple[int, int, list[Stretch]]:
    """The rows around `start` that a gutter runs through, no higher than `floor`, and their gutters."""
    spans = inked([], rows[start] + rows[start + 1])
    if len(spans) == 1 or _stands_alone(rows[start], rows[start + 1]):
        return start, start + 1, []
    first, last, latest = start, start + 2, 0
    while last < len(rows) and len(wider := inked(spans, rows[last])) > 1:
        latest = max(latest, *(line.order for line in rows[last - 1]))
        # A line that is drawn after the columns, and stands under several of them, is in none.
        is_after = _stands_alone(rows[last], rows[last - 1]) and rows[last][0].order > latest
        if is_after and len(wider) < len(spans):
            break
        spans, last = wider, last + 1
    while first > floor and len(wider := inked(spans, rows[first - 1])) >= len(spans):
        spans, first = wider, first - 1
    return first, last, [(before[1], after[0]) for before, after in pairwise(spans)]


def _stands_alone(row: Row, neighbour: Row) -> bool:
    return len(row) == 1 and abs(drop(row, neighbour)) > CLOSE


def _parts(rows: list[Row], gutters: list[Stretch], depth: int) -> list[list[Line] | Table]:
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
    return find_table(rows, gutters)


def _is_column_gutter(rows: list[Row], start: float, end: float) -> bool:
    """Columns are running text on both sides, or are drawn one after the other."""
    lines = sorted((line for row in rows for line in row), key=lambda line: line.order)
    before, after = [line for line in lines if line.left < end], [line for line in lines if line.left >= end]
    shared = sum(row[0].left < end <= row[-1].left for row in rows)
    crossings = sum((a.left < end) != (b.left < end) for a, b in pairwise(lines))
    if is_wrapped(before) and is_wrapped(after):
        # The spaces of a few justified lines may happen to stand over each other.
        return crossings == 1 or shared > 3 or end - start > 1.5 * lines[0].size
    is_prose = is_wrapped(before) or is_wrapped(after)
    if all(map(is_marker, before)):
        return False
    return crossings <= max(len(rows) / 4, 1) and (is_prose or 2 * shared < min(len(before), len(after)))


def _bands(rows: list[Row]) -> list[list[Line]]:
    """Cut columns where they all end, and others begin below: at a gap that the drawing also steps over."""
    latest = list(accumulate((max(line.order for line in row) for row in rows), max))
    earliest = list(accumulate((min(line.order for line in row) for row in reversed(rows)), min))[::-1]
    steps = [number for number in range(1, len(rows)) if latest[number - 1] < earliest[number]]
    if 2 * len(steps) > len(rows):  # Drawn row by row, it steps over every gap, so only a wide one counts.
        cuts = [number for number in steps if drop(rows[number - 1], rows[number]) > 4]
    else:
        shared = [number for number, row in enumerate(rows) if len(row) > 1]
        cuts = [
            number
            for number in steps
            if drop(rows[number - 1], rows[number]) > 1.6 or (len(rows[number]) > 1 and number > shared[0])
        ]
    return [[line for row in rows[a:b] for line in row] for a, b in pairwise([0, *cuts, len(rows)])]
