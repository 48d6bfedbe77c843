"""What each paragraph is, by its type, its place and how it opens."""

import re
from itertools import groupby

from slda.core.records import Role
from slda.language.furniture import is_caption
from slda.language.lexicon import pattern
from slda.language.punctuation import ends_sentence
from slda.reading.content import Style
from slda.reading.readers.pdf.lines import is_same_size, usual_size
from slda.reading.readers.pdf.paragraphs import LEADER, REFERENCE_NUMBER, Paragraph, is_listed

NOTE_SIGN = re.compile(r"\d{1,3}(?![\d.,)/:])|[∗*†‡§]+")

_SECTION_NUMBER = re.compile(r"(?:\d{1,2}\.)*\d{1,2}(?=\.? )")
_CONTENTS = pattern("(?i)<contents_heading>")
_REFERENCES = pattern(r"(?i)[\dIVX. ]*<references_heading>:?")
_ENDS_IN_PAGE = re.compile(r" (?:\d{1,4}|[ivx]{1,5})$")
_YEAR = re.compile(r"\b(?:1[89]|20)\d\d[a-z]?\b")
_AUTHOR = re.compile(r"(?:\d+\. )?[^\W\d][\w'’ -]{1,30}, [A-ZÀ-Þ]\.")
_LONGEST_HEADING = 200
_DEEPEST = 6


