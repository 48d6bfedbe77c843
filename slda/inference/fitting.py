"""The settings by which a stage fits topics."""

from dataclasses import dataclass, field

from slda.inference.base import InferenceMethod
from slda.inference.gibbs import CollapsedGibbs
from slda.inference.records import Observations, Posterior
from slda.models.topics import Topics


@dataclass(frozen=True, kw_only=True)
class TopicFitting:
    inference: InferenceMethod = field(default_factory=CollapsedGibbs)
    topics: Topics = field(default_factory=Topics)
    seed: int = 0

    def fit(self, cluster: Observations, device: str, jobs: int, topics: Topics | None = None) -> Posterior:
        """Fit these `topics`, or else its own, on `device` and with at most `jobs` threads."""
        return self.inference.fit([cluster], topics or self.topics, seed=self.seed, device=device, jobs=jobs)[
            0
        ]
