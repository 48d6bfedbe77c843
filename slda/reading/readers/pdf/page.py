"""One page to its lines, and what of it could not be read."""

import re
from contextlib import closing
from dataclasses import dataclass, replace
from enum import Enum

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from slda.reading.content import Run, Style
from slda.reading.readers.pdf.calls import Array
from slda.reading.readers.pdf.characters import UNKNOWN, decoded, with_accents
from slda.reading.readers.pdf.direction import RIGHT_TO_LEFT, from_the_left, is_right_to_left
from slda.reading.readers.pdf.drawing import figures, paints, read_annotations, read_objects
from slda.reading.readers.pdf.fields import read_fields
from slda.reading.readers.pdf.fractions import with_fractions
from slda.reading.readers.pdf.glyphs import middles, read_glyphs, text_of, turned
from slda.reading.readers.pdf.lines import Line, Piece, find_lines, find_pieces, make_line, usual_size
from slda.reading.readers.pdf.rules import find_bulleted, find_struck, find_walled
from slda.reading.readers.pdf.syllables import SYLLABIC, in_syllables, is_scrambled
from slda.reading.readers.pdf.visibility import area, find_covered, find_hidden, is_marked, last_over

# A newspaper's page has about 30,000 characters. Glyphs are compared with shapes, so the two multiply.
MAX_PAGE_ITEMS = 100_000

_LONGEST_STAMP = 200  # characters: a header, a page number or an archive's mark
_FEWEST_OUTLINES = 300  # on a page with no text, these are its letters
_FIELD_SIZE = 10.0


class Unread(Enum):
    """Why text is missing, and the cure. The wording for one page and for several is in brackets."""

    SCAN = "[is a scan|are scans]: run OCR on [it|them]"
    UNMAPPED = "[has|have] text in a font that maps to no characters: run OCR, or export it again"
    SCRAMBLED = "[has|have] letters that are stored out of order: run OCR, or use the original document"
    SIDEWAYS = "[has|have] text that runs across the rest: export it upright"
    CROWDED = f"[has|have] more than the limit of {MAX_PAGE_ITEMS:,} characters or objects: simplify the PDF"
    DAMAGED = "[is|are] damaged: export or download the file again"

    def clause(self, pages: int) -> str:
        return re.sub(r"\[(.*?)\|(.*?)]", r"\1" if pages == 1 else r"\2", self.value)


@dataclass(frozen=True)
class Page:
    lines: list[Line]
    unread: Unread | None
    characters: int
    objects: int


def read_page(page: pdfium.PdfPage, number: int) -> Page:
    objects = read_objects(page)
    if len(objects) > MAX_PAGE_ITEMS:
        return Page([], Unread.CROWDED, 0, len(objects))
    with closing(page.get_textpage()) as layer:
        characters = layer.count_chars()
        if characters > MAX_PAGE_ITEMS:
            return Page([], Unread.CROWDED, characters, len(objects))
        glyphs, angle, sideways = read_glyphs(layer)
        lines = _lines(page, layer, glyphs, objects, angle, number) if len(glyphs) else []

    legible = [line for line in lines if line.text.count(UNKNOWN) <= max(0.3 * len(line.text), 1)]
    kept = sum(len(line.text.replace(UNKNOWN, "")) for line in legible)
    lost = sum(len(line.text) for line in lines) - sum(len(line.text) for line in legible)
    unread = None
    if is_scrambled(" ".join(line.text for line in legible)):
        unread, legible = Unread.SCRAMBLED, []
    elif lost > min(kept, 20):  # A few are the signs of a formula, or ornaments.
        unread, legible = Unread.UNMAPPED, legible if kept > lost / 4 else []
    elif kept < _LONGEST_STAMP and _is_scan(page, objects, glyphs):
        unread = Unread.SCAN
    elif sideways > _LONGEST_STAMP:
        unread = Unread.SIDEWAYS
    return Page(legible + _field_lines(page, angle, legible, number), unread, characters, len(objects))


