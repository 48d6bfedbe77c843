"""PDF files with a text layer, with the page of each line."""

import math
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import pypdfium2 as pdfium

from slda.core.errors import InputError
from slda.core.records import Document
from slda.reading.dates import first_date
from slda.reading.limits import MAX_CHARACTERS, MAX_PAGES, check_limit
from slda.reading.readers.page_layout import SOFT_HYPHEN, Line, arrange
from slda.reading.readers.passages import assemble

_Box = tuple[float, float, float, float]  # left, bottom, right, top

# PDFium must never run in two threads at once, even on different files.
_PDFIUM = threading.Lock()
_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_NOTE_SIGNS = "0123456789∗*†‡"


def read(name: str, data: bytes) -> Document:
    """Read the text, the title as it is printed and the date of creation."""
    try:
        with _PDFIUM, pdfium.PdfDocument(data) as file:
            lines, created = _read_lines(name, file), file.get_metadata_value("CreationDate")
    except pdfium.PdfiumError as error:
        if "password" in str(error).lower() or "security" in str(error).lower():
            raise InputError(f"{name} is encrypted: save a copy without the password") from error
        raise InputError(f"{name} is a damaged PDF file: export or download it again") from error
    if not lines:
        raise InputError(f"{name} has no text layer: run OCR on it first")
    passages, title = arrange(lines)
    return assemble(name, passages, title, first_date([created]))


def _read_lines(name: str, file: pdfium.PdfDocument) -> list[Line]:
    check_limit(name, len(file), MAX_PAGES, "pages")
    lines: list[Line] = []
    characters = 0
    for number, page in enumerate(file, 1):
        layer = page.get_textpage()
        characters += layer.count_chars()
        check_limit(name, characters, MAX_CHARACTERS, "characters")
        for line in _page_lines(layer, number):
            if lines and line.continues(lines[-1]):
                gap = (
                    " " if line.left - lines[-1].right > line.size / 6 and line.text[0] not in ",.;:)" else ""
                )
                longer = max(lines[-1], line, key=lambda part: len(part.text))
                lines[-1] = replace(
                    longer, text=lines[-1].text + gap + line.text, left=lines[-1].left, right=line.right
                )
            else:
                lines.append(line)
        page.close()
    return lines


def _page_lines(layer: pdfium.PdfTextPage, page: int) -> Iterator[Line]:
    """The lines that run the way most of the page does, which leaves out stamps and watermarks."""
    rows = list(_rows(layer))
    directions = [
        round(4 * pdfium.raw.FPDFText_GetCharAngle(layer, indices[2]) / math.pi) % 8 for _, indices in rows
    ]
    weights: Counter[int] = Counter()
    for (text, _), direction in zip(rows, directions, strict=True):
        weights[direction] += len(text)
    for (text, indices), direction in zip(rows, directions, strict=True):
        if direction == weights.most_common(1)[0][0]:
            yield _line(text, page, [_box(layer, index, direction // 2) for index in indices])


def _rows(layer: pdfium.PdfTextPage) -> Iterator[tuple[str, list[int]]]:
    """PDFium's lines, which also end at each superscript, and five evenly spaced characters of each."""
    whole = layer.get_text_range(errors="replace").replace("\x02", SOFT_HYPHEN)
    offset = 0
    for raw in whole.replace(SOFT_HYPHEN, SOFT_HYPHEN + "\n").split("\n"):
        if text := raw.strip():
            first, length = offset + _units(raw[: raw.index(text)]), _units(text) - 1
            offsets = (first + length * step // 4 for step in range(5))
            yield text, [max(pdfium.raw.FPDFText_GetCharIndexFromTextIndex(layer, at), 0) for at in offsets]
        offset += _units(raw) + (not raw.endswith(SOFT_HYPHEN))


def _line(text: str, page: int, boxes: list[_Box]) -> Line:
    """A line as tall as its typical character, less any raised footnote sign that ends it."""
    _, bottom, _, top = sorted(boxes, key=lambda box: box[3] - box[1])[2]
    bare = text.rstrip(_NOTE_SIGNS)
    is_raised = boxes[-1][1] > bottom + (top - bottom) / 5
    # After a number or a short unit, a raised digit is a power.
    if is_raised and (bare.endswith((".", ",")) or (len(bare) > 4 and bare[-4:].isalpha())):
        text = bare
    return Line(text.translate(_LIGATURES), page, boxes[0][0], boxes[-1][2], bottom, top - bottom)


def _units(text: str) -> int:
    """PDFium counts text in UTF-16 code units."""
    return len(text.encode("utf-16-le")) // 2


def _box(layer: pdfium.PdfTextPage, index: int, quarter_turns: int) -> _Box:
    """A character's box at the full height of its font, with the page turned so that it is upright."""
    left, bottom, right, top = layer.get_charbox(index, loose=True)
    for _ in range(quarter_turns):
        left, bottom, right, top = -top, left, -bottom, right
    return left, bottom, right, top
