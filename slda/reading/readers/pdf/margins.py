"""What is printed around the text: running headers and footers, page and line numbers, and watermarks."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from slda.language.punctuation import ends_sentence
from slda.reading.readers.pdf.lines import Line, is_same_size, is_wrapped, usual_size
from slda.reading.readers.pdf.rows import Row, find_rows

_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")
_MARGIN_ROWS = 3
_MOST_WATERMARKS = 20  # on a page
_LINE_NUMBER_STEPS = (1, 2, 5, 10)

_Key = tuple[str | int, int]


def without_margins(pages: list[list[Line]]) -> list[list[Line]]:
    """The pages, less what is not their text. A document that would be left with nothing stays whole."""
    pages = [_without_watermarks(_without_line_numbers(page)) for page in pages if page]
    body_size = usual_size([line for page in pages for line in page])
    page_rows = [find_rows(page) for page in pages]
    outer = (rows[:_MARGIN_ROWS] + rows[-_MARGIN_ROWS:] for rows in page_rows)
    counts = Counter(key for rows in outer for key in {key for row in rows for key in _keys(row, body_size)})
    repeated = {key for key, count in counts.items() if count >= (2 if len(pages) <= 5 else 3)}
    bodies = []
    for rows in page_rows:
        top, foot = (_margin_depth(edge, repeated, body_size) for edge in (rows, rows[::-1]))
        bodies.append([line for row in rows[top : len(rows) - foot] for line in row])
    return [body for body in bodies if body] or pages


def _keys(row: Row, body_size: float) -> Iterator[_Key]:
    """What a running row has in common with those of other pages, at its height: its words or its count."""
    text, height = " ".join(line.text for line in row), round(row[0].baseline / 4)
    # Sentences and headings that differ in a figure are different.
    if (ends_sentence(text) and row[0].size > 0.9 * body_size) or row[0].size > 1.15 * body_size:
        yield text, height
        return
    yield re.sub(r"\d+", "", text), height
    if len(row) > 1:
        yield from ((int(line.text) - line.page, height) for line in (row[0], row[-1]) if _is_count(line))


def _margin_depth(rows: list[Row], repeated: set[_Key], body_size: float) -> int:
    """How many rows, from the edge of a page inwards, are running ones that stand apart from the text."""
    depth = 0
    for number, row in enumerate(rows[:_MARGIN_ROWS], 1):
        # Small type may put a title or an address beside "1/3". Beside a bare number, it may be a table's.
        may_be_numbered = len(row) == 1 or (row[0].size < 0.9 * body_size and not _is_count(row[-1]))
        is_numbered = number == 1 and may_be_numbered and _PAGE_NUMBER.fullmatch(row[-1].text)
        if not is_numbered and repeated.isdisjoint(_keys(row, body_size)):
            break
        if number == len(rows) or _stands_apart(row[0], rows[number][0]):
            depth = number
    return depth


def _stands_apart(line: Line, other: Line) -> bool:
    return abs(line.baseline - other.baseline) > 1.9 * line.size or not is_same_size(line.size, other.size)


def _without_line_numbers(lines: list[Line]) -> list[Line]:
    """Drop each stack of numbers that counts evenly beside running text. A table's would have a heading."""
    stacks: list[list[Line]] = []
    for number in sorted(filter(_is_count, lines), key=lambda line: line.left):
        if stacks and number.left < stacks[-1][-1].right:
            stacks[-1].append(number)
        else:
            stacks.append([number])
    dropped: set[int] = set()
    for stack in stacks:
        stack.sort(key=lambda line: -line.baseline)
        steps = Counter(int(below.text) - int(above.text) for above, below in pairwise(stack))
        if max(steps[step] for step in _LINE_NUMBER_STEPS) < max(0.7 * (len(stack) - 1), 1):
            continue
        left, right = min(line.left for line in stack), max(line.right for line in stack)
        low, high = stack[-1].baseline - stack[0].size, stack[0].baseline + 2 * stack[0].size
        beside = [line for line in lines if low < line.baseline < high and not _is_count(line)]
        is_clear = not any(line.left < right and left < line.right for line in beside)
        if is_clear and beside and is_wrapped(beside):
            dropped.update(map(id, stack))
    return [line for line in lines if id(line) not in dropped]


def _without_watermarks(lines: list[Line]) -> list[Line]:
    """Drop huge type that is printed across other lines."""
    huge = 2.5 * usual_size(lines)
    marks = [line for line in lines if line.size >= huge][:_MOST_WATERMARKS]
    dropped = {id(mark) for mark in marks if any(_crosses(mark, line) for line in lines)}
    return [line for line in lines if id(line) not in dropped]


def _crosses(mark: Line, line: Line) -> bool:
    is_inside = mark.baseline < line.baseline < mark.baseline + 0.6 * mark.size
    return is_inside and 2 * line.size < mark.size and line.left < (mark.left + mark.right) / 2 < line.right


def _is_count(line: Line) -> bool:
    return line.text.isdecimal() and len(line.text) <= 5
