"""Glyphs to printed lines. A line ends at any wide gap, since that may be a gutter or a cell's edge."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from slda.reading.content import Run, Style
from slda.reading.readers.pdf.calls import Array
from slda.reading.readers.pdf.characters import spelled
from slda.reading.readers.pdf.direction import in_reading_order
from slda.reading.readers.pdf.glyphs import stretches, text_of

# As shares of the type's size.
_WIDE_GAP = 0.75
_WIDEST_SPACE = 1.5
_WORD_GAP = 0.15
_SAME_SIZE = 0.07
_UNSEEN = (Style.HIDDEN, Style.COVERED)
_STYLES = [Style(value) for value in range(Style.NOTE_MARK.value)]


class Piece(NamedTuple):
    """Neighbouring glyphs that are alike. Lengths are in points, from the page's lower left corner."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    style: Style = Style.PLAIN
    is_bold: bool = False
    is_spaced: bool = True
    is_walled: bool = False  # from the piece before, by a rule
    is_parted: bool = False  # from the piece before, by a rule or a wide gap


@dataclass(slots=True)
class Line:
    """`text` is what shows of its runs, and `order` is its turn in the drawing of its page.

    A page that is read from the right `is_mirrored`, so that `left` is always where reading starts.
    """

    pieces: Sequence[Piece]
    runs: list[Run]
    text: str
    page: int
    order: int
    is_mirrored: bool
    left: float
    right: float
    baseline: float
    size: float
    is_bold: bool


def find_pieces(glyphs: Array, is_walled: Array) -> list[Piece]:
    """In the order of the glyphs."""
    if not len(glyphs):
        return []
    left, right, baseline, size = (glyphs[field] for field in ("left", "right", "baseline", "size"))
    is_parted = is_walled | _is_after_wide_gap(glyphs)
    opens = is_parted.copy()
    opens[0] = True
    opens[1:] |= left[:-1] - left[1:] > 0.5 * size[1:]
    opens[1:] |= (np.abs(np.diff(baseline)) > 0.05 * size[1:]) | (np.abs(np.diff(size)) > 0.02 * size[1:])
    opens[1:] |= (np.diff(glyphs["style"]) != 0) | np.diff(glyphs["is_bold"])
    starts = np.flatnonzero(opens)
    spaces = np.flatnonzero(glyphs["is_spaced"] & ~opens)
    text = text_of(np.insert(glyphs["code"], spaces, ord(" ")))
    edges = (starts + np.searchsorted(spaces, starts)).tolist()
    columns = (
        np.minimum.reduceat(left, starts).tolist(),
        np.maximum.reduceat(right, starts).tolist(),
        baseline[starts].tolist(),
        size[starts].tolist(),
        [_STYLES[value] for value in glyphs["style"][starts].tolist()],
        *(flags[starts].tolist() for flags in (glyphs["is_bold"], glyphs["is_spaced"], is_walled, is_parted)),
    )
    return list(map(Piece, (text[a:b] for a, b in zip(edges, [*edges[1:], None], strict=True)), *columns))


def find_lines(pieces: list[Piece], page: int, is_mirrored: bool) -> list[Line]:
    """Join the pieces that follow each other. Hidden ones count only as a part of a line that shows."""
    groups: list[list[Piece]] = []
    for piece in _with_initials_lowered(pieces):
        if groups and _follows(groups[-1][-1], piece):
            groups[-1].append(piece)
        else:
            groups.append([piece])
    shown = (group for group in groups if any(piece.style not in _UNSEEN for piece in group))
    return [make_line(group, page, order, is_mirrored) for order, group in enumerate(shown)]


def make_line(pieces: Sequence[Piece], page: int, order: int, is_mirrored: bool) -> Line:
    pieces = sorted(pieces, key=attrgetter("left"))
    # An exponent may be longer than its base, but is never larger.
    longest = max(pieces, key=lambda piece: len(piece.text))
    main = longest if len(longest.text) > 8 else max(pieces, key=lambda piece: (piece.size, len(piece.text)))
    ordered = in_reading_order(list(_runs(pieces, main)), is_mirrored)
    runs = [
        Run(spelled("".join(run.text for run in alike)), style, page)
        for style, alike in groupby(ordered, attrgetter("style"))
    ]
    text = "".join(run.text for run in runs if run.style not in _UNSEEN).strip() or "\ufffd"
    left, right = pieces[0].left, max(piece.right for piece in pieces)
    if is_mirrored:
        left, right = -right, -left
    is_bold = all(piece.is_bold for piece in pieces)
    return Line(pieces, runs, text, page, order, is_mirrored, left, right, main.baseline, main.size, is_bold)


