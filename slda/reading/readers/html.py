"""Web pages: the article, without menus or comments."""

import re
import warnings
from collections.abc import Iterator
from typing import Any

from slda.core.errors import InputError
from slda.core.records import Document
from slda.language.punctuation import ends_sentence
from slda.reading.dates import first_date
from slda.reading.limits import MAX_TAGS, check_limit
from slda.reading.readers.passages import BULLET, Passage, assemble

with warnings.catch_warnings():
    # Its downloader, which is never used here, warns that it has no proxy support.
    warnings.filterwarnings("ignore", module="urllib3")
    import trafilatura

_BLOCKS = frozenset(["p", "head", "list", "item", "quote", "table", "row", "cell", "div"])
# Without the extensive search a date is one that the page states, not a guess from its text.
_DATE_SEARCH = {"original_date": True, "extensive_search": False, "max_date": "9999-12-31"}


def read(name: str, markup: str) -> Document:
    """Read a page's article, title and date of publication."""
    check_limit(name, markup.count("<"), MAX_TAGS, "tags")
    if "<html" not in markup[:2_000].lower():
        markup = f"<html><body>{markup}</body></html>"
    page: Any = trafilatura.bare_extraction(
        markup, include_comments=False, with_metadata=True, date_extraction_params=dict(_DATE_SEARCH)
    )
    if page is None:
        raise InputError(f"{name} holds no article: if a script draws the page, print it to PDF first")
    return assemble(name, _passages(page.body), page.title, first_date([page.date or ""]))


def _passages(element: Any) -> Iterator[Passage]:
    """The passages in an element of trafilatura's simplified tree."""
    parts = [element.text or ""]
    for child in element:
        if child.tag in _BLOCKS or child.tag == "lb" or (child.tag == "code" and element.tag == "body"):
            yield _passage(element, parts)
            yield from _passages(child)
            parts = []
        else:
            parts += child.itertext()
        parts.append(child.tail or "")
    yield _passage(element, parts)


def _passage(element: Any, parts: list[str]) -> Passage:
    text = re.sub(r"\[(?:\d{1,3}|edit|citation needed)\]", "", " ".join("".join(parts).split()))
    is_aside = element.tag in ("head", "code") or (element.tag == "cell" and not ends_sentence(text))
    return Passage(BULLET + text if element.tag == "item" else text, is_aside)
