"""Blocked Gibbs sampling in torch: θ and φ given z, then every z at once given θ and φ.

It is exact, and mixes more slowly than the collapsed sampler. In return a sweep is a fixed number of
tensor operations, whatever the number of tokens, clusters and chains, and never waits for the host.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import ClassVar

import numpy as np
import torch
from torch import Tensor

from slda.core.arrays import IntArray
from slda.inference.counts import Counts, posterior_from_counts
from slda.inference.pyro_tools import isolated
from slda.inference.records import Observations, Posterior, Topics
from slda.inference.sampler import Sampler

# Table cells in one batch, at about 30 bytes each. A CPU gains nothing from tables beyond its caches.
BATCH_CELLS = {"cpu": 2**20, "cuda": 2**27}


@dataclass(frozen=True)
class Batch:
    """Runs side by side, a run being one chain on one cluster.

    Tables are shaped (width, blocks, runs, words or sentences), where the width is that of the wider
    block. With the topics first, sums over them read contiguous memory. A padding is added to logarithms:
    it is 0 for a real cell and -inf for one that only fills the table out.
    """

    word_columns: Tensor  # (tokens,): where each token falls in a word table flattened to (width, -1)
    sentence_columns: Tensor
    first_topics: Tensor  # (tokens,): the first topic of each token's block
    word_padding: Tensor  # (runs, words)
    topic_padding: Tensor  # (width, blocks, 1, 1)
    alphas: Tensor  # (blocks, 1, 1)
    beta: float
    num_sentences: int

    @classmethod
    def pack(cls, runs: Sequence[Observations], topics: Topics, device: str) -> "Batch":
        """Copy the runs to `device`."""

        def join(arrays: Sequence[np.ndarray]) -> Tensor:
            return torch.from_numpy(np.concatenate(arrays)).to(device).long()

        def padding(sizes: Sequence[int]) -> Tensor:
            is_real = (
                torch.arange(max(1, *sizes), device=device) < torch.tensor(sizes, device=device)[:, None]
            )
            return is_real.float().log()

        word_padding = padding([len(run.vocabulary) for run in runs])
        num_sentences = max(run.num_sentences for run in runs)
        firsts = [block.start for block in topics.blocks]
        blocks = (len(firsts) - 1) * (1 - join([run.gate for run in runs]))
        tables = blocks * len(runs) + join(
            [np.full(len(run.words), i, np.int32) for i, run in enumerate(runs)]
        )
        return cls(
            word_columns=tables * word_padding.shape[1] + join([run.words for run in runs]),
            sentence_columns=tables * num_sentences + join([run.sentences for run in runs]),
            first_topics=blocks * topics.summary,
            word_padding=word_padding,
            topic_padding=padding([block.stop - block.start for block in topics.blocks]).T[..., None, None],
            alphas=torch.tensor(topics.alphas[firsts], dtype=torch.float32, device=device)[:, None, None],
            beta=topics.beta,
            num_sentences=num_sentences,
        )

    def count(self, z: Tensor) -> tuple[Tensor, Tensor]:
        """The tables n_wk and n_mk. Here z counts from the start of each token's block."""
        runs, num_words = self.word_padding.shape
        ones = self.alphas.new_ones(1).expand(len(z))

        def table(columns: Tensor, size: int) -> Tensor:
            counts = ones.new_zeros(*self.topic_padding.shape[:2], runs, size)
            counts.view(-1).index_add_(0, z * counts[0].numel() + columns, ones)
            return counts

        return table(self.word_columns, num_words), table(self.sentence_columns, self.num_sentences)

    def start(self) -> Tensor:
        """A uniform z."""
        weights = self.topic_padding.exp().expand(-1, -1, len(self.word_padding), self.num_sentences)
        return _choose(weights.flatten(1).index_select(1, self.sentence_columns))

    def sweep(self, z: Tensor) -> Tensor:
        """One step of every run."""
        word_counts, sentence_counts = self.count(z)
        phi = (_log_gamma(word_counts + self.beta) + self.word_padding).softmax(dim=-1)
        theta = (_log_gamma(sentence_counts + self.alphas) + self.topic_padding).softmax(dim=0)
        weights = phi.flatten(1).index_select(1, self.word_columns)
        return _choose(weights.mul_(theta.flatten(1).index_select(1, self.sentence_columns)))

    def run(self, keep: Sequence[int]) -> Iterator[Tensor]:
        """z after each sweep in `keep`."""
        z = self.start()
        for done, wanted in pairwise([0, *keep]):
            for _ in range(done, wanted):
                z = self.sweep(z)
            yield z


