"""Transcripts: their marks, and where to cut a run of words that has no sentence ends."""

import re
from itertools import pairwise

from slda.language.languages import count_words
from slda.language.punctuation import ends_sentence
from slda.language.scripts import HAN, HIRAGANA, KATAKANA, SOUTHEAST_ASIAN
from slda.language.stopwords import stop_words

TRANSCRIPTION_MARK = re.compile(
    r"\{(?:disfmarker|(?:non)?vocalsound|gap|pause|comment|laugh|noise|breath|cough)\}"
    r"|[\[(](?:music|applause|laughter|laughs|inaudible|unintelligible|crosstalk|silence|noise|pause)\.?[\])]",
    re.IGNORECASE,
)

_SHORTEST_PIECE, _BEST_PIECE, _LONGEST_PIECE = 8, 19, 30
_LONGEST_SENTENCE = (_LONGEST_PIECE, 70, 120)
_LONGEST_CHARACTERS = 1_500

_DENSE = f"{HAN}{HIRAGANA}{KATAKANA}"
_UNIT = f"[{_DENSE}]{{1,2}}[，、；：]?|[{SOUTHEAST_ASIAN}]{{1,5}}|[^\\s{_DENSE}{SOUTHEAST_ASIAN}]{{1,40}}"

# How well a word opens a clause.
_OPENERS = {
    **dict.fromkeys(["okay", "ok", "so", "but", "anyway", "however", "alright"], 4.0),
    **dict.fromkeys(["um", "uh", "yeah", "well", "now", "because"], 2.5),
    **dict.fromkeys(["and", "then", "if", "also"], 1.0),
}
_SUBJECTS = """
    i we they he she it you there this that's it's i'm i've i'll we're we've we'll they're there's let's
"""
_SUBJECT_WORDS = frozenset(_SUBJECTS.split())
_CAN_CLOSE = frozenset(["it", "them", "us", "me", "him", "there", "here", "too", "again", "out", "up", "now"])


def is_run_on(text: str, is_written: bool) -> bool:
    """Whether text is too long for one sentence. Finished writing earns the most patience."""
    if len(text) > _LONGEST_CHARACTERS:
        return True
    if len(text) <= 3 * _LONGEST_SENTENCE[is_written]:
        return False
    words = count_words(text)
    has_commas = text.count(",") + text.count("，") + text.count("、") > words // 40
    signs = is_written + (has_commas or ends_sentence(text))
    return words > _LONGEST_SENTENCE[signs]


def cut_run(text: str, language: str) -> list[int]:
    """The offsets that cut a run into pieces of 8 to 30 words at the likeliest pauses, from 0 to its end."""
    spans = [unit.span() for unit in re.finditer(_UNIT, text)]
    words = [text[start:end].lower() for start, end in spans]
    stops = stop_words(language)
    merits = [0.0]
    for place, ((_, end), (start, _)) in enumerate(pairwise(spans), 1):
        merits.append(_merit(words[place - 1], text[end:start], words[place : place + 2], stops))

    cuts, first = [0], 0
    while len(words) - first > _LONGEST_PIECE:
        last = min(first + _LONGEST_PIECE, len(words) - _SHORTEST_PIECE)
        best = first + _BEST_PIECE
        _, first = max(
            (merits[at] - abs(at - best) / 5, at) for at in range(first + _SHORTEST_PIECE, last + 1)
        )
        cuts.append(spans[first][0])
    return [*cuts, len(text)]


def _merit(before: str, gap: str, after: list[str], stops: frozenset[str]) -> float:
    """How natural a cut is between the word `before` and the words `after`."""
    if before[-1] in ".!?;:；：":
        return 12.0
    if before[-1] in ",，、":
        return 6.0 + _OPENERS.get(after[0], 0.0)
    if not gap:
        return -6.0
    merit = _OPENERS.get(after[0], 0.0)
    if after[0] in _OPENERS and (after[-1] in _SUBJECT_WORDS or after[-1] in _OPENERS or after[-1] == "the"):
        merit += 2.5
    elif after[0] in _SUBJECT_WORDS:
        merit += 2.0
    elif after[0] == "the":
        merit += 0.5
    if (before in stops or before in _SUBJECT_WORDS) and before not in _CAN_CLOSE:
        merit -= 4.0
    return merit
