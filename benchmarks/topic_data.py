"""The clusters that the topic benchmarks share."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from slda.index.collection import collect
from slda.inference.records import Observations, Topics
from slda.reading.corpus import read_corpus
from slda.scoring.draft import gated
from slda.training.labelling import reference_gate


def read_clusters(corpus: Path) -> Iterator[Observations]:
    """Each cluster as training sees it, with the gate y from its references."""
    for cluster in read_corpus(corpus, references=True):
        collection = collect(cluster, stemmer="snowball")
        yield gated(collection, reference_gate(collection, cluster), Topics())


def by_size(clusters: Iterable[Observations]) -> list[Observations]:
    return sorted(clusters, key=lambda cluster: len(cluster.words))
