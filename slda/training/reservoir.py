"""A bounded sample of a stream of rows."""

import numpy as np

from slda.core.arrays import FloatArray


class Reservoir:
    """Keeps the `limit` rows with the smallest keys. A row is one entry of each of several arrays."""

    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._blocks: list[tuple[np.ndarray, ...]] = []
        self._size = 0

    def add(self, keys: FloatArray, *columns: np.ndarray) -> None:
        self._blocks.append((keys, *columns))
        self._size += len(keys)
        if self._size > 1.5 * self._limit:
            self._compact()

    def columns(self) -> tuple[np.ndarray, ...]:
        """The rows kept, in the order in which they came."""
        self._compact()
        return self._blocks[0][1:]

    def _compact(self) -> None:
        merged = [np.concatenate(parts) for parts in zip(*self._blocks, strict=True)]
        self._blocks.clear()
        kept = np.sort(np.argsort(merged[0], kind="stable")[: self._limit])
        self._blocks, self._size = [tuple(column[kept] for column in merged)], len(kept)
