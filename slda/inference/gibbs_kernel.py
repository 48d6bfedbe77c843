"""The compiled sweep of collapsed Gibbs, over one block of topics.

A plain sweep is slow because each draw waits for the one before it to update n_k, the size of its
topic. This one proposes from equation 1 with a slightly stale lower bound in place of n_k, and accepts
with probability (bound + Vβ) / (n_k + Vβ). That is rejection sampling, so an accepted topic follows
equation 1 exactly. Nearly all are accepted, so the CPU runs ahead and works on several tokens at once.
"""

from typing import NamedTuple

import numpy as np

from graph.compiled import compiled
from slda.core.arrays import FloatArray, IntArray
from slda.inference.lanes import choose, load, pack, store

# A bound is set 1 / SLACK below its count: a closer one moves more often, and a further one rejects more.
SLACK = 40
# The step of SplitMix64, whose state is a counter.
GOLDEN_GAMMA = np.uint64(0x9E3779B97F4A7C15)


class State(NamedTuple):
    """One chain. The first three are uint32, a value for each token; tables have a lane for each topic."""

    words: IntArray
    sentences: IntArray
    assigned: IntArray
    word_counts: FloatArray  # n_wk
    sentence_counts: FloatArray  # n_mk
    sizes: IntArray  # n_k, with no padding
    bounds: IntArray  # never above `sizes`
    reciprocals: FloatArray  # one row: 1 / (bounds + Vβ)
    one_hot: FloatArray  # the identity matrix
    counter: IntArray  # one uint64: the state of the random numbers


@compiled
def _two_uniforms(counter: np.uint64) -> tuple[np.float32, np.float32]:
    """SplitMix64's output, cut into two floats in [0, 1)."""
    bits = (counter ^ (counter >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    bits ^= bits >> np.uint64(31)
    high, low = np.int32(bits >> np.uint64(40)), np.int32(bits & np.uint64(0xFFFFFF))
    return np.float32(high) * np.float32(2.0**-24), np.float32(low) * np.float32(2.0**-24)


@compiled
def run_sweeps(state: State, sweeps: int, alphas: tuple[float, ...], beta: np.float32) -> None:
    """Advance `state` in place. `alphas` has a value for each lane: α for a topic, 0 for padding."""
    words, sentences, assigned, word_counts, sentence_counts, sizes, bounds, reciprocals, one_hot, _ = state
    counter = state.counter[0]
    alpha = pack(alphas)
    smoothing = np.float32(len(word_counts)) * beta

    def move_bound(topic: int | np.uint64) -> None:
        bounds[topic] = sizes[topic] - sizes[topic] // SLACK
        reciprocals[0, topic] = np.float32(1) / (np.float32(bounds[topic]) + smoothing)

    for _sweep in range(sweeps):
        for token in range(len(words)):
            word, sentence, old = words[token], sentences[token], assigned[token]
            in_word = load(word_counts, word, alpha) - load(one_hot, old, alpha)
            in_sentence = load(sentence_counts, sentence, alpha) - load(one_hot, old, alpha)
            sizes[old] -= 1
            if sizes[old] < bounds[old]:
                move_bound(old)

            numerators = (in_word + beta) * (in_sentence + alpha)
            while True:
                counter += GOLDEN_GAMMA
                propose, accept = _two_uniforms(counter)
                # Rounding in the running sum can point just past the last topic.
                new = np.uint64(
                    min(choose(numerators * load(reciprocals, 0, alpha), propose), len(sizes) - 1)
                )
                if accept * (np.float32(sizes[new]) + smoothing) <= np.float32(bounds[new]) + smoothing:
                    break
                move_bound(new)

            assigned[token] = new
            sizes[new] += 1
            store(word_counts, word, in_word + load(one_hot, new, alpha))
            store(sentence_counts, sentence, in_sentence + load(one_hot, new, alpha))
    state.counter[0] = counter
