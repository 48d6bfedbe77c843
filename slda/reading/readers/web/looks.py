"""How an element of a page looks, as far as that changes what a person reads."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import tinycss2
from tinycss2.color4 import parse_color

from slda.reading.content import Style
from slda.reading.readers.colours import FAINTEST, Colour, ink_style
from slda.reading.readers.web.css import Declarations, pixels

WHITE, BLACK = (1.0, 1.0, 1.0, 1.0), (0.0, 0.0, 0.0, 1.0)

_TINY = 2.0  # pixels
_FAR = 900  # pixels out of place, which no layout needs
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)")
_CLIPPED = re.compile(r"rect\((?:[\s,]*[01](?:px)?){4}\s*\)|inset\(\s*(?:[5-9]\d|100)%|circle\(\s*0\w*\s*\)")
_SHRUNK = re.compile(r"scale[xy]?\(\s*0\s*[,)]|opacity\(\s*0%?\s*\)")
_TAG_STYLES = {"sup": Style.RAISED, "sub": Style.LOWERED} | dict.fromkeys(
    ("del", "s", "strike"), Style.STRUCK
)


@dataclass(frozen=True, slots=True, eq=False)
class Look:
    """What an element hands down to its children. A colour is None where it cannot be known."""

    colour: Colour | None = BLACK
    background: Colour | None = WHITE
    size: float = 16
    opacity: float = 1
    is_drawn: bool = True
    is_visible: bool = True
    keeps_lines: bool = False
    variables: Mapping[str, str] = field(default_factory=dict)
    font: str = ""

    def ink_style(self, paper: Colour | None) -> Style:
        """Whether the element's own text is hidden or covered, in a box whose background is `paper`."""
        if not self.is_visible or self.size <= _TINY or self.opacity <= FAINTEST:
            return Style.HIDDEN
        opacity = self.opacity * (self.colour[3] if self.colour else 1)
        return ink_style(self.colour, self.background, paper, opacity)


@lru_cache(maxsize=256)
def computed(declarations: Declarations, outer: Look) -> tuple[dict[str, str], Look]:
    """The values that win, with variables filled in, and the look that they give inside `outer`."""
    if not declarations:
        return {}, outer
    values = {key: value for key, value, _ in sorted(declarations, key=lambda each: each[2])}
    own = {key: value for key, value in values.items() if key.startswith("--")}
    variables = {**outer.variables, **own} if own else outer.variables
    values = {key: _filled(value, variables) for key, value in values.items() if key not in own}
    colour = _colour(values.get("color", "inherit"), outer.colour)
    if "text" in (values.get("background-clip"), values.get("-webkit-background-clip")):
        colour = None  # The letters are painted with the background.
    visibility, spaces = values.get("visibility", "inherit"), values.get("white-space")
    opacity = None if "animation" in values else pixels(values.get("opacity", ""), whole=1)  # It fades in.
    return values, Look(
        colour,
        _background(values, colour, outer.background),
        _font_size(values, outer.size),
        outer.opacity * (1 if opacity is None else opacity),
        not _is_out_of_sight(values),
        outer.is_visible if visibility == "inherit" else visibility not in ("hidden", "collapse"),
        spaces.startswith(("pre", "break")) if spaces else outer.keeps_lines,
        variables,
        _font(values, outer.font),
    )


