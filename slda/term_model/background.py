"""How common a term is in other clusters, as hashed counts that hold no text."""

import zlib
from dataclasses import dataclass

import numpy as np

from slda.core.arrays import FloatArray, IntArray
from slda.index.collection import Collection

CELLS = 2**21
_LEVELS = 255


@dataclass(frozen=True)
class Background:
    """`levels` has a byte a cell: the square root of the share of clusters with a term in that cell."""

    levels: IntArray
    language: str

    def __post_init__(self) -> None:
        if self.levels.shape != (CELLS,):
            raise ValueError("the background table has the wrong size")

    @classmethod
    def from_counts(cls, counts: IntArray, num_clusters: int, language: str) -> "Background":
        """A count of 1 is mostly a collision, and is dropped."""
        shares = np.where(counts > 1, counts, 0) / max(num_clusters, 1)
        return cls(np.round(_LEVELS * np.sqrt(shares)).astype(np.uint8), language)

    def shares(self, collection: Collection) -> FloatArray | None:
        """Each term's share, or None for a language that the table was not counted on."""
        if collection.language != self.language:
            return None
        return np.square(self.levels[cells(collection)] / _LEVELS)


def cells(collection: Collection) -> IntArray:
    """Each term's cell in the table."""
    terms = collection.terms
    words = np.array([zlib.crc32(stem.encode()) for stem in collection.tokens.vocabulary], np.uint64)
    keys = words[terms.left] + np.where(terms.is_bigram, words[terms.right] << np.uint64(32), np.uint64(0))
    # Fibonacci hashing: the top bits of the product depend on every bit of the key.
    return (keys * np.uint64(0x9E3779B97F4A7C15) // np.uint64(2**64 // CELLS)).astype(np.int64)
