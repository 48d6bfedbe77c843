"""Lay a structured document out as plain text, with a blank line between passages."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass, replace

from slda.core.records import Document, Mark

BULLET = "• "


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, heading, list item or cell. The offsets of its `marks` count from its own start."""

    text: str
    is_aside: bool = False
    marks: tuple[Mark, ...] = ()


def assemble(
    name: str, passages: Iterable[Passage], title: str | None = None, date: datetime.date | None = None
) -> Document:
    """Join the passages that are not blank into a document."""
    parts, asides, offset = [], [], 0
    marks: list[Mark] = []
    for passage in passages:
        if passage.text.removeprefix(BULLET).strip():
            parts.append(passage.text)
            marks += [replace(mark, offset=offset + mark.offset) for mark in passage.marks]
            if passage.is_aside:
                asides.append((offset, offset + len(passage.text)))
            offset += len(passage.text) + 2
    title = " ".join((title or "").split()) or None
    return Document(name, "\n\n".join(parts), title, date, tuple(marks), tuple(asides))
