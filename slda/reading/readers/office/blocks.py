"""Paragraphs and tables as word processors and slides share them, and the blocks that they make."""

import datetime
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import zip_longest

from slda.core.errors import InputError
from slda.core.records import Role
from slda.language.punctuation import ends_sentence
from slda.reading.content import Block, Content, Run, Style
from slda.reading.file import File
from slda.reading.text import visible

MAX_COLUMNS = 63  # Word's own limit, which bounds a cell that claims to span more
EMBEDDED = "an embedded object or document is not read: paste its text in, or save the file as PDF"
SCAN = "a picture that fills a page is not read: if it is a scan, save the file as PDF and run OCR"
PAGE_SIZED = 35  # square inches: two thirds of what a page has inside wide margins

# Files store the built-in styles under their English names, whatever the program's language.
_STYLE_ROLES = {
    r"(toc|contents|index|bibliography|table of (figures|authorities))( ?\d+| heading)?": Role.FURNITURE,
    r"(sub)?title|heading ?\d+": Role.HEADING,
    r"(\w+ ?)?caption": Role.CAPTION,
    r"(source )?code( ?block)?|html preformatted|preformatted text": Role.CODE,
    r"list( bullet| number| paragraph| continue)?( \d)?": Role.ITEM,
}
_LONGEST_LABEL = 20  # characters: a heading this short stays one even with a full stop
_TYPED_BULLET = re.compile(r"[•◦▪●■‣]\s|[-–*·o]\t")
_SHIFTS = Style.RAISED | Style.LOWERED

Cell = list[Block]


@dataclass
class Findings:
    """What a reader comes across on its way through the body."""

    title: str | None = None
    notes: list[Block] = field(default_factory=list)
    unread: set[str] = field(default_factory=set)

    def paragraph(
        self, runs: list[Run], styles: Sequence[str] = (), outline: int = 0, depth: int = 0
    ) -> Block:
        """`styles` are the names of its style and of those that it is based on, nearest first.

        `outline` is its level as a heading, and `depth` as an item, where the file gives them.
        """
        role, level = _style_role(tuple(styles))
        if role is Role.HEADING or (outline and role in (Role.PARAGRAPH, Role.ITEM)):
            role, level = Role.HEADING, outline or level
        if not self.title and styles and styles[0].lower() == "title":
            self.title = visible(runs)
        if role in (Role.HEADING, Role.CODE) and _is_sentence(visible(runs)):
            role, level = Role.PARAGRAPH, 0  # Such styles get used for whole clauses, and for pasted prose.
        if (
            role.is_prose
            and runs
            and runs[0].text
            and _TYPED_BULLET.match("".join(run.text for run in runs[:2]))
        ):
            runs, depth = [replace(runs[0], text=runs[0].text[1:]), *runs[1:]], depth or 1
        if role.is_prose and depth:
            role, level = Role.ITEM, max(depth, level)
        return Block(_levelled(runs), role, level)

    def note(self, blocks: Iterable[Block]) -> None:
        self.notes += recast(blocks, Role.NOTE)

    def content(
        self, file: File, body: list[Block], title: str | None, date: datetime.date | None
    ) -> Content:
        """The notes come last, and a title on the page counts before that of the file's properties."""
        if self.unread and not any(block.cells or visible(block.runs) for block in body):
            raise InputError(f"{file.name} has no text, since {min(self.unread)}")
        return Content([*body, *self.notes], self.title or title, date, unread=sorted(self.unread))


def recast(blocks: Iterable[Block], role: Role) -> list[Block]:
    return [
        replace(block, cells=[recast(cell, role) for cell in block.cells])
        if block.cells
        else replace(block, role=role, level=0)
        for block in blocks
    ]


def table(rows: list[list[Cell]], headers: int) -> list[Block]:
    """The first `headers` rows name the columns. If none is marked, words that stand above figures do."""
    if not headers and len(rows) > 1:
        headers = not _has_figure(rows[0]) and _has_figure(rows[1])
    # Merged cells leave gaps, which keep the rest under their columns unless every row has them.
    used = [any(column) for column in zip_longest(*(row[:MAX_COLUMNS] for row in rows))]
    blocks = []
    for place, row in enumerate(rows):
        cells = [cell for column, cell in enumerate(row) if cell or (column < len(used) and used[column])]
        while cells and not cells[-1]:
            cells.pop()
        blocks.append(Block(role=Role.COLUMNS if place < headers < len(rows) else Role.ROW, cells=cells))
    return blocks


def _has_figure(row: list[Cell]) -> bool:
    return any(re.search(r"\d", visible(block.runs)) for cell in row for block in cell)


@lru_cache(maxsize=1024)
def _style_role(styles: tuple[str, ...]) -> tuple[Role, int]:
    for name in styles:
        for pattern, role in _STYLE_ROLES.items():
            if re.fullmatch(pattern, name.lower()):
                level = int(name[-1]) if name[-1].isdecimal() else 1
                return role, level if role in (Role.HEADING, Role.ITEM) else 0
    return Role.PARAGRAPH, 0


def _is_sentence(text: str) -> bool:
    return len(text) > _LONGEST_LABEL and ends_sentence(text) and not text.endswith(("?", "？"))


def _levelled(runs: list[Run]) -> list[Run]:
    """A paragraph that is raised or lowered as a whole is so for its looks."""
    styles = {run.style for run in runs if run.text.strip()}
    if len(styles) == 1 and styles.pop() & _SHIFTS:
        return [replace(run, style=run.style & ~_SHIFTS) for run in runs]
    return runs
