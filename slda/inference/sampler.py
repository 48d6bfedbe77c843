"""What the MCMC methods share: which sweeps to keep, and what to make of them."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from slda.core.arrays import IntArray
from slda.core.checks import require_range
from slda.inference.base import InferenceMethod
from slda.inference.counts import log_joint, posterior_from_draws
from slda.inference.records import Observations, Posterior, Topics

MAX_TRACE_POINTS = 250


@dataclass(frozen=True)
class Sampler(InferenceMethod):
    """Each of `chains` chains runs `sweeps` sweeps and keeps `draws` of them, spread over its second half."""

    sweeps: int = 200
    chains: int = 1
    draws: int = 10

    def __post_init__(self) -> None:
        for name in ("sweeps", "chains", "draws"):
            require_range(f"inference.{name}", getattr(self, name), 1)

    @property
    def kept_sweeps(self) -> list[int]:
        """The sweeps that are averaged, counted from 1. The last sweep is always one of them."""
        second_half = range(self.sweeps, self.sweeps // 2, -1)
        return sorted(second_half[:: max(1, len(second_half) // self.draws)][: self.draws])

    @abstractmethod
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
        """For each cluster, z after each of the rising sweeps in `keep`: (chains, len(keep), tokens)."""

    def fit(
        self,
        clusters: Sequence[Observations],
        topics: Topics,
        *,
        seed: int,
        device: str = "cpu",
        jobs: int = 1,
    ) -> list[Posterior]:
        samples = self.sample(clusters, topics, self.kept_sweeps, seed=seed, device=device, jobs=jobs)
        return [
            posterior_from_draws(cluster, topics, z) for cluster, z in zip(clusters, samples, strict=True)
        ]

    def monitor(self, cluster: Observations, topics: Topics, *, seed: int, device: str = "cpu") -> Posterior:
        interval = -(-self.sweeps // MAX_TRACE_POINTS)
        traced = range(interval, self.sweeps + 1, interval)
        keep = sorted({*traced, *self.kept_sweeps})
        (draws,) = self.sample([cluster], topics, keep, seed=seed, device=device)
        chains = draws[:, np.isin(keep, traced)]
        traces = {
            "log joint": np.array([[log_joint(cluster, topics, z) for z in chain] for chain in chains]),
            "largest topic's share": np.array([[_largest_share(z) for z in chain] for chain in chains]),
        }
        posterior = posterior_from_draws(cluster, topics, draws[:, np.isin(keep, self.kept_sweeps)])
        return replace(posterior, traces=traces, trace_interval=interval)


def _largest_share(token_topics: IntArray) -> float:
    return float(np.bincount(token_topics).max(initial=0) / max(1, len(token_topics)))