def _log_gamma(concentration: Tensor) -> Tensor:
    """The log of a Gamma(a, 1) draw, as Gamma(a + 1) · U^(1/a): for a small a the draw itself underflows."""
    boosted = torch.distributions.Gamma(concentration + 1, concentration.new_ones(()), validate_args=False)
    return boosted.sample().log_() + torch.rand_like(concentration).neg_().log1p_().div_(concentration)


def _choose(weights: Tensor) -> Tensor:
    """Draw a row for each column, in proportion to `weights`."""
    running = weights.cumsum(dim=0)
    return (running[:-1] < torch.rand_like(running[-1]) * running[-1]).sum(dim=0)


@dataclass(frozen=True)
class BlockedGibbs(Sampler):
    """The sampler for a GPU. Clusters share random numbers, so a result also depends on the others."""

    devices: ClassVar[tuple[str, ...]] = ("cpu", "cuda")

    sweeps: int = 500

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
        samples = []
        with isolated(seed, device, jobs):
            for members, batch in self._batches(clusters, topics, device):
                draws = torch.stack([(z + batch.first_topics).short() for z in batch.run(keep)])
                samples += self._by_cluster(draws, members)
        return iter(samples)

    def fit(
        self,
        clusters: Sequence[Observations],
        topics: Topics,
        *,
        seed: int,
        device: str = "cpu",
        jobs: int = 1,
    ) -> list[Posterior]:
        """As `Sampler.fit`, but draws are counted on the device, so that a GPU need not wait for the host."""
        posteriors, keep = [], self.kept_sweeps
        with isolated(seed, device, jobs):
            for members, batch in self._batches(clusters, topics, device):
                word_sums = sentence_sums = batch.alphas.new_zeros(())
                for z in batch.run(keep):
                    word_counts, sentence_counts = batch.count(z)
                    word_sums, sentence_sums = word_sums + word_counts, sentence_sums + sentence_counts
                words, sentences = (self._by_chain(sums, topics) for sums in (word_sums, sentence_sums))
                last = self._by_cluster((z + batch.first_topics).short()[None], members)
                for i, cluster in enumerate(members):
                    n_wk = words[i, ..., : len(cluster.vocabulary)].astype(float) / len(keep)
                    n_mk = sentences[i, ..., : cluster.num_sentences].astype(float).mT / len(keep)
                    chains = list(map(Counts, n_wk, n_mk))
                    posteriors.append(posterior_from_counts(cluster, topics, chains, last[i][0, 0]))
        return posteriors

    def _batches(
        self, clusters: Sequence[Observations], topics: Topics, device: str
    ) -> Iterator[tuple[Sequence[Observations], Batch]]:
        """Consecutive clusters, as many as fit in `BATCH_CELLS` once padded to the largest."""
        lanes = self.chains * max(topics.summary, topics.other)
        members: list[Observations] = []
        largest = 0
        for cluster in clusters:
            cells = len(cluster.words) + len(topics.blocks) * (
                len(cluster.vocabulary) + cluster.num_sentences
            )
            if members and (len(members) + 1) * lanes * max(largest, cells) > BATCH_CELLS[device]:
                yield members, self._pack(members, topics, device)
                members, largest = [], 0
            members.append(cluster)
            largest = max(largest, cells)
        if members:
            yield members, self._pack(members, topics, device)

    def _pack(self, members: Sequence[Observations], topics: Topics, device: str) -> Batch:
        return Batch.pack([cluster for cluster in members for _ in range(self.chains)], topics, device)

    def _by_cluster(self, draws: Tensor, members: Sequence[Observations]) -> list[IntArray]:
        """Cut (draws, all tokens) into one (chains, draws, tokens) array for each cluster."""
        parts = draws.cpu().split([self.chains * len(cluster.words) for cluster in members], dim=1)
        return [np.stack(np.split(part.numpy(), self.chains, axis=1)) for part in parts]

    def _by_chain(self, table: Tensor, topics: Topics) -> np.ndarray:
        """Turn a batch's table into (clusters, chains, topics, words or sentences), on the host."""
        real = torch.cat([table[: block.stop - block.start, i] for i, block in enumerate(topics.blocks)])
        return real.transpose(0, 1).unflatten(0, (-1, self.chains)).contiguous().cpu().numpy()