def _lines(
    page: pdfium.PdfPage, layer: pdfium.PdfTextPage, glyphs: Array, objects: Array, angle: float, number: int
) -> list[Line]:
    annotations = list(read_annotations(page))
    paths = objects[objects["kind"] == raw.FPDF_PAGEOBJ_PATH]
    drawn = figures(paths[paints(paths)[1]])
    shapes = turned(drawn, angle)

    strikes = [annotation for annotation in annotations if annotation.kind == raw.FPDF_ANNOT_STRIKEOUT]
    is_struck = find_struck(glyphs, shapes) | is_marked(middles(glyphs), strikes)
    glyphs = decoded(glyphs, layer)
    is_hidden = find_hidden(page, glyphs, objects, annotations)
    glyphs["style"] = np.where(is_hidden, Style.HIDDEN.value, is_struck * Style.STRUCK.value)
    pictures = objects["box"][objects["kind"] == raw.FPDF_PAGEOBJ_IMAGE]
    bars = np.vstack([pictures, drawn, *(annotation.boxes for annotation in annotations)])
    glyphs["style"][find_covered(glyphs, is_hidden, bars)] = Style.COVERED.value

    text, is_mirrored = text_of(glyphs["code"]), False
    if SYLLABIC.search(text):
        glyphs = in_syllables(glyphs, objects, angle)
    if RIGHT_TO_LEFT.search(text):
        glyphs, is_mirrored = from_the_left(glyphs, layer, angle), is_right_to_left(text)
    else:
        glyphs = with_fractions(with_accents(glyphs), shapes)
    lines = find_lines(find_pieces(glyphs, find_walled(glyphs, shapes)), number, is_mirrored)
    return _with_bullets(lines, shapes * [-1, 1, -1, 1] if is_mirrored else shapes)


def _with_bullets(lines: list[Line], shapes: Array) -> list[Line]:
    if not lines or not len(shapes):
        return lines
    starts = np.array([(line.left, line.baseline, line.size) for line in lines])
    for place in np.flatnonzero(
        find_bulleted(starts, np.sort(shapes.reshape(-1, 2, 2), axis=1).reshape(-1, 4))
    ):
        line = lines[place]
        left = (line.left - line.size) * (-1 if line.is_mirrored else 1)
        bullet = Piece("•", left, left, line.baseline, line.size)
        lines[place] = make_line([bullet, *line.pieces], line.page, line.order, line.is_mirrored)
    return lines


def _field_lines(page: pdfium.PdfPage, angle: float, lines: list[Line], number: int) -> list[Line]:
    """Each takes its turn after the nearest line above, as if it had been drawn with the page."""
    fields = []
    if raw.FPDFPage_GetAnnotCount(page):
        is_mirrored = any(line.is_mirrored for line in lines)
        for piece in read_fields(page, angle, usual_size(lines) if lines else _FIELD_SIZE):
            above = [line.order for line in lines if line.baseline > piece.baseline - piece.size / 2]
            line = make_line([piece], number, max(above, default=0), is_mirrored)
            # What was typed is in reading order already.
            fields.append(replace(line, text=piece.text, runs=[Run(piece.text, page=number)]))
    return fields


def _is_scan(page: pdfium.PdfPage, objects: Array, glyphs: Array) -> bool:
    """Whether a page with little or no text shows some as a picture. A slide's words stand on its picture."""
    paper, pictures = np.array(page.get_bbox()), objects["box"][objects["kind"] == raw.FPDF_PAGEOBJ_IMAGE]
    share = area(pictures).sum() / max(area(paper), 1)
    margins = 0.08 * np.tile(paper[2:] - paper[:2], 2) * [1, 1, -1, -1]
    inner = middles(glyphs)[last_over((paper + margins)[None], middles(glyphs)) >= 0]
    if len(inner):
        return bool(share > 0.4 and last_over(pictures, inner).max() < 0)
    return bool(share > 0.1 or len(objects) - len(glyphs) > _FEWEST_OUTLINES)
