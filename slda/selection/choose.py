"""From scores to a summary that is never empty and never over budget, by ranking or by coverage."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np

from slda.core.arrays import BoolArray, FloatArray, IntArray, range_sums
from slda.core.budget import Budget
from slda.core.checks import require_range
from slda.index.collection import Collection
from slda.selection import readability
from slda.selection.candidates import Candidates, best_candidates
from slda.selection.coverage import search_coverage
from slda.selection.greedy import fill

# Counted against every sentence, so that a few telling words do not outrank a whole thought.
_WORDS_OF_OVERHEAD = 3
# Each jump to another passage costs the reader, so a passage must earn this many good words' worth.
# That favours full sentences over scraps, and leaves a budget unspent rather than pad it.
_PRICE_IN_WORDS = 1.0


@dataclass(frozen=True)
class Selection:
    """How sentences are chosen once they are scored.

    `solver` maximises the weight of the terms covered, among the best candidates that together
    cost `pool` budgets; the ILP stops after `nodes` nodes. `weights` is section 4.3's choice for
    `slda_ilp`. `readable` admits only sentences that stand on their own.
    """

    solver: Literal["search", "ilp"] = "search"
    pool: int = 15
    nodes: int = 2000
    weights: Literal["total", "mean"] = "total"
    readable: bool = False

    def __post_init__(self) -> None:
        require_range("selection.pool", self.pool, 1)
        require_range("selection.nodes", self.nodes, 1)


@dataclass(frozen=True)
class Choice:
    """The chosen sentences, and how far a bounded ILP may have fallen short of the optimum.

    `answer` is the passage among them that meets the question outright, if one does.
    """

    sentences: IntArray
    gap: float = 0.0
    answer: tuple[int, ...] = ()


@dataclass(frozen=True)
class Chooser:
    """Chooses among the `relevant` sentences of a collection, or among all if none of those fits.

    `answers` is above 0 for the sentences that meet the question outright.
    """

    collection: Collection
    relevant: BoolArray
    answers: FloatArray
    budget: Budget
    selection: Selection

    def in_order(self, order: Callable[[BoolArray], Iterable[int]], overlap: float) -> Choice:
        """`order` is given the sentences that are still admitted, and yields sentences best first."""
        firsts, lasts = self._passages
        admitted = np.zeros(len(self.collection), bool)
        is_single = firsts == lasts
        admitted[firsts[is_single] if is_single.any() else firsts] = True
        content, capacity = self.collection.tokens.content, self.budget.capacity
        return Choice(fill(order(admitted), content, self._costs, capacity, admitted, overlap))

    def by_coverage(self, weights: FloatArray, seed: int) -> Choice:
        """`weights[t, k]` is what term t earns the (k + 1)th time that a summary has it."""
        candidates = self.candidates(weights)
        if self.selection.solver == "ilp":
            from slda.selection.ilp import solve_coverage

            chosen, gap = solve_coverage(candidates, self.selection.nodes)
        else:
            chosen, gap = search_coverage(candidates, np.random.default_rng(seed)), 0.0
        # With no weight anywhere, no choice beats the empty one; the first candidate is as good as any.
        chosen = chosen if len(chosen) else np.zeros(1, np.int64)
        best = chosen[self.answers[candidates.lasts[chosen]].argmax()]
        answer = range(candidates.firsts[best], candidates.lasts[best] + 1)
        return Choice(candidates.sentences(chosen), gap, tuple(answer) if self.answers[answer[-1]] else ())

    def candidates(self, weights: FloatArray) -> Candidates:
        collection, budget, passages = self.collection, self.budget, self._passages
        worth, bonus, good_word = self._worth(weights)
        density = _summed(worth + bonus, *passages) / _summed(
            collection.words + _WORDS_OF_OVERHEAD, *passages
        )
        costs, pool = _summed(self._costs, *passages), self.selection.pool
        candidates = best_candidates(
            collection.terms, weights, passages, density, costs, budget.capacity, pool
        )
        price = _PRICE_IN_WORDS * good_word if self.selection.readable and budget.unit != "sentences" else 0
        return candidates._replace(
            own=candidates.own + _summed(bonus, candidates.firsts, candidates.lasts) - price
        )

    def scores(self, weights: FloatArray) -> FloatArray:
        """What each sentence would earn alone, per word."""
        worth, bonus, _ = self._worth(weights)
        return (worth + bonus) / (self.collection.words + _WORDS_OF_OVERHEAD)

    def _worth(self, weights: FloatArray) -> tuple[FloatArray, FloatArray, float]:
        """Each sentence's weight, its bonus for answering, and what a word earns in the best sentences."""
        worth, words = self.collection.terms.per_sentence(weights[:, 0]), self.collection.words
        density = worth / (words + _WORDS_OF_OVERHEAD)
        good_word = float(np.sort(density)[-max(int(self.budget.typical_words) // 12, 3) :].mean())
        bonus, (_, lasts) = np.zeros(len(worth)), self._passages
        answers = lasts[self.answers[lasts] > 0]
        if len(answers):
            # The best answer is made worth choosing. A bonus for all would crowd out the rest of the story.
            best = answers[(self.answers[answers] ** 3 * density[answers]).argmax()]
            bonus[best] = worth.max() + density.max() * words[best]
        return worth, bonus, good_word

    @cached_property
    def _costs(self) -> IntArray:
        return self.budget.costs(self.collection.texts, self.collection.words)

    @cached_property
    def _passages(self) -> tuple[IntArray, IntArray]:
        """The first and last sentence of each passage that fits, by the strictest rule that leaves any."""
        for admitted in (self.relevant, np.ones_like(self.relevant)):
            for firsts, lasts in self._rules():
                fits = admitted[firsts] & (_summed(self._costs, firsts, lasts) <= self.budget.capacity)
                if fits.any():
                    return firsts[fits], lasts[fits]
        raise self.budget.too_small(int(self._costs[lasts].min()))

    def _rules(self) -> Iterator[tuple[IntArray, IntArray]]:
        is_free = np.ones(len(self.collection), bool)
        if self.selection.readable:
            firsts, lasts = readability.passages(self.collection)
            has_room = self._costs[lasts].sum() < self.budget.capacity
            yield readability.passages(self.collection, with_notes=True) if has_room else (firsts, lasts)
            is_free = np.array([not needed for needed in readability.lead_ins(self.collection)])
        for fewest_words in (readability.FEWEST_WORDS, 0):
            sentences = np.flatnonzero(is_free & (self.collection.words >= fewest_words))
            yield sentences, sentences


def _summed(values: np.ndarray, firsts: IntArray, lasts: IntArray) -> np.ndarray:
    return range_sums(values, firsts, lasts + 1)
