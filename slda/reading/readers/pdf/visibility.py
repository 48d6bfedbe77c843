"""Which glyphs a person cannot see. Where there is any doubt, the page is drawn with and without them.

One test then serves for every way of hiding: a colour, a cover, a clip, a render mode or a layer.
"""

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from slda.reading.readers.pdf.calls import Array, each, mark_name
from slda.reading.readers.pdf.drawing import Annotation, is_faint, paints
from slda.reading.readers.pdf.glyphs import text_of

_SMALLEST_TYPE = 1 / 300  # of the page's longer side, up to that of Letter paper: 2.6 points
_LETTER_HEIGHT = 792
_PIXELS = 1_200  # along the page's longer side
_CONTRAST = 12  # of 255, in any colour
_DARK = 0.5
_MOST_PAIRS = 5_000_000  # of a box and a point, to compare at once


def find_hidden(page: pdfium.PdfPage, glyphs: Array, objects: Array, annotations: list[Annotation]) -> Array:
    """Whether each glyph is hidden. The text that OCR lays unseen on a scan is not."""
    paper = np.array(page.get_bbox())
    middles = (glyphs["box"][:, :2] + glyphs["box"][:, 2:]) / 2
    is_hidden = glyphs["size"] < _SMALLEST_TYPE * min(max(page.get_size()), _LETTER_HEIGHT)
    is_hidden |= last_over(paper[None], middles) < 0
    is_annotated = np.zeros(len(glyphs), bool)
    for annotation in annotations:
        is_inside = last_over(annotation.boxes, middles) >= 0
        is_annotated |= is_inside
        is_hidden |= is_inside & (annotation.kind == raw.FPDF_ANNOT_REDACT)

    handles, owners = np.unique(glyphs["object"], return_inverse=True)
    by_handle = np.argsort(objects["handle"])
    places = by_handle[np.searchsorted(objects["handle"][by_handle], glyphs["object"]) % len(objects)]
    is_light = is_faint(handles.tolist(), "Fill", _DARK)[owners]
    modes = np.array(each("FPDFTextObj_GetTextRenderMode", handles.tolist()))[owners]
    is_unpainted = modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    is_conditional = objects["is_nested"][places] | _is_clipped_or_in_layer(handles)[owners]

    # For each glyph, the place of the last object of some kind that is drawn where it stands, or -1.
    def last(is_kind: Array) -> Array:
        return np.append(np.flatnonzero(is_kind), -1)[last_over(objects["box"][is_kind], middles)]

    is_path, is_image = objects["kind"] == raw.FPDF_PAGEOBJ_PATH, objects["kind"] == raw.FPDF_PAGEOBJ_IMAGE
    is_filled, is_dark = np.zeros((2, len(objects)), bool)
    is_filled[is_path], is_dark[is_path] = paints(objects[is_path])
    is_picture = is_image | (objects["kind"] == raw.FPDF_PAGEOBJ_SHADING)
    cover, picture = last(is_filled | is_dark), last(is_picture)
    is_covered = np.maximum(cover, picture) > places
    is_doubtful = is_covered | is_light | is_annotated | is_conditional | (modes != raw.FPDF_TEXTRENDERMODE_FILL)
    is_doubtful |= (picture >= 0) | (last(is_dark) >= 0)

    is_ocr = (picture >= 0) & is_unpainted
    is_ocr |= (picture > places) & (area(objects["box"][picture]) > area(paper) / 2)
    is_ocr &= is_ocr.mean() > 0.5
    if (suspects := is_ocr & ((cover > picture) | is_annotated)).any():
        # A scan shows its own words, so they are hidden only by what is laid over it.
        _show(objects["handle"][: picture[suspects].min() + 1], False)
        is_hidden[suspects] |= _is_painted_over(page, glyphs[suspects])
        _show(objects["handle"], True)

    is_doubtful &= ~is_hidden & ~is_ocr
    is_hidden |= is_doubtful & is_unpainted
    is_doubtful &= ~is_unpainted
    if is_doubtful.any():
        # Pictures are slow to draw, and matter only where there is text.
        is_idle = is_picture.copy()
        is_idle[is_picture] = [last_over(box[None], middles[is_doubtful]).max() < 0 for box in objects["box"][is_picture][:100]] + [False] * (is_picture.sum() - 100)
        _show(objects["handle"][is_idle | (objects["kind"] == raw.FPDF_PAGEOBJ_TEXT)], False)
        background = _draw(page)
        # Text that may be hidden for different reasons is drawn apart, lest one lend its ink to another.
        groups = is_covered + 2 * is_light + 4 * is_conditional
        for group in np.unique(groups[is_doubtful]):
            members = is_doubtful & (groups == group)
            _show(np.unique(glyphs["object"][members]), True)
            is_hidden[members] = ~_has_ink(page, glyphs[members], _differs(_draw(page), background))
            _show(np.unique(glyphs["object"][members]), False)
    return is_hidden


