"""Paragraphs to blocks: lines run together, broken words mended, and the marks of notes told from powers."""

import re
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise

from slda.core.records import Role
from slda.language.scripts import is_unspaced
from slda.reading.content import Block, Run, Style
from slda.reading.readers.pdf.lines import Line
from slda.reading.readers.pdf.paragraphs import BULLET, Paragraph
from slda.reading.readers.pdf.roles import NOTE_SIGN
from slda.reading.text import visible

_HYPHENS = ("-", "\u2010")
_CITATIONS = re.compile(r"[\d,–\- ∗*†‡§]+")
# What a power is written after: ten, a bracket, or a unit or variable of a few letters.
_BASE = re.compile(r"(?:\b10|[)\]]|(?<![^\W\d])[^\W\d]{1,3})$")


def to_blocks(paragraphs: list[Paragraph]) -> tuple[list[Block], str | None]:
    """The blocks, and the title if the first page prints one in large type."""
    tokens = set(" ".join(line.text for paragraph in paragraphs for line in paragraph.lines).lower().split())
    words = frozenset(re.findall(r"[\w-]+", " ".join(tokens)))
    signs: dict[int, set[str]] = defaultdict(set)
    tops: dict[int, float] = {}
    for line in (line for paragraph in paragraphs for line in paragraph.lines):
        tops[line.page] = max(line.baseline, tops.get(line.page, line.baseline))
    for note in (paragraph.lines[0] for paragraph in paragraphs if paragraph.role is Role.NOTE):
        # Small type that heads a page, such as "1 March", is the note of nothing on it.
        if note.baseline < tops[note.page] and (sign := NOTE_SIGN.match(note.runs[0].text)):
            signs[note.page].add(sign[0])

    def runs(lines: list[Line]) -> list[Run]:
        return _with_note_marks(_run_together(lines, words), signs)

    blocks = []
    for paragraph in paragraphs:
        if paragraph.cells and paragraph.role is not Role.FURNITURE:
            cells = [[Block(runs(cell))] if cell else [] for cell in paragraph.cells]
            blocks.append(Block(role=paragraph.role, cells=cells))
        else:
            own = runs(paragraph.lines)
            if paragraph.role is Role.ITEM and (bullet := BULLET.match(own[0].text)):
                own[0] = replace(own[0], text=own[0].text[bullet.end() :])
            blocks.append(Block(own, paragraph.role, paragraph.level))
    return blocks, _title(paragraphs, blocks)


def _title(paragraphs: list[Paragraph], blocks: list[Block]) -> str | None:
    smallest = min(paragraph.size for paragraph in paragraphs[:20])
    headings = [
        (paragraph.size, visible(block.runs))
        for paragraph, block in zip(paragraphs[:4], blocks, strict=False)
        if block.role is Role.HEADING and paragraph.size > 1.07 * smallest
    ]
    return max(headings, key=lambda heading: heading[0])[1] if headings else None


def _run_together(lines: list[Line], words: frozenset[str]) -> list[Run]:
    runs = list(lines[0].runs)
    for above, line in pairwise(lines):
        last = runs[-1]
        if last.text.endswith(_HYPHENS) and above.text[-2:-1].isalnum():
            if not _is_compound(above.text[:-1], line.text, words):
                runs[-1] = replace(last, text=last.text[:-1])
        elif not is_unspaced(above.text[-1] + line.text[0]) and not re.search(r"\w[–—]$", above.text[-2:]):
            runs.append(Run(" "))
        runs += line.runs
    return _merged(runs)


def _merged(runs: list[Run]) -> list[Run]:
    """With neighbours that are alike as one, and with one space where unseen words had one on each side."""
    groups: list[list[Run]] = []
    is_spaced = True
    for run in runs:
        if run.style not in (Style.HIDDEN, Style.STRUCK) and run.text:
            if is_spaced and run.text[0] == " ":
                run = replace(run, text=run.text[1:])
            is_spaced = run.text[-1:] in ("", " ")
        first = groups[-1][0] if groups else None
        if first and first.style is run.style and run.page in (None, first.page):
            groups[-1].append(run)
        else:
            groups.append([run])
    return [Run("".join([run.text for run in group]), group[0].style, group[0].page) for group in groups]


def _is_compound(above: str, below: str, words: frozenset[str]) -> bool:
    """Whether the hyphen that ends a line belongs to its word, going by the rest of the document."""
    head, tail = re.split(r"[^\w-]", above[-40:].lower())[-1], re.split(r"\W", below[:40].lower())[0]
    if not (above[-1].isalpha() and below[0].isalpha()):
        return True
    if head + tail in words:
        return False
    are_words = all(len(part) > 3 and part in words for part in (head, tail))
    return are_words or "-" in head or f"{head}-{tail}" in words or below[0].isupper() != above[-1:].isupper()


def _with_note_marks(runs: list[Run], signs: dict[int, set[str]]) -> list[Run]:
    """A raised sign is a note's if it follows a stop or a word, or if its page has that note.

    Where it may be a power, it stays raised, which is how it looks.
    """
    for place, (before, run) in enumerate(pairwise(runs), 1):
        if (
            run.style is Style.RAISED
            and _CITATIONS.fullmatch(run.text)
            and not _BASE.search(before.text[-5:])
            and not any(after.text.startswith(("⁄", "/")) for after in runs[place + 1 : place + 2])
        ):
            has_note = run.text.strip() in signs[run.page or 0]
            follows_word = before.text[-1:].isalpha() and run.text not in ("2", "3")
            if has_note or follows_word or before.text.endswith(tuple('.,;:!?”’"')):
                runs[place] = replace(run, style=Style.NOTE_MARK)
    return runs
