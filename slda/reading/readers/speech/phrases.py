"""The phrases of timed text, each read once: captions roll, and recognisers loop over silence."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from slda.core.records import Role
from slda.language.languages import count_words
from slda.language.lexicon import pattern
from slda.language.punctuation import ends_sentence
from slda.reading.readers.speech.cues import Cue

PAUSE_SECONDS, SILENCE_SECONDS = 2, 10

_CREDIT = pattern("<credits_in_silence>")
_FEWEST_REPEATS = 3  # People do say a thing twice.
_LONGEST_OVERLAP = 60  # Words: more than a screen holds.


@dataclass(frozen=True, slots=True)
class Phrase:
    """What one speaker says in one cue. A dash `opens_turn` without saying whose."""

    text: str
    start: float
    end: float
    speaker: str | None
    opens_turn: bool
    role: Role = Role.TURN


def is_rolling(cues: list[Cue]) -> bool:
    """Whether cues often open with a line of the cue before, or with its last line and more."""
    changes = [(a.lines, b.lines[0]) for a, b in pairwise(cues) if a.lines != b.lines]
    rolled = sum(
        (voice, line) in above or (voice == above[-1][0] and line.startswith(f"{above[-1][1]} "))
        for above, (voice, line) in changes
    )
    return 4 * rolled > len(changes)


def unrolled(screens: list[list[Phrase]]) -> Iterator[Phrase]:
    """The phrases of each cue, less the words that the cue before it showed."""
    for above, screen in pairwise([[], *screens]):
        shown, words = _words(above)[-_LONGEST_OVERLAP:], _words(screen)
        sizes = range(min(len(shown), len(words)), 0, -1)
        overlap = next((size for size in sizes if all(map(_repeats, shown[-size:], words))), 0)
        for phrase in screen:
            own = phrase.text.split()
            if not overlap:
                yield phrase
            elif overlap < len(own):
                yield replace(phrase, text=" ".join(own[overlap:]), opens_turn=False)
            overlap = max(overlap - len(own), 0)


def _words(screen: list[Phrase]) -> list[tuple[str, str | None]]:
    return [(word, phrase.speaker) for phrase in screen for word in phrase.text.split()]


def _repeats(old: tuple[str, str | None], new: tuple[str, str | None]) -> bool:
    """Whether it is the same word, and not another speaker's. Its label may have scrolled away."""
    return new in (old, (old[0], None))


def without_loops(phrases: list[Phrase]) -> Iterator[Phrase]:
    """Set aside what a recogniser wrote over silence: a credit, or a phrase that it loops on or draws out."""
    keys = [(phrase.speaker, phrase.text.lower()) for phrase in phrases]
    repeats = Counter(
        key
        for at, (key, phrase) in enumerate(zip(keys, phrases, strict=True))
        if key in keys[max(at - 2, 0) : at] + keys[at + 1 : at + 3] or _is_drawn_out(phrase)
    )
    before = None
    for key, phrase in zip(keys, phrases, strict=True):
        is_credit = _CREDIT.match(key[1]) and not phrase.text[0].islower()
        if is_credit or (repeats[key] >= _FEWEST_REPEATS and not _finishes(before, phrase)):
            phrase = replace(phrase, role=Role.FURNITURE)
        if before is None or not _is_held(before, phrase):
            yield phrase
        before = phrase


def _is_drawn_out(phrase: Phrase) -> bool:
    seconds = phrase.end - phrase.start
    return seconds > SILENCE_SECONDS and seconds > PAUSE_SECONDS * count_words(phrase.text)


def _finishes(before: Phrase | None, phrase: Phrase) -> bool:
    """A loop may start from the true end of a sentence."""
    is_open = before is not None and before.role is Role.TURN and not ends_sentence(before.text)
    return is_open and phrase.text[:1].islower() and ends_sentence(phrase.text)


def _is_held(before: Phrase, phrase: Phrase) -> bool:
    """Whether a caption only stayed on the screen for another cue."""
    is_same = (before.text, before.speaker, before.role) == (phrase.text, phrase.speaker, phrase.role)
    return is_same and not phrase.opens_turn and phrase.start - before.end <= PAUSE_SECONDS
