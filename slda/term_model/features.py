"""The table of the term model's features, each with the parts of the pipeline that it depends on.

Values run from 0 to 1, and none is a word's identity, so they carry to other subjects and languages. A
model file finds its features by name: a change of meaning needs a new name.
"""

import re
from collections.abc import Callable
from enum import Flag, auto
from typing import Any, NamedTuple

import numpy as np

from slda.core.arrays import FloatArray, range_sums, scaled, totals
from slda.inference.observations import observed_words
from slda.language.word_classes import CLASSES
from slda.scoring.focus import FAR, NEAR, window
from slda.term_model.evidence import Evidence


class Part(Flag):
    """What an ablation can leave out."""

    NONE = 0
    SVM = auto()
    TOPICS = auto()
    GRAPH = auto()
    QUERY = auto()
    ENCODER = auto()


class Feature(NamedTuple):
    values: Callable[[Any], Any]
    depends_on: Part = Part.NONE


_SVM, _GRAPH, _QUERY, _ENCODER = Part.SVM, Part.GRAPH, Part.QUERY, Part.ENCODER
_TOPICS = Part.TOPICS | _SVM | _QUERY  # The SVM and the question choose the draft, which opens the gate.
_RANK = _GRAPH | _TOPICS  # The default similarity matches words by their topics.
_QUOTATION = re.compile("[\"“”«»]|``|''")
_REPRINT = 0.6  # A cosine above this is the same sentence again, not a second witness.


def _depth(e: Evidence) -> FloatArray:
    """How far into its sentences each word stands."""
    tokens = e.collection.tokens
    depth = (np.arange(len(tokens.ids)) - tokens.offsets[tokens.owners]) / tokens.lengths[tokens.owners]
    return totals(tokens.ids, depth) / np.bincount(tokens.ids)


def _salience(e: Evidence) -> FloatArray:
    """Each word's probability under the topics of the best sentences."""
    tokens = e.collection.tokens
    salience = e.leading_topics @ e.posterior.topic_words
    return scaled(totals(observed_words(tokens), salience, len(tokens.vocabulary)))


def _count(e: Evidence, kind: str) -> FloatArray:
    """How many of each sentence's words are of this kind."""
    tokens = e.collection.tokens
    return totals(tokens.owners, e.words[kind][tokens.ids], len(tokens))


def _lateness(e: Evidence) -> FloatArray:
    days = np.array([each.date.toordinal() if each.date else 0 for each in e.collection.documents])
    return scaled(np.unique(days, return_inverse=True)[1][e.collection.owners] * 1.0)


def _sizes(groups: np.ndarray) -> np.ndarray:
    """For each sentence, how many are in its group."""
    return np.bincount(groups)[groups]


def _likeness(e: Evidence, sentence_weights: FloatArray) -> FloatArray:
    return scaled(e.collection.cosines(e.collection.centroid(sentence_weights)))


def _central_document(e: Evidence) -> FloatArray:
    sources = e.collection.sources
    return scaled(totals(sources, e.like_leads)[sources] / _sizes(sources))


def _echoes(e: Evidence) -> FloatArray:
    """How much other sources say the like."""
    sources, graph = e.collection.sources, e.neighbours
    echoes = np.minimum(graph.values, _REPRINT) * (sources[graph.owners] != sources[graph.columns])
    return scaled(totals(graph.owners, echoes, graph.size))


def _novelty(e: Evidence) -> FloatArray:
    return 1 / (1 + totals(e.neighbours.owners, e.neighbours.values > _REPRINT, e.neighbours.size))


def _close_around(e: Any, reach: int) -> FloatArray:
    """The mean closeness to the question of the sentences within `reach`."""
    first, end = window(e.collection.owners, reach)
    return scaled(range_sums((scaled(e.closeness.query) ** 4).astype(float), first, end) / (end - first))


def _in_relevant_sources(e: Evidence) -> FloatArray:
    """Each term's share of the sources, weighted by how well they meet the question."""
    collection, (sources, held) = e.collection, e.collection.source_terms
    relevance = np.bincount(collection.sources, e.focus.document**2) / np.bincount(collection.sources)
    return np.bincount(held, relevance[sources], len(collection.terms)) / (relevance.sum() or 1)


def _of_words(kind: str) -> Feature:
    return Feature(lambda e: e.words[kind])


