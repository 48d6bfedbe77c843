"""Fills, runs of text and SmartArt in DrawingML, which Word and PowerPoint share."""

from collections.abc import Iterator, Mapping

from slda.core.records import Role
from slda.reading.content import Block, Run
from slda.reading.readers.office.equations import linear
from slda.reading.readers.office.formatting import (
    BLACK,
    UNKNOWN,
    WHITE,
    Look,
    behind,
    shift_of,
    style_of,
    styled,
)
from slda.reading.readers.office.package import Element, local, number

# The colours that have the same names in nearly every theme.
PLAIN_PALETTE = dict.fromkeys(["bg1", "lt1", "white"], WHITE) | dict.fromkeys(["tx1", "dk1", "black"], BLACK)
_FILLS = tuple(f"{{*}}{kind}Fill" for kind in ("no", "solid", "grad", "blip", "patt", "grp"))
CLEAR = ""


def colour(holder: Element, palette: Mapping[str, str]) -> str:
    """The colour inside an element. One that is tinted or partly clear is not worked out."""
    if not len(holder):
        return UNKNOWN
    given, changes = holder[0], {(local(each.tag), each.get("val")) for each in holder[0]}
    if ("alpha", "0") in changes:
        return CLEAR
    if changes - {("alpha", "100000")}:
        return UNKNOWN
    value = given.get("lastClr") or given.get("val", "")
    return value if local(given.tag) in ("srgbClr", "sysClr") else palette.get(value, UNKNOWN)


def fill(properties: Element | None, palette: Mapping[str, str]) -> str | None:
    """The fill that some properties set, if they do. It may be CLEAR."""
    found = None if properties is None else next(properties.iterchildren(*_FILLS), None)
    if found is None:
        return None
    if local(found.tag) == "solidFill":
        return colour(found, palette)
    return CLEAR if local(found.tag) == "noFill" else UNKNOWN


def shape_fill(shape: Element, palette: Mapping[str, str]) -> str | None:
    """A shape's own fill, or else its style's."""
    own, style = fill(shape.find("{*}spPr"), palette), shape.find("{*}style/{*}fillRef")
    return colour(style, palette) if own is None and style is not None and style.get("idx") != "0" else own


def text_look(properties: Element | None, palette: Mapping[str, str]) -> Look:
    """What a run's properties, or the defaults for runs, set."""
    look: Look = {}
    if properties is None:
        return look
    if baseline := properties.get("baseline"):
        look["shift"] = shift_of(number(baseline))
    if strike := properties.get("strike"):
        look["struck"] = strike != "noStrike"
    if size := properties.get("sz"):
        look["size"] = number(size) / 100
    if (ink := fill(properties, palette)) is not None:
        is_outlined = fill(properties.find("{*}ln"), palette)
        look |= {"colour": UNKNOWN if is_outlined else ink, "hidden": ink == CLEAR and not is_outlined}
    for child in properties:
        match local(child.tag):
            case "highlight":
                look["highlight"] = colour(child, palette)
            case "latin":
                look["font"] = child.get("typeface", "")
            case "sym":
                look["symbol_font"] = child.get("typeface", "")
    return look


def text_runs(paragraph: Element, look: Look, palette: Mapping[str, str], page: int | None) -> Iterator[Run]:
    for child in paragraph:
        match local(child.tag):
            case "r" | "fld":
                yield styled(
                    child.findtext("{*}t", ""), look | text_look(child.find("{*}rPr"), palette), page
                )
            case "br":
                yield Run("\n", page=page)
            case "m":
                yield Run("".join(map(linear, child)), style_of(look), page)
            case "AlternateContent":
                for choice in child[:1]:
                    yield from text_runs(choice, look, palette, page)


def smart_art(diagram: Element, look: Look, page: int | None = None) -> Iterator[Block]:
    """Each box of a diagram is a point."""
    for paragraph in diagram.iterfind(".//{*}pt/{*}t/{*}p"):
        yield Block(list(text_runs(paragraph, behind(look, UNKNOWN), PLAIN_PALETTE, page)), Role.ITEM, 1)
