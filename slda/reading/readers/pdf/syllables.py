"""Hindi, Thai and their kin, whose syllables are drawn in several glyphs and in another order than is typed.

Files give such a syllable's text in a span. PDFium repeats it, and measures it by one glyph alone.
"""

import ctypes
import re
import unicodedata

import numpy as np
from pypdfium2 import raw

from slda.language.scripts import SOUTHEAST_ASIAN
from slda.reading.readers.pdf.calls import Array, each
from slda.reading.readers.pdf.drawing import page_boxes
from slda.reading.readers.pdf.glyphs import stretches, text_of, turned

SYLLABIC = re.compile(f"[\u0900-\u0dff{SOUTHEAST_ASIAN}]")

# As shares of the type's size.
_WORD_GAP = 0.16
_BEARING = 0.04  # the room beside a glyph's ink
_LETTERS_A_SLIP = 500  # a typist's own mistakes are rarer
# Two vowel signs of Devanagari, or a tone mark of Thai before a vowel sign or another tone mark.
_CLASH = re.compile("[\u093e-\u094c]{2}|[\u0e48-\u0e4b][\u0e31\u0e34-\u0e39\u0e48-\u0e4b]")


def is_syllabic(text: str) -> Array:
    return np.array([bool(SYLLABIC.match(character)) for character in text], bool)


def in_syllables(glyphs: Array, objects: Array, angle: float) -> Array:
    """The glyphs in the order of drawing, with each syllable once, and spaced only where there is a gap."""
    texts = objects[objects["kind"] == raw.FPDF_PAGEOBJ_TEXT]
    handles = texts["handle"].tolist()
    marks = np.array(list(map(_span, handles)))
    firsts, spans = stretches(marks)
    turn_of = {handle: turn for turn, handle in enumerate(handles)}
    turns = np.array([turn_of[handle] for handle in glyphs["object"].tolist()])
    glyphs, turns = glyphs[np.argsort(turns, kind="stable")], np.sort(turns)
    heads, owners = stretches(spans[turns])
    is_first = turns == turns[heads][owners]
    glyphs, turns = glyphs[is_first], turns[is_first]

    text = text_of(glyphs["code"])
    is_own, bounds = is_syllabic(text), turned(page_boxes(texts), angle)
    is_spanned = is_own & (marks != handles)[turns]
    lefts, rights = np.minimum.reduceat(bounds[:, 0], firsts), np.maximum.reduceat(bounds[:, 2], firsts)
    glyphs["left"][is_spanned] = (lefts[spans[turns]] - _BEARING * glyphs["size"])[is_spanned]
    glyphs["right"][is_spanned] = (rights[spans[turns]] + _BEARING * glyphs["size"])[is_spanned]

    # A sign has the place of its letter, if that is near.
    is_near = np.abs(glyphs["left"] - np.roll(glyphs["left"], 1)) < 2 * glyphs["size"]
    starts, letters = stretches(np.cumsum(~(is_own & is_near & np.array(list(map(_is_sign, text))))))
    glyphs["left"] = np.minimum.reduceat(glyphs["left"], starts)[letters]
    glyphs["right"] = np.maximum.reduceat(glyphs["right"], starts)[letters]
    glyphs["baseline"] = glyphs["baseline"][starts][letters]
    is_apart = glyphs["left"] - np.roll(glyphs["right"], 1) > _WORD_GAP * glyphs["size"]
    glyphs["is_spaced"] = np.where(is_own | np.roll(is_own, 1), is_apart, glyphs["is_spaced"])
    return glyphs


def is_scrambled(text: str) -> bool:
    """Whether signs stand where none can be typed, as when a file gives only the order of its glyphs."""
    places = [letter.start() for letter in SYLLABIC.finditer(text)]
    before = (text[max(place - 2, 0) : place] for place in places if _is_sign(text[place]))
    loose = sum(not SYLLABIC.match(own.rstrip("\u200c\u200d")[-1:]) for own in before)
    return (loose + len(_CLASH.findall(text))) * _LETTERS_A_SLIP > len(places)


def _is_sign(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


def _span(handle: int) -> int:
    """The mark that gives the text of an object and its neighbours, or else the object itself."""
    marks = each("FPDFPageObj_GetMark", handle, range(*each("FPDFPageObj_CountMarks", [handle])))
    key = ctypes.create_string_buffer(b"ActualText")
    kinds = each("FPDFPageObjMark_GetParamValueType", marks, ctypes.addressof(key))
    return next((mark for mark, kind in zip(marks, kinds, strict=True) if kind), handle)
