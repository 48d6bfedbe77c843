"""The one model of a document that every reader hands over: blocks with roles, made of styled runs.

A reader reports what its format says, struck and hidden runs included. `slda.reading.text` alone decides
what of that is text.
"""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Flag, auto

from slda.core.records import Role


class Style(Flag):
    """What sets a run apart, as far as that changes what it says."""

    PLAIN = 0
    RAISED = auto()
    LOWERED = auto()
    STRUCK = auto()  # crossed out, or deleted by a tracked change
    HIDDEN = auto()  # not shown, or invisible against its background
    COVERED = auto()  # blacked out: a bar shows in its place
    NOTE_MARK = auto()  # the sign that the format itself links to a note


@dataclass(frozen=True, slots=True)
class Run:
    """Characters in one style. A `page`, or a `time` in seconds, holds until a later run gives another."""

    text: str
    style: Style = Style.PLAIN
    page: int | None = None
    time: float | None = None


@dataclass(frozen=True, slots=True)
class Block:
    """A paragraph, heading, item, note or turn. `level` is a heading's or an item's depth, from 1.

    A table's row has no runs of its own, but `cells`, each a list of blocks.
    """

    runs: Sequence[Run] = ()
    role: Role = Role.PARAGRAPH
    level: int = 0
    speaker: str | None = None
    cells: Sequence[Sequence["Block"]] = ()


@dataclass(frozen=True, slots=True)
class Content:
    """One document of a file. Where a file holds several, `part` tells them apart, as "row 7" does.

    `unread` has a clause for each piece that could not be read, with its cure: "page 2 is a scan: run OCR".
    """

    blocks: Sequence[Block]
    title: str | None = None
    date: datetime.date | None = None
    part: str | None = None
    unread: Sequence[str] = ()
