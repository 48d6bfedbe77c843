"""Documents, clusters and sentences."""

import datetime
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property


class Role(StrEnum):
    """What a block of a document is."""

    PARAGRAPH = "paragraph"
    ITEM = "item"  # of a list, or a point on a slide
    TURN = "turn"  # of speech, or a message in a chat
    QUOTED = "quoted"  # an earlier message, repeated in a reply
    HEADING = "heading"
    COLUMNS = "columns"  # the row that names a table's columns
    ROW = "row"
    NOTE = "note"  # a footnote or endnote
    CAPTION = "caption"
    CODE = "code"  # or a formula on a line of its own
    FURNITURE = "furniture"  # a line of the contents, a reference, a signature

    @cached_property
    def is_prose(self) -> bool:
        """Whether a summary may quote it while there is other text."""
        return self in (Role.PARAGRAPH, Role.ITEM, Role.TURN, Role.QUOTED)


@dataclass(frozen=True, slots=True)
class Span:
    """Where a block stands in its document's text. `level` is a heading's or an item's depth, from 1."""

    start: int
    end: int
    role: Role
    level: int = 0


@dataclass(frozen=True, slots=True)
class Mark:
    """From `offset` in a document's text onwards, the page, or the time in seconds and who speaks."""

    offset: int
    page: int | None = None
    time: float | None = None
    speaker: str | None = None


@dataclass(frozen=True, slots=True)
class Document:
    """One source. Every span indexes `text`, which for a plain text file is the decoded file.

    `outline` has every block in order, if the format marks them. `unread` warns of what was not read.
    """

    id: str
    text: str
    title: str | None = None
    date: datetime.date | None = None
    marks: tuple[Mark, ...] = ()
    outline: tuple[Span, ...] = ()
    unread: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Skipped:
    """A document that could not be used, and why."""

    document: str
    reason: str


@dataclass(frozen=True, slots=True)
class Cluster:
    """One entry of a corpus. `words` is its own budget."""

    id: str
    documents: tuple[Document, ...]
    references: tuple[str, ...] = ()
    query: str | None = None
    words: int | None = None
    language: str | None = None
    skipped: tuple[Skipped, ...] = ()


@dataclass(frozen=True, slots=True)
class Sentence:
    """A span of a document. `text` is that span with its white space collapsed.

    `index` and `paragraph` count from 0 within the document. `is_prose` is false for headings,
    bylines, captions, footers and the like, which a summary uses only when there is nothing else.
    `role` is the one in the document's outline or, for a plain paragraph, the one that its layout shows.
    """

    text: str
    index: int
    paragraph: int
    start: int
    end: int
    speaker: str | None = None
    is_prose: bool = True
    role: Role = Role.PARAGRAPH
