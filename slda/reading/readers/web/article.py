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
from slda.reading.readers.web.boxes import Box, Line
from slda.reading.readers.web.html_tree import NOT_XML
from slda.reading.text import visible

with warnings.catch_warnings():
    # Its downloader, which is never used here, warns that it has no proxy support.
    warnings.filterwarnings("ignore", module="urllib3")
    import trafilatura

_LONG_PAGE = 1_000  # lines, past which the second opinions that trafilatura takes cost more than all else
_HINTS = ("id", "class", "role", "itemprop", "aria-hidden")
_LABEL = re.compile(r"⟦(\d+)⟧")
_FRAME_ROLES = ("navigation", "dialog", "alertdialog", "contentinfo", "complementary", "search", "menu")
_COMMENTS = re.compile(r"(?i)(?<!\S)(?:(?:user|reader|post|article)[_-]?)?comments?(?!ar)")
_MARGINS = frozenset(["aside", "footer", "sidebar"])
_CONSENT = re.compile(r"(?i)cookie|consent|gdpr|onetrust")
_ADVERTS = re.compile(r"(?i)\bads?\b|advert|promo|sponsor|newsletter|subscri|paywall|sidebar|footer")


def article(whole: Box) -> Box:
    """The page with only the lines of its article."""
    page = _without_frame(whole, _length(whole))
    lines = [line for line in page.lines() if visible(line.runs)]
    outline = lxml.html.Element("html")
    _add_outline(SubElement(outline, "body"), page, {line: number for number, line in enumerate(lines)})
    found: Any = trafilatura.bare_extraction(outline, include_comments=False, fast=len(lines) > _LONG_PAGE)
    numbers = [int(number) for number in _LABEL.findall("".join(found.body.itertext()))] if found else []
    if not numbers:
        return page
    chosen = {lines[number] for number in numbers}
    gaps = set(lines[min(numbers) : max(numbers) + 1]) - chosen
    boxes = (each for each in page.walk() if isinstance(each, Box))
    chosen = chosen.union(*(_overlooked(box, chosen, gaps) for box in boxes))
    return _pruned(whole, chosen.union(_insets(whole, chosen)))


def _length(box: Box) -> int:
    return sum(len(run.text.strip()) for line in box.lines() for run in line.runs)


def _without_frame(box: Box, page_length: int) -> Box:
    """Drop menus, banners and comments first: on a short page, trafilatura takes all that there is."""
    children = [
        _without_frame(child, page_length) if isinstance(child, Box) else child
        for child in box.children
        if isinstance(child, Line) or not _is_frame(child, page_length)
    ]
    return replace(box, children=children)


def _is_frame(box: Box, page_length: int) -> bool:
    """A box that wraps the article, or is never closed, may bear any name: what it holds gives it away."""
    tag, hints = box.element.tag, _hints(box)
    names = f"{hints.get('id', '')} {hints.get('class', '')}"
    if tag in ("html", "body", "main") or box.role is Role.NOTE:
        return False
    if tag in ("nav", "dialog") or hints.get("role") in _FRAME_ROLES or box.element.get("aria-modal"):
        signs = ["main"]
    elif _COMMENTS.search(names) or _MARGINS.intersection([tag, *names.split()]):
        signs = ["main", "h1"]
    elif (box.is_overlay or _CONSENT.search(names)) and any(line.links for line in box.lines()):
        signs = ["main", "h1", "article"]
    else:
        return False
    has_article = tag == "article" or any(each.tag in signs for each in box.element.iter())
    return not has_article and _length(box) < page_length


def _hints(box: Box) -> dict[str, str]:
    """The attributes that tell what a box is for. An id such as "related-work" only repeats its heading."""
    hints = {key: NOT_XML.sub("", value) for key, value in box.element.items() if key in _HINTS}
    is_titled = "id" in hints and box.element.tag in ("section", "h1", "h2", "h3", "h4")
    if is_titled and (line := next(box.lines(), None)):
        heading, name = (re.sub(r"[\W\d_]", "", each.lower()) for each in (visible(line.runs), hints["id"]))
        # Readers' comments come in boxes of their own. Pandoc gives each of its sections a level.
        is_plain = all(isinstance(each, Box) and _is_leaf(each) for each in box.children)
        if heading == name and (
            not _COMMENTS.fullmatch(name) or is_plain or "level" in hints.get("class", "")
        ):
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
            if child is box.children[0]:
                parent.text = text
            else:
                SubElement(parent, "br").tail = text
            if linked:
                SubElement(parent, "a", href="/").text = linked if plain else label + linked


