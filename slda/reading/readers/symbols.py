"""Fonts that draw other signs in the places of letters: 50 µg may be stored as "50 mg"."""

import re

_PRIVATE = 0xF000  # Windows also reaches the glyphs of such fonts through this private-use range.
_UNKNOWN = "\ufffd"
# Adobe's Symbol encoding from 0x20 and from 0xA0, without the pieces of tall brackets.
_SYMBOL = dict(
    enumerate(
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0x20,
    )
) | dict(enumerate(" ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑", 0xA0))
_SYMBOL |= {0xF1: "⟩", 0xF2: "∫"}
# Of the fonts of pictures, the signs that say something: ticks, boxes, arrows and faces.
_PICTURES = {
    "wingdings": dict(zip(b"JKLoq\xa8\xfb\xfc\xfd\xfex", "☺😐☹☐☐☐✗✓☒☑☒", strict=True))
    | dict(zip(b"\xdf\xe0\xe1\xe2\xe7\xe8\xe9\xea\xef\xf0\xf1\xf2\xf3", "←→↑↓←→↑↓⇦⇨⇧⇩⇔", strict=True)),
    "wingdings 2": dict(zip(b"OPQRST\xa3", "✗✓☒☑☒☒☐", strict=True)),
    "wingdings 3": dict(zip(b"fghipq", "←→↑↓▲▼", strict=True)),
    "webdings": dict(zip(b"acr", "✓☐✗", strict=True)),
}
_BULLETS = dict.fromkeys(range(0x21, 0x100), "•") | {0x20: " "}
_FONTS = {"symbol": _SYMBOL, "symbol mt": _SYMBOL} | {name: _BULLETS | own for name, own in _PICTURES.items()}
_CODES = re.compile("[\uf020-\uf0ff]")


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def in_unicode(text: str, font: str, symbol_font: str = "") -> str:
    """What text in a font shows. Private-use codes are of `symbol_font`, of `font`, or else of Symbol."""
    own = _FONTS.get(font.lower())
    if own:
        text = text.translate(own)
    if text.isascii():
        return text
    signs = _FONTS.get(symbol_font.lower()) or own or _SYMBOL
    return _CODES.sub(lambda code: signs.get(ord(code[0]) - _PRIVATE, _UNKNOWN), text)
