"""From tokens to the arrays that the model observes."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import chain, count

import numpy as np

from slda.core.arrays import BoolArray, IntArray
from slda.core.errors import InputError
from slda.inference.records import Observations
from slda.language.tokens import Tokens


def observe(sentences: Sequence[Sequence[str]], summary_words: Collection[str] | None) -> Observations:
    """Number the words of `sentences` in order of first use, and open the gate y for `summary_words`.

    >>> observe([["river", "flood"], ["flood"]], {"flood"}).gate.tolist()
    [False, True, True]
    """
    sentences = list(sentences)
    if any(isinstance(tokens, str) for tokens in sentences):
        raise InputError("each sentence must be a list of tokens, not a string: split it into words first")
    if isinstance(summary_words, str):
        raise InputError("summary_words must be a collection of tokens, not a string: split it first")
    offsets = np.cumsum([0, *map(len, sentences)])
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, chain.from_iterable(sentences)), np.int32, count=offsets[-1])
    wanted = frozenset(() if summary_words is None else summary_words)
    is_summary_word = np.fromiter(map(wanted.__contains__, numbers), dtype=bool, count=len(numbers))
    return Observations(ids, offsets, is_summary_word[ids], tuple(numbers))


def observed_words(tokens: Tokens) -> IntArray:
    """For each word of `observe_tokens(tokens, ...)`, and so each column of φ̂, its id in `tokens`."""
    return np.flatnonzero(np.bincount(tokens.content.ids))


def observe_tokens(tokens: Tokens, is_summary_word: BoolArray | None) -> Observations:
    """Observe `tokens.content`, token for token. `is_summary_word` is over `tokens.vocabulary`.

    Stop words must not count towards V, so the words are renumbered: `observed_words` maps them back.
    """
    content, words = tokens.content, observed_words(tokens)
    numbers = np.zeros(len(tokens.vocabulary), dtype=np.int32)
    numbers[words] = np.arange(len(words))
    gate = np.zeros(len(content.ids), dtype=bool) if is_summary_word is None else is_summary_word[content.ids]
    vocabulary = tuple(tokens.vocabulary[word] for word in words.tolist())
    return Observations(numbers[content.ids], content.offsets, gate, vocabulary)
