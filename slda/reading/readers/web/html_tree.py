"""HTML to a tree of elements, as a browser builds it."""

import contextlib
import html
import re
from itertools import accumulate
from typing import Any
from xml.etree.ElementTree import Element, SubElement, TreeBuilder

import lxml.etree
import webencodings
from selectolax.lexbor import LexborHTMLParser

from slda.reading.decoding import decode
from slda.reading.limits import MAX_TAGS, check_limit

# A browser opens each unclosed <b> or <font> again in every later paragraph, and looks through all open
# elements at each new one. Both are quadratic, so past these amounts a simpler parser takes over.
_MAX_FORMATTING = 50
_MAX_REOPENED = 1_000_000
_MAX_OPEN = 2_000

_FORMATTING = re.compile(r"(?i)<(/?)(?:b|big|code|em|font|i|s|small|strike|strong|tt|u)(?:\s[^<>]*)?>")
_NESTING = re.compile(r"(?i)<(/?)(?:article|blockquote|center|div|dl|ol|section|span|ul)[\s>]")
NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")  # which lxml refuses
_CHARSET = re.compile(rb"""(?i)<(?:meta\s[^<>]*?charset|\?xml\s[^<>]*?encoding)\s*=\s*["']?\s*([\w:.-]+)""")
_EMPTY_ELEMENT = re.compile(r"<(?!br\b)([\w:.-]++)([^<>]*)/>")
_CDATA = re.compile(r"<!\[CDATA\[((?:(?!<!\[CDATA\[).)*?)\]\]>", re.DOTALL)


class _Builder(TreeBuilder):
    """Builds the same kind of tree from libxml2, which reopens nothing. Its own tree has a limit on depth."""

    def start(self, tag: Any, attributes: Any, /) -> Element:
        return super().start(tag, dict(attributes))


def decode_page(name: str, data: bytes) -> str:
    """Decode by the declared charset. Editors leave it stale when they save as UTF-8, so that comes first."""
    as_utf8 = data.decode("utf-8", "replace")
    broken = as_utf8.count("\ufffd")
    is_utf8 = 2 * broken <= len(as_utf8) - len(as_utf8.encode("ascii", "ignore")) and b"\x1b" not in data
    declared = _CHARSET.search(data[:65_536])
    encoding = webencodings.lookup(declared[1].decode()) if declared else None
    if encoding and not is_utf8 and not encoding.name.startswith("utf-"):
        with contextlib.suppress(UnicodeDecodeError):
            return webencodings.decode(data, encoding, errors="strict")[0]
    return decode(name, data)


def parse(name: str, markup: str, *, is_xml: bool = False, max_tags: int = MAX_TAGS) -> Element:
    """The tree of a page or a fragment, without comments. XHTML is too often malformed for an XML parser."""
    tags = markup.count("<")
    check_limit(name, tags, max_tags, "tags")
    if is_xml or markup.startswith("<?xml"):
        markup = _EMPTY_ELEMENT.sub(r"<\1\2></\1>", markup)
        markup = re.sub(r"(?is)(<style\b[^<>]*>[\s/*]*)<!\[CDATA\[", r"\1", markup)
        markup = _CDATA.sub(lambda section: html.escape(section[1]), markup)
    formatting = _most_open(_FORMATTING, markup)
    if (
        formatting > min(_MAX_FORMATTING, _MAX_REOPENED / (tags + 1))
        or _most_open(_NESTING, markup) > _MAX_OPEN
    ):
        parser = lxml.etree.HTMLParser(target=_Builder(), huge_tree=True, encoding="utf-8")
        return lxml.etree.fromstring(re.sub(r"(?i)</(?:body|html)\s*>", "", markup).encode(), parser)
    return _copied(LexborHTMLParser(markup))


def _most_open(tags: re.Pattern[str], markup: str) -> int:
    return max(accumulate(-1 if slash else 1 for slash in tags.findall(markup)), default=0)


def _copied(page: LexborHTMLParser) -> Element:
    """Selectors are matched on the standard library's tree."""
    assert page.root is not None
    root = Element("html", {key: value or "" for key, value in page.root.attributes.items()})
    waiting = [(page.root, root)]
    while waiting:
        node, element = waiting.pop()
        for child in node.iter(include_text=True):
            if child.is_element_node:
                attributes = {key: value or "" for key, value in child.attributes.items()}
                waiting.append((child, SubElement(element, child.tag or "", attributes)))
            elif child.is_text_node and len(element):
                element[-1].tail = (element[-1].tail or "") + (child.text_content or "")
            elif child.is_text_node:
                element.text = (element.text or "") + (child.text_content or "")
    return root
