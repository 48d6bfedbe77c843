"""The body of a message to blocks: who wrote each line, and which lines make a paragraph."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from slda.core.records import Role
from slda.language.blocks import LIST_MARKER
from slda.language.lexicon import pattern
from slda.language.punctuation import ends_sentence
from slda.language.scripts import is_unspaced
from slda.reading.content import Block, Content, Run
from slda.reading.readers.mail.headers import Line, blind_copy_end, find_opening, next_filled
from slda.reading.text import BULLET, to_document

_MARKS = re.compile(r"(?: {0,3}>(?!=?\d))*+ ?")  # ">50%" is no quotation.
_FAREWELL = pattern(r"(?i)<farewells>[,.!]?")
_FOOTER = pattern(r"(?:^|(?<= )(?=[a-z]))<mail_footers>")
_ENTER, _LEAVE = "\ue000", "\ue001"  # private characters that stand for the ends of a <blockquote>
_NARROWEST, _WIDEST = 30, 100  # columns at which programs wrap
_LONGEST_SIGNATURE = 12  # lines


def text_lines(text: str, *, is_flowed: bool = False, deletes_space: bool = False) -> list[Line]:
    """Plain text. In format=flowed, a line that ends in a space goes on in the next (RFC 3676)."""
    pieces: list[tuple[list[str], int]] = []
    goes_on = False
    for line in map(_unquoted, text.splitlines()):
        if not goes_on or line.depth != pieces[-1][1] or line.text == "-- ":
            pieces.append(([], line.depth))
        goes_on = is_flowed and line.text.endswith(" ") and line.text.strip() not in ("", "--")
        pieces[-1][0].append(line.text[:-1] if goes_on and deletes_space else line.text)
    lines = [Line("".join(texts), depth) for texts, depth in pieces]
    for place in range(1, len(lines)):
        if _lost_its_marks(lines[place - 1], lines[place]):
            lines[place] = lines[place]._replace(depth=lines[place - 1].depth)
    return lines


def html_lines(name: str, markup: str) -> list[Line]:
    """HTML as the lines that show, so that its history is found as that of plain text is."""
    from slda.reading.readers.web.markup import markup_blocks

    # Blocks do not say how deep they are quoted, and each depth has its own author.
    markup = re.sub(r"(?i)<blockquote\b[^<>]*>", rf"\g<0><p style=color:red>{_ENTER}</p>", markup)
    markup = re.sub(r"(?i)</blockquote\s*>", rf"<p style=color:red>{_LEAVE}</p>\g<0>", markup)
    shown = to_document(name, Content(markup_blocks(name, markup)))
    lines: list[Line] = []
    depth = 0
    for span in shown.outline:
        text = shown.text[span.start : span.end].removeprefix(BULLET)
        if text in (_ENTER, _LEAVE):
            depth = depth + 1 if text == _ENTER else max(depth - 1, 0)
        else:
            own = [*text_lines(text), Line("")]
            lines += (Line(line.text, depth + line.depth, span.role, span.level) for line in own)
    return lines


def body_blocks(lines: list[Line], sender: str | None, *, is_quoted: bool = False) -> list[Block]:
    """The sender's own words, and as QUOTED those of others, without their signatures."""
    blocks = []
    for (speaker, is_history, _), group in groupby(_authored(lines, sender, is_quoted), lambda each: each[0]):
        for line in _paragraphs([line for _, line in group], speaker):
            if not is_history:
                blocks.append(Block([Run(line.text)], line.role, line.level, speaker))
            elif line.role is not Role.FURNITURE:
                blocks.append(Block([Run(line.text)], Role.QUOTED, speaker=speaker))
    return blocks


def _unquoted(text: str) -> Line:
    end = marks.end() if (marks := _MARKS.match(text)) else 0
    return Line(text[end:], text.count(">", 0, end)) if ">" in text[:end] else Line(text)


def _lost_its_marks(above: Line, line: Line) -> bool:
    """Whether a line is the tail of a quoted one that a program wrapped again."""
    is_cut = line.depth < above.depth and 60 < len(above.text) < _WIDEST and not ends_sentence(above.text)
    return is_cut and line.text[:1].islower() and len(line.text) < _NARROWEST


