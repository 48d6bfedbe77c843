"""Filling a budget from a ranking (Celikyilmaz 2010, "Redundancy Elimination")."""

from collections.abc import Iterable

import numpy as np

from slda.core.arrays import BoolArray, IntArray
from slda.language.tokens import Tokens


def fill(
    order: Iterable[int],
    content: Tokens,
    costs: IntArray,
    capacity: int,
    admitted: BoolArray,
    overlap: float = 1.0,
) -> IntArray:
    """Take the sentences of `order` that are admitted, fit, and do not repeat one already taken.

    A sentence repeats another when more than `overlap` of its content words are in it, or when
    both have the same words. What no longer fits is struck out of `admitted`, in place.
    """
    chosen: list[int] = []
    taken: list[set[int]] = []
    admitted &= costs <= capacity
    for sentence in order:
        if not admitted[sentence]:
            continue
        words = set(content.ids[content.offsets[sentence] : content.offsets[sentence + 1]].tolist())
        if any(words == other or len(words & other) > overlap * len(words) for other in taken):
            continue
        chosen.append(sentence)
        taken.append(words)
        capacity -= int(costs[sentence])
        admitted &= costs <= capacity
        if not admitted.any():
            break
    return np.array(chosen, np.int64)


def best_first(scores: np.ndarray) -> list[int]:
    return np.argsort(-scores, kind="stable").tolist()
