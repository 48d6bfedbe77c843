"""From printed lines to passages: running headers, paragraphs, footnotes and hyphens."""

import re
import statistics
from collections import Counter
from dataclasses import dataclass
from itertools import groupby, pairwise

from slda.core.records import Mark
from slda.language.furniture import is_caption
from slda.language.punctuation import ends_sentence
from slda.language.scripts import is_unspaced
from slda.reading.readers.passages import Passage

SOFT_HYPHEN = "\ufffe"  # PDFium's sign for a hyphen at the end of a line

_PAGE_NUMBER = re.compile(r"(?i)[-–— ]*(?:page |p\. ?)?(?:\d{1,4}|[ivx]{1,5})(?: ?(?:of|/) ?\d{1,4})?[-–— ]*")
_WORD = re.compile(rf"[\w-]+(?:{SOFT_HYPHEN}\n[\w-]+)*")
_SAME_SIZE = 0.07
_MARGIN_LINES = 3
_LONGEST_HEADING = 200


@dataclass(frozen=True, slots=True)
class Line:
    """A printed line. Lengths are in points, from the page's lower left corner."""

    text: str
    page: int
    left: float
    right: float
    bottom: float
    size: float

    def continues(self, other: "Line") -> bool:
        """Whether this is more of the same row, after a superscript or subscript."""
        size = max(self.size, other.size)
        is_level = self.page == other.page and abs(self.bottom - other.bottom) < 0.8 * size
        return is_level and -2 * size < self.left - other.right < 1.5 * size


def arrange(lines: list[Line]) -> tuple[list[Passage], str | None]:
    """The passages in reading order, and the title if the first page prints one in large type."""
    lines = _without_running_lines(lines) or lines
    weights: Counter[float] = Counter()
    for line in lines:
        weights[round(line.size, 1)] += len(line.text)
    body_size = weights.most_common(1)[0][0]
    words = frozenset(_WORD.findall("\n".join(line.text for line in lines).lower()))

    paragraphs = _rejoin(_paragraphs(lines), body_size)
    passages = [_passage(paragraph, body_size, words) for paragraph in paragraphs]
    headings = [
        (paragraph[0].size, passage.text)
        for paragraph, passage in zip(paragraphs[:3], passages, strict=False)
        if passage.is_aside and paragraph[0].size > body_size
    ]
    return passages, max(headings)[1] if headings else None


def _without_running_lines(lines: list[Line]) -> list[Line]:
    """Drop page numbers, and what stands at the same height at the top or foot of several pages."""
    pages = [sorted(page, key=lambda line: line.bottom) for _, page in groupby(lines, lambda line: line.page)]
    outer = {line for page in pages for line in page[:_MARGIN_LINES] + page[-_MARGIN_LINES:]}
    counts = Counter(map(_running_key, outer))
    running = {line for line in outer if counts[_running_key(line)] >= (2 if len(pages) <= 5 else 3)}
    running |= {line for page in pages for line in (page[0], page[-1]) if _PAGE_NUMBER.fullmatch(line.text)}
    return [line for line in lines if line not in running]


def _running_key(line: Line) -> tuple[str, int]:
    # Sentences that differ in a figure are different sentences.
    text = line.text if ends_sentence(line.text) else re.sub(r"\d+", "", line.text)
    return text, round(line.bottom / 4)


def _paragraphs(lines: list[Line]) -> list[list[Line]]:
    """Break at a change of size, a gap, an indent, and the end of each column and page."""
    drops = [(a.bottom - b.bottom) / b.size for a, b in pairwise(lines) if a.bottom > b.bottom and b.size > 0]
    leading = statistics.median_low(drops) if drops else 1.0
    paragraphs = [[lines[0]]]
    for above, line in pairwise(lines):
        is_next = line.page == above.page and 0 < above.bottom - line.bottom <= 1.25 * leading * line.size
        is_indented = ends_sentence(above.text) and line.left > above.left + line.size / 2
        is_mid_sentence = above.text.endswith(SOFT_HYPHEN) or line.text[0].islower()
        if is_next and not is_indented and (is_mid_sentence or _is_same_size(above.size, line.size)):
            paragraphs[-1].append(line)
        else:
            paragraphs.append([line])
    return paragraphs


def _rejoin(paragraphs: list[list[Line]], body_size: float) -> list[list[Line]]:
    """Carry a sentence over to the next column or page, ahead of the footnotes and captions between."""
    joined: list[list[Line]] = []
    unfinished = None
    for paragraph in paragraphs:
        first = paragraph[0]
        if not _is_same_size(_size(paragraph), body_size) or is_caption(first.text):
            joined.append(paragraph)
            continue
        if unfinished and (first.page > unfinished[-1].page or first.bottom > unfinished[-1].bottom):
            unfinished += paragraph
        else:
            joined.append(unfinished := paragraph)
        if ends_sentence(unfinished[-1].text):
            unfinished = None
    return joined


def _passage(paragraph: list[Line], body_size: float, words: frozenset[str]) -> Passage:
    """Join a paragraph's lines. Line breaks stay, as the splitter reads lists and headings from them."""
    parts, marks = [paragraph[0].text], [Mark(0, page=paragraph[0].page)]
    widest = max(line.right - line.left for line in paragraph)
    for above, line in pairwise(paragraph):
        text = line.text
        if parts[-1].endswith(SOFT_HYPHEN):
            hyphen = "-" if _is_compound(above.text[:-1], text, words) else ""
            parts[-1] = parts[-1][:-1] + hyphen
            text = text.replace(" ", "\n", 1)
        elif not (is_unspaced(above.text[-1] + text[0]) and above.right - above.left > 0.85 * widest):
            parts.append("\n")
        if line.page != above.page:
            marks.append(Mark(sum(map(len, parts)), page=line.page))
        parts.append(text)
    text = "".join(parts).replace(SOFT_HYPHEN, "-")

    size = _size(paragraph)
    is_heading = size > body_size and len(text) < _LONGEST_HEADING and not text.endswith(".")
    is_footnote = size < body_size and text[0] in "0123456789∗*†‡" and text[1:2] not in ".)"
    return Passage(text, not _is_same_size(size, body_size) and (is_heading or is_footnote), tuple(marks))


def _is_compound(above: str, below: str, words: frozenset[str]) -> bool:
    """Whether the hyphen that ends a line belongs to its word, going by the rest of the document."""
    head, tail = re.split(r"[^\w-]", above[-40:].lower())[-1], re.split(r"\W", below[:40].lower())[0]
    if head + tail in words:
        return False
    are_words = all(len(part) > 3 and part in words for part in (head, tail))
    return are_words or "-" in head or f"{head}-{tail}" in words or below[0].isupper() != above[-1:].isupper()


def _size(paragraph: list[Line]) -> float:
    return statistics.median_low(line.size for line in paragraph)


def _is_same_size(size: float, other: float) -> bool:
    return abs(size - other) <= _SAME_SIZE * max(size, other)
