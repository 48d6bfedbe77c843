"""Character formatting as word processors and slides share it, and the style that it gives a run."""

from collections.abc import Mapping
from typing import Any, TypedDict

from slda.reading.content import Run, Style
from slda.reading.readers.colours import from_hex, ink_style
from slda.reading.readers.symbols import in_unicode

WHITE, BLACK = "FFFFFF", "000000"
UNKNOWN = "unknown"  # the colour of a picture, a gradient or a pattern, against which all text shows

_SMALLEST_POINTS = 2  # smaller type is a row of specks
_LEAST_RISE = 1.5  # points: converters move text by less to align it
_LONGEST_CHAIN = 20  # of styles based on one another, which may form a loop


class Look(TypedDict, total=False):
    """Only what is set, so that `outer | inner` inherits. A colour is RRGGBB, and None is automatic."""

    shift: Style  # superscript or subscript
    rise: float  # points above the baseline
    struck: bool
    double_struck: bool
    hidden: bool
    imposed: Style  # by what holds the run, such as a deletion, whatever its own formatting
    size: float
    font: str
    symbol_font: str
    colour: str | None
    highlight: str | None
    shading: str | None  # behind the characters
    backdrop: str  # behind the paragraph: its own fill, or its cell's, its shape's or the page's


def styled(text: str, look: Look, page: int | None = None) -> Run:
    return Run(in_unicode(text, look.get("font", ""), look.get("symbol_font", "")), style_of(look), page)


def style_of(look: Look) -> Style:
    style = look.get("imposed", Style.PLAIN) | _ink_style(look)
    if look.get("struck") or look.get("double_struck"):
        style |= Style.STRUCK
    if look.get("hidden") or 0 < look.get("size", 0) < _SMALLEST_POINTS:
        style |= Style.HIDDEN
    if shift := look.get("shift"):
        return style | shift
    if abs(rise := look.get("rise", 0)) >= _LEAST_RISE:
        return style | shift_of(rise)
    return style


def shift_of(rise: float) -> Style:
    return Style.RAISED if rise > 0 else Style.LOWERED if rise else Style.PLAIN


def impose(look: Look, style: Style) -> Look:
    return look | {"imposed": look.get("imposed", Style.PLAIN) | style}


def behind(look: Look, fill: str | None) -> Look:
    """The look inside something with this fill. None lets the backdrop through."""
    return look | {"backdrop": fill} if fill else look


def is_shown(look: Look) -> bool:
    """Whether a note or a box anchored in this look is there. Its text has colours of its own."""
    return not style_of(look | {"colour": UNKNOWN, "size": 0}) & (Style.STRUCK | Style.HIDDEN)


def ancestry(style: Any, parents: Mapping[Any, Any]) -> list[Any]:
    """A style and those that it is based on, nearest first. Every style has an entry in `parents`."""
    chain: list[Any] = []
    while style in parents and len(chain) < _LONGEST_CHAIN:
        chain.append(style)
        style = parents[style]
    return chain


def inherited(own: Mapping[Any, Mapping[str, Any]], parents: Mapping[Any, Any]) -> dict[Any, Any]:
    """Each style's properties, with those of the styles that it is based on beneath them."""
    return {
        style: {
            name: value for each in reversed(ancestry(style, parents)) for name, value in own[each].items()
        }
        for style in own
    }


def _ink_style(look: Look) -> Style:
    marker = look.get("highlight") or look.get("shading")
    # Automatic text turns white in a dark cell or paragraph, but a black marker is meant to black it out.
    colour = look.get("colour") or (BLACK if marker else UNKNOWN)
    backdrop = look.get("backdrop", WHITE)
    return ink_style(from_hex(colour), from_hex(marker or backdrop), from_hex(backdrop))
