"""Word's formatting: what properties set, and what styles and the document's defaults set beneath them."""

from typing import Literal, TypedDict

from slda.reading.content import Style
from slda.reading.readers.office.formatting import BLACK, UNKNOWN, WHITE, Look, ancestry, inherited
from slda.reading.readers.office.package import OFF, Element, local, number

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
VAL = f"{W}val"

_SHIFTS = {"superscript": Style.RAISED, "subscript": Style.LOWERED}
_HIGHLIGHTS = {"none": None, "black": BLACK, "white": WHITE, "red": "FF0000", "green": "00FF00"}
_HIGHLIGHTS |= {"blue": "0000FF", "yellow": "FFFF00", "cyan": "00FFFF", "magenta": "FF00FF"}
_TOGGLES: tuple[Literal["hidden", "struck"], ...] = ("hidden", "struck")
_BODY_LEVEL = 9


class Layout(TypedDict, total=False):
    """What a paragraph's properties set."""

    outline: int
    is_listed: bool
    depth: int
    fill: str | None
    is_drop_cap: bool
    is_mark_deleted: bool


class Styles:
    """By id, each style's `looks`, `layouts` and `names`, and a table style's `fills` for each region."""

    def __init__(self, root: Element) -> None:
        styles = {style.get(f"{W}styleId"): style for style in root.iterchildren(f"{W}style")}
        parents = {key: value(style, "basedOn") for key, style in styles.items()}
        self.looks = inherited({key: look_of(each.find(f"{W}rPr")) for key, each in styles.items()}, parents)
        self.layouts = inherited(
            {key: layout_of(each.find(f"{W}pPr")) for key, each in styles.items()}, parents
        )
        self.fills = inherited({key: _regions(each) for key, each in styles.items()}, parents)
        names = {key: value(style, "name") or "" for key, style in styles.items()}
        self.names = {key: [names[each] for each in ancestry(key, parents)] for key in styles}
        self.defaults = look_of(root.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        defaults = root.iterfind(f"{W}style[@{W}type='paragraph'][@{W}default]")
        self.normal = next(
            (each.get(f"{W}styleId") for each in defaults if each.get(f"{W}default") not in OFF), None
        )

    def of_run(self, properties: Element, paragraph: Look) -> Look:
        direct, style = look_of(properties), value(properties, "rStyle")
        if style not in self.looks:
            return paragraph | direct
        look: Look = paragraph | self.looks[style]
        for name in _TOGGLES:  # Set by both the paragraph's style and the character style, these cancel.
            look[name] = self.defaults.get(name) or paragraph.get(name, False) != self.looks[style].get(
                name, False
            )
        return look | direct


def value(parent: Element | None, tag: str) -> str | None:
    """The value of the first child with this tag."""
    for child in () if parent is None else parent.iterchildren(W + tag):
        return child.get(VAL, "true")
    return None


def look_of(properties: Element | None) -> Look:
    look: Look = {}
    for each in () if properties is None else properties:
        match local(each.tag):
            case "rFonts" if (
                font := each.get(f"{W}asciiTheme") or each.get(f"{W}ascii") or each.get(f"{W}hAnsi")
            ):
                look["font"] = font
            case "sz":
                look["size"] = _points(each.get(VAL, ""))
            case "color":
                look["colour"] = _colour(each.get(VAL))
            case "vertAlign":
                look["shift"] = _SHIFTS.get(each.get(VAL), Style.PLAIN)
            case "position":
                look["rise"] = _points(each.get(VAL, ""))
            case "strike":
                look["struck"] = each.get(VAL) not in OFF
            case "dstrike":
                look["double_struck"] = each.get(VAL) not in OFF
            case "vanish":
                look["hidden"] = each.get(VAL) not in OFF
            case "highlight":
                look["highlight"] = _HIGHLIGHTS.get(each.get(VAL), UNKNOWN)
            case "shd":
                look["shading"] = shading(each)
    return look


def layout_of(properties: Element | None) -> Layout:
    layout: Layout = {}
    for each in () if properties is None else properties:
        match local(each.tag):
            case "outlineLvl":
                level = int(number(each.get(VAL)))
                layout["outline"] = level + 1 if 0 <= level < _BODY_LEVEL else 0
            case "numPr":
                if numbering := value(each, "numId"):
                    layout["is_listed"] = numbering != "0"
                if depth := value(each, "ilvl"):
                    layout["depth"] = int(number(depth)) + 1
            case "shd":
                layout["fill"] = shading(each)
            case "framePr":
                layout["is_drop_cap"] = each.get(f"{W}dropCap", "none") != "none"
            case "rPr" if next(each.iterchildren(f"{W}del", f"{W}moveFrom"), None) is not None:
                layout["is_mark_deleted"] = True
    return layout


def shading(element: Element | None) -> str | None:
    """A pattern of one colour over a fill of another."""
    if element is None or (pattern := element.get(VAL, "clear")) == "nil":
        return None
    if pattern == "clear":
        return _colour(element.get(f"{W}fill"))
    return (_colour(element.get(f"{W}color")) or BLACK) if pattern == "solid" else UNKNOWN


def _regions(style: Element) -> dict[str, str]:
    """The fills of a table style: its "firstRow" and the like, and the whole "table"."""
    regions = [style, *style.iterchildren(f"{W}tblStylePr")]
    fills = {each.get(f"{W}type"): shading(each.find(f"{W}tcPr/{W}shd")) for each in regions}
    return {region: fill for region, fill in fills.items() if fill}


def _colour(given: str | None) -> str | None:
    return given.lstrip("#") if given and given != "auto" else None


def _points(length: str) -> float:
    """Lengths count half points, unless they name their unit."""
    return number(length) if length.endswith("pt") else number(length) / 2
