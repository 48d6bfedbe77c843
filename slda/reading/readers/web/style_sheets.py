"""Where a page's styles come from: the browser's defaults, old attributes, its sheets, and `style`."""

import posixpath
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from importlib.resources import files
from xml.etree.ElementTree import Element

from slda.reading.limits import check_limit
from slda.reading.readers.web.css import (
    EMBEDDED_FILE,
    Cascade,
    Declarations,
    Node,
    inline_declarations,
    is_on_screen,
    without_unused,
)

MAX_STYLE_CHARACTERS = (
    1_000_000  # of rules that may apply: four times all of Bootstrap, and seconds to compile
)

_MAX_IMPORTS = 100
_DEFAULTS = Cascade([files(__package__).joinpath("defaults.css").read_text("utf-8")])
_COLOUR_ATTRIBUTES = {"color": "color", "text": "color", "bgcolor": "background-color"}
_IMPORT = re.compile(r"""@import\s*(?:url\(\s*)?["']?([\w./% -]+)["')]*([\w\s,]*);""")
# The chapters of a book share their sheets.
_cascade = lru_cache(maxsize=2)(Cascade)


def page_cascade(name: str, root: Element, linked: Callable[[str], str] | None) -> Cascade:
    """The page's own sheets, and those that `linked` gives for an address."""
    sheets = tuple(EMBEDDED_FILE.sub("", sheet) for sheet in _sheets(root, linked))
    if not linked:
        names = {
            word for each in root.iter() for word in (each.get("id", ""), *each.get("class", "").split())
        }
        sheets = tuple(without_unused(sheet, names) for sheet in sheets)
    inline = {EMBEDDED_FILE.sub("", each.get("style", "")) for each in root.iter()}
    check_limit(name, sum(map(len, [*sheets, *inline])), MAX_STYLE_CHARACTERS, "characters of styles")
    return _cascade(sheets)


def declarations(node: Node, cascade: Cascade) -> Declarations:
    """All that is declared for an element, from the weakest to the strongest."""
    attributes = node.etree_element.attrib
    found = _default_declarations(node.etree_element.tag, tuple(attributes.items()))
    return found + cascade.declarations(node) + inline_declarations(attributes.get("style", ""))


@lru_cache(maxsize=256)
def _default_declarations(tag: str, attributes: tuple[tuple[str, str], ...]) -> Declarations:
    found = list(_DEFAULTS.declarations(Node.from_html_root(Element(tag, dict(attributes)))))
    for key, value in attributes:
        if key in _COLOUR_ATTRIBUTES:
            found.append(
                (_COLOUR_ATTRIBUTES[key], re.sub("^(?=[0-9a-f]{6}$)", "#", value.strip().lower()), False)
            )
        elif key == "face":
            found.append(("font-family", value.lower(), False))
        elif key == "background":
            found.append(("background-image", "url()", False))
    return tuple(found)


def _sheets(root: Element, linked: Callable[[str], str] | None) -> Iterator[str]:
    inert: set[Element] = set()
    for element in root.iter():
        if element in inert or element.tag in ("noscript", "template"):
            inert.update(element)
        elif element.tag == "style" and is_on_screen(element.get("media", "")):
            yield from _with_imports(element.text or "", "", linked, set())
        elif (
            linked
            and element.get("rel", "").lower() == "stylesheet"
            and is_on_screen(element.get("media", ""))
        ):
            address = element.get("href", "")
            yield from _with_imports(linked(address), address, linked, {address})


def _with_imports(
    sheet: str, address: str, linked: Callable[[str], str] | None, seen: set[str]
) -> Iterator[str]:
    for relative, media in _IMPORT.findall(sheet):
        target = posixpath.normpath(posixpath.join(posixpath.dirname(address), relative))
        if linked and target not in seen and len(seen) < _MAX_IMPORTS and is_on_screen(media):
            seen.add(target)
            yield from _with_imports(linked(target), target, linked, seen)
    yield sheet