def _words(runs: Iterable[Run]) -> str:
    return NOT_XML.sub("", " ".join(visible(runs).split())).replace("⟦", "[")


def _overlooked(box: Box, chosen: set[Line], gaps: set[Line]) -> list[Line]:
    """What trafilatura drops from an article. `gaps` has what it skipped between its first and last line."""
    boxes = [child for child in box.children if isinstance(child, Box)]
    if box.role is Role.NOTE:
        return list(box.lines())
    if box.role in (Role.CAPTION, Role.HEADING, Role.CODE):
        return [line for line in box.lines() if line in gaps and _has_own_words(line)]
    if box.element.tag == "tr" and len(boxes) > 1 and all(len(list(cell.lines())) <= 1 for cell in boxes):
        return list(box.lines()) if any(line in chosen or line in gaps for line in box.lines()) else []

    # Where tags are never closed, the first paragraphs are bare text in boxes around the last.
    bare = [line for line in box.children if isinstance(line, Line) and line not in chosen]
    found = list(filter(_is_sentence, bare)) if bare and not chosen.isdisjoint(box.lines()) else []
    plain = [each for each in boxes if each.element.tag == "p" or _is_leaf(each)]
    paragraphs = (line for each in plain for line in each.lines())
    if any(line in chosen and _is_sentence(line) for line in paragraphs):
        found += (line for each in boxes for line in _among_paragraphs(each, chosen, gaps))
    return found


def _among_paragraphs(box: Box, chosen: set[Line], gaps: set[Line]) -> Iterable[Line]:
    """What belongs to the article in a box beside its paragraphs. Widgets have a class or an id."""
    is_unnamed, dropped = not _hints(box), (line for line in box.lines() if line not in chosen)
    if box.element.tag in ("ul", "ol") and is_unnamed:
        return filter(_has_own_words, dropped)
    if box.element.tag == "p" and _is_leaf(box):
        return filter(_is_sentence, dropped)
    return filter(_is_sentence, gaps.intersection(dropped)) if gaps and (is_unnamed or _is_leaf(box)) else ()


def _insets(box: Box, chosen: set[Line], is_in_article: bool = False) -> Iterator[Line]:
    """Beside the paragraphs of an <article>, a box of unlinked prose belongs to it, whatever its name."""
    is_in_article |= box.element.tag == "article"
    boxes = [child for child in box.children if isinstance(child, Box)]
    paragraphs = (line for each in boxes if each.element.tag == "p" for line in each.lines())
    is_body = is_in_article and any(line in chosen and _is_sentence(line) for line in paragraphs)
    for each in boxes:
        yield from each.lines() if is_body and _is_inset(each) else _insets(each, chosen, is_in_article)


def _is_inset(box: Box) -> bool:
    hints, lines = _hints(box), [line for line in box.lines() if visible(line.runs)]
    names = " ".join(hints.values())
    if box.element.tag not in ("aside", "div", "section") or box.is_overlay or "aria-hidden" in hints:
        return False
    if _COMMENTS.search(names) or _CONSENT.search(names) or _ADVERTS.search(names):
        return False
    # The first of several lines may be a heading.
    is_prose = bool(lines) and all(map(_is_sentence, lines[1:] or lines))
    return is_prose and not any(line.links for line in lines) and box.element.find(".//input") is None


def _is_leaf(box: Box) -> bool:
    return all(isinstance(child, Line) for child in box.children)


def _has_own_words(line: Line) -> bool:
    unlinked = (run for place, run in enumerate(line.runs) if place not in line.links)
    return sum(map(str.isalpha, visible(unlinked))) > 1


def _is_sentence(line: Line) -> bool:
    return ends_sentence(visible(line.runs)) and _has_own_words(line)


def _pruned(box: Box, chosen: set[Line]) -> Box:
    children = [
        _pruned(child, chosen) if isinstance(child, Box) else child
        for child in box.children
        if isinstance(child, Box) or child in chosen
    ]
    return replace(box, children=children)