def _authored(
    lines: list[Line], sender: str | None, is_quoted: bool
) -> Iterator[tuple[tuple[str | None, bool, tuple[int, int]], Line]]:
    """Each line with its author, whether it is history, and a key that changes between messages."""
    authors, place, openings = {0: sender}, 0, 0
    while place < len(lines):
        line = lines[place]
        if line.text.strip() and (opening := find_opening(lines, place)):
            place, openings = next_filled(lines, opening.end), openings + 1
            # Outlook does not mark what it quotes, so its author takes over the depth.
            if place < len(lines) and (depth := lines[place].depth) >= line.depth:
                authors = {each: name for each, name in authors.items() if each < depth}
                authors[depth] = opening.author
                is_quoted |= depth == 0
        elif end := blind_copy_end(lines, place):
            place = end
        else:
            yield (authors.get(line.depth), is_quoted or line.depth > 0, (line.depth, openings)), line
            place += 1


def _paragraphs(lines: list[Line], author: str | None) -> Iterator[Line]:
    """One author's lines, with those that were only wrapped joined."""
    marked = (line._replace(text=" ".join(line.text.split())) for line in _with_signature(lines, author))
    is_first = True
    for (is_filled, role), group in groupby(
        marked, lambda line: (bool(re.search(r"[^\W_]", line.text)), line.role)
    ):
        if is_filled:
            own = list(group)
            for text in _unwrapped([line.text for line in own]):
                marker = LIST_MARKER.match(text) if role is Role.PARAGRAPH else None
                is_greeting = is_first and text.endswith(",") and text.count(" ") < 5
                if is_greeting or _FOOTER.search(text):
                    yield Line(text, role=Role.FURNITURE)
                elif marker and not marker[0][0].isalnum():
                    yield Line(text[marker.end() :], role=Role.ITEM, level=1)
                else:
                    yield own[0]._replace(text=text)
                is_first = False


def _with_signature(lines: list[Line], author: str | None) -> Iterator[Line]:
    """A signature follows "-- ", a farewell or the author's name. A sentence after it is a postscript."""
    names = set(re.findall(r"\w+", author or ""))
    left = sum(bool(line.text.strip()) for line in lines)
    is_signed = is_fenced = False
    for line in lines:
        if text := line.text.strip():
            left -= 1
            is_name = not left and names >= set(text.strip("-–— ").split())
            if left <= _LONGEST_SIGNATURE and (text == "--" or _FAREWELL.fullmatch(text) or is_name):
                is_signed, is_fenced = True, is_fenced or line.text == "-- "
            elif not is_fenced and _is_wording(text):
                is_signed = False
        yield line._replace(role=Role.FURNITURE) if is_signed else line


def _is_wording(line: str) -> bool:
    """Whether a line is part of a sentence, and not a name, a post or an address."""
    lower = sum(word.islower() and word.strip(".,!?").isalpha() for word in line.split())
    return lower > (0 if ends_sentence(line) else 2)


def _unwrapped(lines: list[str]) -> Iterator[str]:
    width = max(_NARROWEST, *(len(line) * (len(line) <= _WIDEST) for line in lines))
    pieces = [lines[0]]
    for above, below in pairwise(lines):
        word = below.split(maxsplit=1)[0]
        is_full = 0.8 * width < len(above) + len(word) and len(above) <= _WIDEST
        is_open = below[0].islower() and not ends_sentence(above) and len(above) > _NARROWEST
        marker = LIST_MARKER.match(below)
        # Wrapping can bring a year or a dash to the front of a line, in the middle of its sentence.
        is_item = marker and (ends_sentence(above) or above[-1] == ":" or LIST_MARKER.match(pieces[0]))
        if (is_full or is_open) and not is_item:
            pieces.append(below if is_unspaced(above[-1]) and is_unspaced(below[0]) else f" {below}")
        else:
            yield "".join(pieces)
            pieces = [below]
    yield "".join(pieces)
