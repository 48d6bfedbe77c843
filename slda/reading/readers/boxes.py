"""A page laid out: boxes within boxes, which hold lines of styled runs."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache
from importlib.resources import files
from itertools import islice
from xml.etree.ElementTree import Element

from slda.core.records import Role
from slda.reading.content import Run, Style
from slda.reading.readers.css import Cascade, Declarations, Node, inline_declarations, is_on_screen
from slda.reading.readers.looks import BLACK, Look, computed, is_out_of_sight, own_style
from slda.reading.readers.mathml import linear, local_name

# Boxes any deeper stand side by side, so that what walks them may recurse.
_MAX_DEPTH = 100
_SHIFTED = Style.RAISED | Style.LOWERED
_SPACES = re.compile(r"[ \t\r\n\f]+")
_BRACKETED = re.compile(r"\[[^\[\]]{1,30}\]")
_LINKED_MARK = re.compile(r"\[(?:\d{1,3}|edit)\]|[*†‡↩↑\ufe0e\ufe0f]+")
_ATTRIBUTE_PROPERTIES = {"color": "color", "text": "color", "bgcolor": "background-color"}


@dataclass(eq=False)
class Line:
    """The runs between two breaks. `links` has the places of those that are links or buttons."""

    runs: list[Run] = field(default_factory=list)
    links: set[int] = field(default_factory=set)


@dataclass(eq=False)
class Box:
    """An element that stands on lines of its own, and the role that it gives to what it holds."""

    element: Element
    role: Role | None = None
    children: list["Box | Line"] = field(default_factory=list)

    def lines(self) -> Iterator[Line]:
        for child in self.children:
            yield from child.lines() if isinstance(child, Box) else [child]


@dataclass(frozen=True, slots=True)
class _Context:
    """What holds for the text directly inside an element."""

    box: Box
    look: Look
    depth: int = 0
    style: Style = Style.PLAIN
    is_link: bool = False
    is_flexible: bool = False


def lay_out(name: str, root: Element, linked: Callable[[str], str] | None = None) -> Box:
    """Lay a tree out by its own style sheets, and by those that `linked` gives for an address."""
    _merge_formulas(root)
    names = {
        each for element in root.iter() for each in (element.get("id", ""), *element.get("class", "").split())
    }
    cascade = Cascade(name, _sheets(root, linked), names)
    # A sheet that is out of reach may well colour the text on a dark band.
    is_complete = linked or not any("stylesheet" in link.get("rel", "") for link in root.iter("link"))
    page = Box(root)
    waiting: list[tuple[Node | str | Line, _Context]] = [
        (Node.from_html_root(root), _Context(page, Look(BLACK if is_complete else None)))
    ]
    while waiting:
        item, context = waiting.pop()
        if isinstance(item, Node):
            waiting += reversed(_opened(item, context, cascade))
        elif isinstance(item, Line):
            context.box.children.append(item)
        else:
            _write(item, context)
    return page


@cache
def _defaults() -> Cascade:
    return Cascade("defaults.css", [files(__package__).joinpath("defaults.css").read_text("utf-8")])


def _sheets(root: Element, linked: Callable[[str], str] | None) -> Iterator[str]:
    inert = {each for tag in ("noscript", "template") for outer in root.iter(tag) for each in outer.iter()}
    for element in root.iter():
        if (
            element.tag in ("style", "link")
            and element not in inert
            and is_on_screen(element.get("media", ""))
        ):
            if element.tag == "style":
                yield element.text or ""
            elif linked and element.get("rel", "").lower() == "stylesheet":
                yield linked(element.get("href", ""))


def _merge_formulas(root: Element) -> None:
    """KaTeX, MathJax and Wikipedia draw a formula, and hide its MathML beside it. Only that reads true."""
    for element in list(root.iter()):
        if (
            len(element) == 2
            and not "".join(filter(None, [element.text, *(each.tail for each in element)])).strip()
        ):
            for drawing, wrapper in (element, reversed(element)):
                if drawing.get("aria-hidden") == "true" and [each.tag for each in wrapper] == ["math"]:
                    element[:] = wrapper
                    break


def _declarations(node: Node, cascade: Cascade) -> Declarations:
    attributes = node.etree_element.attrib
    found = _defaults().declarations(node)
    for attribute, key in _ATTRIBUTE_PROPERTIES.items():
        if value := attributes.get(attribute):
            found.append((key, re.sub("^(?=[0-9a-f]{6}$)", "#", value.strip().lower()), False))
    if "background" in attributes:
        found.append(("background-image", "url()", False))
    return found + cascade.declarations(node) + inline_declarations(attributes.get("style", ""))


def _opened(node: Node, outer: _Context, cascade: Cascade) -> list[tuple[Node | str | Line, _Context]]:
    """What an element stands for, in order: its text, its children, and new lines around it."""
    element, tag = node.etree_element, node.local_name
    values, look = computed(_declarations(node, cascade), outer.look)
    if tag in ("html", "body"):  # A page that hides the whole of itself does so until its script has run.
        look = replace(look, opacity=1, is_visible=True)
    elif is_out_of_sight(values):
        return []
    if tag == "br":
        return [("\n", replace(outer, look=replace(look, keeps_lines=True)))]

    display = values.get("display", "inline")
    is_box = tag in ("li", "tr", "td", "th") or not display.startswith(("inline", "contents", "ruby", "math"))
    own = own_style(tag, values, look.size < outer.look.size) & (Style.STRUCK if is_box else ~Style.PLAIN)
    if values.get("-note-mark") or _is_note_mark(element, own | outer.style, outer.is_link):
        own |= Style.NOTE_MARK
    opening, closing = ("“", "”") if tag == "q" else (" ", " ") if outer.is_flexible else ("", "")
    if own & _SHIFTED and outer.style & _SHIFTED and not own & Style.NOTE_MARK and tag in ("sup", "sub"):
        opening, closing, own = "^(" if own & Style.RAISED else "_(", ")", own & ~_SHIFTED

    box, depth = outer.box, outer.depth
    if is_box and (depth < _MAX_DEPTH or not len(element)):
        box, depth = Box(element, _ROLES.get(values.get("-role", ""))), depth + 1
        outer.box.children.append(box)
    is_link = outer.is_link or tag == "button" or (tag == "a" and "href" in element.attrib)
    inner = _Context(box, look, depth, outer.style | own, is_link, display.endswith(("flex", "grid")))
    items: list[Node | str | Line] = [opening]
    if local_name(element) == "math":
        items.append(linear(element))
    else:
        items.append(element.text or "")
        items += (each for child in node.iter_children() for each in (child, child.etree_element.tail or ""))
    items.append(closing)
    if is_box and box is outer.box:
        items = [Line(), *items, Line()]
    return [(item, inner) for item in items if item]


_ROLES = {role.value: role for role in Role}


def _is_note_mark(element: Element, style: Style, is_in_link: bool) -> bool:
    """A raised link to a place in a page, or a sign such as [3] that is raised or is a link."""
    if not (style & Style.RAISED or element.tag in ("a", "span")):
        return False
    text = "".join(islice(element.itertext(), 9)).strip()
    targets = [each.get("href") for each in islice(element.iter(), 9) if each.get("href")]
    if style & Style.RAISED:
        is_linked = is_in_link and len(text) <= 3 and False
        return bool(_BRACKETED.fullmatch(text) or is_linked or any("#" in (each or "") for each in targets))
    is_raised = (
        len(element) == 1 and element[0].tag == "sup" and text == "".join(element[0].itertext()).strip()
    )
    return bool(targets and (_LINKED_MARK.fullmatch(text) or (is_raised and "#" in element.get("href", ""))))


def _write(text: str, context: _Context) -> None:
    """Add text to the last line of its box. An empty line starts another, as two <br> do."""
    children = context.box.children
    line = children[-1] if children and isinstance(children[-1], Line) else None
    last = line.runs[-1].text if line and line.runs else "\n"
    if not context.look.keeps_lines:
        text = _SPACES.sub(" ", text)
        text = text.lstrip(" ") if last.endswith("\n") else text
    elif text == "\n" and last.endswith("\n"):
        children.append(Line())
        return
    if not text:
        return
    if line is None:
        children.append(line := Line())
    if context.is_link:
        line.links.add(len(line.runs))
    # Hidden letters still leave a gap between their neighbours.
    is_hidden = not context.look.shows and not text.isspace()
    line.runs.append(
        Run(text.replace("\xad", ""), context.style | Style.HIDDEN if is_hidden else context.style)
    )
