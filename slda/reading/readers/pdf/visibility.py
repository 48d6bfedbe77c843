"""Which glyphs a person cannot see. Where there is any doubt, the page is drawn with and without them.

One test then serves for every way of hiding: a colour, a cover, a clip, a render mode or a layer.
"""

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from slda.reading.readers.colours import FAINTEST
from slda.reading.readers.pdf.calls import Array, each, mark_name
from slda.reading.readers.pdf.drawing import Annotation, is_faint, paints
from slda.reading.readers.pdf.glyphs import middles, stretches, text_of

_SMALLEST_TYPE = 1 / 300  # of the page's longer side, up to that of Letter paper: 2.6 points
_LETTER_HEIGHT = 792
_PIXELS = 1_200  # along the page's longer side
_DARK = 0.5
_PICTURES = (raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_SHADING)


def find_hidden(page: pdfium.PdfPage, glyphs: Array, objects: Array, annotations: list[Annotation]) -> Array:
    """Whether each glyph is hidden. The text that OCR lays unseen on a scan is not."""
    paper, points = np.array(page.get_bbox()), middles(glyphs)
    is_hidden = glyphs["size"] < _SMALLEST_TYPE * min(max(page.get_size()), _LETTER_HEIGHT)
    is_hidden |= (last_over(paper[None], points) < 0) | (min(page.get_size()) < 1)
    is_hidden |= is_marked(points, [own for own in annotations if own.kind == raw.FPDF_ANNOT_REDACT])
    is_annotated = is_marked(points, annotations)

    firsts, owners = stretches(glyphs["object"])
    handles, by_handle = glyphs["object"][firsts], np.argsort(objects["handle"])
    turns = by_handle[np.searchsorted(objects["handle"][by_handle], handles)][owners]
    is_light = is_faint(handles.tolist(), "Fill", _DARK)[owners]
    modes = np.array(each("FPDFTextObj_GetTextRenderMode", handles.tolist()))[owners]
    is_unpainted = modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE
    is_conditional = objects["is_nested"][turns] | _is_clipped_or_in_layer(handles)[owners]
    shape, dark_shape, picture = _last_drawn(objects, points)

    is_under_scan = (picture > turns) & (area(objects["box"]) > area(paper) / 2)[picture]
    is_ocr = is_under_scan | (is_unpainted & (picture >= 0))
    is_ocr &= is_ocr.mean() > 0.5
    if (suspects := is_ocr & ~is_hidden & ((shape > picture) | is_annotated)).any():
        # A scan shows its own words, so they are hidden only by what is laid over it.
        _show(objects["handle"][: picture[suspects].max() + 1], False)
        is_hidden[suspects] |= _is_painted_over(page, glyphs[suspects])
        _show(objects["handle"], True)
    is_hidden |= is_unpainted & ~is_ocr

    is_covered = np.maximum(shape, picture) > turns
    is_unusual = is_light | is_conditional | is_annotated | (modes != raw.FPDF_TEXTRENDERMODE_FILL)
    is_doubtful = (is_unusual | is_covered | (dark_shape >= 0) | (picture >= 0)) & ~is_hidden & ~is_ocr
    if is_doubtful.any():
        # Text that may be hidden for different reasons is drawn apart, lest one lend its ink to another.
        reasons = is_covered + 2 * is_light + 4 * is_conditional
        is_hidden[is_doubtful] = ~_shows(page, glyphs.compress(is_doubtful), reasons[is_doubtful], objects)
    return is_hidden


def find_covered(glyphs: Array, is_hidden: Array, bars: Array) -> Array:
    """Which hidden glyphs have a bar in their place. What lies under mostly legible text is no bar."""
    if not is_hidden.any():
        return is_hidden
    owners = last_over(bars, middles(glyphs)) + 1
    is_bar = 2 * np.bincount(owners, is_hidden) > np.bincount(owners)
    return is_hidden & (owners > 0) & is_bar[owners]


