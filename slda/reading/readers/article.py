"""Which lines of a page are its article. Trafilatura chooses them, but never supplies their words."""

import re
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

import lxml.html
from lxml.etree import SubElement

from slda.core.records import Role
from slda.language.punctuation import ends_sentence
from slda.reading.content import Run
from slda.reading.readers.boxes import Box, Line
from slda.reading.text import visible

with warnings.catch_warnings():
    # Its downloader, which is never used here, warns that it has no proxy support.
    warnings.filterwarnings("ignore", module="urllib3")
    import trafilatura

_HINTS = ("id", "class", "role", "itemprop", "aria-hidden")
_LABEL = re.compile(r"⟦(\d+)⟧")
_NOT_XML = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff⟦]")
_FRAME_ROLES = ("navigation", "dialog", "alertdialog", "contentinfo", "complementary", "search", "menu")
_COMMENTS = re.compile(r"(?i)(?<!\S)(?:(?:user|reader|post|article)[_-]?)?comments?(?!ar)")
_MARGINS = frozenset(["aside", "footer", "sidebar"])
_CONSENT = re.compile(r"(?i)cookie|consent|gdpr|onetrust")


def article(page: Box) -> Box:
    """The page with only the lines of its article."""
    page = _without_frame(page, _length(page))
    lines = [line for line in page.lines() if visible(line.runs)]
    outline = lxml.html.Element("html")
    _add_outline(SubElement(outline, "body"), page, {line: number for number, line in enumerate(lines)})
    found: Any = trafilatura.bare_extraction(outline, include_comments=False)
    numbers = [int(number) for number in _LABEL.findall("".join(found.body.itertext()))] if found else []
    if not numbers:
        return page
    chosen = {lines[number] for number in numbers}
    chosen.update(list(_overlooked(page, chosen, set(lines[min(numbers) : max(numbers) + 1]))))
    return _pruned(page, chosen)


def _length(box: Box) -> int:
    return sum(len(run.text.strip()) for line in box.lines() for run in line.runs)


def _without_frame(box: Box, page_length: int) -> Box:
    """Drop menus, banners and comments first: on a short page, trafilatura falls back on all that there is."""
    children = [
        _without_frame(child, page_length) if isinstance(child, Box) else child
        for child in box.children
        if isinstance(child, Line) or not _is_frame(child, page_length)
    ]
    return replace(box, children=children)


def _is_frame(box: Box, page_length: int) -> bool:
    element, hints = box.element, _hints(box)
    names = f"{hints.get('id', '')} {hints.get('class', '')}"
    if element.tag in ("html", "body", "main") or box.role is Role.NOTE:
        return False
    if (
        element.tag in ("nav", "dialog")
        or hints.get("role") in _FRAME_ROLES
        or "aria-modal" in element.attrib
    ):
        return _length(box) < page_length and element.find(".//main") is None  # It may never be closed.
    asks = (box.is_overlay or _CONSENT.search(names)) and any(line.links for line in box.lines())
    if asks or _COMMENTS.search(names) or _MARGINS.intersection([element.tag, *names.split()]):
        has_article = any(element.find(f".//{tag}") is not None for tag in ("h1", "main"))
        return not has_article and element.tag != "article" and _length(box) < page_length
    return False


def _hints(box: Box) -> dict[str, str]:
    """The attributes that tell what a box is for. An id such as "related-work" only repeats its heading."""
    hints = {key: _NOT_XML.sub("", value) for key, value in box.element.items() if key in _HINTS}
    if (
        "id" in hints
        and box.element.tag in ("section", "h1", "h2", "h3", "h4")
        and (line := next(box.lines(), None))
    ):
        heading, name = (re.sub(r"[\W\d_]", "", each.lower()) for each in (visible(line.runs), hints["id"]))
        if heading == name and not _COMMENTS.fullmatch(name):
            del hints["id"]
    return hints


def _add_outline(parent: Any, box: Box, numbers: dict[Line, int]) -> None:
    """Copy the boxes with their visible text, and label each line so that it is known again."""
    for child in box.children:
        if isinstance(child, Box):
            tag = child.element.tag
            tag = tag if tag.isascii() and tag.isalnum() and tag not in ("html", "body", "label") else "div"
            _add_outline(SubElement(parent, tag, _hints(child)), child, numbers)
        elif child in numbers:
            # Only the share of links in a line matters, not where they stand.
            linked = _words(run for place, run in enumerate(child.runs) if place in child.links)
            plain = _words(run for place, run in enumerate(child.runs) if place not in child.links)
            label = f"⟦{numbers[child]}⟧"
            text = plain and f"{label}{plain} "
            if len(parent) or parent.text:
                SubElement(parent, "br").tail = text
            else:
                parent.text = text
            if linked:
                SubElement(parent, "a", href="/").text = linked if plain else label + linked


def _words(runs: Iterable[Run]) -> str:
    return _NOT_XML.sub("", " ".join(visible(runs).split()))


def _overlooked(box: Box, chosen: set[Line], span: set[Line]) -> Iterator[Line]:
    """What trafilatura drops from within an article: notes, captions, parts of tables, linked sentences."""
    boxes = [child for child in box.children if isinstance(child, Box)]
    if box.role is Role.NOTE:
        yield from box.lines()
    elif box.role in (Role.CAPTION, Role.HEADING, Role.CODE):
        yield from (line for line in box.lines() if line in span and _has_own_words(line))
    elif box.element.tag == "tr" and len(boxes) > 1 and all(len(list(cell.lines())) <= 1 for cell in boxes):
        yield from box.lines() if span.intersection(box.lines()) else ()
    else:
        paragraphs = [line for each in boxes if each.element.tag in ("p", "li") for line in each.lines()]
        bare = [child for child in box.children if isinstance(child, Line)]
        # Where tags are never closed, the first paragraphs are bare text in boxes around the last.
        for lines, kin in ((paragraphs, paragraphs), (bare, box.lines())):
            if lines and not chosen.isdisjoint(kin):
                yield from (
                    line for line in lines if _has_own_words(line) and ends_sentence(visible(line.runs))
                )
        for each in boxes:
            yield from _overlooked(each, chosen, span)


def _has_own_words(line: Line) -> bool:
    return any(run.text.strip() for place, run in enumerate(line.runs) if place not in line.links)


def _pruned(box: Box, chosen: set[Line]) -> Box:
    children = [
        _pruned(child, chosen) if isinstance(child, Box) else child
        for child in box.children
        if isinstance(child, Box) or child in chosen
    ]
    return replace(box, children=children)
