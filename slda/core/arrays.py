"""The array types that the package passes around, and the operations that it does on them often."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

BoolArray: TypeAlias = NDArray[np.bool_]
IntArray: TypeAlias = NDArray[np.integer[Any]]
FloatArray: TypeAlias = NDArray[np.floating[Any]]


def totals(groups: IntArray, values: NDArray[Any], size: int = 0) -> FloatArray:
    """The sum of `values` in each group, as floats even when there are none."""
    return np.bincount(groups, values, size).astype(np.float64, copy=False)


def distinct(values: IntArray) -> IntArray:
    """`np.unique` by a plain sort, which is several times quicker on these arrays."""
    ordered = np.sort(values)
    return ordered[np.diff(ordered, prepend=-1) != 0]


def scaled(values: FloatArray) -> FloatArray:
    """Divide by the largest value, so that clusters of any size compare. Zeros stay zeros."""
    return values / (values.max(initial=0) or 1)


def range_sums(values: NDArray[Any], starts: IntArray, ends: IntArray) -> NDArray[Any]:
    """The sum of `values[start:end]` for each range."""
    running = np.append(0, np.cumsum(values))
    return running[ends] - running[starts]
