"""Stochastic variational inference on the Pyro model, with z summed out by enumeration."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar

import numpy as np
import pyro
import pyro.distributions as dist
import torch
from pyro import poutine
from pyro.infer import SVI, TraceEnum_ELBO
from pyro.optim import ClippedAdam
from pyro.poutine.util import prune_subsample_sites

from slda.core.checks import require_range
from slda.inference.base import InferenceMethod
from slda.inference.counts import posterior_from_draws
from slda.inference.pyro_tools import Model, condition_on, draw_token_topics, isolated
from slda.inference.records import Observations, Posterior, Topics

# The ELBO of one step is noisy, so the stopping rule compares its means over this many.
WINDOW = 50
# Over `sweeps` steps, the learning rate falls to this share of itself.
FINAL_RATE = 0.1


@dataclass(frozen=True)
class VariationalInference(InferenceMethod):
    """At most `sweeps` steps of Adam, each on `batch_size` tokens, and then `draws` draws of z.

    It stops early once the ELBO gains less than `tolerance` nats a token from one window to the next.
    To try another variational family, override `guide`.
    """

    devices: ClassVar[tuple[str, ...]] = ("cpu", "cuda")

    sweeps: int = 500
    batch_size: int = 16384
    learning_rate: float = 0.3
    tolerance: float = 0.005
    draws: int = 20

    def __post_init__(self) -> None:
        for name in ("sweeps", "batch_size", "draws"):
            require_range(f"inference.{name}", getattr(self, name), 1)
        require_range("inference.learning_rate", self.learning_rate, 1e-6, 1)
        require_range("inference.tolerance", self.tolerance, 0)

    def guide(self, model: Model) -> Model:
        """Make a guide for `model`, which takes no arguments and has z hidden.

        This one is mean-field and conjugate: each site gets its prior, plus learned pseudo-counts.
        """
        sites = _latent_sites(model)
        frames = {name: site["cond_indep_stack"][0] for name, site in sites.items()}
        sizes = {frame.name: frame.size for frame in frames.values()}

        def guide() -> None:
            plates = {name: pyro.plate(name, size) for name, size in sizes.items()}
            for name, site in sites.items():
                with plates[frames[name].name]:
                    pyro.sample(name, _add_pseudo_counts(name, site["fn"]))

        return guide

    def fit(
        self,
        clusters: Sequence[Observations],
        topics: Topics,
        *,
        seed: int,
        device: str = "cpu",
        jobs: int = 1,
    ) -> list[Posterior]:
        return [self._fit_one(cluster, topics, seed, device, jobs) for cluster in clusters]

    def _fit_one(self, cluster: Observations, topics: Topics, seed: int, device: str, jobs: int) -> Posterior:
        num_tokens = len(cluster.words)
        if num_tokens == 0:  # Pyro has no empty plate.
            return posterior_from_draws(cluster, topics, np.empty((1, 1, 0), dtype=np.int32))

        model = condition_on(cluster, topics, device)

        def minibatch_model() -> None:
            model(torch.randperm(num_tokens, device=device)[: self.batch_size])

        with isolated(seed, device, jobs):
            guide = self.guide(poutine.block(model, hide=["z", "w"]))
            optimizer = ClippedAdam({"lr": self.learning_rate, "lrd": FINAL_RATE ** (1 / self.sweeps)})
            svi = SVI(minibatch_model, guide, optimizer, TraceEnum_ELBO(max_plate_nesting=1))
            elbo: list[float] = []
            while len(elbo) < self.sweeps and not _has_levelled(elbo, self.tolerance * num_tokens):
                elbo.append(-svi.step())
            draws = [
                draw_token_topics(model, {name: site["value"] for name, site in _latent_sites(guide).items()})
                for _ in range(self.draws)
            ]
        posterior = posterior_from_draws(cluster, topics, np.array([draws]))
        return replace(posterior, traces={"ELBO": np.array([elbo])})


def _add_pseudo_counts(name: str, prior: dist.Beta | dist.Dirichlet) -> dist.Beta | dist.Dirichlet:
    is_beta = isinstance(prior, dist.Beta)
    base = torch.stack([prior.concentration1, prior.concentration0], -1) if is_beta else prior.concentration
    # Small and uneven at first: topics that start alike stay alike.
    log_counts = pyro.param(f"{name}_log_counts", lambda: torch.randn_like(base) / 2 - 1)
    concentration = base + log_counts.exp()
    return dist.Beta(*concentration.unbind(-1)) if is_beta else dist.Dirichlet(concentration)


def _has_levelled(elbo: Sequence[float], gain: float) -> bool:
    if len(elbo) < 2 * WINDOW or len(elbo) % WINDOW:
        return False
    return bool(np.mean(elbo[-WINDOW:]) - np.mean(elbo[-2 * WINDOW : -WINDOW]) < gain)


@torch.no_grad()
def _latent_sites(program: Model) -> dict[str, Any]:
    """Run a model or guide once, and return the sites that it sampled."""
    trace = prune_subsample_sites(poutine.trace(program).get_trace())
    return {name: trace.nodes[name] for name in trace.stochastic_nodes}
