"""What a slide takes from its layout, its master and their theme: colours, formats and what lies beneath."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from slda.reading.readers.office.drawings import PLAIN_PALETTE, colour, fill, shape_fill, text_look
from slda.reading.readers.office.formatting import UNKNOWN, WHITE, Look
from slda.reading.readers.office.package import OFF, Element, attributes, local, number

_SHAPES = ("sp", "pic", "graphicFrame")
_HOLDERS = ("cSld", "spTree", "grpSp", "AlternateContent", "Choice")
_MASTER_KINDS = {"ctrTitle": "title", "subTitle": "body", "obj": "body"}


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def overlaps(self, other: "Box") -> bool:
        across = self.left <= other.right and other.left <= self.right
        return across and self.top <= other.bottom and other.top <= self.bottom

    def holds(self, other: "Box") -> bool:
        across = self.left <= other.left and other.right <= self.right
        return across and self.top <= other.top and other.bottom <= self.bottom


def shapes(parent: Element) -> Iterator[Element]:
    """The shapes that are shown, from the back to the front, with groups opened."""
    for child in parent.iterchildren(*(f"{{*}}{tag}" for tag in _SHAPES + _HOLDERS)):
        if attributes(child.find("*/{*}cNvPr")).get("hidden", "0") in OFF:
            yield from [child] if local(child.tag) in _SHAPES else shapes(child)


def placeholder(shape: Element) -> tuple[str, str] | None:
    """Its kind and its index, if the shape stands in a place that the layout gives."""
    found = shape.find("*/{*}nvPr/{*}ph")
    return None if found is None else (found.get("type", "obj"), found.get("idx", "0"))


class Design:
    """What the slides of one layout share. `renamed` is a slide's own map of the theme's colours, if any."""

    def __init__(self, layout: Element, master: Element, theme: Element, renamed: Mapping[str, str]) -> None:
        self.layout, self.master = layout, master
        scheme = {local(each.tag): colour(each, PLAIN_PALETTE) for each in theme.iterfind("*/{*}clrScheme/*")}
        names = renamed or colour_map(layout) or attributes(master.find("{*}clrMap"))
        self.palette = scheme | {name: scheme.get(own, UNKNOWN) for name, own in names.items()}
        self._by_index = {own[1]: each for each in shapes(layout) if (own := placeholder(each))}
        self._by_kind = {own[0]: each for each in shapes(master) if (own := placeholder(each))}
        sheets = [layout] if layout.get("showMasterSp") in OFF else [master, layout]
        drawn = (each for sheet in sheets for each in shapes(sheet) if not placeholder(each))
        self.artwork = [(box([each]), paint) for each in drawn if (paint := self.fill([each]))]

    def lineage(self, shape: Element) -> list[Element]:
        """A shape, and the placeholders of the layout and of the master that it takes after."""
        if (own := placeholder(shape)) is None:
            return [shape]
        found = shape, self._by_index.get(own[1]), self._by_kind.get(_MASTER_KINDS.get(own[0], own[0]))
        return [each for each in found if each is not None]

    def look(self, lineage: list[Element], depth: int) -> Look:
        """The format of a shape's text at one depth of its list."""
        own = placeholder(lineage[0])
        kind = "other" if own is None else "title" if own[0] in ("title", "ctrTitle") else "body"
        level = f"{{*}}lvl{depth}pPr/{{*}}defRPr"
        look = text_look(self.master.find(f"{{*}}txStyles/{{*}}{kind}Style/{level}"), self.palette)
        for shape in reversed(lineage):
            if (font := shape.find("{*}style/{*}fontRef")) is not None:
                look["colour"] = colour(font, self.palette)
            look |= text_look(shape.find(f"{{*}}txBody/{{*}}lstStyle/{level}"), self.palette)
        return look

    def fill(self, lineage: list[Element]) -> str | None:
        if local(lineage[0].tag) != "sp":
            return UNKNOWN
        return next((own for shape in lineage if (own := shape_fill(shape, self.palette)) is not None), None)

    def background(self, slide: Element) -> str:
        for sheet in (slide, self.layout, self.master):
            if (own := fill(sheet.find("{*}cSld/{*}bg/{*}bgPr"), self.palette)) is not None:
                return own or WHITE
            if (reference := sheet.find("{*}cSld/{*}bg/{*}bgRef")) is not None:
                # The first of a theme's backgrounds is its plain one.
                return colour(reference, self.palette) if reference.get("idx") == "1001" else UNKNOWN
        return self.palette.get("bg1", WHITE)


def colour_map(sheet: Element) -> dict[str, str]:
    return attributes(sheet.find("{*}clrMapOvr/{*}overrideClrMapping"))


def box(lineage: list[Element]) -> Box | None:
    """Where a shape lies on the slide."""
    frames = (shape.find(path) for shape in lineage for path in ("{*}spPr/{*}xfrm", "{*}xfrm"))
    if (frame := next((each for each in frames if each is not None), None)) is None:
        return None
    x, y, width, height = _measures(frame, "off", "ext")
    for group in lineage[0].iterancestors("{*}grpSp"):
        if (frame := group.find("{*}grpSpPr/{*}xfrm")) is not None:
            outer, inner = _measures(frame, "off", "ext"), _measures(frame, "chOff", "chExt")
            across, down = (outer[side] / inner[side] if inner[side] else 1 for side in (2, 3))
            x, y = outer[0] + (x - inner[0]) * across, outer[1] + (y - inner[1]) * down
            width, height = width * across, height * down
    return Box(x, y, x + width, y + height)


def _measures(frame: Element, corner: str, extent: str) -> list[float]:
    given = attributes(frame.find(f"{{*}}{corner}")) | attributes(frame.find(f"{{*}}{extent}"))
    return [number(given.get(name)) for name in ("x", "y", "cx", "cy")]
