"""The coverage problem: which passages may be chosen, what each costs, and what each covers."""

from typing import NamedTuple

import numpy as np

from graph.compiled import compiled
from slda.core.arrays import FloatArray, IntArray, distinct, totals
from slda.index.terms import Terms

# Two passages say the same when this share of the shorter one's content words is in the other.
REPEAT_SHARE = 0.7
_FEWEST_CANDIDATES = 40  # Leaves a tiny budget some choice.
_MOST_CANDIDATES = 2000  # Every two are compared. A huge budget still gets twice what it can hold.


class Candidates(NamedTuple):
    """Passage i is the sentences `firsts[i]` to `lasts[i]`. Choose some that cost at most `capacity`.

    A choice earns each passage's `own` weight, from the terms that no other candidate has, and
    `weights[t, k]` if it covers the shared term t more than k times; those never rise with k.
    Passage i has the shared terms `terms[offsets[i]:offsets[i + 1]]`, and likewise bars its `rivals`; and
    likewise each shared term has its `holders`.
    """

    firsts: IntArray
    lasts: IntArray
    costs: IntArray
    capacity: int
    own: FloatArray
    weights: FloatArray
    terms: IntArray
    offsets: IntArray
    holders: IntArray
    holder_offsets: IntArray
    rivals: IntArray
    rival_offsets: IntArray

    def value(self, chosen: IntArray) -> float:
        held = self.terms[spans(self.offsets[chosen], self.offsets[chosen + 1])[1]]
        covered = np.bincount(held, minlength=len(self.weights))[:, None] > np.arange(self.weights.shape[1])
        return float(self.own[chosen].sum() + self.weights[covered].sum())

    def sentences(self, chosen: IntArray) -> IntArray:
        return spans(self.firsts[chosen], self.lasts[chosen] + 1)[1]


def best_candidates(
    terms: Terms,
    weights: FloatArray,
    passages: tuple[IntArray, IntArray],
    scores: FloatArray,
    costs: IntArray,
    capacity: int,
    pool: int,
) -> Candidates:
    """Keep the passages with the best `scores`, up to `pool` budgets of them. `costs` are the passages'."""
    order = np.argsort(-scores, kind="stable")
    twice, size = np.searchsorted(np.cumsum(costs[order]), [2 * capacity, pool * capacity]) + 1
    kept = order[: np.clip(size, _FEWEST_CANDIDATES, max(_MOST_CANDIDATES, twice))]
    firsts, lasts = passages[0][kept], passages[1][kept]

    rows, cells = spans(terms.offsets[firsts], terms.offsets[lasts + 1])
    rows, held = np.divmod(distinct(rows * len(terms) + terms.ids[cells]), max(len(terms), 1))
    is_shared = (np.bincount(held, minlength=len(terms)) > 1) & (weights[:, 0] > 0)
    shared, content = is_shared[held], terms.content_words[held]
    shared_terms, shared_weights = (
        (np.cumsum(is_shared) - 1)[held[shared]],
        weights[is_shared].astype(np.float64),
    )
    own = totals(rows, weights[held, 0] * ~shared, len(kept))
    offsets = np.searchsorted(rows[shared], np.arange(len(kept) + 1))
    holders = transpose(rows[shared], shared_terms, len(shared_weights))
    rivals = _rivals(firsts, lasts, rows[content], held[content])
    return Candidates(
        firsts, lasts, costs[kept], capacity, own, shared_weights, shared_terms, offsets, *holders, *rivals
    )


def spans(starts: IntArray, ends: IntArray) -> tuple[IntArray, IntArray]:
    """Every number of every range, and which range it is from."""
    rows = np.repeat(np.arange(len(starts)), ends - starts)
    return rows, np.arange(len(rows)) + (ends - np.cumsum(ends - starts))[rows]


def transpose(rows: IntArray, columns: IntArray, num_columns: int) -> tuple[IntArray, IntArray]:
    """The rows that hold each column, with their offsets."""
    order = np.argsort(columns, kind="stable")
    return rows[order], np.searchsorted(columns[order], np.arange(num_columns + 1))


def _rivals(firsts: IntArray, lasts: IntArray, rows: IntArray, words: IntArray) -> tuple[IntArray, IntArray]:
    offsets = np.searchsorted(rows, np.arange(len(firsts) + 1))
    holders, holder_offsets = transpose(rows, words, int(words.max(initial=0)) + 1)
    pairs = np.array(_clashes(firsts, lasts, words, offsets, holders, holder_offsets), np.int64)
    owners, rivals = np.divmod(pairs, len(firsts))
    return rivals, np.searchsorted(owners, np.arange(len(firsts) + 1))


@compiled
def _clashes(
    firsts: IntArray,
    lasts: IntArray,
    words: IntArray,
    offsets: IntArray,
    holders: IntArray,
    holder_offsets: IntArray,
) -> list[int]:
    """i · n + j for each two of the n passages that overlap in the text or say the same."""
    size = len(firsts)
    pairs = []
    common = np.zeros(size, np.int64)
    for one in range(size):
        for word in words[offsets[one] : offsets[one + 1]]:
            for other in holders[holder_offsets[word] : holder_offsets[word + 1]]:
                common[other] += 1
        for other in range(size):
            shorter = min(offsets[one + 1] - offsets[one], offsets[other + 1] - offsets[other])
            overlaps = firsts[one] <= lasts[other] and firsts[other] <= lasts[one]
            if other != one and (overlaps or common[other] >= REPEAT_SHARE * shorter):
                pairs.append(one * size + other)
            common[other] = 0
    return pairs
