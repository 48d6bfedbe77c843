import math
from dataclasses import replace

import numpy as np
import pytest

import slda
from graph.cosine import tfidf
from slda.config.compose import choices, compose
from slda.core.errors import ConfigError
from slda.inference.gibbs import CollapsedGibbs
from slda.inference.observations import observe_tokens, observed_terms
from slda.inference.records import Posterior, Topics
from slda.language.tokenizer import tokenize
from slda.scoring.centrality import (
    SIMILARITIES,
    GraphSettings,
    Similarity,
    build_graph,
    centrality,
    cosine_graph,
)

FLOOD = [
    "The river flooded the harbour town and closed the bridge on Monday.",
    "The river flooded farms upstream.",
    "The harbour town counted its losses.",
    "Engineers closed the bridge on Monday.",
]
CHOIR = ["The school choir won a national prize.", "The choir will sing in Vienna next spring."]
TOKENS = tokenize(FLOOD + CHOIR, "en")


def refuse(*_):
    raise AssertionError("these topics are not needed")


def fit(observations, topics):
    return CollapsedGibbs(sweeps=20).fit([observations], topics, seed=0)[0]


def vectors_of(tokens):
    return tfidf(tokens.content.ids, tokens.content.offsets, len(tokens.vocabulary))


def graph_of(name, tokens=TOKENS, posterior=refuse, fit=fit, likely=None, **settings):
    chosen = replace(GraphSettings(topics="lda"), **settings)
    likely = likely or cosine_graph(vectors_of(tokens), chosen, jobs=1)
    return build_graph(
        tokens, np.arange(len(tokens)) // 4, Similarity(name), chosen, posterior, fit, 1, likely
    )


@pytest.mark.parametrize("all_pairs_up_to", [0, 100])
@pytest.mark.parametrize("name", SIMILARITIES)
def test_the_sentence_that_the_others_echo_is_the_most_central(name, all_pairs_up_to):
    assert centrality(graph_of(name, all_pairs_up_to=all_pairs_up_to), GraphSettings()).argmax() == 0


@pytest.mark.parametrize("name", ["cosine", "lcs", "wlcs", "skip_bigram"])
def test_a_hard_measure_fits_no_topics_and_a_loose_limit_loses_no_edge(name):
    likely, complete = graph_of(name, fit=refuse), graph_of(name, fit=refuse, all_pairs_up_to=100)
    np.testing.assert_array_equal(likely.offsets, complete.offsets)
    np.testing.assert_allclose(likely.sums, complete.sums)


def test_a_given_search_is_reused():
    likely = cosine_graph(vectors_of(TOKENS), GraphSettings(neighbours=1), jobs=1)
    assert graph_of("cosine", likely=likely) is likely
    assert len(graph_of("lcs", likely=likely).values) == len(likely.values)


def test_slda_topics_join_sentences_that_share_no_word():
    tokens = tokenize(["The holiday.", "A vacation.", "The invoice."], "en")
    assert observed_terms(tokens).tolist() != [0, 1, 2], "φ̂ must number its words differently"
    topic_words = np.array([[0.49, 0.49, 0.02], [0.02, 0.02, 0.96]])
    posterior = Posterior(topic_words, np.eye(2)[[0, 0, 1]], np.array([0, 0, 1]), ())
    graph = graph_of("lcs_lda", tokens, lambda: posterior, refuse, topics="slda", all_pairs_up_to=3)
    np.testing.assert_allclose(graph.sums, [1, 1, 0])


@pytest.mark.parametrize(("token_topic", "weight"), [("word", 1), ("sample", 0)])
def test_a_word_drawn_under_two_topics_matches_itself_only_by_word(token_topic, weight):
    tokens = tokenize(["Bank.", "Bank."], "en")
    posterior = Posterior(np.ones((2, 1)), np.eye(2), np.array([0, 1]), ())
    graph = graph_of("lcs_lda", tokens, lambda: posterior, topics="slda", token_topic=token_topic)
    assert graph.sums.tolist() == [weight, weight]


@pytest.mark.parametrize(("unit", "starts"), [("sentence", range(7)), ("document", [0, 4, 6])])
def test_plain_lda_gets_its_own_topics_and_unit(unit, starts):
    calls = []

    def recorded(observations, topics):
        calls.append((observations.offsets.tolist(), topics))
        return fit(observations, topics)

    graph_of("lcs_lda", fit=recorded, lda_unit=unit, lda_topics=7, lda_alpha=0.3, lda_beta=0.2)
    offsets = observe_tokens(TOKENS, None).offsets[list(starts)].tolist()
    assert calls == [(offsets, Topics(summary=0, other=7, other_alpha=0.3, beta=0.2))]


@pytest.mark.parametrize("name", SIMILARITIES)
def test_a_query_steers_the_summary(name):
    summarizer = slda.Summarizer(overrides=["method=graph", f"similarity={name}"])
    documents = [" ".join(FLOOD), " ".join(CHOIR)]
    assert summarizer.summarize(documents, sentences=1).text == FLOOD[0]
    assert summarizer.summarize(documents, query="What did the choir win?", sentences=1).text in CHOIR


@pytest.mark.parametrize("setting", ["method=graph", "experiment=graph_duc2004"])
@pytest.mark.parametrize("name", SIMILARITIES)
def test_a_cluster_with_no_structure_still_gives_a_summary(name, setting):
    summarizer = slda.Summarizer(overrides=[setting, f"similarity={name}"])
    unrelated = [FLOOD[1], CHOIR[0], "Copper prices fell sharply overnight."]
    assert summarizer.summarize([FLOOD[0]]).text == FLOOD[0]
    assert summarizer.summarize([f"{FLOOD[0]} {FLOOD[0]}", FLOOD[0]]).text == FLOOD[0]
    assert sorted(summarizer.summarize(unrelated).text.splitlines()) == sorted(unrelated)
    assert summarizer.summarize(["It is what it is."]).text == "It is what it is."


@pytest.mark.parametrize("setting", ["method=graph", "experiment=graph_duc2004"])
def test_every_measure_has_a_file_that_beats_the_overlay(setting):
    assert choices("similarity") == sorted(SIMILARITIES)
    for name in SIMILARITIES:
        settings = compose("summarize", [setting, f"similarity={name}"])
        assert (settings.method, settings.similarity.name) == ("graph", name)


def test_the_experiment_holds_the_papers_settings():
    settings = compose("summarize", ["experiment=graph_duc2004"])
    graph = settings.graph
    assert (graph.damping, graph.omega, graph.delta) == (0.85, 0.4, 1)
    assert (graph.topics, graph.lda_topics, settings.stemmer) == ("lda", 50, "porter")


@pytest.mark.parametrize(
    ("key", "value"),
    [("damping", 1.0), ("omega", math.nan), ("neighbours", 0), ("lda_beta", 0.0), ("topics", "hdp")],
)
def test_an_impossible_setting_is_refused_by_name(key, value):
    with pytest.raises(ConfigError, match=f"graph.{key} is"):
        GraphSettings(**{key: value})


def test_an_unknown_measure_is_refused_with_the_choices():
    with pytest.raises(ConfigError, match="choose one of cosine, lcs"):
        Similarity("jaccard")
