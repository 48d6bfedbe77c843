"""The graph ranker (Yin, Pei and Huang 2012): its settings and its graph."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from graph import measures
from graph.cosine import cosines
from graph.edges import all_pairs, from_pairs, linked_pairs
from graph.neighbours import nearest_neighbours
from graph.records import Graph, Sequences, SparseRows
from graph.words import exact_sequences, soft_sequences, word_profiles
from slda.core.checks import require_range
from slda.core.errors import ConfigError
from slda.index.collection import Collection
from slda.inference.fitting import TopicFitting
from slda.inference.observations import observe_tokens
from slda.inference.records import Observations, Posterior, Topics

# Each similarity's measure, where None is the cosine, and whether words of one topic match softly.
SIMILARITIES = {
    "cosine": (None, False),
    "lcs": (measures.lcs, False),
    "wlcs": (measures.wlcs, False),
    "skip_bigram": (measures.skip_bigram, False),
    "lcs_lda": (measures.lcs, True),
    "wlcs_lda": (measures.wlcs, True),
    "skip_bigram_lda": (measures.skip_bigram, True),
}


@dataclass(frozen=True)
class Similarity:
    """The measure that weighs the graph's edges."""

    name: str = "lcs_lda"

    def __post_init__(self) -> None:
        if self.name not in SIMILARITIES:
            raise ConfigError(f"unknown similarity {self.name!r}: choose from {', '.join(SIMILARITIES)}")

    @property
    def is_soft(self) -> bool:
        return SIMILARITIES[self.name][1]


@dataclass(frozen=True)
class GraphSettings:
    """How the graph is built and walked. docs/graph.md describes each setting."""

    neighbours: int = 16
    all_pairs_up_to: int = 0
    damping: float = 0.85
    omega: float = 2.0
    normalise: bool = True
    topics: Literal["slda", "lda"] = "slda"
    token_topic: Literal["word", "sample"] = "word"
    delta: float = 1.0
    lda_topics: int = 50
    lda_alpha: float = 1.0
    lda_beta: float = 0.01
    lda_unit: Literal["sentence", "document"] = "sentence"

    def __post_init__(self) -> None:
        for name, low, high in (
            ("neighbours", 1, 250),
            ("all_pairs_up_to", 0, 3000),
            ("damping", 0, 0.99),
            ("omega", 0, 1000),
            ("delta", 0, 1000),
            ("lda_topics", 1, 1000),
            ("lda_alpha", 1e-6, 1000),
            ("lda_beta", 1e-6, 1000),
        ):
            require_range(f"graph.{name}", getattr(self, name), low, high)


def cosine_graph(vectors: SparseRows, settings: GraphSettings, jobs: int) -> Graph:
    """Each sentence's likely neighbours, weighted by the cosine of their tf-idf `vectors`."""
    if vectors.size > settings.all_pairs_up_to:
        return nearest_neighbours(vectors, settings.neighbours, jobs)
    first, second = all_pairs(vectors.size)
    return from_pairs(vectors.size, first, second, cosines(vectors, first, second, jobs))


@dataclass(frozen=True, kw_only=True)
class GraphBuilding(TopicFitting):
    """The settings by which a stage builds the graph."""

    similarity: Similarity = field(default_factory=Similarity)
    graph: GraphSettings = field(default_factory=GraphSettings)

    @property
    def needs_slda(self) -> bool:
        return self.similarity.is_soft and self.graph.topics == "slda"

    @property
    def idle_in_graph(self) -> set[str]:
        """The keys that this similarity does not read."""
        plain_lda = {"graph.lda_topics", "graph.lda_alpha", "graph.lda_beta", "graph.lda_unit"}
        if self.similarity.is_soft:
            return plain_lda if self.needs_slda else set()
        return plain_lda | {"graph.topics", "graph.token_topic", "graph.delta"}

    def build_graph(
        self, collection: Collection, neighbours: Graph, slda: Posterior | None, device: str, jobs: int
    ) -> Graph:
        """Weigh the pairs of `cosine_graph` by the similarity. `slda` must be given if `needs_slda`."""
        tokens, (measure, is_soft) = collection.tokens, SIMILARITIES[self.similarity.name]
        if measure is None or not len(tokens.content.ids):
            return neighbours
        is_small = len(tokens) <= self.graph.all_pairs_up_to
        first, second = all_pairs(len(tokens)) if is_small else linked_pairs(neighbours)
        observed = observe_tokens(tokens, None)
        if is_soft:
            posterior = slda if self.needs_slda else self._fit_lda(observed, collection, device, jobs)
            assert posterior
            sequences = _topic_sequences(observed, posterior, self.graph)
        else:
            sequences = exact_sequences(observed.words, observed.offsets)
        return from_pairs(len(tokens), first, second, measure(sequences, first, second, jobs))

    def _fit_lda(self, observed: Observations, collection: Collection, device: str, jobs: int) -> Posterior:
        graph = self.graph
        if graph.lda_unit == "document":
            starts = observed.offsets[:-1][collection.places == 0]
            observed = replace(observed, offsets=np.append(starts, len(observed.words)))
        topics = Topics(0, graph.lda_topics, other_alpha=graph.lda_alpha, beta=graph.lda_beta)
        return self.fit(observed, device, jobs, topics)


def _topic_sequences(observed: Observations, posterior: Posterior, settings: GraphSettings) -> Sequences:
    # P(z | D) is each topic's share of the tokens, with one more apiece so that none is impossible.
    counts = np.bincount(posterior.token_topics, minlength=len(posterior.topic_words)) + 1
    profiles = word_profiles(posterior.topic_words, counts / counts.sum())
    by_word = settings.token_topic == "word"
    topics = profiles.argmax(axis=1)[observed.words] if by_word else posterior.token_topics
    return soft_sequences(observed.words, observed.offsets, topics, profiles, settings.delta)
