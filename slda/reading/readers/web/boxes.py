"""A page laid out: boxes within boxes, which hold lines of styled runs."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from xml.etree.ElementTree import Element

from slda.core.errors import InputError
from slda.core.records import Role
from slda.reading.content import Run, Style
from slda.reading.readers.colours import Colour
from slda.reading.readers.mathml import linear, local_name
from slda.reading.readers.symbols import in_unicode, is_symbol_font
from slda.reading.readers.web.css import Cascade, Node, TooIntricateError
from slda.reading.readers.web.looks import BLACK, Look, computed, own_style
from slda.reading.readers.web.style_sheets import declarations, page_cascade

# Boxes any deeper stand side by side, so that what walks them may recurse.
_MAX_DEPTH = 100
_MARK_PARTS = 12  # elements in a note's mark, at most
_SHIFTED = Style.RAISED | Style.LOWERED
_SPACES = re.compile(r"[ \t\r\n\f]+")
_BRACKETED = re.compile(r"\[[^\[\]]{1,30}\]")
_LINKED_MARK = re.compile(r"\[(?:\d{1,3}|edit)\]|[*†‡↩↑\ufe0e\ufe0f]+")
_ROLES = {role.value: role for role in Role}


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
    is_overlay: bool = False
    children: list["Box | Line"] = field(default_factory=list)

    def walk(self) -> Iterator["Box | Line"]:
        """Itself and all inside it, in order."""
        waiting: list[Box | Line] = [self]
        while waiting:
            yield (item := waiting.pop())
            if isinstance(item, Box):
                waiting += reversed(item.children)

    def lines(self) -> Iterator[Line]:
        return (item for item in self.walk() if isinstance(item, Line))


@dataclass(frozen=True, slots=True)
class _Context:
    """What holds for the text directly inside an element."""

    box: Box
    look: Look
    depth: int = 0
    style: Style = Style.PLAIN
    is_link: bool = False
    is_flexible: bool = False
    paper: Colour | None = None  # the background of the box


def lay_out(name: str, root: Element, linked: Callable[[str], str] | None = None) -> Box:
    """Lay a tree out by its own style sheets, and by those that `linked` gives for an address."""
    _merge_formulas(root)
    cascade = page_cascade(name, root, linked)
    # A sheet that is out of reach may well colour the text on a dark band.
    is_complete = linked or not any("stylesheet" in link.get("rel", "") for link in root.iter("link"))
    page = Box(root)
    waiting: list[tuple[Node | str | Line, _Context]] = [
        (Node.from_html_root(root), _Context(page, Look(BLACK if is_complete else None)))
    ]
    while waiting:
        item, context = waiting.pop()
        if isinstance(item, Node):
            try:
                waiting += reversed(_opened(item, context, cascade))
            except (TooIntricateError, RecursionError) as error:
                raise InputError(
                    f"{name} has styles too intricate to apply: print it to PDF first"
                ) from error
        elif isinstance(item, Line):
            context.box.children.append(item)
        else:
            _write(item, context)
    return page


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


def _opened(node: Node, outer: _Context, cascade: Cascade) -> list[tuple[Node | str | Line, _Context]]:
    """What an element stands for, in order: its text, its children, and new lines around it."""
    element, tag = node.etree_element, node.local_name
    values, look = computed(declarations(node, cascade), outer.look)
    if tag in ("html", "body"):  # A page that hides the whole of itself does so until its script has run.
        look = replace(look, opacity=1, is_drawn=True, is_visible=True)
    elif not look.is_drawn:
        return []
    if tag == "br":
        return [("\n", replace(outer, look=replace(look, keeps_lines=True)))]

    is_box = _is_box(element, values)
    own = own_style(tag, values, look.size < outer.look.size) & (Style.STRUCK if is_box else ~Style.PLAIN)
    if values.get("-note-mark") or _is_note_mark(element, own | outer.style):
        own |= Style.NOTE_MARK
    opening, closing = ("“", "”") if tag == "q" else (" ", " ") if outer.is_flexible else ("", "")
    if own & _SHIFTED and outer.style & _SHIFTED and not own & Style.NOTE_MARK and tag in ("sup", "sub"):
        opening, closing, own = "^(" if own & Style.RAISED else "_(", ")", own & ~_SHIFTED

    box, depth = outer.box, outer.depth
    if is_box and (depth < _MAX_DEPTH or not len(element)):
        box = Box(element, _ROLES.get(values.get("-role", "")), values.get("position") == "fixed")
        depth += 1
        outer.box.children.append(box)
    is_link = outer.is_link or tag == "button" or (tag == "a" and "href" in element.attrib)
    is_flexible = values.get("display", "").endswith(("flex", "grid"))
    paper = look.background if is_box else outer.paper
    inner = _Context(box, look, depth, outer.style | own, is_link, is_flexible, paper)
    items: list[Node | str | Line] = [opening]
    if local_name(element) == "math":
        items.append(linear(element))
    elif values.get("-reads-as") == "alt":
        items.append(element.get("alt", ""))
    elif tag == "input" and element.get("type", "").lower() == "checkbox":
        is_spaced = (element.tail or "")[:1].isspace()
        items.append(("☒" if "checked" in element.attrib else "☐") + " " * (not is_spaced))
    else:
        items.append(element.text or "")
        items += (each for child in node.iter_children() for each in (child, child.etree_element.tail or ""))
    items.append(closing)
    if is_box and box is outer.box:
        items = [Line(), *items, Line()]
    return [(item, inner) for item in items if item]


def _is_box(element: Element, values: dict[str, str]) -> bool:
    if element.tag in ("li", "tr", "td", "th"):
        return True
    is_drop_capital = "float" in values and (element.text or "").isalpha() and len(element.text or "") == 1
    is_inline = values.get("display", "inline").startswith(("inline", "contents", "ruby", "math"))
    return not (is_inline or is_drop_capital or element.tag == "img")


def _is_note_mark(element: Element, style: Style) -> bool:
    """A sign such as [3] that is raised or is a link, or a short link that is raised."""
    if not (style & Style.RAISED or element.tag in ("a", "span")):
        return False
    parts = list(islice(element.iter(), _MARK_PARTS + 1))
    text = "".join(element.itertext()).strip() if len(parts) <= _MARK_PARTS else ""
    targets = " ".join(each.get("href", "") for each in parts).strip()
    if style & Style.RAISED and _BRACKETED.fullmatch(text):
        return True
    if not targets or not 0 < len(text) <= 30:
        return False
    if style & Style.RAISED or any(each.tag == "sup" and "".join(each.itertext()) == text for each in parts):
        return "#" in targets or text.isdecimal()
    return bool(_LINKED_MARK.fullmatch(text))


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
    style = context.style if text.isspace() else context.style | context.look.ink_style(context.paper)
    if is_symbol_font(context.look.font):
        text = in_unicode(text, context.look.font)
    line.runs.append(Run(text.replace("\xad", ""), style))
