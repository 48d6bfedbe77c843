"""A page's characters as one table, with the page turned so that most of them are upright."""

import ctypes
import math
import re

import numpy as np
import pypdfium2 as pdfium

from slda.reading.readers.pdf.calls import Array, address, each, font_name, written

GLYPH = np.dtype(
    [
        ("code", np.uint32),
        ("index", np.int32),  # in PDFium's text
        ("object", np.uint64),  # the handle of the text object that draws it
        ("font", np.uint64),
        ("box", np.float32, 4),  # left, bottom, right and top, before the page is turned
        ("left", np.float32),
        ("right", np.float32),
        ("baseline", np.float32),
        ("size", np.float32),
        ("style", np.uint8),  # the value of a Style
        ("is_spaced", bool),  # from the glyph before
        ("is_bold", bool),
    ],
    align=True,
)
_LINE_END_HYPHENS = (0x02, 0xFFFE)  # as PDFium marks them
_SPACES = (0x09, 0x0A, 0x20)
_BOLD = re.compile("bold|black|heavy|demi|-medi(?!um)|cmbx|sfbx")
_SKEW = math.radians(10)


def read_glyphs(layer: pdfium.PdfTextPage) -> tuple[Array, float, int]:
    """The glyphs that run the way most do, which leaves out stamps; that angle; and how many stand sideways."""
    handle, codes = address(layer), _codes(layer)
    is_space = np.isin(codes, _SPACES) | (codes == ord("\r")) & (np.roll(codes, -1) == ord("\n"))
    indices = np.flatnonzero(~is_space)
    glyphs = np.zeros(len(indices), GLYPH)
    glyphs["index"], glyphs["code"] = indices, codes[indices]
    glyphs["is_spaced"] = np.roll(is_space, 1)[indices]
    glyphs["object"] = [own or 0 for own in each("FPDFText_GetTextObject", handle, indices.tolist())]
    glyphs["box"] = written("FPDFText_GetLooseCharBox", handle, indices.tolist(), width=4)[:, [0, 3, 2, 1]]
    glyphs = glyphs[(glyphs["object"] > 0) & (np.abs(glyphs["box"]) < 1e6).all(axis=1)]
    if not len(glyphs):
        return glyphs, 0.0, 0

    # The glyphs of one object share their font, size, direction and baseline.
    objects, firsts, owners = np.unique(glyphs["object"], return_index=True, return_inverse=True)
    samples = glyphs["index"][firsts].tolist()
    scales = np.array(each("FPDFText_GetFontSize", handle, samples))[:, None]
    a, b, c, d = (written("FPDFText_GetMatrix", handle, samples, width=6)[:, :4] * scales).T
    glyphs["size"] = np.clip(np.abs(a * d - b * c) / np.maximum(np.hypot(a, b), 1e-6), 0.01, 1e4)[owners]
    fonts = each("FPDFTextObj_GetFont", objects.tolist())
    bold = {font for font in set(fonts) if _BOLD.search(font_name(font))}
    glyphs["font"], glyphs["is_bold"] = np.array([(font or 0, font in bold) for font in fonts])[owners].T

    angles = np.arctan2(b, a)[owners]
    eighths = np.round(angles / (math.pi / 4)).astype(int) % 8
    usual = np.sort(angles[eighths == np.bincount(eighths).argmax()])
    angle = float(usual[len(usual) // 2])
    origins = written("FPDFText_GetCharOrigin", handle, samples, kind=np.float64)
    glyphs["baseline"] = turned(np.tile(origins, 2), angle)[owners, 1]
    is_upright = np.cos(angles - angle) > math.cos(_SKEW)
    sideways = int((~is_upright & (eighths % 2 == 0)).sum())
    glyphs = glyphs[is_upright]
    if _is_written_downwards(turned(glyphs["box"], angle), glyphs["size"]):
        angle -= math.pi / 2
        glyphs["baseline"] = turned(glyphs["box"], angle)[:, 1]
    glyphs["left"], _, glyphs["right"], _ = turned(glyphs["box"], angle).T
    return glyphs, angle, sideways


def turned(boxes: Array, angle: float) -> Array:
    """Boxes as they stand once the page is turned to make text at this angle level."""
    if not angle:
        return boxes
    cosine, sine = math.cos(angle), math.sin(angle)
    corners = boxes.reshape(-1, 2, 2) @ np.array([[cosine, -sine], [sine, cosine]])
    return np.sort(corners, axis=1).reshape(-1, 4)


def text_of(codes: Array) -> str:
    """A character a glyph. Those past U+FFFF stay in two halves."""
    return codes.astype("<u4").tobytes().decode("utf-32-le", "surrogatepass")


def _codes(layer: pdfium.PdfTextPage) -> Array:
    count = layer.count_chars()
    text = (ctypes.c_ushort * (2 * count + 1))()
    if pdfium.raw.FPDFText_GetText(layer, 0, count, text) == count + 1:
        codes = np.array(np.frombuffer(text, np.uint16, count), np.uint32)
    else:  # The text leaves out some characters, so its places are not theirs.
        codes = np.array(each("FPDFText_GetUnicode", address(layer), range(count)), np.uint32)
    codes[np.isin(codes, _LINE_END_HYPHENS)] = ord("-")
    return np.where(codes > 0x10FFFF, 0, codes)


def _is_written_downwards(boxes: Array, sizes: Array) -> bool:
    """Whether upright glyphs follow each other down the page, as Chinese and Japanese may."""
    across, up = np.diff(boxes[:, :2], axis=0).T / sizes[1:]
    return bool(((np.abs(across) < 0.2) & (np.abs(up + 1) < 0.15)).sum() > 0.7 * len(boxes))
