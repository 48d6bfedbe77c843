"""Markdown, read as the text that it renders to."""

import re
from collections.abc import Iterator

from markdown_it import MarkdownIt
from markdown_it.token import Token

from slda.core.records import Document
from slda.language.punctuation import ends_sentence
from slda.reading.dates import first_date
from slda.reading.limits import MAX_MARKDOWN_CHARACTERS, check_limit
from slda.reading.readers.passages import BULLET, Passage, assemble
from slda.reading.readers.sgml import plain

_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n(\w+ ?[:=].{0,5000}?\n)\1[ \t]*\n", re.DOTALL)
_EMBEDDED_IMAGE = re.compile(r"data:image/\w{3,4};base64,[\w+/=]+")
_FIELD = re.compile(r"^(title|date) ?[:=](.*)", re.MULTILINE)
_FOOTNOTE = re.compile(r"\[\^[\w-]{1,30}\]:?|^\[![A-Z]+\]")


def read(name: str, source: str) -> Document:
    """Read the text without its markup. The title is the front matter's, or a heading that opens the file."""
    source = _EMBEDDED_IMAGE.sub("data:", source).replace("\r\n", "\n").replace("\r", "\n")
    check_limit(name, len(source), MAX_MARKDOWN_CHARACTERS, "characters of Markdown")
    fields = {}
    if front := _FRONT_MATTER.match(source):
        fields = {key: value.strip(" \t\"'") for key, value in _FIELD.findall(front[2])}
        source = source[front.end() :]
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(source)
    heading = _inline_text(tokens[1]) if tokens and tokens[0].tag == "h1" else None
    return assemble(
        name, _passages(tokens), fields.get("title", heading), first_date([fields.get("date", "")])
    )


def _passages(tokens: list[Token]) -> Iterator[Passage]:
    for place, token in enumerate(tokens):
        if token.type in ("fence", "code_block"):
            yield Passage(token.content.rstrip(), is_aside=True)
        elif token.type == "html_block" and not token.content.lstrip().startswith(
            ("<!", "<script", "<style")
        ):
            yield Passage(plain(token.content))
        elif token.type == "inline":
            text, parent = _inline_text(token), tokens[place - 1]
            is_aside = parent.type == "heading_open" or (
                parent.tag in ("td", "th") and not ends_sentence(text)
            )
            yield Passage(BULLET + text if tokens[place - 2].type == "list_item_open" else text, is_aside)


def _inline_text(token: Token) -> str:
    parts, is_struck = [], False
    for child in token.children or ():
        if child.tag == "s":
            is_struck = child.nesting > 0
        elif child.tag == "br" or (child.type == "html_inline" and child.content.startswith("<br")):
            parts.append("\n")
        elif child.type in ("text", "code_inline") and not is_struck:
            parts.append(child.content)
    return _FOOTNOTE.sub("", "".join(parts)).strip()
