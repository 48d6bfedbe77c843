"""The layout of plain text: which line breaks end a paragraph, heading, list item or turn."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from slda.core.records import Role, Span
from slda.language.lexicon import word_set
from slda.language.name_lines import find_name_lines
from slda.language.punctuation import ends_sentence
from slda.language.scripts import is_unspaced
from slda.language.speakers import find_labels

LIST_MARKER = re.compile(
    r"(?:[•‣⁃◦▪●■□○►✓➢\uf0a7\uf0b7]|--(?!-)|[-–—*+·_>]{1,2}(?=\s)|[_-](?=[A-Z])"
    r"|(?:\d{1,2}(?:\.\d{1,2}){0,3}[.)]|[a-z][.)]|[A-Z]\)|[ivx]{2,4}[.)]|\((?:\d{1,2}|[a-zA-Z]|[ivx]{2,4})\))(?=\s)"
    r"|[A-Z]\.(?=\t|  )|[QA][.:](?=\s)|\d{1,2}、)\s*(?:\[[ xX]\] )?"
)
# Lines that stand alone whatever surrounds them: "#" headings, rules, fences and table rows.
_SET_APART = re.compile(
    r"(?=\W|_)(?:(?P<heading>#{1,6} )|(?P<furniture>[-=_*~#+|: ]{3,}$)|(?P<code>```|~~~)|(?P<row>\|.*\|$))"
)
_PLAIN = {Role.PARAGRAPH, Role.QUOTED}
_ROWS = {Role.COLUMNS, Role.ROW}
UNDIVIDED = {Role.HEADING, *_ROWS}  # Each is one piece, whatever stops and line breaks it has.
_WIDEST_WRAP = 140  # Characters. Nobody wraps wider, so longer lines are paragraphs.
_FULL_LINE = 0.75  # Of the width. Proportional type makes full lines differ in characters.


@dataclass(slots=True)  # Not frozen, which would double the cost of making one.
class Block:
    """A span that no sentence crosses, less its list marker or speaker label.

    `is_stated` says that the format gave the role, which is otherwise a guess from the layout.
    """

    start: int
    end: int
    speaker: str | None = None
    role: Role = Role.PARAGRAPH
    is_stated: bool = False


@dataclass(slots=True)
class _Line:
    text: str
    start: int
    indent: int
    blanks_before: int


def find_blocks(text: str, outline: Sequence[Span] = ()) -> list[Block]:
    """Group lines into blocks, joining those that were only wrapped, but never across the outline."""
    lines: list[_Line] = []
    roles: list[Role] = []
    firsts = set()
    for span in outline or [Span(0, len(text), Role.PARAGRAPH)]:
        firsts.add(len(lines))
        lines += _lines(text[span.start : span.end], span.start)
        roles += [span.role] * (len(lines) - len(roles))
    # A paragraph is all that many formats can say, so its layout is read as plain text's is.
    plain = [line.text if role in _PLAIN else "" for line, role in zip(lines, roles, strict=True)]
    labels = find_labels(plain) or find_name_lines(plain)
    fences = [at for at, line in enumerate(plain) if line[:3] == "```" and " " not in line]
    code = {at for first, last in zip(fences[::2], fences[1::2], strict=False) for at in range(first, last)}

    blocks: list[Block] = []
    speaker, is_closed = None, False
    for number, (line, role, opens) in enumerate(zip(lines, roles, _openings(lines, firsts), strict=True)):
        start, end = line.start, line.start + len(line.text)
        if role in UNDIVIDED:
            speaker, opens = None, number in firsts
        if number in labels:
            speaker, length = labels[number]
            blocks.append(Block(start + length, end, speaker, Role.TURN if speaker else Role.HEADING))
            is_closed = speaker is None
        elif (apart := _SET_APART.match(plain[number])) or number in code:
            shown = Role(str(apart.lastgroup)) if apart and number not in code else Role.CODE
            blocks.append(Block(start, end, role=shown))
            is_closed = True
        elif opens or is_closed:
            blocks.append(_open_block(line.text, start, role, speaker))
            is_closed = False
        else:
            blocks[-1].end = end
    return blocks


def _open_block(line: str, start: int, role: Role, speaker: str | None) -> Block:
    marker = None if role in _ROWS else LIST_MARKER.match(line)
    start, end = start + (marker.end() if marker else 0), start + len(line)
    if role not in _PLAIN:
        return Block(start, end, speaker if role.is_prose else None, role, is_stated=True)
    return Block(start, end, speaker, Role.ITEM if marker else Role.TURN if speaker else role)


def _lines(text: str, offset: int) -> list[_Line]:
    lines, blanks = [], 0
    for raw in text.splitlines(keepends=True):
        if stripped := raw.strip():
            indent = raw.index(stripped[0])
            lines.append(_Line(stripped, offset + indent, indent, blanks))
            blanks = 0
        else:
            blanks += 1
        offset += len(raw)
    return lines


def _openings(lines: Sequence[_Line], stated: set[int]) -> Iterator[bool]:
    """For each line, whether it opens a block. The lines `stated` do."""
    if not lines:
        return
    width = sorted([len(line.text) for line in lines])[len(lines) * 9 // 10]  # Not the longest: a URL, say.
    spacing = _line_spacing(lines) if width <= _WIDEST_WRAP and len(stated) == 1 else 0
    firsts = [at for at, line in enumerate(lines) if line.blanks_before > spacing or at in stated]
    for first, last in pairwise([*firsts, len(lines)]):
        yield first in stated or not _crosses_gap(lines[first - 1].text, lines[first].text)
        if last - first > 1:
            yield from _breaks(lines[first:last], width)


def _line_spacing(lines: Sequence[_Line]) -> int:
    """The blank lines between the lines of one paragraph: none, unless a sentence crosses one gap in four."""
    fewest = min((line.blanks_before for line in lines[1:]), default=0)
    crossings = sum(_crosses_gap(a.text, b.text) for a, b in pairwise(lines)) if fewest else 0
    return fewest if 4 * crossings >= len(lines) else 0


def _crosses_gap(above: str, below: str) -> bool:
    """Whether a sentence plainly goes on after a blank line, as at the foot of a pasted page."""
    return (
        below[0].islower()
        and (above[-1].isalnum() or above[-1] == ",")
        and len(above) > 30  # A shorter line may be a heading.
        and below.split(maxsplit=1)[0].islower()
        and not LIST_MARKER.match(below)
        and not (above.islower() and "." not in above + below)  # Typed chat looks like this on every line.
    )


def _breaks(lines: Sequence[_Line], page_width: int) -> Iterator[bool]:
    """For each line break in a run of lines, whether the writer meant it."""
    ends = [ends_sentence(line.text) for line in lines]
    markers = [LIST_MARKER.match(line.text) is not None for line in lines]
    is_list, is_punctuated = sum(markers) > 1, any(ends) or any(". " in line.text[4:] for line in lines)
    wrapped = [
        len(above.text)
        for number, (above, below) in enumerate(pairwise(lines))
        if below.text[0].islower() and not ends[number] and not markers[number + 1]
    ]
    width = max(wrapped) if wrapped else max(page_width, *(len(line.text) for line in lines))
    is_wrapped = bool(wrapped) or (is_punctuated and width <= _WIDEST_WRAP)

    opened = True
    for number, (above, below) in enumerate(pairwise(lines)):
        next_word = below.text[0] if is_unspaced(below.text[0]) else below.text.split(maxsplit=1)[0][:20]
        # Wrapping would have put the next word on a line with this much room.
        is_short = not is_wrapped or len(above.text) + len(next_word) < _FULL_LINE * width
        if markers[number + 1] and (is_list or is_short or ends[number] or above.text[-1] == ":"):
            opened = True
        elif ends[number]:
            opened = is_short or below.indent > above.indent + 4 * markers[number]  # Items hang by up to 4.
        elif above.text[-1] in ",-，、" or above.text.rsplit(maxsplit=1)[-1] in word_set("dangling"):
            opened = False
        elif next_word.islower():
            opened = is_short and not is_punctuated
        else:
            opened = is_short or (opened and _is_headline(above.text, below.text))
        yield opened


def _is_headline(line: str, below: str) -> bool:
    """Whether a line is in title case or capitals, over one that is not."""
    return is_capitalised(line) and not is_capitalised(below) and line.count(" ") >= 2


def is_capitalised(line: str) -> bool:
    """Whether a line is in title case or capitals. Titles leave words of up to 3 letters in lower case."""
    return line.lower() != line and not any(len(word) > 3 and word.islower() for word in line.split())