def is_marked(points: Array, annotations: list[Annotation]) -> Array:
    return last_over(np.vstack([np.empty((0, 4)), *(own.boxes for own in annotations)]), points) >= 0


def last_over(boxes: Array, points: Array) -> Array:
    """For each point, the index of the last box that holds it, or -1."""
    found = np.full(len(points), -1)
    if not len(boxes):
        return found
    order = np.argsort(points[:, 1], kind="stable")
    x, y = points[order].T
    starts, ends = np.searchsorted(y, boxes[:, 1]), np.searchsorted(y, boxes[:, 3], "right")
    for index in np.flatnonzero(starts < ends).tolist():
        level = slice(starts[index], ends[index])
        found[order[level][(boxes[index, 0] <= x[level]) & (x[level] <= boxes[index, 2])]] = index
    return found


def area(boxes: Array) -> Array:
    return np.prod(boxes[..., 2:] - boxes[..., :2], axis=-1)


def _last_drawn(objects: Array, points: Array) -> list[Array]:
    """At each point, the turn of the last shape, of the last dark shape and of the last picture, or -1."""
    is_path = objects["kind"] == raw.FPDF_PAGEOBJ_PATH
    is_filled, is_dark = np.zeros((2, len(objects)), bool)
    is_filled[is_path], is_dark[is_path] = paints(objects[is_path])
    kinds = is_filled | is_dark, is_dark, np.isin(objects["kind"], _PICTURES)
    return [np.append(np.flatnonzero(kind), -1)[last_over(objects["box"][kind], points)] for kind in kinds]


def _shows(page: pdfium.PdfPage, glyphs: Array, groups: Array, objects: Array) -> Array:
    """Whether each glyph changes how the page looks, when drawn with only those of its group."""
    # Pictures are slow to draw, and matter only where there is text.
    low, high = glyphs["box"][:, :2].min(axis=0), glyphs["box"][:, 2:].max(axis=0)
    is_apart = ((objects["box"][:, :2] > high) | (objects["box"][:, 2:] < low)).any(axis=1)
    _show(objects["handle"][is_apart | (objects["kind"] == raw.FPDF_PAGEOBJ_TEXT)], False)
    background, shows = _draw(page), np.zeros(len(glyphs), bool)
    for group in np.unique(groups):
        members = glyphs.compress(groups == group)
        _show(np.unique(members["object"]), True)
        shows[groups == group] = _has_ink(page, members, _differs(_draw(page), background))
        _show(np.unique(members["object"]), False)
    return shows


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
    is_far = np.maximum(one, other) - np.minimum(one, other) > int(255 * FAINTEST)
    return is_far[..., 0] | is_far[..., 1] | is_far[..., 2]


def _is_painted_over(page: pdfium.PdfPage, glyphs: Array) -> Array:
    """Whether the paper's colour makes no difference where each glyph stands."""
    return ~_has_ink(page, glyphs, _differs(_draw(page), _draw(page, paper=0)))


def _has_ink(page: pdfium.PdfPage, glyphs: Array, ink: Array) -> Array:
    """Whether there is ink in each glyph's box. A letter is judged by its middle, as covers fit badly."""
    left, bottom, right, top = page.get_bbox()
    shape = np.tile(ink.shape[::-1], 2)
    boxes = (glyphs["box"] - [left, bottom] * 2) * shape / np.maximum([right - left, top - bottom] * 2, 1)
    insets = np.array([0.27 if character.isalnum() else 0.0 for character in text_of(glyphs["code"])])[
        :, None
    ]
    margins = (boxes[:, 2:] - boxes[:, :2]) * insets
    cores = np.hstack([np.floor(boxes[:, :2] + margins), np.ceil(boxes[:, 2:] - margins)])
    cores = np.clip(cores, 0, shape).astype(int)
    return np.array([b"\1" in ink[y0:y1, x0:x1].tobytes() for x0, y0, x1, y1 in cores.tolist()])
