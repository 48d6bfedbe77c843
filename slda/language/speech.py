"""Transcripts: their marks, and where to cut a run of words that has no sentence ends."""

import re
from itertools import pairwise

from slda.language.languages import count_words, stop_words
from slda.language.lexicon import pattern, word_set
from slda.language.punctuation import ends_sentence
from slda.language.scripts import HAN, HIRAGANA, KATAKANA, SOUTHEAST_ASIAN

TRANSCRIPTION_MARK = pattern(r"\{<annotations>\}|[\[(]<sounds>\.?[\])]", re.IGNORECASE)

_SHORTEST_PIECE, _BEST_PIECE, _LONGEST_PIECE = 8, 19, 30  # Words: the range of an ordinary sentence.
_LONGEST_SENTENCE = (_LONGEST_PIECE, 70, 120)  # Words, with none, one or two signs of finished writing.
_LONGEST_CHARACTERS = 1_500  # For text with too few spaces to count words in.
_DENSE = f"{HAN}{HIRAGANA}{KATAKANA}"
_UNIT = f"[{_DENSE}]{{1,2}}[，、；：]?|[{SOUTHEAST_ASIAN}]{{1,5}}|[^\\s{_DENSE}{SOUTHEAST_ASIAN}]{{1,40}}"
# Merits only rank cuts: a stop beats a comma, which beats an opener. Five words off the best length cost 1.
_MERITS = {"strong_starts": 4.0, "fair_starts": 2.5, "weak_starts": 1.0}
_OPENERS = {word: merit for name, merit in _MERITS.items() for word in word_set(name)}
_SUBJECTS, _ARTICLES = word_set("subjects"), word_set("articles")


def is_run_on(text: str, is_written: bool) -> bool:
    """Whether text is too long for one sentence. Finished writing earns the most patience."""
    if len(text) > _LONGEST_CHARACTERS:
        return True
    if len(text) <= 3 * _LONGEST_SENTENCE[is_written]:  # Spares counting: few words are under 3 characters.
        return False
    words = count_words(text)
    has_commas = text.count(",") + text.count("，") + text.count("、") > words // 40  # Not just a stray one.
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
        places, best = range(first + _SHORTEST_PIECE, last + 1), first + _BEST_PIECE
        _, first = max((merits[at] - abs(at - best) / 5, at) for at in places)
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
    if after[0] in _OPENERS and (after[-1] in _SUBJECTS or after[-1] in _OPENERS or after[-1] in _ARTICLES):
        merit += 2.5
    elif after[0] in _SUBJECTS:
        merit += 2.0
    elif after[0] in _ARTICLES:
        merit += 0.5
    if (before in stops or before in _SUBJECTS) and before not in word_set("closers"):
        merit -= 4.0
    return merit
