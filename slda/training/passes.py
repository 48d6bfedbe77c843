"""Passes over the training corpora, which stream their clusters through the workers."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np

from slda.batch.workers import ordered_map
from slda.core.errors import InputError
from slda.core.records import Cluster
from slda.index.collection import Collection, collect
from slda.index.crowds import thin_crowds
from slda.inference.records import Observations, Posterior
from slda.reading.corpus import Entry, corpus_entries
from slda.scoring.focus import Focus, focus_on
from slda.training.recipe import Recipe

Item = TypeVar("Item")
Result = TypeVar("Result")
Progress = Callable[[Iterable[Any], str, int | None], Iterable[Any]]

_GPU_BATCH = 64  # Clusters that share one run of the sampler.


def quietly(items: Iterable[Item], label: str, total: int | None) -> Iterable[Item]:
    return items


@dataclass(frozen=True)
class Sample:
    """A training cluster, with its place in the stream and the place of its corpus among the corpora."""

    number: int
    corpus: int
    entry: Entry

    def load(self) -> Cluster:
        cluster = self.entry.load()
        if not any(reference.strip() for reference in cluster.references):
            raise InputError(
                f"the cluster {cluster.id} has no references: training needs them for every cluster"
            )
        return cluster


@dataclass(frozen=True)
class Worker:
    """What every pass does to a cluster. It pickles, so it can run anywhere."""

    settings: Recipe
    device: str

    @property
    def stemmer(self) -> Literal["snowball", "porter"]:
        return self.settings.stemmer or "snowball"

    def collect(self, cluster: Cluster) -> Collection:
        try:
            collection = collect(cluster, stemmer=self.stemmer, trim=self.settings.trim)
        except InputError as error:
            raise InputError(f"the cluster {cluster.id}: {error}") from error
        return thin_crowds(collection, cluster.query if self.settings.use_query else None)

    def focus(self, collection: Collection, cluster: Cluster) -> Focus:
        return focus_on(collection, cluster.query if self.settings.use_query else None)

    def infer(self, clusters: Sequence[Observations]) -> list[Posterior]:
        settings = self.settings
        return settings.inference.fit(clusters, settings.topics, seed=settings.seed, device=self.device)

    def rng(self, sample: Sample) -> np.random.Generator:
        """Randomness that depends on the cluster's place, and not on which worker has it."""
        return np.random.default_rng([self.settings.seed, sample.number])


@dataclass(frozen=True)
class Corpora:
    paths: tuple[Path, ...]
    worker: Worker
    progress: Progress = quietly

    def samples(self) -> Iterator[Sample]:
        streams = [corpus_entries(path, references=True) for path in self.paths]
        entries = ((corpus, entry) for corpus, stream in enumerate(streams) for entry in stream)
        return (Sample(number, corpus, entry) for number, (corpus, entry) in enumerate(entries))

    def run(
        self,
        work: Callable[[list[Item]], list[Result]],
        items: Iterable[Item],
        label: str,
        total: int | None = None,
    ) -> Iterable[Result]:
        """One result for each item, in order. A GPU takes large batches, in this process."""
        settings, on_gpu = self.worker.settings, self.worker.device == "cuda"
        stream = iter(items)
        batches = iter(lambda: list(islice(stream, _GPU_BATCH if on_gpu else 1)), [])
        results = ordered_map(
            work, batches, jobs=1 if on_gpu else settings.jobs, scheduler=settings.scheduler
        )
        return self.progress(chain.from_iterable(results), label, total)
