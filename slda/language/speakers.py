"""Who speaks each turn of a transcript, by a label such as "Ana Hale:" or "Ana Hale  0:03"."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from slda.language.lexicon import pattern, word_set
from slda.language.punctuation import ends_sentence

TIME = r"[\[(]?\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d{1,3})?(?: ?[AaPp][Mm])?[\])]?"
_WORD = r"[^\s:：(\[\]]{1,40}+"
# "[00:01] Ms. Okoro (Treasurer): text", or a name and a time on a line of their own.
_LABEL = re.compile(
    rf"(?:>> ?)?(?:{TIME}[ \t-]{{1,4}})?\[?(?P<name>{_WORD}(?: {_WORD}){{0,7}}?)\]?(?: ?\(.{{1,160}}?\))?"
    rf"(?:(?: {TIME})? ?(?::(?=\s|$)|：)|\s{{1,8}}(?:[-–—|•] )?{TIME}$)\s*"
)
_ANY_LABEL = re.compile(r"(?P<name>[^:：]{1,160}?) ?(?::\s+|：)")
_NAME = re.compile(r"[^\W\d][\w.'’-]{0,30}(?: [\w.'’-]{1,30}){0,5}")
_SPOKEN = pattern(r"[?？]|(?i:\b<spoken>\b)")
_QUOTATION = re.compile(r'["“«„][^"“”»]*["“”»]?')
_LINES_PER_TURN = 12  # Even wrapped turns are shorter on average; rarer labels are headings.
_LABELLED_CUES = 0.75  # Of all cues. Meeting tools label every one, and films only a few.


class Label(NamedTuple):
    """A name, and how many characters of its line the label takes. A heading, which ends a turn, has none."""

    name: str | None
    length: int


def find_labels(lines: Sequence[str]) -> dict[int, Label]:
    """The label of each line that opens a turn; nothing unless the lines are a transcript.

    "Oswick: 40 homes flooded" is no turn, so labels count only when they open a good share of the lines,
    and someone speaks twice or all the names are in capitals.
    """
    labels = _named(lines, _candidates(lines))
    names = {str(name) for name, _ in labels.values()}
    are_turns = len(names) < len(labels) or (len(names) > 1 and all(map(str.isupper, names)))
    return labels if are_turns and len(labels) * _LINES_PER_TURN > len(lines) else {}


def find_cue_labels(lines: Sequence[str], firsts: Sequence[int]) -> dict[int, Label]:
    """The same for subtitles, whose cues open at the lines `firsts`.

    Where nearly every cue has a label, a tool wrote them, and a name is whatever its owner typed.
    """
    candidates = _candidates(lines)
    named = _named(lines, candidates)
    loose = {at: Label(match["name"], match.end()) for at in firsts if (match := _ANY_LABEL.match(lines[at]))}
    opening = loose | {at: candidates[at] for at in firsts if at in candidates}
    if len(opening) >= max(_LABELLED_CUES * len(firsts), 2):
        # A cue that only carries a sentence on may still hold a colon.
        is_total = len(opening) == len(firsts)
        return named | {at: label for at, label in opening.items() if is_total or _opens(lines, at, label)}
    uses = Counter(name for name, _ in named.values())
    is_dialogue = any(count > 1 or str(name).isupper() or " " in str(name) for name, count in uses.items())
    return {
        at: label
        for at, label in named.items()
        if uses[label.name] > 1
        or str(label.name).isupper()
        or ((is_dialogue or len(uses) > 1) and _opens(lines, at, label))
    }


@lru_cache(maxsize=1_000)
def is_name(text: str) -> bool:
    """Whether some words are written as a name is, and are not a field such as "Note"."""
    words = text.split()
    if not _NAME.fullmatch(text) or words[0].lower() in word_set("fields"):
        return False
    if len(words) == 1:
        return text.isascii() or text.lower() != text.upper() or len(text) <= 5  # Longer is a Chinese clause.
    return not any(word.islower() and word not in word_set("name_particles") for word in words)


def is_heading(name: str) -> bool:
    """Whether what is written as a name has a word of a heading or a post, as "Next Steps" has."""
    words, headings = re.findall(r"\w+", name.lower()), word_set("headings")
    return any(word in headings or word.removesuffix("s") in headings for word in words)


def is_spoken(text: str) -> bool:
    """Whether text asks something or says "I" or "you", other than in a quotation."""
    return _SPOKEN.search(_QUOTATION.sub("", text)) is not None


def _candidates(lines: Sequence[str]) -> dict[int, Label]:
    matches = ((at, _LABEL.match(line)) for at, line in enumerate(lines) if ":" in line or "：" in line)
    return {at: Label(match["name"].strip(), match.end()) for at, match in matches if match}


def _named(lines: Sequence[str], candidates: dict[int, Label]) -> dict[int, Label]:
    """The labels that hold a name. One written oddly must recur, or stand where a turn could open."""
    uses = Counter(name for name, _ in candidates.values())
    return {
        at: label
        for at, label in candidates.items()
        if is_name(name := str(label.name))
        or (_is_odd_name(name) and (uses[name] > 1 or _opens(lines, at, label)))
    }


def _is_odd_name(text: str) -> bool:
    """Whether words are a name as in "cy marsh" or "Okoro, Dee". A clause has only its first in capitals."""
    words = text.replace(",", " ", 1).split()
    if not 0 < len(words) <= 3 or (text.islower() and not word_set("stop_words", "en").isdisjoint(words)):
        return False
    return is_name(" ".join(words).title() if text.islower() else " ".join(words))


def _opens(lines: Sequence[str], at: int, label: Label) -> bool:
    """Whether a sentence ends before a label, and another could start after it."""
    return (at == 0 or ends_sentence(lines[at - 1])) and not lines[at][label.length :][:1].islower()
