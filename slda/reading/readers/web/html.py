"""Web pages: the article, without menus or comments."""

import datetime
from xml.etree.ElementTree import Element

import htmldate
import lxml.html

from slda.core.errors import InputError
from slda.core.records import Role
from slda.reading.content import Block, Content
from slda.reading.dates import first_date
from slda.reading.file import File
from slda.reading.limits import MAX_CHARACTERS, check_limit
from slda.reading.readers.web.article import article
from slda.reading.readers.web.boxes import lay_out
from slda.reading.readers.web.html_tree import NOT_XML, decode_page, parse
from slda.reading.readers.web.markup import box_blocks
from slda.reading.text import visible


def read(file: File) -> list[Content]:
    """Read a page's article, title and date of publication."""
    markup = decode_page(file.name, file.data)
    check_limit(file.name, len(markup), MAX_CHARACTERS, "characters")
    root = parse(file.name, markup, is_xml=file.suffix == ".xhtml")
    page = lay_out(file.name, root)
    kept = article(page)
    if not any(visible(line.runs) for line in kept.lines()):
        raise InputError(f"{file.name} holds no article: if a script draws the page, print it to PDF first")
    return [Content(box_blocks(kept), _title(root, box_blocks(page)), _date(markup))]


def _title(root: Element, blocks: list[Block]) -> str | None:
    """A page's title often ends in the site's name, which its main heading does not."""
    shared = [each.get("content", "") for each in root.iterfind(".//meta[@property='og:title']")]
    headings = [visible(block.runs) for block in blocks if (block.role, block.level) == (Role.HEADING, 1)]
    headings = [each for each in headings if each]
    titles = [*shared, *headings * (len(headings) == 1), root.findtext("head/title", ""), *headings]
    title = next(filter(str.strip, titles), "")
    return next(filter(title.strip().startswith, headings), title)


def _date(markup: str) -> datetime.date | None:
    """Without the extensive search a date is one that the page states, not a guess from its text."""
    data = NOT_XML.sub("", f"<html>{markup}").encode()  # lxml refuses a page with no element.
    tree = lxml.html.document_fromstring(data, lxml.html.HTMLParser(encoding="utf-8"))
    found = htmldate.find_date(tree, extensive_search=False, original_date=True, max_date="9999-12-31")
    return first_date([found or ""])
