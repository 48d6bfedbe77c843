"""Collapsed Gibbs sampling as the paper writes it, as a Pyro kernel: to read, and to check others against."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from pyro.infer import MCMC
from pyro.infer.mcmc.mcmc_kernel import MCMCKernel
from torch import Tensor

from slda.core.arrays import IntArray
from slda.inference.counts import count_draws
from slda.inference.pyro_tools import isolated
from slda.inference.records import Observations, Topics
from slda.inference.sampler import Sampler


class GibbsKernel(MCMCKernel):
    """A kernel for `pyro.infer.MCMC` whose one site is z, and whose step is a sweep over the tokens."""

    initial_params: Any = None  # `MCMC` sets it.

    def __init__(self, cluster: Observations, topics: Topics, random: np.random.Generator) -> None:
        self.cluster, self.topics, self.random = cluster, topics, random
        self.transforms: dict[str, torch.distributions.Transform] = {}
        # allowed[i, k]: whether y lets token i take topic k.
        self.allowed = cluster.gate_under(topics)[:, None] == (np.arange(topics.total) < topics.summary)

    def start(self) -> dict[str, Tensor]:
        """A uniform z, to pass as `initial_params`."""
        z = (self.random.random(self.allowed.shape) + self.allowed).argmax(axis=1)
        return {"z": torch.tensor(z, dtype=torch.int16)}

    def sample(self, params: dict[str, Tensor]) -> dict[str, Tensor]:
        """Redraw each z_i by equation 2 if y_i = 1, and by equation 1 if not (Celikyilmaz 2010)."""
        z = params["z"].numpy().copy()
        counts = count_draws(self.cluster, self.topics, z[None])
        n_wk, n_mk, n_k = counts.topic_words.T, counts.sentence_topics, counts.topic_words.sum(axis=1)
        alpha, beta, num_words = self.topics.alphas, self.topics.beta, len(n_wk)

        for i, (w, m) in enumerate(zip(self.cluster.words, self.cluster.sentences, strict=True)):
            for count in (n_wk[w], n_mk[m], n_k):
                count[z[i]] -= 1
            # The paper also divides by the sentence's length plus Kα, which is the same for every k.
            weights = (n_wk[w] + beta) / (n_k + num_words * beta) * (n_mk[m] + alpha)
            running = (weights * self.allowed[i]).cumsum()
            z[i] = running.searchsorted(self.random.random() * running[-1], side="right")
            for count in (n_wk[w], n_mk[m], n_k):
                count[z[i]] += 1
        return {"z": torch.from_numpy(z)}


@dataclass(frozen=True)
class ReferenceGibbs(Sampler):
    """The same sampler as `CollapsedGibbs`, in plain Python and hundreds of times slower."""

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
        def run(cluster: Observations, chain: int) -> IntArray:
            kernel = GibbsKernel(cluster, topics, np.random.default_rng([seed, chain]))
            mcmc = MCMC(kernel, keep[-1], warmup_steps=0, initial_params=kernel.start(), disable_progbar=True)
            with isolated(seed, device, jobs):
                mcmc.run()
            return mcmc.get_samples(group_by_chain=True)["z"].numpy()[0, np.subtract(keep, 1)]

        for cluster in clusters:
            yield np.array([run(cluster, chain) for chain in range(self.chains)])
