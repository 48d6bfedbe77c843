"""What of a document's content is text: the words that a person sees, with the meaning that they see."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import groupby

from slda.core.records import Document, Mark, Role, Span
from slda.language.languages import count_words
from slda.language.lexicon import word_set
from slda.language.punctuation import ends_sentence
from slda.reading.content import Block, Content, Run, Style

BULLET = "• "
CELL_BORDER = " | "
BAR = "█"

_UNSEEN = Style.STRUCK | Style.HIDDEN | Style.NOTE_MARK
# The characters that have a raised or lowered form, those forms, and the sign that stands before any other.
_SHIFTS = {
    Style.RAISED: ("0123456789+-−–=(),n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾,ⁿ", "^"),
    Style.LOWERED: ("0123456789+-−–=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎", "_"),
}
# Raised for looks alone, as in 4th, 1er and Mme.
_ENDINGS = word_set("raised_endings")
_TAKES_ENDING = re.compile(r"(?:\d\.?|[IVX]{2}|\b[Nn]\.?)$")


def visible(runs: Iterable[Run]) -> str:
    """The text of some runs, as a person reads it.

    >>> visible([Run("40", Style.STRUCK), Run("14 × 10"), Run("6", Style.RAISED)])
    '14 × 10⁶'
    """
    return "".join(run.text for run in _seen(runs)).strip()


def to_document(name: str, content: Content) -> Document:
    """Lay the content of the file `name` out as text, with a blank line between blocks."""
    parts: list[str] = []
    marks, outline, offset = [Mark(0)], [], 0
    for block in _flattened(content.blocks):
        if not visible(block.runs):
            continue
        start = offset
        for run in [Run(BULLET)] * (block.role is Role.ITEM) + _stripped(list(_seen(block.runs))):
            last = marks[-1]
            place = run.page or last.page, last.time if run.time is None else run.time, block.speaker
            if place != (last.page, last.time, last.speaker):
                marks.append(Mark(offset, *place))
            parts.append(run.text)
            offset += len(run.text)
        outline.append(Span(start, offset, block.role, block.level))
        parts.append("\n\n")
        offset += 2
    return Document(
        id=f"{name}, {content.part}" if content.part else name,
        text="".join(parts[:-1]),
        title=" ".join((content.title or "").split()) or None,
        date=content.date,
        marks=tuple(marks[1:]),
        outline=tuple(outline),
        unread=tuple(content.unread),
    )


def _seen(runs: Iterable[Run]) -> Iterator[Run]:
    """The runs that show, all in plain style. One exponent may have come in several runs."""
    before = ""
    for style, group in groupby(_shown(_with_bars(list(runs))), lambda run: run.style):
        joined = list(group)
        if style:
            text = _shift("".join(run.text for run in joined), Style.RAISED & style or Style.LOWERED, before)
            joined = [replace(joined[0], text=text, style=Style.PLAIN)]
        before = "".join(run.text for run in joined[-3:])
        yield from joined


def _with_bars(runs: list[Run]) -> list[Run]:
    """One bar stands for each stretch that is covered, unless there is nothing else to read."""
    if not any(Style.COVERED in run.style for run in runs):
        return runs
    kept = [run for run in runs if not run.style & _UNSEEN]
    if not any(run.text.strip() for run in kept if Style.COVERED not in run.style):
        return []
    barred: list[Run] = []
    for _, group in groupby(kept, lambda run: Style.COVERED in run.style or not run.text.strip()):
        stretch = list(group)
        if any(Style.COVERED in run.style for run in stretch):
            text = re.sub(r"(?s)\S(?:.*\S)?", BAR, "".join(run.text for run in stretch))
            stretch = [replace(stretch[0], text=text, style=Style.PLAIN)]
        barred += stretch
    return barred


def _shown(runs: Iterable[Run]) -> Iterator[Run]:
    """What is left out leaves one space behind, not the two that stood around it."""
    follows_space = is_gap = False
    for run in runs:
        if run.style & _UNSEEN:
            is_gap = True
            continue
        shown = replace(run, text=run.text.lstrip(" ")) if is_gap and follows_space else run
        if shown.text:
            follows_space, is_gap = shown.text[-1] == " ", False
        yield shown


def _shift(text: str, style: Style, before: str) -> str:
    """Spell raised or lowered text so that it cannot run into the figure before it: 10⁶, 2^(k+1), V_max."""
    plain, forms, sign = _SHIFTS[style]
    core = text.strip()
    # One raised letter is an ending in 1ª and XIXe, but a power in xᵃ.
    is_ending = core.lower() in _ENDINGS and (len(core) > 1 or _TAKES_ENDING.search(before[-3:]))
    if not any(map(str.isalnum, core)) or (style is Style.RAISED and is_ending):
        return text
    if set(core) <= set(plain + forms):
        return text.translate(str.maketrans(plain, forms))
    return text.replace(core, sign + (core if core.isalnum() else f"({core})"))


def _stripped(runs: list[Run]) -> list[Run]:
    """Without white space at either end. A run that is emptied still gives its page or time."""
    for places, strip in ((range(len(runs)), str.lstrip), (reversed(range(len(runs))), str.rstrip)):
        for place in places:
            runs[place] = replace(runs[place], text=strip(runs[place].text))
            if runs[place].text:
                break
    return runs


def _flattened(blocks: Iterable[Block]) -> Iterator[Block]:
    """A row of labels and figures is one line. Tables also lay out prose, which is read cell by cell."""
    for block in blocks:
        if not block.cells:
            yield block
            continue
        cells = [[each for each in _flattened(cell) if visible(each.runs)] for cell in block.cells]
        if all(map(_is_label, cells)):
            runs = [run for cell in cells for run in (Run(CELL_BORDER), *(cell[0].runs if cell else ()))]
            yield replace(block, runs=runs[1:] if any(cells) else (), cells=())
        else:
            for cell in cells:
                yield from (replace(each, role=Role.ROW) for each in cell) if _is_label(cell) else cell


def _is_label(cell: list[Block]) -> bool:
    """Whether a cell is a figure or a few words. The stop of "No." or "Est." makes no sentence."""
    texts = [visible(block.runs) for block in cell]
    return len(cell) <= 1 and not any(ends_sentence(text) and count_words(text) > 1 for text in texts)
