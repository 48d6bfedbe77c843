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
_FAR = 1e6  # points: off any page
_SKEW = math.radians(10)


def read_glyphs(layer: pdfium.PdfTextPage) -> tuple[Array, float, int]:
    """The glyphs that run the way most do, which leaves out stamps; that angle; and how many run across."""
    glyphs = _found(layer)
    if not len(glyphs):
        return glyphs, 0.0, 0
    firsts, owners = stretches(glyphs["object"])
    fonts = [font or 0 for font in each("FPDFTextObj_GetFont", glyphs["object"][firsts].tolist())]
    bold = [font for font in set(fonts) if _BOLD.search(font_name(font))]
    glyphs["font"], glyphs["is_bold"] = np.array(fonts)[owners], np.isin(fonts, bold)[owners]

    # Some programs make an object of each glyph. Upright neighbours whose boxes are level are asked as one.
    left, bottom, right, top = glyphs["box"].T
    is_level = (bottom == np.roll(bottom, 1)) & (top == np.roll(top, 1)) & (top - bottom > right - left)
    heads, groups = stretches(np.cumsum(~is_level[firsts]), np.array(fonts))
    handle, samples, owners = address(layer), glyphs["index"][firsts[heads]].tolist(), groups[owners]
    scales = np.array(each("FPDFText_GetFontSize", handle, samples))[:, None]
    a, b, c, d = np.nan_to_num(written("FPDFText_GetMatrix", handle, samples, width=6)[:, :4] * scales).T
    glyphs["size"] = np.clip(np.abs(a * d - b * c) / np.maximum(np.hypot(a, b), 1e-6), 0.01, 1e4)[owners]
    origins = written("FPDFText_GetCharOrigin", handle, samples, kind=np.float64)

    angles = np.arctan2(b, a)
    eighths = np.round(angles / (math.pi / 4)).astype(int) % 8
    usual = np.sort(angles[eighths == np.bincount(eighths[owners]).argmax()])
    angle = float(usual[len(usual) // 2])
    glyphs["baseline"] = turned(np.tile(origins, 2), angle)[owners, 1]
    is_upright = np.cos(angles - angle) > math.cos(_SKEW)
    across = int((~is_upright & (eighths % 2 == 0))[owners].sum())
    glyphs = glyphs.compress(is_upright[owners])
    if _is_written_downwards(turned(glyphs["box"], angle), glyphs["size"]):
        angle -= math.pi / 2
        glyphs["baseline"] = turned(glyphs["box"], angle)[:, 1]
    glyphs["left"], _, glyphs["right"], _ = turned(glyphs["box"], angle).T
    return glyphs, angle, across


def stretches(*columns: Array) -> tuple[Array, Array]:
    """Where each stretch of equal rows starts, and which stretch each row is in."""
    opens = np.arange(len(columns[0])) == 0
    for column in columns:
        opens[1:] |= column[1:] != column[:-1]
    return np.flatnonzero(opens), np.cumsum(opens) - 1


def middles(glyphs: Array) -> Array:
    """As (x, y), before the page is turned."""
    left, bottom, right, top = glyphs["box"].T
    return np.array([left + right, bottom + top]).T / 2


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


def _found(layer: pdfium.PdfTextPage) -> Array:
    """The glyphs that are not spaces, with their objects and boxes."""
    handle, codes = address(layer), _codes(layer)
    is_space = np.isin(codes, _SPACES) | (codes == ord("\r")) & (np.roll(codes, -1) == ord("\n"))
    indices = np.flatnonzero(~is_space)
    glyphs = np.zeros(len(indices), GLYPH)
    glyphs["index"], glyphs["code"], glyphs["is_spaced"] = indices, codes[indices], is_space[indices - 1]
    glyphs["object"] = [own or 0 for own in each("FPDFText_GetTextObject", handle, indices.tolist())]
    boxes = written("FPDFText_GetLooseCharBox", handle, indices.tolist(), width=4)
    glyphs["box"] = np.nan_to_num(boxes.clip(-_FAR, _FAR), nan=_FAR)[:, [0, 3, 2, 1]]
    return glyphs.compress(glyphs["object"] > 0)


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
