"""HTML to blocks. Pages, EPUB chapters, mail and Markdown all come this way."""

from collections.abc import Iterator
from dataclasses import replace

from slda.core.records import Role
from slda.reading.content import Block
from slda.reading.readers.web.boxes import Box, Line, lay_out
from slda.reading.readers.web.html_tree import parse


def markup_blocks(name: str, markup: str, *, quotes: Role = Role.PARAGRAPH) -> list[Block]:
    """All of a piece of HTML. `quotes` is the role of prose inside a <blockquote>."""
    return box_blocks(lay_out(name, parse(name, markup)), quotes=quotes)


def box_blocks(page: Box, role: Role = Role.PARAGRAPH, quotes: Role = Role.PARAGRAPH) -> list[Block]:
    """The blocks of a page that has been laid out. `role` is that of its plain paragraphs."""
    return list(_blocks(page, Block(role=role), 0, quotes))


def _blocks(box: Box, kind: Block, depth: int, quotes: Role) -> Iterator[Block]:
    """`kind` has the role and level that the box inherits, and `depth` counts the items around it."""
    tag = box.element.tag
    depth += box.role is Role.ITEM
    if tag == "blockquote" and kind.role.is_prose and quotes is not Role.PARAGRAPH:
        kind = Block(role=quotes)
    elif box.role is Role.HEADING and kind.role is not Role.FURNITURE:
        level = box.element.get("aria-level", tag[1:])
        kind = Block(role=Role.HEADING, level=int(level) if level in set("123456") else 2)
    elif box.role is Role.ITEM and kind.role in (Role.PARAGRAPH, Role.ITEM):
        kind = Block(role=Role.ITEM, level=depth)
    elif box.role and not box.role.is_prose and kind.role.is_prose:
        kind = Block(role=box.role)

    for child in box.children:
        if isinstance(child, Line):
            if any(run.text.strip() for run in child.runs):
                yield replace(kind, runs=child.runs)
        elif child.element.tag == "tr" and kind.role in (Role.PARAGRAPH, Role.ITEM):
            cells = [each for each in child.children if isinstance(each, Box)]
            is_header = tag == "thead" or all(cell.element.tag == "th" for cell in cells)
            contents = [list(_blocks(cell, Block(), 0, quotes)) for cell in cells]
            if any(contents):
                yield Block(role=Role.COLUMNS if is_header else Role.ROW, cells=contents)
        else:
            yield from _blocks(child, kind, depth, quotes)
