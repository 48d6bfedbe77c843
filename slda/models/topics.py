"""The size and priors of a topic model."""

from dataclasses import dataclass

import numpy as np

from slda.core.arrays import FloatArray
from slda.core.checks import require_range

MAX_TOPICS = 512  # In a block. The compiled sampler unrolls its work over them.
# Within this range a product of priors and counts neither overflows nor vanishes in float32.
MIN_PRIOR, MAX_PRIOR = 1e-6, 1e6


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