def usual_size(lines: Sequence[Line]) -> float:
    """The size of type that most characters have."""
    sizes = sorted((line.size, len(line.text)) for line in lines)
    rest = sum(length for _, length in sizes) / 2
    return next(size for size, length in sizes if (rest := rest - length) <= 0)


def is_same_size(size: float, other: float) -> bool:
    return abs(size - other) <= _SAME_SIZE * max(size, other)


def is_wrapped(lines: Sequence[Line]) -> bool:
    """Whether lines are running text: many start inside a sentence, and they are long or have stops."""
    long = [line for line in lines if len(line.text) > 15 or line.right - line.left > 8 * line.size]
    if sum(len(line.text) for line in long) > 0.6 * sum(len(line.text) for line in lines):
        return 4 * sum(line.text[0].isalpha() and not line.text[0].isupper() for line in long) >= len(long)
    is_narrow_column = len(lines) > 5 and sum(line.text[0].islower() for line in lines) > 0.6 * len(lines)
    return is_narrow_column and any(line.text.endswith(".") or ". " in line.text for line in lines)


def _is_after_wide_gap(glyphs: Array) -> Array:
    """A line that is justified loosely has wide spaces throughout, and a gap must stand out from those."""
    sizes = np.maximum(glyphs["size"], np.roll(glyphs["size"], 1))
    gaps = (glyphs["left"] - np.roll(glyphs["right"], 1)) / sizes
    firsts, rows = stretches(glyphs["baseline"])
    is_space = (gaps > _WORD_GAP) & (gaps < _WIDEST_SPACE) & (glyphs["code"] >= ord("a"))
    spaces = np.add.reduceat(is_space.astype(int), firsts)
    usual = np.add.reduceat(gaps * is_space, firsts) / np.maximum(spaces, 1) * (spaces >= 3)
    return gaps > np.maximum(_WIDE_GAP, 1.3 * usual)[rows]


def _follows(last: Piece, piece: Piece) -> bool:
    size = max(last.size, piece.size)
    is_level = abs(piece.baseline - last.baseline) < 0.65 * size and size < 2.5 * min(last.size, piece.size)
    return is_level and not piece.is_parted and piece.left - last.right > -size


def _with_initials_lowered(pieces: list[Piece]) -> Iterator[Piece]:
    """A paragraph's large first letter, which stands beside several lines, belongs to the first."""
    for piece, after in zip(pieces, [*pieces[1:], *pieces[-1:]], strict=True):
        rise, gap = after.baseline - piece.baseline, after.left - piece.right
        is_beside = 0 <= rise < piece.size and abs(gap) < after.size
        if is_beside and piece.size > 1.8 * after.size and re.fullmatch(r"\W?[^\W\d]", piece.text):
            yield piece._replace(baseline=after.baseline, size=after.size, right=after.left)
        else:
            yield piece


def _runs(pieces: Sequence[Piece], main: Piece) -> Iterator[Run]:
    edge = pieces[0].left
    for piece in pieces:
        # PDFium also puts a space wherever the baseline shifts, so it is believed only if there is some gap.
        if piece.left - edge > (0.08 if piece.is_spaced else _WORD_GAP) * main.size:
            yield Run(" ")
        edge = max(edge, piece.right)
        yield Run(piece.text, piece.style or _shift(piece, main))


def _shift(piece: Piece, main: Piece) -> Style:
    rise = (piece.baseline - main.baseline) / main.size
    is_small = piece.size < 0.9 * main.size
    if not is_small and len(piece.text) > 4:
        return Style.PLAIN
    if rise > (0.15 if is_small else 0.24):
        return Style.RAISED
    return Style.LOWERED if rise < (-0.06 if is_small else -0.24) else Style.PLAIN
