"""The typed schema that every override is checked against, with the defaults that `conf/` overlays."""

import os
from dataclasses import dataclass, field
from typing import Literal

from slda.core.errors import ConfigError
from slda.inference.base import InferenceMethod
from slda.inference.gibbs import CollapsedGibbs
from slda.inference.records import Topics, require_range
from slda.scoring.centrality import GraphSettings, Similarity

Method = Literal["fused", "slda", "slda_ilp", "graph", "icsi", "regression", "sumbasic", "lead"]


def _require(group: object, prefix: str, **least: float) -> None:
    for name, bound in least.items():
        if (value := getattr(group, name)) is not None:
            require_range(prefix + name, value, bound)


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
        _require(self, "selection.", pool=1, nodes=1)


@dataclass(frozen=True)
class Training:
    """What `train.py` alone reads. `variants` is the number of altered copies made of each cluster."""

    folds: int = 5
    svm_rows: int = 4000
    term_rows: int = 1_500_000
    variants: int = 3
    hidden: int = 64
    epochs: int = 6

    def __post_init__(self) -> None:
        _require(self, "training.", folds=2, svm_rows=100, term_rows=1000, variants=0, hidden=1, epochs=1)


@dataclass(frozen=True)
class Settings:
    """Everything that an override can change. A `stemmer` of None means the model's own."""

    method: Method = "fused"
    inference: InferenceMethod = field(default_factory=CollapsedGibbs)
    topics: Topics = field(default_factory=Topics)
    similarity: Similarity = field(default_factory=Similarity)
    graph: GraphSettings = field(default_factory=GraphSettings)
    selection: Selection = field(default_factory=Selection)
    training: Training = field(default_factory=Training)
    use_query: bool = True
    trim: bool = False
    encoder: Literal["minilm"] | None = None
    stemmer: Literal["snowball", "porter"] | None = None
    device: Literal["auto", "cpu", "cuda"] = "auto"
    seed: int = 0
    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        _require(self, "", seed=0, jobs=1)
        if self.seed >= 2**32:
            raise ConfigError(f"seed must be below {2**32}, not {self.seed}")

    @property
    def threads(self) -> int:
        """`jobs`, or else every core."""
        return self.jobs or os.cpu_count() or 1
