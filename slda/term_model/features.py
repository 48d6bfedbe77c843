"""What each part of the flow says about each sentence and word, for the term model to weigh.

Signals run from 0 to 1. A name lists the parts of the flow that the signal depends on (svm, graph,
topics, query, encoder), so that an ablation can leave one out.
"""

import re

import numpy as np

from slda.core.arrays import FloatArray, scaled, totals
from slda.flow import Flow
from slda.index.collection import Collection
from slda.inference.observations import observed_terms
from slda.language.word_classes import word_classes
from slda.scoring.centrality import centrality
from slda.term_model.encoder import encoder_signals

Signals = dict[str, FloatArray]

_CAPITALISED = re.compile(r" (?<=[a-zà-ÿ,] )[A-ZÀ-Þ]\w+")
_QUOTATION = re.compile("[\"“”«»]|``|''")
_SAME_SENTENCE = 0.6  # A cosine above this is a reprint, not a second witness.


def word_signals(flow: Flow, with_classes: bool) -> Signals:
    """One value for each word of the vocabulary."""
    collection, tokens = flow.collection, flow.collection.tokens
    counts = collection.terms.counts[: len(tokens.vocabulary)]
    (capitalised,) = collection.lookup(["".join(_CAPITALISED.findall("\n".join(collection.texts)))])
    depth = (np.arange(len(tokens.ids)) - tokens.offsets[tokens.owners]) / tokens.lengths[tokens.owners]
    salience = np.zeros(len(counts))
    salience[observed_terms(tokens)] = _leading_topics(flow) @ flow.posterior.topic_words
    return {
        "stop": tokens.is_stop * 1.0,
        "digits": np.array([word[0].isdigit() for word in tokens.spellings]) * 1.0,
        "letters": np.minimum([len(word) for word in tokens.spellings], 15) / 15,
        "capitalised": np.bincount(capitalised[capitalised >= 0], minlength=len(counts)) / counts,
        "depth": totals(tokens.ids, depth, len(counts)) / counts,
        "query_weight": scaled(flow.focus.words),
        "topics": scaled(salience),
        **{name: values * with_classes for name, values in word_classes(tokens.spellings).items()},
    }


def sentence_signals(flow: Flow, words: Signals) -> Signals:
    """One value for each sentence. `words` are the word signals."""
    collection, posterior = flow.collection, flow.posterior
    return {
        **_place(collection),
        **_style(collection, words),
        **_likeness(flow),
        **_relevance(flow),
        "unigrams": scaled(flow.parts["unigrams"]),
        "bigrams": scaled(flow.parts["bigrams"]),
        "svm": flow.parts["svm"],
        "svm_fused": scaled(flow.fused),
        "topics_summary": posterior.sentence_topics[:, : flow.settings.topics.summary].sum(axis=1),
        "topics_typical": scaled(posterior.sentence_topics @ _leading_topics(flow)),
        **(encoder_signals(collection, flow.heeded_query) if flow.settings.encoder else {}),
    }


def _place(collection: Collection) -> Signals:
    places, sizes = collection.places, np.bincount(collection.owners)[collection.owners]
    days = np.array([each.date.toordinal() if each.date else 0 for each in collection.documents])
    return {
        "first": (places == 0) * 1.0,
        "early": 1 / (1 + places),
        "remaining": 1 - places / sizes,
        "short_document": 1 / np.sqrt(sizes),
        "late_document": scaled(np.unique(days, return_inverse=True)[1][collection.owners] * 1.0),
    }


def _style(collection: Collection, words: Signals) -> Signals:
    tokens = collection.tokens

    def count(name: str) -> FloatArray:
        return totals(tokens.owners, words[name][tokens.ids], len(tokens))

    return {
        "length": np.minimum(collection.words / 50, 1),
        "content": tokens.content.lengths / np.maximum(tokens.lengths, 1),
        "quoted": np.array([_QUOTATION.search(text) is not None for text in collection.texts]) * 1.0,
        "personal": np.minimum(count("personal"), 1),
        "reporting": np.minimum(count("reporting"), 1),
        "names": np.minimum(count("capitalised") / np.maximum(tokens.content.lengths, 1), 1),
        "figures": np.minimum(count("digits") / 2, 1),
    }


def _likeness(flow: Flow) -> Signals:
    collection, graph = flow.collection, flow.neighbours
    sources, size = collection.sources, len(collection)
    sizes = np.bincount(sources)[sources]
    like_leads = scaled(collection.cosines(collection.centroid(1 / (1 + collection.places) ** 2)))
    rows = graph.owners
    echoes = np.minimum(graph.values, _SAME_SENTENCE) * (sources[rows] != sources[graph.columns])
    return {
        "central": scaled(collection.cosines(collection.centroid(1 / np.sqrt(sizes)))),
        "central_document": scaled(totals(sources, like_leads)[sources] / sizes),
        "like_leads": like_leads,
        "like_titles": scaled(collection.cosines(collection.title_shares[: collection.terms.num_words])),
        "graph": scaled(centrality(flow.graph, flow.settings.graph)),
        "graph_echoed": scaled(totals(rows, echoes, size)),
        "graph_novel": 1 / (1 + totals(rows, graph.values > _SAME_SENTENCE, size)),
    }


def _relevance(flow: Flow) -> Signals:
    """The powers set the best passages apart from the many that share a word or two with the question."""
    collection, focus = flow.collection, flow.focus
    answers = collection.centroid(focus.sentence * focus.near * focus.far)
    return {
        "query": focus.sentence,
        "query_speaker": focus.speaker,
        "query_near": focus.near**2,
        "query_far": focus.far**4,
        "query_document": focus.document**2,
        "query_feedback": scaled(collection.cosines(answers)) ** 2,
        "query_graph": scaled(flow.rank),
    }


def _leading_topics(flow: Flow) -> FloatArray:
    """The topic mixture of the best sentences, up to a factor."""
    return scaled(flow.fused * flow.focus.steering) ** 4 @ flow.posterior.sentence_topics
