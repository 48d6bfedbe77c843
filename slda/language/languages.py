"""Which language a cluster is in, and what a word is in it."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

from slda.core.errors import InputError
from slda.core.records import Cluster, Document
from slda.language.lexicon import LISTS, word_list, word_set
from slda.language.scripts import HAN, HIRAGANA, KATAKANA, SOUTHEAST_ASIAN

_SAMPLED_DOCUMENTS, _SAMPLED_CHARACTERS = 40, 6_000  # Detection costs the same however large the cluster.
_LANGUAGE_OF_SCRIPT = dict(pair.split("=") for pair in word_list("language_of_script"))
_FROM_THAI = re.compile("[^\0-\u0dff]")  # No script before Thai goes without spaces.
_SHARED_LISTS = {"nb": "no", "nn": "no", "bs": "hr", "fil": "tl"}


def detect_language(documents: Sequence[Document]) -> str:
    """The ISO 639-1 code of the documents' main language; English unless there is evidence of another."""
    sample = _sample(documents).lower()
    script = _main_script(sample)
    if script not in LISTS:
        return _LANGUAGE_OF_SCRIPT.get(script, "en")
    counts = Counter(word.strip('.,;:!?"()«»“”„') for word in re.split(r"[\s'’]+", sample))
    # The root lets many different words outweigh one repeated, such as the "de" of a name.
    scores = {code: sum(math.sqrt(counts[word]) for word in words) for code, words in LISTS[script].items()}
    if script == "LATIN":
        scores["en"] += 1  # One foreign word is no evidence.
    return max(scores, key=scores.__getitem__)


def language_of(cluster: Cluster) -> str:
    """The language that a cluster states, or else the one detected."""
    return check_language(cluster.language) if cluster.language else detect_language(cluster.documents)


def check_language(code: str) -> str:
    """Normalise a language tag such as "EN" or "pt-BR" to its ISO 639-1 code."""
    language = re.split("[-_]", code.strip().lower())[0]
    if language not in word_set("language_codes"):
        raise InputError(f"{code!r} is not a language code: use two letters, such as en, de or zh")
    return language


@cache
def stop_words(language: str) -> frozenset[str]:
    """The language's function words in lower case.

    stopwordsiso's lists hold nouns too, so they serve only languages that we do not detect.
    """
    language = _SHARED_LISTS.get(language, language)
    if language in LISTS["stop_words"]:
        return frozenset(unicodedata.normalize("NFKC", word) for word in LISTS["stop_words"][language])
    import stopwordsiso

    return frozenset(map(str.lower, stopwordsiso.stopwords(language)))


def count_words(text: str) -> int:
    """The length of a text in the budget's unit: words, as white space separates them.

    Where a script has no spaces, a word is two Chinese or Japanese characters, or five Thai ones.
    """
    words = text.split()
    if text.isascii() or not _FROM_THAI.search(text):
        return len(words)
    return sum(1 if word.isascii() else _words_in_run(word) for word in words)


def _words_in_run(run: str) -> int:
    rest, dense = re.subn(f"[{HAN}{HIRAGANA}{KATAKANA}]", " ", run)
    rest, sparse = re.subn(f"[{SOUTHEAST_ASIAN}]", " ", rest)
    if not dense and not sparse:
        return 1
    return math.ceil(dense / 2 + sparse / 5) + len(re.findall(r"\w[\w.]*", rest))


def _sample(documents: Sequence[Document]) -> str:
    """The middles of evenly spaced documents, since openings hold menus and names."""
    chosen = documents[:: len(documents) // _SAMPLED_DOCUMENTS + 1]
    size = _SAMPLED_CHARACTERS // max(len(chosen), 1)
    starts = [max(len(document.text) - size, 0) // 2 for document in chosen]
    parts = (document.text[start : start + size] for document, start in zip(chosen, starts, strict=True))
    return unicodedata.normalize("NFC", " ".join(parts))


def _main_script(sample: str) -> str:
    scripts = Counter({"LATIN": 0})
    for character, count in Counter(sample).items():
        if character.isalpha():
            scripts[re.split("[ -]", unicodedata.name(character, ""))[0]] += count
    kana = scripts.pop("HIRAGANA", 0) + scripts.pop("KATAKANA", 0)
    han = scripts.pop("CJK", 0)
    # One of these characters says as much as three letters.
    scripts["HIRAGANA" if kana > han / 10 else "CJK"] = 3 * (kana + han)  # Chinese may quote a little kana.
    scripts["HANGUL"] *= 3
    return max(scripts, key=scripts.__getitem__)
