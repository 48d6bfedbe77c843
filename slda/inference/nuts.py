"""Pyro's No-U-Turn sampler on θ and φ, with z summed out by enumeration."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np
import pyro
import pyro.distributions as dist
import torch
from pyro import poutine
from pyro.infer import NUTS
from pyro.infer.reparam.reparam import Reparam
from torch.nn.functional import softplus

from slda.core.arrays import IntArray
from slda.core.checks import require_range
from slda.core.errors import ConfigError
from slda.inference.pyro_tools import Model, condition_on, draw_token_topics, isolated
from slda.inference.records import Observations, Topics
from slda.inference.sampler import Sampler

MAX_TOKENS = 2000
MAX_PARAMETERS = 10_000


class GammaReparam(Reparam):
    """Write a Dirichlet as normalised Gamma draws g, in coordinates u where log g = u - exp(-u).

    Under a sparse prior, log g has a tail of length 1 / concentration, which NUTS is slow to cross and
    Pyro's stick-breaking transform rounds off. In u the tail is a few units long.
    """

    def apply(self, msg: Any) -> Any:
        name, concentration = msg["name"], msg["fn"].concentration
        flat = dist.Normal(torch.zeros_like(concentration), 1).to_event(1).mask(False)
        u = pyro.sample(f"{name}_coordinates", flat)
        log_gammas = u - (-u).exp()
        log_density = concentration * log_gammas - log_gammas.exp() + softplus(-u)
        # The sum of the draws is independent of their shares, so holding it away from 0 changes no share.
        pyro.factor(f"{name}_density", log_density.sum(dim=-1) + 2 * log_gammas.logsumexp(dim=-1))
        value = log_gammas.softmax(dim=-1).clamp(min=1e-150)
        return {"fn": dist.Delta(value, event_dim=1).mask(False), "value": value, "is_observed": True}


@dataclass(frozen=True)
class NoUTurn(Sampler):
    """A sweep is one trajectory, of at most 2^`max_tree_depth` gradients. The first half adapts."""

    devices: ClassVar[tuple[str, ...]] = ("cpu", "cuda")

    sweeps: int = 100
    draws: int = 50
    max_tree_depth: int = 4

    def __post_init__(self) -> None:
        super().__post_init__()
        require_range("inference.max_tree_depth", self.max_tree_depth, 1, 12)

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
        for cluster in clusters:
            _refuse_if_large(cluster, topics)
        for cluster in clusters:
            draws = np.empty((self.chains, len(keep), len(cluster.words)), dtype=np.int16)
            if draws.size:  # Pyro has no empty plate.
                model = poutine.reparam(condition_on(cluster, topics, device), _choose_reparam)
                # A diverging trajectory reaches NaN, which NUTS rejects but validation would raise on.
                with isolated(seed, device, jobs), pyro.validation_enabled(False):
                    for chain in draws:
                        chain[:] = list(self._run_chain(model, keep))
            yield draws

    def _run_chain(self, model: Model, keep: Sequence[int]) -> Iterator[IntArray]:
        # The coordinates are near unit scale, and a short warm-up would estimate worse scales than that.
        kernel = NUTS(model, max_plate_nesting=1, max_tree_depth=self.max_tree_depth, adapt_mass_matrix=False)
        kernel.setup(warmup_steps=self.sweeps // 2)
        unconstrained = kernel.initial_params
        for sweep in range(1, keep[-1] + 1):
            unconstrained = kernel.sample(unconstrained)
            if sweep in keep:
                latents = {name: kernel.transforms[name].inv(value) for name, value in unconstrained.items()}
                yield draw_token_topics(model, latents)


def _choose_reparam(site: Any) -> Reparam | None:
    return GammaReparam() if isinstance(site["fn"], dist.Dirichlet) else None


def _refuse_if_large(cluster: Observations, topics: Topics) -> None:
    parameters = topics.total * (len(cluster.vocabulary) + cluster.num_sentences)
    if len(cluster.words) > MAX_TOKENS or parameters > MAX_PARAMETERS:
        raise ConfigError(
            f"inference=nuts takes at most {MAX_TOKENS:,} tokens and {MAX_PARAMETERS:,} parameters, "
            f"topics × (words + sentences), but this cluster has {len(cluster.words):,} and {parameters:,}: "
            "use inference=gibbs"
        )