WORD = {
    "stop": Feature(lambda e: e.collection.tokens.is_stop),
    "digits": _of_words("digits"),
    "letters": Feature(lambda e: np.minimum([len(word) for word in e.collection.tokens.spellings], 15) / 15),
    "capitalised": _of_words("capitalised"),
    "depth": Feature(_depth),
    "query_weight": Feature(lambda e: scaled(e.focus.words), _QUERY),
    "topics": Feature(_salience, _TOPICS),
    **{name: _of_words(name) for name in CLASSES},
}
SENTENCE = {
    "first": Feature(lambda e: e.collection.places == 0),
    "early": Feature(lambda e: 1 / (1 + e.collection.places)),
    "remaining": Feature(lambda e: 1 - e.collection.places / _sizes(e.collection.owners)),
    "short_document": Feature(lambda e: 1 / np.sqrt(_sizes(e.collection.owners))),
    "late_document": Feature(_lateness),
    "length": Feature(lambda e: np.minimum(e.collection.words / 50, 1)),
    "content": Feature(lambda e: e.collection.tokens.content.lengths / e.collection.tokens.lengths.clip(1)),
    "quoted": Feature(lambda e: [_QUOTATION.search(text) is not None for text in e.collection.texts]),
    "personal": Feature(lambda e: _count(e, "personal").clip(max=1)),
    "reporting": Feature(lambda e: _count(e, "reporting").clip(max=1)),
    "names": Feature(
        lambda e: (_count(e, "capitalised") / e.collection.tokens.content.lengths.clip(1)).clip(max=1)
    ),
    "figures": Feature(lambda e: (_count(e, "digits") / 2).clip(max=1)),
    "central": Feature(lambda e: _likeness(e, 1 / np.sqrt(_sizes(e.collection.sources)))),
    "central_document": Feature(_central_document),
    "like_leads": Feature(lambda e: e.like_leads),
    "like_titles": Feature(
        lambda e: scaled(e.collection.cosines(e.collection.title_shares[: len(e.focus.words)]))
    ),
    "graph": Feature(lambda e: scaled(e.rank), _RANK),
    "graph_echoed": Feature(_echoes, _GRAPH),
    "graph_novel": Feature(_novelty, _GRAPH),
    # The powers set the best passages apart from the many that share a word or two with the question.
    "query": Feature(lambda e: e.focus.sentence, _QUERY),
    "query_speaker": Feature(lambda e: e.focus.speaker, _QUERY),
    "query_near": Feature(lambda e: e.focus.near**2, _QUERY),
    "query_far": Feature(lambda e: e.focus.far**4, _QUERY),
    "query_document": Feature(lambda e: e.focus.document**2, _QUERY),
    "query_feedback": Feature(
        lambda e: _likeness(e, e.focus.sentence * e.focus.near * e.focus.far) ** 2, _QUERY
    ),
    "query_graph": Feature(lambda e: scaled(e.query_rank), _RANK),
    "unigrams": Feature(lambda e: scaled(e.draft.parts.unigrams)),
    "bigrams": Feature(lambda e: scaled(e.draft.parts.bigrams)),
    "svm": Feature(lambda e: e.draft.parts.svm, _SVM),
    "svm_fused": Feature(lambda e: scaled(e.draft.fused), _SVM),
    "topics_summary": Feature(
        lambda e: e.posterior.sentence_topics[:, : e.draft.topics.summary].sum(1), _TOPICS
    ),
    "topics_typical": Feature(lambda e: scaled(e.posterior.sentence_topics @ e.leading_topics), _TOPICS),
    "encoder_central": Feature(lambda e: scaled(e.closeness.cluster) ** 2, _ENCODER),
    "encoder_query": Feature(lambda e: e.closeness.query, _ENCODER | _QUERY),
    "encoder_query_sharp": Feature(lambda e: scaled(e.closeness.query) ** 4, _ENCODER | _QUERY),
    "encoder_query_near": Feature(lambda e: _close_around(e, NEAR), _ENCODER | _QUERY),
    "encoder_query_far": Feature(lambda e: _close_around(e, FAR), _ENCODER | _QUERY),
    "encoder_query_document": Feature(lambda e: _close_around(e, len(e.collection)), _ENCODER | _QUERY),
}
# Of a term, and also of each of its two words.
FREQUENCY = {
    "sources": Feature(lambda e: e.collection.source_counts / e.collection.num_sources),
    "few_sources": Feature(lambda e: 1 / e.collection.source_counts),
    "once_a_source": Feature(lambda e: e.collection.source_counts / e.collection.terms.counts),
    "sentences": Feature(lambda e: e.collection.terms.sentence_counts / len(e.collection)),
    "few_sentences": Feature(lambda e: 1 / e.collection.terms.sentence_counts),
    "early": Feature(
        lambda e: e.collection.terms.per_term(SENTENCE["early"].values(e)) / e.collection.num_sources
    ),
    "titles": Feature(lambda e: e.collection.title_shares),
    "background": Feature(
        lambda e: np.zeros(len(e.collection.terms)) if e.commonness is None else e.commonness
    ),
    "in_query": Feature(lambda e: e.focus.terms, _QUERY),
    "query_sources": Feature(_in_relevant_sources, _QUERY),
}
BOND = {
    "bigram": Feature(lambda e: e.collection.terms.is_bigram),
    "bond_left": Feature(lambda e: (terms := e.collection.terms).counts / terms.counts[terms.left]),
    "bond_right": Feature(lambda e: (terms := e.collection.terms).counts / terms.counts[terms.right]),
}
CLUSTER = {
    "sources": Feature(lambda e: 1 / e.collection.num_sources),
    "sentences": Feature(lambda e: 1 / np.sqrt(len(e.collection))),
    "has_background": Feature(lambda e: e.commonness is not None),
    "has_titles": Feature(lambda e: bool(e.collection.titles)),
    "has_query": Feature(lambda e: e.focus.touches, _QUERY),
    "query_words": Feature(lambda e: min(np.count_nonzero(e.focus.words) / 20, 1), _QUERY),
    "query_spread": Feature(lambda e: (e.focus.document**2).mean(), _QUERY),
}

# Each input of the network is a prefix and a feature's name.
_INPUTS = {
    "": FREQUENCY | BOND,
    "mean_": SENTENCE,
    "share_": SENTENCE,
    "left_": WORD | FREQUENCY,
    "right_": WORD | FREQUENCY,
    "cluster_": CLUSTER,
}
DEPENDS_ON = {
    prefix + name: feature.depends_on for prefix, table in _INPUTS.items() for name, feature in table.items()
}