def assign_roles(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """The paragraphs with their roles and levels, and with those that a break had parted joined again."""
    body_size = usual_size([line for paragraph in paragraphs for line in paragraph.lines])
    for paragraph in paragraphs:
        if not paragraph.cells:
            paragraph.role = _role(paragraph, body_size)
    _mark_notes(paragraphs, body_size)
    _mark_furniture(paragraphs)
    _mark_column_names(paragraphs)
    paragraphs = _rejoined(paragraphs)
    _level_headings([paragraph for paragraph in paragraphs if paragraph.role is Role.HEADING])
    _level_items(paragraphs)
    return paragraphs


def _role(paragraph: Paragraph, body_size: float) -> Role:
    text = paragraph.text
    if is_caption(text) and text[0] not in "([":
        return Role.CAPTION
    is_level = is_same_size(paragraph.size, body_size)
    is_bold = all(line.is_bold for line in paragraph.lines) and len(paragraph.lines) <= 2
    stands_out = is_bold and not text[0].islower() if is_level else paragraph.size > body_size
    is_bulleted = is_listed(text) and not text[0].isalnum()
    is_short = len(text) < _LONGEST_HEADING and not is_bulleted
    if stands_out and is_short and (not ends_sentence(text) or text[-1] in "?？؟"):
        return Role.HEADING
    if _REFERENCES.fullmatch(text) or _CONTENTS.fullmatch(text):
        return Role.HEADING
    return Role.ITEM if is_listed(text) else Role.PARAGRAPH


def _mark_notes(paragraphs: list[Paragraph], body_size: float) -> None:
    """A note opens with a sign, and is in small type or has that sign raised at the foot of its column."""
    for _, group in groupby(paragraphs, lambda paragraph: paragraph.region):
        region = list(group)
        for paragraph in reversed(region):
            is_raised = paragraph.lines[0].runs[0].style is Style.RAISED
            if paragraph.cells or not is_raised or not NOTE_SIGN.match(paragraph.text):
                break
            paragraph.role = Role.NOTE
        is_in_notes = False
        for paragraph in region:
            is_small = paragraph.size < body_size and not is_same_size(paragraph.size, body_size)
            is_signed = NOTE_SIGN.match(paragraph.text) or paragraph.lines[0].runs[0].style is Style.RAISED
            is_in_notes = is_small and not paragraph.cells and (is_in_notes or bool(is_signed))
            if is_in_notes:
                paragraph.role = Role.NOTE


def _mark_furniture(paragraphs: list[Paragraph]) -> None:
    """Contents and references, known by their form or by the heading that they stand under."""
    in_contents = in_references = False
    for paragraph in paragraphs:
        text = paragraph.text
        if in_contents and not ends_sentence(text) and _ENDS_IN_PAGE.search(text[-8:]):
            paragraph.role = Role.FURNITURE
            continue
        # What follows the references may have no heading that stands out.
        in_references &= len(paragraph.lines) < 4 or bool(_YEAR.search(text))
        if LEADER.search(text[-20:]):
            paragraph.role = Role.FURNITURE
        elif paragraph.role is Role.HEADING:
            in_contents, in_references = bool(_CONTENTS.fullmatch(text)), bool(_REFERENCES.fullmatch(text))
        elif in_references or ((REFERENCE_NUMBER.match(text) or _AUTHOR.match(text)) and _is_citation(text)):
            paragraph.role = Role.FURNITURE
        in_contents &= not ends_sentence(text)


def _is_citation(text: str) -> bool:
    """Whether text has a year, and opens with a name's initials. A judgment also numbers its paragraphs."""
    return bool(_YEAR.search(text) and re.search(r"\b[A-ZÀ-Þ]\.", text[:35]))


def _mark_column_names(paragraphs: list[Paragraph]) -> None:
    """A table's first row names its columns if it is bold, or has words where the next has figures."""
    for _, group in groupby(paragraphs, lambda paragraph: paragraph.region):
        first, *rest = group
        if first.role is Role.ROW and rest:
            is_bold, is_next_bold = (all(line.is_bold for line in row.lines) for row in (first, rest[0]))
            has_figure, next_has_figure = (
                any(line.text[0].isdigit() for line in row.lines) for row in (first, rest[0])
            )
            if (is_bold and not is_next_bold) or (next_has_figure and not has_figure):
                first.role = Role.COLUMNS


def _rejoined(paragraphs: list[Paragraph]) -> list[Paragraph]:
    """Carry a sentence over to the next column or page, ahead of the notes, captions and tables between."""
    kept: list[Paragraph] = []
    unfinished: list[Paragraph] = []  # at most one in each size of type
    is_interrupted = False
    for paragraph in paragraphs:
        start = next((each for each in unfinished if is_same_size(each.size, paragraph.size)), None)
        if start and _continues(start, paragraph, is_interrupted):
            start.lines += paragraph.lines
            start.region, start.is_full = paragraph.region, paragraph.is_full
            paragraph = start
        else:
            kept.append(paragraph)
        is_label = len(paragraph.lines) == 1 and not paragraph.is_full and paragraph.text.count(" ") < 3
        is_ended = ends_sentence("".join(run.text for run in paragraph.lines[-1].runs if not run.style))
        if paragraph.role is Role.HEADING or (start and is_label and not is_ended):
            is_interrupted = True
        elif paragraph.role in (Role.PARAGRAPH, Role.ITEM, Role.NOTE):
            unfinished = [each for each in unfinished[-8:] if each is not start]
            if not is_ended and not is_label:
                unfinished.append(paragraph)
                is_interrupted = False
    return kept


def _continues(start: Paragraph, rest: Paragraph, is_interrupted: bool) -> bool:
    """What seemed a heading between the two may have been a picture's label, or a quotation in display."""
    if rest.role is not Role.PARAGRAPH or rest.lines[0].page > start.lines[-1].page + 2:
        return False
    is_lower = rest.text[0].islower() and not start.lines[-1].text.endswith(":")
    if is_interrupted:
        return is_lower and start.is_full and len(start.lines) > 2
    if start.region == rest.region:
        return is_lower and start.is_full
    return is_lower or (start.is_full and (rest.is_full or len(rest.lines) > 1 or ends_sentence(rest.text)))


def _level_headings(headings: list[Paragraph]) -> None:
    """Larger type is a higher level, and within one size so is a shorter section number."""

    def rank(heading: Paragraph) -> tuple[int, int]:
        number = _SECTION_NUMBER.match(heading.text)
        return -round(heading.size), number[0].count(".") if number else 0

    levels = {each: level for level, each in enumerate(sorted(set(map(rank, headings))), 1)}
    for heading in headings:
        heading.level = min(levels[rank(heading)], _DEEPEST)


def _level_items(paragraphs: list[Paragraph]) -> None:
    """An item is one level below each item above it that is indented less."""
    for (role, _), items in groupby(paragraphs, lambda paragraph: (paragraph.role, paragraph.region)):
        indents: list[float] = []
        for item in items if role is Role.ITEM else ():
            first = item.lines[0]
            indents = [indent for indent in indents if indent < first.left - 0.8 * first.size] + [first.left]
            item.level = min(len(indents), _DEEPEST)
