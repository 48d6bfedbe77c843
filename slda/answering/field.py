"""Matching a question's words against many texts, by spelling and by meaning."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from graph.compiled import compiled
from slda.core.arrays import FloatArray, IntArray
from slda.language.tokens import Tokens
from slda.language.vectors import word_vectors

# Two words are akin if one holds the other's first letters, as a compound or another inflection does.
_AKIN_LETTERS, _AKIN = 5, 0.6
_LONGEST_WORD = 40  # Letters that are compared. The array is as wide as this for every word.
_ACCENT = re.compile("(?<=[a-z])[\u0300-\u036f]+")


class Match(NamedTuple):
    """`exact` and `soft` are shaped (texts, words of the question): whether a text has the word, and the
    likeness of the closest that it has. `cosines` compares each whole text with the whole question."""

    exact: FloatArray
    soft: FloatArray
    cosines: FloatArray


@dataclass(frozen=True)
class Field:
    tokens: Tokens
    language: str

    @cached_property
    def vectors(self) -> FloatArray:
        return word_vectors(self.tokens, self.language)

    def match(self, words: list[str], vectors: FloatArray, meaning: FloatArray) -> Match:
        """`words` are stems with these `vectors`, and `meaning` is the vector of the whole question."""
        tokens, content, size = self.tokens, self.tokens.content, vectors.shape[1]
        same = self._stems[:, None] == _spelled(words)
        starts = _spelled(words).astype(f"U{_AKIN_LETTERS}")
        akin = (np.strings.find(self._stems[:, None], starts) >= 0) & (
            np.strings.str_len(starts) == _AKIN_LETTERS
        )
        likeness = np.maximum(self._directions[:, :size] @ unit(vectors).T, np.maximum(same, _AKIN * akin))
        soft = _row_maxima(np.ascontiguousarray(likeness, np.float32), content.ids, content.offsets)
        exact = _row_maxima(same.astype(np.float32), content.ids, content.offsets)
        products = np.bincount(
            tokens.owners, (self.vectors[:, :size] @ unit(meaning))[tokens.ids], len(tokens)
        )
        return Match(exact, soft, products / self._lengths)

    @cached_property
    def _stems(self) -> np.ndarray:
        return _spelled(self.tokens.vocabulary)

    @cached_property
    def _directions(self) -> FloatArray:
        return unit(self.vectors)

    @cached_property
    def _lengths(self) -> FloatArray:
        return _sum_lengths(self.vectors, self.tokens.ids, self.tokens.offsets) + 1e-9


def _spelled(stems: Sequence[str]) -> np.ndarray:
    """Without the accents of Latin letters, which people leave out when they type a question."""
    plain = (
        stem if stem.isascii() else _ACCENT.sub("", unicodedata.normalize("NFD", stem)) for stem in stems
    )
    return np.array(list(plain), f"U{_LONGEST_WORD}")


def unit(vectors: FloatArray) -> FloatArray:
    return vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))


@compiled
def _row_maxima(values: FloatArray, ids: IntArray, offsets: IntArray) -> FloatArray:
    """For each text and column, the largest value among the text's words, or 0."""
    maxima = np.zeros((len(offsets) - 1, values.shape[1]), np.float32)
    for text in range(len(maxima)):
        for token in range(offsets[text], offsets[text + 1]):
            for column in range(values.shape[1]):
                maxima[text, column] = max(maxima[text, column], values[ids[token], column])
    return maxima


@compiled
def _sum_lengths(vectors: FloatArray, ids: IntArray, offsets: IntArray) -> FloatArray:
    """The length of the sum of each text's vectors."""
    lengths, total = np.zeros(len(offsets) - 1), np.zeros(vectors.shape[1], np.float32)
    for text in range(len(lengths)):
        for token in range(offsets[text], offsets[text + 1]):
            for column in range(len(total)):
                total[column] += vectors[ids[token], column]
        for column in range(len(total)):
            lengths[text] += total[column] ** 2
            total[column] = 0
    return np.sqrt(lengths)
