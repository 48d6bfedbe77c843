"""Documents to sentences."""

import bisect
import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from slda.core.records import Document, Mark, Role, Sentence
from slda.language.blocks import UNDIVIDED, Block, find_blocks, is_capitalised
from slda.language.boundaries import find_sentences
from slda.language.furniture import dateline_length, is_caption, is_furniture
from slda.language.languages import count_words
from slda.language.lexicon import pattern, word_list
from slda.language.punctuation import ends_sentence
from slda.language.speech import TRANSCRIPTION_MARK, cut_run, is_run_on

# Wire copy keeps typesetting codes, such as "&QL;" for the end of a line.
_TYPESETTING_CODE = re.compile(r"&(?:Q[LCR]|UR|LR|HT|TL|Cx\w\w);")
_DEBRIS = rf"[\x00-\x1f\ufeff\u200b-\u200f]|{TRANSCRIPTION_MARK.pattern}"
_LEADING = re.compile(rf"(?:[\s,;:]|[.!?](?![^\s.])|>>|[-–—_•]{{1,2}}(?=\s)|{_DEBRIS})*+", re.IGNORECASE)
_TRAILING = re.compile(rf"(?:{_DEBRIS})\Z", re.IGNORECASE)
_LETTER_OR_DIGIT = re.compile(r"[^\W_]")
_BIBLIOGRAPHY = pattern(r"(?i)[\d. #]*<bibliography>")
_YEAR = re.compile(r"\b(?:19|20)\d\d[a-z]?\b")
_UNFINISHED = (":", "：", ";", ",", *word_list("item_links"))
_LONGEST_HEADING = 22  # Words. A longer line with no stop is a sentence that lacks one.
_LONGEST_LABEL = 4  # The same, for a list item or other line that cannot be a heading.
_LONGEST_MESSAGE = 280  # Characters. A lone block up to this long is a note or a cell, which needs no stop.


def split_sentences(document: Document, language: str) -> list[Sentence]:
    """Split a document into sentences, in order, each with its role, and flag those that are not prose."""
    text = document.text
    blocks = [part for block in find_blocks(text, document.outline) for part in _split_at_codes(text, block)]
    bodies = [text[block.start : block.end] for block in blocks]
    punctuated = sum(len(body) for body in bodies if ". " in body or ends_sentence(body))
    has_stops = 3 * punctuated > sum(map(len, bodies))  # A third: the rest may be lists and tables.
    is_message = len(blocks) == 1 and len(bodies[0]) <= _LONGEST_MESSAGE

    sentences: list[Sentence] = []
    paragraph, previous = 0, "."
    for block, body, role in zip(blocks, bodies, _roles(document, blocks, bodies), strict=True):
        mark = locate(document, block.start) if document.marks else None
        speaker = block.speaker or (mark.speaker if mark else None)
        # Speech trails off and notes go without stops, so only finished writing is held to having them.
        is_speech = speaker is not None or role is Role.TURN or (mark is not None and mark.time is not None)
        is_point = block.is_stated and role is Role.ITEM
        is_written = is_point or (has_stops and not is_speech)
        spans = _spans(body, block, language, is_written)
        may_head = is_written and len(spans) == 1 and role is not Role.ITEM and block is not blocks[-1]
        for start, end, is_cut in spans:
            words = " ".join(body[start:end].split())
            own = Role.FURNITURE if role.is_prose and is_furniture(words) else role
            if not own.is_prose:
                is_prose = False
            elif is_point:
                is_prose = not words.endswith((":", "："))
            elif is_message or not is_written:
                is_prose = True
            elif is_cut:
                is_prose = not ends_sentence(body)
            else:
                is_prose = _is_whole(words, previous, may_head)
                if not is_prose and may_head and not words[0].islower():
                    own = Role.HEADING
            start, end = block.start + start, block.start + end
            sentences.append(Sentence(words, len(sentences), paragraph, start, end, speaker, is_prose, own))
            previous = words
        paragraph += bool(spans)
    return sentences


def locate(document: Document, offset: int) -> Mark | None:
    """The page or time at which the character at `offset` stands, if the format has either."""
    after = bisect.bisect_right(document.marks, offset, key=lambda mark: mark.offset)
    return document.marks[after - 1] if after else None


def _split_at_codes(text: str, block: Block) -> list[Block]:
    if text.find("&", block.start, block.end) < 0:
        return [block]
    codes = _TYPESETTING_CODE.finditer(text, block.start, block.end)
    edges = [edge for code in codes for edge in code.span()]
    spans = zip([block.start, *edges[1::2]], [*edges[::2], block.end], strict=True)
    trimmed = (_trim(text, start, end) for start, end in spans)
    return [replace(block, start=start, end=end) for start, end in trimmed]


def _roles(document: Document, blocks: list[Block], bodies: list[str]) -> Iterator[Role]:
    """Each block's role, unless its wording or its place in a bibliography sets it aside."""
    in_bibliography = False
    for block, body in zip(blocks, bodies, strict=True):
        if len(body) < 30 and 2 * block.start > len(document.text) and _BIBLIOGRAPHY.fullmatch(body):
            in_bibliography = True
        if not block.role.is_prose or (block.is_stated and block.role is Role.TURN):
            yield block.role
        elif in_bibliography and _YEAR.search(body):
            yield Role.FURNITURE
        else:
            yield Role.CAPTION if not block.is_stated and is_caption(body) else block.role


def _spans(body: str, block: Block, language: str, is_written: bool) -> list[tuple[int, int, bool]]:
    """Each sentence's start and end in a block, and whether it was cut out of a longer run."""
    spans = []
    dateline = 0 if block.is_stated else dateline_length(body)
    is_one = block.role in UNDIVIDED and not is_run_on(body, is_written)
    for first, last in pairwise([0, len(body)] if is_one else find_sentences(body[dateline:], language)):
        first, last = _trim(body, dateline + first, dateline + last)
        piece = body[first:last]
        if is_run_on(piece, is_written):
            cuts = pairwise(cut_run(piece, language))
            spans += [(*_trim(body, first + start, first + end), True) for start, end in cuts]
        else:
            spans.append((first, last, False))
    return [span for span in spans if _LETTER_OR_DIGIT.search(body, span[0], span[1])]


def _trim(text: str, start: int, end: int) -> tuple[int, int]:
    """Narrow a span to leave out white space, transcription marks and punctuation that opens it."""
    if leading := _LEADING.match(text, start, end):
        start = leading.end()
    while start < end and text[end - 1] != ".":
        if text[end - 1].isspace():
            end -= 1
        elif trailing := _TRAILING.search(text, max(start, end - 20), end):  # No mark is longer.
            end = trailing.start()
        else:
            break
    return start, end


def _is_whole(sentence: str, previous: str, may_head: bool) -> bool:
    """Whether written words are a sentence: not a heading, a label, a lead-in or a broken one's tail."""
    opens_lower = sentence[0].islower() and sentence.partition(" ")[0].islower()
    if ends_sentence(sentence):
        return not (opens_lower and not ends_sentence(previous) and not previous.islower())
    if (opens_lower and not previous.islower()) or sentence.endswith(_UNFINISHED) or is_capitalised(sentence):
        return False
    return count_words(sentence) > (_LONGEST_HEADING if may_head else _LONGEST_LABEL)
