"""OpenDocument's formatting: what each style sets, with what it inherits."""

from typing import Any

from slda.reading.readers.office.formatting import UNKNOWN, Look, ancestry, inherited, shift_of
from slda.reading.readers.office.package import Element, attributes, local, number

Key = tuple[
    str | None, str | None
]  # a family, such as "paragraph", and a name: None for the family's default


class Styles:
    """The `looks` and `names` of the styles in some parts. A look has the fill of its paragraph or cell."""

    def __init__(self, *roots: Element) -> None:
        faces = (attributes(face) for root in roots for face in root.iterfind("{*}font-face-decls/*"))
        self._fonts = {face.get("name"): face.get("font-family", "") for face in faces}
        found = [each for root in roots for each in root.iter("{*}style", "{*}default-style")]
        given = {
            (own.get("family"), own.get("name")): (own, each) for each in found for own in [attributes(each)]
        }
        given.pop(("graphic", None), None)  # Its fill is for shapes, and frames do not have it.
        parents = {key: (key[0], own.get("parent-style-name")) for key, (own, _) in given.items() if key[1]}
        parents |= dict.fromkeys([key for key in given if not key[1]], ("", ""))
        self.looks: dict[Key, Look] = inherited(
            {key: self._look(each) for key, (_, each) in given.items()}, parents
        )
        shown = {
            key: own.get("display-name") or (key[1] or "").replace("_20_", " ")
            for key, (own, _) in given.items()
        }
        automatic = {
            key for key, (_, each) in given.items() if local(each.getparent().tag) == "automatic-styles"
        }
        self.names = {
            key: [shown[each] for each in ancestry(key, parents) if each not in automatic] for key in given
        }
        pages = (
            each
            for root in roots
            for each in root.iter("{*}page-layout-properties", "{*}drawing-page-properties")
        )
        self.page = (
            UNKNOWN if len(fills := set(filter(None, map(_fill, pages)))) > 1 else next(iter(fills), None)
        )

    def _look(self, style: Element) -> dict[str, Any]:
        look: dict[str, Any] = {}
        for properties in style:
            if local(properties.tag) == "text-properties":
                look |= self._text_look(attributes(properties))
            elif (fill := _fill(properties)) is not None:
                look["backdrop"] = fill
        return look

    def _text_look(self, given: dict[str, str]) -> Look:
        look: Look = {}
        for name, value in given.items():
            match name:
                case "text-position":
                    named = {"super": 1, "sub": -1}.get(value.partition(" ")[0])
                    look["shift"] = shift_of(named or int(number(value) / 10))  # Less than 10% only aligns.
                case "text-line-through-style":
                    look["struck"] = value != "none" and given.get("text-line-through-type") != "none"
                case "text-line-through-type" if "text-line-through-style" not in given:
                    look["struck"] = value != "none"
                case "display":
                    look["hidden"] = value != "true"
                case "font-size" if value.endswith("pt"):
                    look["size"] = number(value)
                case "font-name" | "font-family":
                    look["font"] = (self._fonts.get(value) or value).partition(",")[0].strip("'\"")
                case "color":
                    look["colour"] = value.lstrip("#")
                case "background-color":
                    look["shading"] = None if value == "transparent" else value.lstrip("#")
        if given.get("use-window-font-color") == "true":
            look["colour"] = None
        return look


def _fill(properties: Element) -> str | None:
    """The fill that some properties set, if they do. It is empty if it is clear."""
    given = attributes(properties)
    kind, colour = given.get("fill"), given.get("background-color")
    if kind not in (None, "none", "solid") or "href" in attributes(properties.find("{*}background-image")):
        return UNKNOWN
    if kind == "solid" or (kind is None and "fill-color" in given):
        colour = given.get("fill-color", colour or UNKNOWN)
    elif kind == "none" and colour is None:
        return ""
    if (
        colour == "transparent"
        or given.get("background-transparency") == "100%"
        or given.get("opacity") == "0%"
    ):
        return ""
    return colour and colour.lstrip("#")
