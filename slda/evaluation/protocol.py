"""How a text is cut and turned into stems before ROUGE counts them."""

import unicodedata
from bisect import bisect
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import regex
from nltk.stem.porter import PorterStemmer

from slda.core.errors import InputError
from slda.language.languages import count_words

# Scripts written without spaces are counted a character at a time.
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
_WORD = regex.compile(
    rf"{_UNSPACED}\p{{M}}*|[\p{{L}}\p{{N}}][[\p{{L}}\p{{M}}\p{{N}}]--{_UNSPACED}]*", regex.V1
)
_PORTER = PorterStemmer(PorterStemmer.MARTIN_EXTENSIONS)
_LONGEST_UNSTEMMED = 3


@dataclass(frozen=True, slots=True)
class Protocol:
    """The choices that make two ROUGE figures comparable.

    A summary is cut to `words` or `bytes`; so are the references if `cut_references`, as at DUC.
    Only English is stemmed. `wordnet` is a folder with WordNet's `*.exc` lists of irregular forms.
    """

    words: int | None = None
    bytes: int | None = None
    cut_references: bool = True
    keep_stop_words: bool = True
    language: str = "en"
    wordnet: Path | None = None

    def cut(self, text: str) -> str:
        """The part of `text` within the limit. Line ends cost no bytes, as in ROUGE-1.5.5."""
        if self.words is not None:
            text = " ".join(text.split()[: self.words])
            if count_words(text) <= self.words:
                return text
            # A script without spaces is cut by the same count as a summary's budget.
            return text[: bisect(range(len(text)), self.words, key=lambda end: count_words(text[:end])) - 1]
        if self.bytes is not None:
            lines, room = [], self.bytes
            for line in text.split("\n"):
                lines.append(line.encode(errors="replace")[:room])
                room -= len(lines[-1])
            return b" ".join(lines).decode(errors="ignore")
        return text

    def stems(self, text: str) -> list[str]:
        """The lower-cased, stemmed words of `text`."""
        words = _WORD.findall(unicodedata.normalize("NFC", text).lower())
        if not self.keep_stop_words:
            stop_words = _stop_words(self.language)
            words = [word for word in words if word not in stop_words]
        if self.language != "en":
            return words
        irregular = _irregular_forms(self.wordnet) if self.wordnet else {}
        return [
            irregular.get(word) or _stem(word) if len(word) > _LONGEST_UNSTEMMED else word for word in words
        ]


@lru_cache(maxsize=1 << 17)
def _stem(word: str) -> str:
    return _PORTER.stem(word)


@cache
def _irregular_forms(folder: Path) -> dict[str, str]:
    """Each irregular form's base. The order matters: in NIST's scores, the last entry wins."""
    forms = {}
    for name in ("adj.exc", "adv.exc", "noun.exc", "verb.exc"):
        if not (folder / name).is_file():
            raise InputError(f"{folder} has no {name}: name the folder of WordNet's exception lists")
        for line in (folder / name).read_text("latin-1").splitlines():
            if len(words := line.split()) > 1:
                forms[words[0]] = words[1]
    return forms


@cache
def _stop_words(language: str) -> frozenset[str]:
    import stopwordsiso

    if not stopwordsiso.has_lang(language):
        raise InputError(f"there is no stop list for the language {language!r}: score with stop words kept")
    return frozenset(stopwordsiso.stopwords(language))
