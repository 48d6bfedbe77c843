"""What every inference method takes and returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from slda.core.arrays import BoolArray, FloatArray, IntArray
from slda.models.topics import Topics


@dataclass(frozen=True)
class Observations:
    """One cluster. Sentence m is `words[offsets[m]:offsets[m + 1]]`, and `gate` is each token's y."""

    words: IntArray
    offsets: IntArray
    gate: BoolArray
    vocabulary: tuple[str, ...]

    @property
    def num_sentences(self) -> int:
        """M."""
        return len(self.offsets) - 1

    @cached_property
    def sentences(self) -> IntArray:
        """The sentence that each token belongs to."""
        return np.repeat(np.arange(self.num_sentences), np.diff(self.offsets))

    def gate_under(self, topics: Topics) -> BoolArray:
        """Each token's y as the model sees it: plain LDA has no summary topics to send a token to."""
        return self.gate if topics.summary else np.zeros_like(self.gate)

    def select(self, keep: BoolArray) -> "Observations":
        """The same sentences and vocabulary, with only the tokens in `keep`."""
        offsets = np.concatenate([[0], np.cumsum(keep)])[self.offsets]
        return Observations(self.words[keep], offsets, self.gate[keep], self.vocabulary)


@dataclass(frozen=True)
class Posterior:
    """φ̂ (topics × words, summary topics first), θ̂ (sentences × topics) and one draw of z.

    `traces` holds quantities that ignore the order of the topics, each shaped (chains, points), with
    a point every `trace_interval` sweeps. `InferenceMethod.monitor` fills it; `fit` need not.
    """

    topic_words: FloatArray
    sentence_topics: FloatArray
    token_topics: IntArray
    vocabulary: tuple[str, ...]
    traces: Mapping[str, FloatArray] = field(default_factory=dict)
    trace_interval: int = 1
