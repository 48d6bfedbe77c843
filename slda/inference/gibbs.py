"""Collapsed Gibbs sampling (Celikyilmaz 2010, eqs. 1 and 2), compiled for the CPU.

y fixes each token's block, and the two blocks share no count that depends on the topic. So each block
is a plain LDA over its own tokens, and every block of every chain can run on a thread of its own.
"""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import product

import numpy as np

from slda.core.arrays import FloatArray, IntArray
from slda.inference.gibbs_kernel import State, run_sweeps
from slda.inference.lanes import aligned, width_for
from slda.inference.records import Observations, Topics
from slda.inference.sampler import Sampler

# Few enough that their counts stay in the first-level cache.
INTERLEAVED_SENTENCES = 32
# About a tenth of a second: compiled code cannot be interrupted, so it must return now and then.
DRAWS_PER_CALL = 10_000_000


@dataclass(frozen=True)
class CollapsedGibbs(Sampler):
    """The default method. A cluster's result depends on the seed alone, not on `jobs` or other clusters."""

    def sample(
        self,
        clusters: Sequence[Observations],
        topics: Topics,
        keep: Sequence[int],
        *,
        seed: int,
        device: str = "cpu",
        jobs: int = 1,
    ) -> Iterator[IntArray]:
        def run(task: tuple[Observations, int, slice]) -> tuple[IntArray, IntArray]:
            cluster, chain, block = task
            random = np.random.default_rng([seed, chain, block.start])
            return _sample_block(cluster, topics, block, keep, random)

        pool = ThreadPoolExecutor(jobs)
        try:
            tasks = product(clusters, range(self.chains), topics.blocks)
            results = pool.map(run, tasks) if jobs > 1 else map(run, tasks)
            for cluster in clusters:
                draws = np.empty((self.chains, len(keep), len(cluster.words)), dtype=np.int16)
                for chain, _ in product(draws, topics.blocks):
                    tokens, block_draws = next(results)
                    chain[:, tokens] = block_draws
                yield draws
        finally:
            pool.shutdown(cancel_futures=True)


def _sample_block(
    cluster: Observations, topics: Topics, block: slice, keep: Sequence[int], random: np.random.Generator
) -> tuple[IntArray, IntArray]:
    """The tokens that belong to `block`, and their topics after each sweep in `keep`."""
    in_block = cluster.gate_under(topics) == (block.start < topics.summary)
    tokens = _interleave(np.flatnonzero(in_block), cluster.sentences[in_block])
    num_topics = block.stop - block.start
    state = _initial_state(cluster, tokens, num_topics, topics.beta, random)
    alphas = (*topics.alphas[block].tolist(), *[0.0] * (len(state.one_hot) - num_topics))

    draws = np.empty((len(keep), len(tokens)), dtype=np.int16)
    per_call = 1 + DRAWS_PER_CALL // (1 + len(tokens))
    for draw, sweeps in zip(draws, np.diff([0, *keep]).tolist(), strict=True):
        for left in range(sweeps, 0, -per_call):
            run_sweeps(state, min(left, per_call), alphas, np.float32(topics.beta))
        draw[:] = state.assigned + block.start
    return tokens, draws


def _interleave(tokens: IntArray, sentences: IntArray) -> IntArray:
    """Visit neighbouring sentences in turn, so that a draw rarely needs counts that the last one wrote."""
    lengths = np.bincount(sentences)
    positions = np.arange(len(tokens)) - (np.cumsum(lengths) - lengths)[sentences]
    turns = sentences // INTERLEAVED_SENTENCES * len(tokens) + positions
    return tokens[np.argsort(turns, kind="stable")]


def _initial_state(
    cluster: Observations, tokens: IntArray, num_topics: int, beta: float, random: np.random.Generator
) -> State:
    width, num_words = width_for(num_topics), len(cluster.vocabulary)
    assigned = random.integers(num_topics, size=len(tokens))

    def count(rows: IntArray, num_rows: int) -> FloatArray:
        cells = np.bincount(rows.astype(np.int64) * width + assigned, minlength=num_rows * width)
        return aligned(cells.reshape(num_rows, width))

    words, sentences = cluster.words[tokens], cluster.sentences[tokens]
    sizes = np.bincount(assigned, minlength=width)
    return State(
        words=words.astype(np.uint32),
        sentences=sentences.astype(np.uint32),
        assigned=assigned.astype(np.uint32),
        word_counts=count(words, num_words),
        sentence_counts=count(sentences, cluster.num_sentences),
        sizes=sizes[:num_topics].astype(np.int32),
        bounds=sizes[:num_topics].astype(np.int32),
        reciprocals=aligned(1 / (sizes[None] + max(1, num_words) * beta)),
        one_hot=aligned(np.eye(width)),
        counter=random.integers(2**64, size=1, dtype=np.uint64),
    )
