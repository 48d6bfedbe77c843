"""Lines to paragraphs, by their spacing, their indents and the room that is left at their ends."""

import re
import statistics
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise

from slda.core.records import Role
from slda.language.blocks import LIST_MARKER
from slda.language.punctuation import ends_sentence
from slda.language.scripts import is_unspaced
from slda.reading.content import Style
from slda.reading.readers.pdf.columns import find_regions
from slda.reading.readers.pdf.lines import Line, is_same_size
from slda.reading.readers.pdf.tables import Table

# A bullet from a font of ornaments is no known character.
BULLET = re.compile(r"[•‣⁃◦▪▫●■□○►▸✓✔➢❖·∙]\s*|(?:[-–*\ufffd]|o(?= [A-Z]))\s+")
LEADER = re.compile(r"(?:[.·…_] ?){4}\s*(?:\d{1,4}|[ivx]{1,5})$")
REFERENCE_NUMBER = re.compile(r"\[\w{1,8}\] ")

_USUAL_LEADING = 1.2
_FULL_LINE = 0.8


@dataclass
class Paragraph:
    """Lines that belong together, or a table's row, whose `lines` are those of all its `cells`.

    `region` counts the stretches of columns, and `is_full` is whether the last line reaches the edge.
    """

    lines: list[Line]
    region: int
    is_full: bool = False
    cells: list[list[Line]] = field(default_factory=list)
    role: Role = Role.PARAGRAPH
    level: int = 0

    @cached_property
    def text(self) -> str:
        """Roughly, and as it was first found."""
        return " ".join(line.text for line in self.lines)

    @cached_property
    def size(self) -> float:
        return statistics.median_low(line.size for line in self.lines)


def find_paragraphs(pages: list[list[Line]]) -> list[Paragraph]:
    """In reading order. Each ends with its column at the latest."""
    regions = [region for page in pages for region in find_regions(page)]
    wraps = [
        (above.baseline - line.baseline) / line.size
        for region in regions
        if not isinstance(region, Table)
        for above, line in pairwise(region)
        if not ends_sentence(above.text) and not line.text[0].isupper() and len(above.text) > 15
    ]
    leading = max(statistics.median_low(wraps or [1.5]), _USUAL_LEADING)
    paragraphs: list[Paragraph] = []
    for number, region in enumerate(regions):
        if isinstance(region, Table):
            for row in region.rows:
                lines = [line for cell in row for line in cell]
                paragraphs.append(Paragraph(lines, number, cells=row, role=Role.ROW))
        else:
            paragraphs += _split(region, number, leading)
    return paragraphs


def is_listed(text: str) -> bool:
    return bool(BULLET.match(text) or LIST_MARKER.match(text))


def _split(lines: list[Line], region: int, leading: float) -> Iterator[Paragraph]:
    edge = max(line.right for line in lines)
    own = [lines[0]]
    for line in lines[1:]:
        if _opens(own, line, edge, leading):
            yield Paragraph(own, region, _is_full(own[-1], "", edge))
            own = []
        own.append(line)
    yield Paragraph(own, region, _is_full(own[-1], "", edge))


def _opens(lines: list[Line], line: Line, edge: float, leading: float) -> bool:
    """Whether a line opens a new paragraph, after the `lines` of the last."""
    above = lines[-1]
    if above.baseline - line.baseline > 1.22 * leading * line.size or LEADER.search(above.text[-20:]):
        return True
    is_ended = ends_sentence(above.text) or above.text[-1] in ":;"
    # Text that wraps round a picture has an edge of its own.
    is_full = _is_full(above, line.text, max(each.right for each in lines[-4:]) if len(lines) > 1 else edge)
    if is_listed(line.text) or REFERENCE_NUMBER.match(line.text):
        is_hanging = line.left < above.left - line.size / 2 and len(lines) > 1
        is_sibling = len(lines) == 1 and is_listed(above.text) and not line.text[0].isalpha()
        if is_ended or not is_full or is_hanging or is_sibling or line.text[0] in "•◦▪●■":
            return True
    if not is_ended and (line.text[0].islower() or (is_full and not line.text[0].isalnum())):
        return abs(line.size - above.size) > 0.2 * line.size
    if not is_same_size(above.size, line.size) or (line.runs[0].style is Style.RAISED and is_ended):
        return True
    if above.is_bold != line.is_bold and (is_ended or (above.is_bold and len(lines) == 1 and not is_full)):
        return True
    if is_ended:
        is_indented = line.left > above.left + line.size / 2 and not is_listed(above.text)
        is_outdented = line.left < above.left - line.size / 2 and len(lines) > 1
        return is_indented or is_outdented or not is_full
    last_word = above.text.rpartition(" ")[2]
    return not (is_full or above.text[-1] in ",-،" or (last_word.islower() and len(last_word) <= 3))


def _is_full(line: Line, below: str, edge: float) -> bool:
    """Whether the next word would not have fitted on a line, or nearly not."""
    width = line.right - line.left
    word = 1 if is_unspaced(below[:1]) else len(below.partition(" ")[0])
    is_text = 6 * line.size < width < 1.5 * line.size * len(line.text)  # and not a label, or a few far apart
    return is_text and width * (1 + (word + 1) / len(line.text)) > _FULL_LINE * (edge - line.left)
