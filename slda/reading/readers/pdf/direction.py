"""Arabic and Hebrew, from the order in which they are printed to the order in which they are read.

PDFium's own attempt turns round ligatures, brackets and runs of Latin words, so only positions are trusted.
"""

import re
import unicodedata

import numpy as np
import pypdfium2 as pdfium

from slda.reading.content import Run
from slda.reading.readers.pdf.calls import Array, address, written
from slda.reading.readers.pdf.glyphs import text_of, turned
from slda.reading.readers.pdf.syllables import is_syllabic

RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")

# The stretches that run against a line's direction, in terms of Unicode's bidirectional classes.
_CLASSES = {"L": "L", "R": "R", "AL": "R", "EN": "1", "AN": "1", "CS": ".", "ES": "-", "ET": "%", "NSM": "m"}
_IN_HEBREW = re.compile(r"L(?:[^R]*[L1])?%?|%?1+(?:[.-]1+)*%?")
_IN_ARABIC = re.compile(r"L(?:[^R]*[L1])?%?|1+(?:\.1+)*%?")
_IN_LATIN = re.compile(r"m*R(?:[^L]*R)?")
_ARABIC = re.compile("[\u0620-\u06ff\ufb50-\ufdff\ufe70-\ufefc]")
_LIGATURE = re.compile("ل[اأإآ]|ا?لله")
_BRACKETS = {bracket: pair for pair in ("()", "[]", "{}", "«»") for bracket in pair}
_WORD_GAP = 0.16


def is_right_to_left(text: str) -> bool:
    return 2 * len(RIGHT_TO_LEFT.findall(text)) > sum(map(str.isalpha, text))


def from_the_left(glyphs: Array, layer: pdfium.PdfTextPage, angle: float) -> Array:
    """Each line's glyphs as they stand from left to right, spaced where there is a gap."""
    origins = written("FPDFText_GetCharOrigin", address(layer), glyphs["index"].tolist(), kind=np.float64)
    pen = turned(np.tile(origins, 2), angle)[:, 0]
    text, ties = text_of(glyphs["code"]), (glyphs["left"] + glyphs["right"]).astype(float)
    is_placed = is_syllabic(text)
    pen[is_placed] = glyphs["left"][is_placed]
    # The letters of a ligature share a box. PDFium hands over some from the left, and some as they are read.
    for ligature in _LIGATURE.finditer(text):
        if np.ptp(ties[slice(*ligature.span())]) == 0:
            ties[slice(*ligature.span())] -= 1e-3 * np.arange(len(ligature[0]))

    # Letters that share an origin are one printed glyph, which may be wider than the boxes made up for them.
    _, firsts, units = np.unique(np.c_[glyphs["object"], pen], axis=0, return_index=True, return_inverse=True)
    _, owners, counts = np.unique(glyphs["object"][firsts], return_inverse=True, return_counts=True)
    bounds = turned(written("FPDFPageObj_GetBounds", glyphs["object"][firsts].tolist()), angle)
    is_whole_object = (counts[owners] == 1) & (np.abs(bounds[:, 0] - pen[firsts]) < glyphs["size"][firsts])
    ends = np.where(is_whole_object, bounds[:, 2], -np.inf)
    np.maximum.at(ends, units, glyphs["right"])
    glyphs["left"], glyphs["right"] = pen, ends[units]

    # A vowel sign has a place of its own, off the baseline, but is read just after its letter.
    is_mark = np.array([unicodedata.category(character) == "Mn" for character in text])
    for mark in np.flatnonzero(is_mark & ~is_placed).tolist():
        near = np.arange(max(mark - 100, 0), min(mark + 100, len(glyphs)))
        rise = (glyphs["baseline"][mark] - glyphs["baseline"][near]) / glyphs["size"][mark]
        near = near[~is_mark[near] & (np.abs(rise) < 0.7)]
        if len(near):
            distances = np.abs(ties[near] - ties[mark]) * (units[near] != units[mark])
            letter, code = near[distances.argmin()], glyphs["code"][mark]
            glyphs[mark], ties[mark] = glyphs[letter], ties[letter] - 1e-4
            glyphs["code"][mark] = code

    glyphs = glyphs[np.lexsort((ties, glyphs["left"], -np.round(glyphs["baseline"])))]
    glyphs["is_spaced"] = glyphs["left"] - np.roll(glyphs["right"], 1) > _WORD_GAP * glyphs["size"]
    return glyphs


def in_reading_order(runs: list[Run], is_mirrored: bool) -> list[Run]:
    """A line's runs, given from the left. `is_mirrored` is whether its page is read from the right."""
    text = "".join(run.text for run in runs)
    # The last line of a paragraph may be only a figure or a name, with the stop on its left.
    if not RIGHT_TO_LEFT.search(text) and not (is_mirrored and re.match(r"[.!:]|\W*\d+\W*$", text)):
        return runs
    classes = "".join(_CLASSES.get(unicodedata.bidirectional(character), " ") for character in text)
    strong = re.sub("[^LR]", "", classes)
    is_latin_at_both_ends = "R" in strong and strong[0] == strong[-1] == "L"
    is_backward = is_right_to_left(text) or (is_mirrored and not is_latin_at_both_ends)
    pattern = _IN_LATIN if not is_backward else _IN_ARABIC if _ARABIC.search(text) else _IN_HEBREW
    letters = [(character, run.style) for run in runs for character in run.text]
    for stretch in pattern.finditer(classes):
        letters[slice(*stretch.span())] = reversed(letters[slice(*stretch.span())])
    if is_backward:
        letters.reverse()
    text = _with_brackets_facing("".join(character for character, _ in letters))
    return [Run(character, style) for character, (_, style) in zip(text, letters, strict=True)]


def _with_brackets_facing(text: str) -> str:
    """Programs differ on whether a mirrored bracket stands for its shape or its sense. Its spacing tells."""
    opened = re.sub(r"(?<!\S)[)\]}»](?=\w)", lambda bracket: _BRACKETS[bracket[0]][0], text)
    return re.sub(r"(?<=\S)[(\[{«](?!\w)", lambda bracket: _BRACKETS[bracket[0]][1], opened)
