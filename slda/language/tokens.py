"""Sentences as arrays of token ids."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from slda.core.arrays import BoolArray, IntArray


@dataclass(frozen=True)
class Tokens:
    """Text i is `ids[offsets[i]:offsets[i + 1]]`; ids are int32 and offsets int64.

    `vocabulary` holds each id's stem, `spellings` a word of the text that has that stem, and
    `is_stop` whether it is a stop word.
    """

    ids: IntArray
    offsets: IntArray
    vocabulary: tuple[str, ...]
    spellings: tuple[str, ...]
    is_stop: BoolArray

    def __len__(self) -> int:
        return len(self.offsets) - 1

    @cached_property
    def lengths(self) -> IntArray:
        """The number of tokens in each text."""
        return np.diff(self.offsets)

    @cached_property
    def owners(self) -> IntArray:
        """The text that each token belongs to."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @cached_property
    def content(self) -> "Tokens":
        """The same texts and vocabulary, less the tokens that are stop words."""
        keep = ~self.is_stop[self.ids]
        offsets = np.concatenate([[0], np.cumsum(keep)])[self.offsets]
        return Tokens(self.ids[keep], offsets, self.vocabulary, self.spellings, self.is_stop)
