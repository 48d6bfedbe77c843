"""Which items of a list change their sense without the words that lead into it."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from slda.core.records import Document, Role, Sentence
from slda.language.blocks import LIST_MARKER
from slda.language.lexicon import pattern
from slda.language.punctuation import ends_sentence

Needs = dict[int, tuple[Sentence, ...]]
Kind = tuple[int, str]  # of item: its level in the outline, and the shape of its indent and marker

_TURNS = pattern(r"(?i)\b(?:<negations>|<falsehoods>|<lead_in_turns>)\b")
_BREAKS_OFF = pattern(r"(?i)\b<lead_in_ends>\W*$")
_POINTS_AHEAD = pattern(r"(?i)\b<lead_in_pointers>\b")
_COLONS = (":", "：", ":-")
_ASIDES = {Role.NOTE, Role.CAPTION, Role.CODE, Role.FURNITURE}  # A list goes on after these.
_LONGEST_LABEL = 2  # Words. No item carries on from "Next steps:".


def find_lead_ins(document: Document, sentences: Sequence[Sentence]) -> Needs:
    """By a sentence's index, the lead-ins that it needs, outermost first. Most need none, and are absent."""
    needs: Needs = {}
    lists: dict[Kind, tuple[Sentence, ...]] = {}  # Those that are open, outermost first.
    before = None
    for kind, paragraph in _paragraphs(document, sentences):
        if kind is None:
            lists.clear()
        else:
            is_new = kind not in lists
            while not is_new and next(reversed(lists)) != kind:
                lists.popitem()
            own = lists.pop(kind, None)
            outer = next(reversed(lists.values()), ())
            lists[kind] = outer if own is None else own
            # On a slide, a lead-in is often one more point.
            if before and (is_new or before.text.endswith(_COLONS)) and _binds(before, paragraph[0]):
                lists[kind] = (*outer, before)
            if lists[kind]:
                needs.update((each.index, lists[kind]) for each in paragraph)
        before = paragraph[-1]
    return needs


def _paragraphs(
    document: Document, sentences: Sequence[Sentence]
) -> Iterator[tuple[Kind | None, list[Sentence]]]:
    """Each paragraph, with its kind if it is an item."""
    levels = {span.start: span.level for span in document.outline}
    for _, group in groupby(sentences, key=lambda each: each.paragraph):
        paragraph = list(group)
        first = paragraph[0]
        if first.role in _ASIDES:
            continue
        start = document.text.rfind("\n", max(first.start - 100, 0), first.start) + 1
        opening = document.text[max(start, first.start - 100) : first.start]
        # A message in a chat is a turn, whatever its lines are.
        is_item = first.role is Role.ITEM or (first.role is Role.TURN and LIST_MARKER.match(opening))
        shape = re.sub(r"[^\W\d]+", "a", re.sub(r"\d+", "1", opening.rstrip()))
        yield (levels.get(start, 0), shape) if is_item else None, paragraph


def _binds(lead_in: Sentence, item: Sentence) -> bool:
    """Whether a sentence denies, forbids or qualifies the list after it, or is finished by it."""
    text = lead_in.text
    turns, breaks_off = bool(_TURNS.search(text)), bool(_BREAKS_OFF.search(text))
    if not lead_in.role.is_prose and not text.endswith(_COLONS):
        return turns and breaks_off  # "Tenants must not" may look like a heading.
    points_ahead = bool(_POINTS_AHEAD.search(text))
    if ends_sentence(text) and not text.endswith(("...", "…")):
        return turns and points_ahead
    carries_on = item.text[0].islower() and len(text.split()) > _LONGEST_LABEL and not points_ahead
    return turns or breaks_off or carries_on