def _is_out_of_sight(values: Mapping[str, str]) -> bool:
    """Whether an element and all inside it is not drawn, is clipped away or lies off the screen."""

    def lengths(*keys: str) -> list[float]:
        return [length for key in keys if key in values and (length := pixels(values[key])) is not None]

    if values.get("display") == "none" or values.get("content-visibility") == "hidden":
        return True
    is_cut = any(values.get(f"overflow{axis}") in ("hidden", "clip") for axis in ("", "-x", "-y"))
    if is_cut and min(lengths("width", "height", "max-width", "max-height"), default=_FAR) <= _TINY:
        return True
    offsets = lengths("left", "right", "top") if values.get("position", "static") != "static" else []
    transform = values.get("transform", "") + values.get("filter", "")
    moves = [pixels(move, whole=0) or 0 for move in re.findall(r"translate[xy]?\(([^,)]*)", transform)]
    return (
        any(not -_FAR < offset < 5 * _FAR for offset in offsets + moves + lengths("text-indent"))
        # Columns are laid out with a margin of -100%.
        or any((pixels(values.get(f"margin-{side}", ""), whole=0) or 0) < -_FAR for side in ("left", "top"))
        or bool(_CLIPPED.search(values.get("clip", "") + values.get("clip-path", "")))
        or bool(_SHRUNK.search(transform))
    )


def own_style(tag: str, values: Mapping[str, str], is_smaller: bool) -> Style:
    """Whether an element strikes, raises or lowers its text. Style sheets often reset <sup>, to no effect."""
    style = _TAG_STYLES.get(tag, Style.PLAIN)
    if "line-through" in values.get("text-decoration", ""):
        style |= Style.STRUCK
    if tag in ("sup", "sub"):
        return style
    align = values.get("font-variant-position") or values.get("vertical-align", "")
    rise = pixels(align) or (1 if align in ("top", "text-top") else 0)
    if values.get("position") == "relative":
        rise += (pixels(values.get("bottom", "")) or 0) - (pixels(values.get("top", "")) or 0)
    if align == "super" or (is_smaller and rise > 0):
        return style | Style.RAISED
    return style | Style.LOWERED if align == "sub" or (is_smaller and rise < 0) else style


def _filled(value: str, variables: Mapping[str, str]) -> str:
    for _ in range(4):  # Variables may name each other, even in a circle.
        if "var(" in value:
            value = _VARIABLE.sub(lambda use: variables.get(use[1], use[2] or "unknown"), value[:200]).strip()
    return value


def _font(values: Mapping[str, str], outer: str) -> str:
    """The first family that is asked for. In the shorthand it follows the size."""
    families = values.get("font-family") or re.sub(r"^[^,'\"]*\d\S*\s", "", values.get("font", "")[:200])
    return outer if families in ("", "inherit", "unset") else families.partition(",")[0].strip("'\" ")


def _font_size(values: Mapping[str, str], outer: float) -> float:
    if (size := values.get("font-size")) is None:
        shorthand = re.search(r"(?<!\S)(0|[\d.]+[a-z%]+)(?=[\s/])", values.get("font", ""))
        size = shorthand[1] if shorthand else "inherit"
    relative = {"inherit": "100%", "smaller": "83%", "small": "13px", "x-small": "10px", "xx-small": "9px"}
    length = pixels(relative.get(size, size), em=outer, whole=outer)
    return 16 if length is None else length


def _background(values: Mapping[str, str], colour: Colour | None, outer: Colour | None) -> Colour | None:
    if re.search(r"url\(|gradient\(", values.get("background-image", "")):
        return None
    if values.get("color-scheme", "").removeprefix("only ") == "dark":
        outer = None
    if (value := values.get("background-color", "none")) in ("none", "inherit", "initial", "unset", "0 0"):
        return outer
    own = _colour(value, colour)
    if own is None or own[3] == 1:
        return own
    return outer and (*(a * own[3] + b * (1 - own[3]) for a, b in zip(own[:3], outer[:3], strict=True)), 1)


@lru_cache(maxsize=1024)
def _colour(value: str, current: Colour | None) -> Colour | None:
    """The first colour in a value, which may be a shorthand."""
    if value in ("inherit", "unset", "currentcolor"):
        return current
    for token in tinycss2.parse_component_value_list(value[:200].replace("windowtext", "black")):
        colour = parse_color(token)
        if colour and not isinstance(colour, str) and colour.space in ("srgb", "hsl", "hwb"):
            return tuple(part or 0 for part in colour.to("srgb"))
    return None
