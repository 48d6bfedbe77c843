"""Texts to tokens: words, stems and stop words."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

import numpy as np
import Stemmer

from slda.core.errors import ConfigError
from slda.language.languages import stop_words
from slda.language.lexicon import word_set
from slda.language.punctuation import RAISED_DIGITS
from slda.language.scripts import HAN, HIRAGANA, KATAKANA, SOUTHEAST_ASIAN
from slda.language.speech import TRANSCRIPTION_MARK
from slda.language.tokens import Tokens

# Lower-casing leaves no capital, so this word can stand between texts without meeting itself in one.
_SEPARATOR = "X"
_UNSPACED_RUN = f"([{HAN}]+)|[{HIRAGANA}]+|[{KATAKANA}]+|([{SOUTHEAST_ASIAN}]+)"
_SHIFTED = re.compile(f"[{RAISED_DIGITS}ⁿ₀-₉¼-¾⅐-⅞]+")
_SNOWBALL_NAMES = {"nb": "no", "nn": "no", "hr": "sr", "bs": "sr"}


class _WordCharacters(dict[int, int | None]):
    """A table for str.translate that turns all but letters, digits and combining marks into spaces."""

    def __missing__(self, code: int) -> int | None:
        category = unicodedata.category(chr(code))
        invisible = (category == "Cf" and code != 0x200B) or 0xFE00 <= code <= 0xFE0F
        self[code] = None if invisible else code if category[0] in "LNM" else ord(" ")
        return self[code]


_WORD_CHARACTERS = _WordCharacters()


def tokenize(texts: Sequence[str], language: str, stemmer: str = "snowball") -> Tokens:
    """Split texts into lower-case words and numbers, stem them and flag the stop words.

    A word's stem and flag depend on nothing but the word, so the vocabularies of separate calls can be
    matched as strings. Stop words are kept, unstemmed. `stemmer` is "snowball" or "porter" (NLTK's).
    """
    words = _words(texts)
    distinct = dict.fromkeys(words)
    distinct.pop(_SEPARATOR, None)
    stops = stop_words(language)

    spellings: dict[str, str] = {}
    numbers: dict[str, int] = {}
    id_of_word = {_SEPARATOR: -1}
    for word, stem in zip(distinct, _stems(list(distinct), language, stemmer), strict=True):
        token = word if word in stops or not stem else stem
        # Тема is no "тем". English keeps "saying" with "say", as the shipped model learned it.
        if token in stops and word not in stops and language != "en":
            token += "_"
        spellings.setdefault(token, word)
        id_of_word[word] = numbers.setdefault(token, len(numbers))

    ids = np.fromiter(map(id_of_word.__getitem__, words), np.int32, len(words))
    ends = np.flatnonzero(ids < 0)
    offsets = np.concatenate([[0], ends - np.arange(len(ends))]).astype(np.int64)
    is_stop = np.fromiter(map(stops.__contains__, numbers), np.bool_, len(numbers))
    if language in ("zh", "ja"):
        is_stop |= np.fromiter(map(_is_particle, numbers), np.bool_, len(numbers))
    return Tokens(ids[ids >= 0], offsets, tuple(numbers), tuple(spellings.values()), is_stop)


def _words(texts: Sequence[str]) -> list[str]:
    """The words of all the texts, with a separator after each text."""
    joined = "".join([f"{_fold(text)} {_SEPARATOR} " for text in texts]).translate(_WORD_CHARACTERS)
    if not joined.isascii() and max(joined) >= "\u0e00":
        joined = re.sub(_UNSPACED_RUN, _space_out, joined)
    return joined.split()


def _fold(text: str) -> str:
    if "{" in text or "[" in text:
        text = TRANSCRIPTION_MARK.sub(" ", text)
    if text.isascii():
        return text.lower()
    # NFKC would spell ™ as letters of the word before it, and İ lower-cases to i and a combining dot.
    text = _SHIFTED.sub(_set_apart, text.replace("™", " "))
    return unicodedata.normalize("NFKC", text).replace("İ", "i").lower()


def _set_apart(run: re.Match[str]) -> str:
    """Keep 10⁶, 1½ and result³ from folding into one word. CO₂, km² and ¹⁴C fold as they are typed."""
    before = run.string[max(run.start() - 3, 0) : run.start()]
    is_note_mark = len(before) == 3 and before.isalpha() and run[0][0] in RAISED_DIGITS
    return f" {run[0]} " if before[-1:].isdecimal() or is_note_mark else run[0]


def _space_out(run: re.Match[str]) -> str:
    """Tokens for writing without spaces: overlapping character n-grams, which need no dictionary."""
    text = run[0]
    size = 2 if run[1] else 4 if run[2] else len(text)  # About a word of Chinese, or of Thai.
    return f" {' '.join(text[i : i + size] for i in range(max(len(text) - size, 0) + 1))} "


def _is_particle(token: str) -> bool:
    """Hiragana spells Japanese grammar, and a Chinese pair that holds a particle straddles two words."""
    return "ぁ" <= token[0] <= "ゟ" or not word_set("particles").isdisjoint(token)


def _stems(words: list[str], language: str, stemmer: str) -> list[str]:
    if stemmer not in ("snowball", "porter"):
        raise ConfigError(f"there is no stemmer {stemmer!r}: use snowball or porter")
    if stemmer == "porter" and language == "en":
        return list(map(_porter(), words))
    try:
        # One stemmer a call, as they must not be shared between threads. Words are distinct: no cache.
        snowball = Stemmer.Stemmer(_SNOWBALL_NAMES.get(language, language), 0)
    except KeyError:
        return words
    return list(snowball.stemWords(words))


@cache
def _porter() -> Callable[[str], str]:
    from nltk.stem.porter import PorterStemmer

    return lru_cache(maxsize=100_000)(PorterStemmer().stem)  # It is slow, and a corpus repeats its words.
