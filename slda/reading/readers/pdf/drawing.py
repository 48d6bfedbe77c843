"""What a page draws besides its glyphs: shapes, pictures and annotations."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pypdfium2 as pdfium
from pypdfium2 import raw

from slda.reading.readers.pdf.calls import Array, address, each, written

OBJECT = np.dtype(
    [
        ("handle", np.uint64),
        ("kind", np.int32),
        ("box", np.float32, 4),  # left, bottom, right and top
        ("matrix", np.float32, 6),  # from the form that holds it to the page
        ("is_nested", bool),
    ],
    align=True,
)
THICKEST_RULE = 4.5  # points, as PDFium widens a stroke's box by the stroke's width on each side

_IDENTITY = np.array([1, 0, 0, 1, 0, 0], np.float32)
_MOST_SEGMENTS = 500  # of a path that may be rules: a longer one is a picture
_LIGHT = 0.85


@dataclass(frozen=True)
class Annotation:
    """`boxes` are the stretches of text that it marks, or else its one rectangle."""

    kind: int
    boxes: Array


def read_objects(page: pdfium.PdfPage) -> Array:
    """The page's objects in the order in which they are drawn, with forms opened."""
    count = raw.FPDFPage_CountObjects(page)
    if count < 0:
        raise pdfium.PdfiumError("The page's objects cannot be listed")
    handles = each("FPDFPage_GetObject", address(page), range(count))
    return np.concatenate(list(_opened(handles, _IDENTITY, False)), dtype=OBJECT)


def _opened(handles: list[int], matrix: Array, is_nested: bool) -> Iterator[Array]:
    objects = np.zeros(len(handles), OBJECT)
    objects["handle"], objects["kind"] = handles, each("FPDFPageObj_GetType", handles)
    objects["matrix"], objects["is_nested"] = matrix, is_nested
    is_drawn = objects["kind"] != raw.FPDF_PAGEOBJ_TEXT
    bounds = written("FPDFPageObj_GetBounds", objects["handle"][is_drawn].tolist())
    objects["box"][is_drawn] = np.sort(_moved(bounds.reshape(-1, 2, 2), matrix), axis=1).reshape(-1, 4)
    start = 0
    for place in np.flatnonzero(objects["kind"] == raw.FPDF_PAGEOBJ_FORM).tolist():
        form = handles[place]
        inner = each("FPDFFormObj_GetObject", form, range(*each("FPDFFormObj_CountObjects", [form])))
        yield objects[start:place]
        yield from _opened(inner, _composed(form, matrix), True)
        start = place + 1
    yield objects[start:]


def page_boxes(objects: Array) -> Array:
    """Where objects lie on the page. `read_objects` leaves this out for text, where it is seldom needed."""
    corners = written("FPDFPageObj_GetBounds", objects["handle"].tolist()).reshape(-1, 2, 2)
    moved = corners @ objects["matrix"][:, :4].reshape(-1, 2, 2) + objects["matrix"][:, None, 4:]
    return np.sort(moved, axis=1).reshape(-1, 4)


def read_annotations(page: pdfium.PdfPage) -> Iterator[Annotation]:
    """Those that are shown and may mark or cover text."""
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        (handle,) = each("FPDFPage_GetAnnot", address(page), [index])
        (kind,), (flags,) = each("FPDFAnnot_GetSubtype", [handle]), each("FPDFAnnot_GetFlags", [handle])
        if kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP) and not flags & raw.FPDF_ANNOT_FLAG_HIDDEN:
            if quads := range(*each("FPDFAnnot_CountAttachmentPoints", [handle])):
                corners = written("FPDFAnnot_GetAttachmentPoints", handle, quads, width=8).reshape(-1, 4, 2)
            else:
                corners = written("FPDFAnnot_GetRect", [handle], width=4).reshape(-1, 2, 2)
            yield Annotation(kind, np.hstack([corners.min(axis=1), corners.max(axis=1)]))
        each("FPDFPage_CloseAnnot", [handle])


def paints(paths: Array) -> tuple[Array, Array]:
    """For each path, whether it is filled, and whether it leaves a mark on white paper."""
    handles = paths["handle"].tolist()
    is_filled, is_stroked = written("FPDFPath_GetDrawMode", handles, kind=np.int32).T > 0
    return is_filled, is_filled & ~is_faint(handles, "Fill") | is_stroked & ~is_faint(handles, "Stroke")


def is_faint(handles: list[int], paint: str, lightest: float = _LIGHT) -> Array:
    """Whether each object's "Fill" or "Stroke" colour, on white paper, is over this share of white."""
    colours = written(f"FPDFPageObj_Get{paint}Color", handles, kind=np.uint32) / 255
    return 1 - (1 - colours[:, :3] @ [0.3, 0.59, 0.11]) * colours[:, 3] > lightest


def figures(paths: Array) -> Array:
    """The box of each unbroken figure of some paths, since one path may hold many rules."""
    counts = np.array(each("FPDFPath_CountSegments", paths["handle"].tolist()), int)
    is_thick = (paths["box"][:, 2:] - paths["box"][:, :2]).min(axis=1) > THICKEST_RULE
    is_several = is_thick & (counts > 3) & (counts <= _MOST_SEGMENTS)
    boxes = [paths["box"][~is_several]]
    for path, count in zip(paths[is_several], counts[is_several], strict=True):
        segments = each("FPDFPath_GetPathSegment", int(path["handle"]), range(count))
        matrix = _composed(int(path["handle"]), path["matrix"])
        points = _moved(written("FPDFPathSegment_GetPoint", segments), matrix)
        kinds = np.array(each("FPDFPathSegment_GetType", segments))
        starts = np.union1d(np.flatnonzero(kinds == raw.FPDF_SEGMENT_MOVETO), [0])
        boxes.append(np.hstack([np.minimum.reduceat(points, starts), np.maximum.reduceat(points, starts)]))
    return np.concatenate(boxes)


def _moved(points: Array, matrix: Array) -> Array:
    return points @ matrix[:4].reshape(2, 2) + matrix[4:]


def _composed(handle: int, outer: Array) -> Array:
    """An object's own matrix, followed by another."""
    own = written("FPDFPageObj_GetMatrix", [handle], width=6).reshape(3, 2)
    return (own @ outer[:4].reshape(2, 2) + [[0, 0], [0, 0], outer[4:]]).ravel()
