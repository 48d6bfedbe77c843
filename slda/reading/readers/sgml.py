"""Newswire SGML, as in DUC and TREC. It is not well-formed, so no XML parser reads it."""

import html
import re
from pathlib import PurePath

from slda.reading.content import Block, Content, Run
from slda.reading.dates import first_date
from slda.reading.file import File

_TAG = re.compile(r"<[^<>]+>")
# Stories without <P> tags indent their paragraphs.
_PARAGRAPH_BREAK = re.compile(r"</?P>|\n[ \t]{2,}|\n\t")


def read(file: File) -> list[Content]:
    """Read the headline, the date and the paragraphs of <TEXT>."""
    markup = file.text.replace("\r\n", "\n").replace("\r", "\n")
    paragraphs = _PARAGRAPH_BREAK.split(" ".join(elements(markup, "TEXT")))
    headlines = elements(markup, "HEADLINE") or elements(markup, "HEAD") or elements(markup, "HL") or [""]
    date = first_date([*elements(markup, "DOCNO"), *elements(markup, "DATE_TIME"), PurePath(file.name).name])
    return [Content([Block([Run(plain(part))]) for part in paragraphs], plain(headlines[0]), date)]


def elements(markup: str, tag: str) -> list[str]:
    """The contents of each element called `tag`; one that is never closed runs to the next."""
    return [part.partition(f"</{tag}>")[0] for part in markup.split(f"<{tag}>")[1:]]


def plain(markup: str) -> str:
    """Markup as one line of text, without tags or entities."""
    return " ".join(html.unescape(_TAG.sub(" ", markup)).split())
