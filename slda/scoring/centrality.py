"""The graph ranker (Yin, Pei and Huang 2012): its settings, its graph and each sentence's centrality."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from graph import measures
from graph.cosine import cosines
from graph.edges import all_pairs, from_pairs, linked_pairs
from graph.neighbours import nearest_neighbours
from graph.pagerank import pagerank
from graph.records import Graph, Sequences, SparseRows
from graph.words import exact_sequences, soft_sequences, word_profiles
from slda.core.arrays import FloatArray, IntArray
from slda.core.errors import ConfigError
from slda.inference.observations import observe_tokens
from slda.inference.records import Observations, Posterior, Topics
from slda.language.tokens import Tokens

ORDERED_MEASURES = {"lcs": measures.lcs, "wlcs": measures.wlcs, "skip_bigram": measures.skip_bigram}
SIMILARITIES = ("cosine", *ORDERED_MEASURES, *(f"{name}_lda" for name in ORDERED_MEASURES))


@dataclass(frozen=True)
class Similarity:
    """The measure that weighs the graph's edges."""

    name: str = "lcs_lda"

    def __post_init__(self) -> None:
        _check_choice("similarity.name", self.name, SIMILARITIES)

    @property
    def uses_topics(self) -> bool:
        """Whether words of one topic match softly."""
        return self.name.endswith("_lda")


@dataclass(frozen=True)
class GraphSettings:
    """How the graph is built and walked. docs/graph.md describes each setting."""

    neighbours: int = 16
    all_pairs_up_to: int = 0
    damping: float = 0.85
    omega: float = 2.0
    normalise: bool = True
    topics: str = "slda"
    token_topic: str = "word"
    delta: float = 1.0
    lda_topics: int = 50
    lda_alpha: float = 1.0
    lda_beta: float = 0.01
    lda_unit: str = "sentence"

    def __post_init__(self) -> None:
        _check_choice("graph.topics", self.topics, ("lda", "slda"))
        _check_choice("graph.token_topic", self.token_topic, ("word", "sample"))
        _check_choice("graph.lda_unit", self.lda_unit, ("sentence", "document"))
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
            if not low <= getattr(self, name) <= high:
                raise ConfigError(f"graph.{name} is {getattr(self, name)}: set it between {low} and {high}")


def _check_choice(key: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise ConfigError(f"{key} is {value!r}: choose one of {', '.join(choices)}")


def cosine_graph(vectors: SparseRows, settings: GraphSettings, jobs: int) -> Graph:
    """Each sentence's likely neighbours, weighted by the cosine of their tf-idf `vectors`."""
    if vectors.size > settings.all_pairs_up_to:
        return nearest_neighbours(vectors, settings.neighbours, jobs)
    first, second = all_pairs(vectors.size)
    return from_pairs(vectors.size, first, second, cosines(vectors, first, second, jobs))


def build_graph(
    tokens: Tokens,
    documents: IntArray,
    similarity: Similarity,
    settings: GraphSettings,
    slda_posterior: Callable[[], Posterior],
    fit: Callable[[Observations, Topics], Posterior],
    jobs: int,
    likely: Graph,
) -> Graph:
    """Join the sentences by `similarity`. `documents` is each sentence's document, in rising order.

    `slda_posterior` or `fit` is called only if the measure needs it. `likely` is `cosine_graph`'s result.
    """
    if similarity.name == "cosine" or not len(tokens.content.ids):
        return likely
    if len(tokens) <= settings.all_pairs_up_to:
        first, second = all_pairs(len(tokens))
    else:
        first, second = linked_pairs(likely)
    observed = observe_tokens(tokens, None)
    if not similarity.uses_topics:
        sequences = exact_sequences(observed.words, observed.offsets)
    elif settings.topics == "slda":
        sequences = _topic_sequences(observed, slda_posterior(), settings)
    else:
        sequences = _topic_sequences(observed, _fit_lda(observed, documents, settings, fit), settings)
    measure = ORDERED_MEASURES[similarity.name.removesuffix("_lda")]
    return from_pairs(len(tokens), first, second, measure(sequences, first, second, jobs))


def centrality(graph: Graph, settings: GraphSettings, relevance: FloatArray | None = None) -> FloatArray:
    """LexPageRank, summing to 1. The walk restarts by `relevance` to the query, if any sentence has some."""
    return pagerank(graph, settings.damping, relevance)


def _fit_lda(
    observed: Observations,
    documents: IntArray,
    settings: GraphSettings,
    fit: Callable[[Observations, Topics], Posterior],
) -> Posterior:
    if settings.lda_unit == "document":
        starts = np.flatnonzero(np.diff(documents, prepend=-1))
        observed = replace(observed, offsets=np.append(observed.offsets[starts], len(observed.words)))
    topics = Topics(0, settings.lda_topics, other_alpha=settings.lda_alpha, beta=settings.lda_beta)
    return fit(observed, topics)


def _topic_sequences(observed: Observations, posterior: Posterior, settings: GraphSettings) -> Sequences:
    # P(z | D) is each topic's share of the tokens, with one more apiece so that none is impossible.
    counts = np.bincount(posterior.token_topics, minlength=len(posterior.topic_words)) + 1
    profiles = word_profiles(posterior.topic_words, counts / counts.sum())
    by_word = settings.token_topic == "word"
    topics = profiles.argmax(axis=1)[observed.words] if by_word else posterior.token_topics
    return soft_sequences(observed.words, observed.offsets, topics, profiles, settings.delta)
