"""Lines that are level with each other, and the white space between them."""

import re
from collections.abc import Iterable
from operator import attrgetter

from slda.language.blocks import LIST_MARKER
from slda.reading.readers.pdf.lines import Line, make_line

Row = list[Line]
Stretch = tuple[float, float]  # from left to right

CLOSE = 1.5  # the largest drop between the lines of one paragraph or cell

_NUMBER_OR_SIGN = re.compile(r"\d{1,3}(?:\.\d+)*\.?|\[\w{1,8}\]|\W|o")
_NARROWEST_GUTTER = 3.0  # points


def find_rows(lines: Iterable[Line]) -> list[Row]:
    """The lines that are level with each other, from the top, each row in reading order."""
    rows: list[Row] = []
    level = size = 0.0  # of the largest type in the last row, so that exponents do not set it
    for line in sorted(lines, key=attrgetter("baseline"), reverse=True):
        if not rows or level - line.baseline > min(0.55 * max(size, line.size), min(size, line.size)):
            rows.append([])
        if not rows[-1] or line.size > 1.1 * size:
            level, size = line.baseline, line.size
        rows[-1].append(line)
    return [sorted(row, key=attrgetter("left")) for row in rows]


def joined(row: Row) -> Line:
    """The lines of one row as one."""
    pieces, first = [piece for line in row for piece in line.pieces], row[0]
    return make_line(pieces, first.page, first.order, first.is_mirrored) if len(row) > 1 else first


def drop(above: Row, below: Row) -> float:
    """From one baseline to the other, in sizes of type."""
    return (above[0].baseline - below[0].baseline) / min(above[0].size, below[0].size)


def inked(spans: list[Stretch], lines: list[Line]) -> list[Stretch]:
    """The stretches of the page's width that are printed on, once these lines are added."""
    merged: list[Stretch] = []
    for left, right in sorted(spans + [(line.left, line.right) for line in lines]):
        if merged and left < merged[-1][1] + _NARROWEST_GUTTER:
            merged[-1] = merged[-1][0], max(merged[-1][1], right)
        else:
            merged.append((left, right))
    return merged


def is_marker(line: Line) -> bool:
    """Whether a line is only the bullet or number of the text beside it."""
    return bool(LIST_MARKER.fullmatch(line.text + " ") or _NUMBER_OR_SIGN.fullmatch(line.text))
