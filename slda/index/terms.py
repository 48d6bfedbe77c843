"""The unigrams and bigrams of a cluster, and which sentences hold them."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slda.core.arrays import BoolArray, FloatArray, IntArray, distinct, totals
from slda.language.tokens import Tokens


@dataclass(frozen=True)
class Terms:
    """Term t is the words `left[t]` and `right[t]`. The unigrams come first, as (w, w), so t = w for them.

    Sentence m holds the distinct terms `ids[offsets[m]:offsets[m + 1]]`.
    `counts` has each term's occurrences in the whole cluster.
    """

    left: IntArray
    right: IntArray
    num_words: int
    ids: IntArray
    offsets: IntArray
    counts: IntArray
    is_stop: BoolArray

    def __len__(self) -> int:
        return len(self.left)

    @cached_property
    def is_bigram(self) -> BoolArray:
        return np.arange(len(self)) >= self.num_words

    @cached_property
    def content_words(self) -> BoolArray:
        return ~self.is_bigram & ~self.is_stop

    @cached_property
    def content_bigrams(self) -> BoolArray:
        return self.is_bigram & ~self.is_stop

    @cached_property
    def sentence_counts(self) -> IntArray:
        return np.bincount(self.ids, minlength=len(self))

    @cached_property
    def holders(self) -> IntArray:
        """The sentence that each entry of `ids` belongs to."""
        return np.repeat(np.arange(len(self.offsets) - 1), np.diff(self.offsets))

    def per_term(self, sentence_values: FloatArray) -> FloatArray:
        """For each term, the total of the values of the sentences that hold it."""
        return totals(self.ids, sentence_values[self.holders], len(self))

    def mean_per_term(self, sentence_values: FloatArray) -> FloatArray:
        return self.per_term(sentence_values) / self.sentence_counts

    def per_sentence(self, term_values: FloatArray | BoolArray) -> FloatArray:
        """For each sentence, the total of the values of its terms."""
        return totals(self.holders, term_values[self.ids], len(self.offsets) - 1)

    def in_groups(self, groups: IntArray) -> tuple[IntArray, IntArray]:
        """The distinct (group, term) pairs, given each sentence's group."""
        return np.divmod(distinct(groups[self.holders] * len(self) + self.ids), max(len(self), 1))

    def find(self, words: IntArray) -> IntArray:
        """Every occurrence of a term in a run of word ids, where -1 is a word from outside the cluster."""
        keys = (words[:-1] * self.num_words + words[1:])[(words[:-1] >= 0) & (words[1:] >= 0)]
        places = np.searchsorted(self._bigram_keys, keys)
        return np.concatenate([words[words >= 0], self.num_words + places[self._bigram_keys[places] == keys]])

    def texts_holding(self, texts: list[IntArray], times: int = 1) -> IntArray:
        """For each term, how many of `texts` hold it at least `times` times."""
        found = [np.unique(self.find(text), return_counts=True) for text in texts]
        held = [np.zeros(0, np.int64), *(terms[counts >= times] for terms, counts in found)]
        return np.bincount(np.concatenate(held), minlength=len(self))

    @cached_property
    def _bigram_keys(self) -> IntArray:
        """Sorted, and closed by a key that no bigram has, so that every search lands on an entry."""
        keys = self.left * self.num_words + self.right
        return np.append(keys[self.num_words :], self.num_words**2)


def index_terms(tokens: Tokens) -> Terms:
    """A term is a stop term when all its words are stop words."""
    num_words, words, owners = len(tokens.vocabulary), tokens.ids.astype(np.int64), tokens.owners
    adjacent = owners[:-1] == owners[1:]
    keys, bigrams = np.unique((words[:-1] * num_words + words[1:])[adjacent], return_inverse=True)
    left, right = (
        np.concatenate([np.arange(num_words), side]) for side in np.divmod(keys, max(num_words, 1))
    )
    occurrences = np.concatenate([words, num_words + bigrams])
    pairs = distinct(np.concatenate([owners, owners[1:][adjacent]]) * len(left) + occurrences)
    holders, ids = np.divmod(pairs, max(len(left), 1))
    return Terms(
        left=left,
        right=right,
        num_words=num_words,
        ids=ids,
        offsets=np.searchsorted(holders, np.arange(len(tokens) + 1)),
        counts=np.bincount(occurrences, minlength=len(left)),
        is_stop=tokens.is_stop[left] & tokens.is_stop[right],
    )