def last_over(boxes: Array, points: Array) -> Array:
    """For each point, the index of the last box that holds it, or -1."""
    found = np.full(len(points), -1)
    x, y = points.T.copy()
    step = max(_MOST_PAIRS // max(len(points), 1), 1)
    for start in range(0, len(boxes), step):
        left, bottom, right, top = boxes[start : start + step].T[:, :, None]
        holds = (left <= x) & (x <= right) & (bottom <= y) & (y <= top)
        found = np.where(holds.any(axis=0), start + len(holds) - 1 - holds[::-1].argmax(axis=0), found)
    return found


def area(boxes: Array) -> Array:
    return np.prod(boxes[..., 2:] - boxes[..., :2], axis=-1)


def _is_clipped_or_in_layer(handles: Array) -> Array:
    # PDFium forgets a clip that cuts nothing off.
    found = np.array(each("FPDFClipPath_CountPaths", each("FPDFPageObj_GetClipPath", handles.tolist()))) > 0
    counts = np.array(each("FPDFPageObj_CountMarks", handles.tolist()))
    for depth in range(counts.max()):
        marks = each("FPDFPageObj_GetMark", handles[counts > depth].tolist(), depth)
        layers = {mark for mark in set(marks) if mark_name(mark) == "OC"}
        found[counts > depth] |= np.array([mark in layers for mark in marks])
    return found


def _show(handles: Array, is_shown: bool) -> None:
    each("FPDFPageObj_SetIsActive", handles.tolist(), is_shown)


def _draw(page: pdfium.PdfPage, paper: int = 255) -> Array:
    """The page's pixels, as its own coordinates have them: unturned, with the foot in the first row."""
    bitmap = page.render(
        _PIXELS / max(*page.get_size(), 1),
        rotation=-page.get_rotation() % 360,
        fill_color=(paper, paper, paper, 255),
        may_draw_forms=False,
    )
    pixels = bitmap.to_numpy()[::-1, :, :3].copy()
    bitmap.close()
    return pixels


def _differs(one: Array, other: Array) -> Array:
    is_far = np.maximum(one, other) - np.minimum(one, other) > _CONTRAST
    return is_far[..., 0] | is_far[..., 1] | is_far[..., 2]


def _is_painted_over(page: pdfium.PdfPage, glyphs: Array) -> Array:
    """Whether the paper's colour makes no difference where each glyph stands."""
    return ~_has_ink(page, glyphs, _differs(_draw(page), _draw(page, paper=0)))


def _has_ink(page: pdfium.PdfPage, glyphs: Array, ink: Array) -> Array:
    """Whether there is ink in each glyph's box. A letter is judged by its middle, as covers fit badly."""
    left, bottom, right, top = page.get_bbox()
    shape = np.tile(ink.shape[::-1], 2)
    boxes = (glyphs["box"] - [left, bottom] * 2) * shape / np.maximum([right - left, top - bottom] * 2, 1)
    insets = np.array([0.27 if character.isalnum() else 0.0 for character in text_of(glyphs["code"])])[:, None]
    margins = (boxes[:, 2:] - boxes[:, :2]) * insets
    cores = np.hstack([np.floor(boxes[:, :2] + margins), np.ceil(boxes[:, 2:] - margins)])
    cores = np.clip(cores, 0, shape).astype(int)
    return np.array([b"\1" in ink[y0:y1, x0:x1].tobytes() for x0, y0, x1, y1 in cores.tolist()])
