"""Markdown, read as the text that it renders to."""

import re

from slda.core.records import Role
from slda.reading.content import Content
from slda.reading.dates import first_date
from slda.reading.file import File
from slda.reading.limits import MAX_MARKDOWN_CHARACTERS, check_limit
from slda.reading.readers.web.boxes import lay_out
from slda.reading.readers.web.front_matter import split_front_matter
from slda.reading.readers.web.html_tree import parse
from slda.reading.readers.web.markdown_html import render
from slda.reading.readers.web.markup import box_blocks
from slda.reading.text import visible

MAX_RENDERED_TAGS = 500_000  # the longest Markdown that is read, if it is all tables
# The parser is slowest on these signs. Each limit takes it about ten seconds.
MAX_SIGNS = {"[$": 100_000, "*_`|": 500_000}

_EMBEDDED_IMAGE = re.compile(r"data:image/[\w+]{3,7};base64,[\w+/=]+")


def read(file: File) -> list[Content]:
    """Read the text without its markup. The title is the front matter's, or a heading that opens the file."""
    source = _EMBEDDED_IMAGE.sub("image", file.text).replace("\r\n", "\n").replace("\r", "\n")
    check_limit(file.name, len(source), MAX_MARKDOWN_CHARACTERS, "characters of Markdown")
    for signs, limit in MAX_SIGNS.items():
        check_limit(file.name, sum(map(source.count, signs)), limit, f"of the signs {' '.join(signs)}")
    fields, source = split_front_matter(source)
    blocks = box_blocks(lay_out(file.name, parse(file.name, render(source), max_tags=MAX_RENDERED_TAGS)))
    opening = [visible(block.runs) for block in blocks[:1] if (block.role, block.level) == (Role.HEADING, 1)]
    return [Content(blocks, fields.get("title") or "".join(opening), first_date([fields.get("date", "")]))]
