"""Documents, clusters and sentences."""

import datetime
from dataclasses import dataclass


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

    `asides` are the spans, in order, that the format itself marks as headings, tables, code and the like.
    """

    id: str
    text: str
    title: str | None = None
    date: datetime.date | None = None
    marks: tuple[Mark, ...] = ()
    asides: tuple[tuple[int, int], ...] = ()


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
    """

    text: str
    index: int
    paragraph: int
    start: int
    end: int
    speaker: str | None = None
    is_prose: bool = True
