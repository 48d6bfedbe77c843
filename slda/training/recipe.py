"""The settings that training reads."""

from dataclasses import dataclass, field
from typing import Literal

from slda.core.checks import require_range
from slda.inference.devices import Device
from slda.term_model.evidence import EvidenceGathering


@dataclass(frozen=True)
class Training:
    """What only training reads. `variants` is the number of altered copies made of each cluster."""

    folds: int = 5
    svm_rows: int = 4000
    term_rows: int = 1_500_000
    variants: int = 3
    hidden: int = 64
    epochs: int = 6

    def __post_init__(self) -> None:
        least = {"folds": 2, "svm_rows": 100, "term_rows": 1000, "variants": 0, "hidden": 1, "epochs": 1}
        for name, low in least.items():
            require_range(f"training.{name}", getattr(self, name), low)


@dataclass(frozen=True, kw_only=True)
class Recipe(EvidenceGathering):
    """A `stemmer` of None means the model's own, and for a new model Snowball."""

    training: Training = field(default_factory=Training)
    use_query: bool = True
    trim: bool = False
    stemmer: Literal["snowball", "porter"] | None = None
    device: Device = "auto"
    jobs: int | None = None
    scheduler: str | None = None

    def __post_init__(self) -> None:
        require_range("seed", self.seed, 0, 2**32 - 1)
        if self.jobs is not None:
            require_range("jobs", self.jobs, 1)
