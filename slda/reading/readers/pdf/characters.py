"""Glyphs that are not the characters that PDFium takes them for: accents, symbols and those of no meaning."""

import re
import unicodedata
from string import ascii_letters

import numpy as np
import pypdfium2 as pdfium

from slda.reading.readers.pdf.calls import Array, address, each, font_name
from slda.reading.readers.pdf.glyphs import stretches, text_of
from slda.reading.readers.symbols import in_unicode

UNKNOWN = "\ufffd"

_ACCENTS = {"`": "\u0300", "^": "\u0302", "ˆ": "\u0302", "~": "\u0303", "ˇ": "\u030c", "ˉ": "\u0304"} | {
    accent: unicodedata.normalize("NFKD", accent)[1] for accent in "´¨¯¸˘˙˚˛˜˝"
}
_ACCENT = re.compile(f"[{''.join(_ACCENTS)}]")
_SPELLINGS = str.maketrans(
    {"\xad": "-", "\xa0": " "} | {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
)
_TEX_CODES = dict(enumerate(map(ord, "ﬀﬁﬂﬃﬄ"), 0x0B)) | dict(enumerate(map(ord, "ﬀﬁﬂﬃﬄ"), 0x1B))
_LONGEST_LINE = 200  # glyphs
_WIDEST_GREEK = 0.82  # of the type's size
_DOTLESS = re.compile("ı(?=[\u0300-\u030c])")
_MEANINGLESS = re.compile("[\x00-\x1f\x7f-\x9f\ue000-\uf8ff\uffff]")
_SYMBOL_FONT = re.compile(r"(?:[a-z]{6}\+)?(symbol|wingdings|webdings) ?([23])?(?:mt)?(?:[-,].*)?")


def decoded(glyphs: Array, layer: pdfium.PdfTextPage) -> Array:
    """The glyphs, with UNKNOWN for each whose font does not say what character it is."""
    codes, fonts = glyphs["code"], glyphs["font"]
    errors = each("FPDFText_HasUnicodeMapError", address(layer), glyphs["index"].tolist())
    is_unmapped = np.array(errors) > 0 if any(errors) else np.zeros(len(glyphs), bool)
    if _looks_like_words(text_of(codes[is_unmapped])):
        codes[is_unmapped] = [_TEX_CODES.get(code, code) for code in codes[is_unmapped].tolist()]
    else:
        codes[is_unmapped] = ord(UNKNOWN)
    for font in set(fonts[stretches(fonts)[0]].tolist()):
        if name := _SYMBOL_FONT.fullmatch(font_name(font)):
            # Such a font has no Latin letters. These, and private codes, are only places in it.
            is_place = (fonts == font) & ((codes >> 8 == 0xF0) | ((ord("A") <= codes) & (codes <= ord("z"))))
            signs = in_unicode(text_of(codes[is_place]), " ".join(filter(None, name.groups())))
            codes[is_place] = list(map(ord, signs))
        elif font_name(font).endswith("opensymbol"):
            # LibreOffice draws both fonts with this one, and keeps their letters. Pictures are the wider.
            is_place = (fonts == font) & np.isin(codes, list(ascii_letters.encode()))
            is_wide = glyphs["right"] - glyphs["left"] > _WIDEST_GREEK * glyphs["size"]
            for own, stands_for in ((is_place & ~is_wide, "symbol"), (is_place & is_wide, "wingdings")):
                codes[own] = list(map(ord, in_unicode(text_of(codes[own]), stands_for)))
    # In a font that stands in for one of those, a private code is a bullet or else a sign of Symbol's.
    is_private = codes >> 8 == 0xF0
    is_private &= ~np.roll(is_private, 1) & ~np.roll(is_private, -1)  # Whole words of them stay unknown.
    if is_private.any():
        opens_line = np.abs(glyphs["baseline"] - np.roll(glyphs["baseline"], 1)) > glyphs["size"] / 2
        is_apart = np.roll(glyphs["left"], -1) - glyphs["right"] > glyphs["size"] / 3
        codes[is_private] = list(map(ord, in_unicode(text_of(codes[is_private]), "")))
        codes[is_private & opens_line & is_apart] = ord("•")
    return glyphs


def with_accents(glyphs: Array) -> Array:
    """Put each accent that is drawn over a letter, as TeX draws them, after it as a combining mark."""
    text, left, right, size = text_of(glyphs["code"]), glyphs["left"], glyphs["right"], glyphs["size"]
    accents = [accent.start() for accent in _ACCENT.finditer(text)]
    if not accents:
        return glyphs
    order, letters = np.arange(len(glyphs), dtype=float), np.delete(np.arange(len(glyphs)), accents)
    for accent in accents:
        # The accent may be drawn before its letter, or after the whole line.
        place, middle = int(np.searchsorted(letters, accent)), (left[accent] + right[accent]) / 2
        near = letters[max(place - _LONGEST_LINE, 0) : place + _LONGEST_LINE]
        rise = (glyphs["baseline"][accent] - glyphs["baseline"][near]) / size[near]
        for letter in near[(left[near] < middle) & (middle < right[near]) & (np.abs(rise) < 0.5)][:1]:
            before = letters[np.searchsorted(letters, letter) - 1]
            glyphs["is_spaced"][letter] = abs(left[letter] - right[before]) > 0.15 * size[letter]
            glyphs[accent], order[accent] = glyphs[letter], letter + 0.5
            glyphs["code"][accent], glyphs["is_spaced"][accent] = ord(_ACCENTS[text[accent]]), False
    return glyphs.take(np.argsort(order))


def spelled(text: str) -> str:
    """Text as it would be typed: with whole letters, and without ligatures or codes that mean nothing."""
    if text.isascii() and text.isprintable():
        return text
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace").translate(_SPELLINGS)
    return unicodedata.normalize("NFC", _MEANINGLESS.sub(UNKNOWN, _DOTLESS.sub("i", text)))


def _looks_like_words(text: str) -> bool:
    """Whether a font's own codes spell words, as those of TeX's bitmap fonts do."""
    lower, vowels = (len(re.findall(letters, text)) for letters in ("[a-z]", "[aeiou]"))
    return len(set(text)) > 10 and lower > 0.7 * len(text) and 0.3 * lower < vowels < 0.55 * lower
