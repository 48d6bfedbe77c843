"""What every inference method takes and returns."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from slda.core.arrays import BoolArray, FloatArray, IntArray
from slda.core.errors import ConfigError

MAX_TOPICS = 512
# Within this range a product of priors and counts neither overflows nor vanishes in float32.
MIN_PRIOR, MAX_PRIOR = 1e-6, 1e6


def require_range(name: str, value: float, low: float, high: float = math.inf) -> None:
    """Refuse a setting outside [low, high]. `name` is the override as the user types it."""
    if not (low <= value <= high and abs(value) != math.inf):
        allowed = f"at least {low:g}" if high == math.inf else f"between {low:g} and {high:g}"
        raise ConfigError(f"{name} must be {allowed}, not {value}")


@dataclass(frozen=True)
class Topics:
    """The numbers of topics, S and R, and the symmetric priors αs, α and β.

    With `summary` 0 the model is plain LDA. Unless S·αs = R·α, the prior favours one label.
    """

    summary: int = 4
    other: int = 4
    summary_alpha: float = 0.5
    other_alpha: float = 0.5
    beta: float = 0.1

    def __post_init__(self) -> None:
        require_range("topics.summary", self.summary, 0, MAX_TOPICS)
        require_range("topics.other", self.other, 1, MAX_TOPICS)
        for name in ("summary_alpha", "other_alpha", "beta"):
            require_range(f"topics.{name}", getattr(self, name), MIN_PRIOR, MAX_PRIOR)

    @property
    def total(self) -> int:
        """K = S + R."""
        return self.summary + self.other

    @property
    def alphas(self) -> FloatArray:
        """The prior of a sentence's θ, shaped (topics,)."""
        return np.repeat([float(self.summary_alpha), self.other_alpha], [self.summary, self.other])

    @property
    def blocks(self) -> tuple[slice, ...]:
        """The summary topics, if there are any, and then the others."""
        other = slice(self.summary, self.total)
        return (slice(0, self.summary), other) if self.summary else (other,)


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
