import math
from dataclasses import dataclass, field, replace

import numpy as np
import pytest

import slda
from graph.pagerank import pagerank
from slda.config.compose import choices, compose
from slda.core.errors import ConfigError
from slda.core.records import Cluster, Document
from slda.index.collection import collect
from slda.inference.gibbs import CollapsedGibbs
from slda.inference.observations import observe_tokens, observed_words
from slda.inference.records import Posterior, Topics
from slda.scoring.centrality import SIMILARITIES, GraphBuilding, GraphSettings, Similarity, cosine_graph

FLOOD = [
    "The river flooded the harbour town and closed the bridge on Monday.",
    "The river flooded farms upstream.",
    "The harbour town counted its losses.",
    "Engineers closed the bridge on Monday.",
]
CHOIR = ["The school choir won a national prize.", "The choir will sing in Vienna next spring."]


@dataclass(frozen=True)
class Recorded(CollapsedGibbs):
    calls: list = field(default_factory=list)

    def fit(self, clusters, topics, **options):
        self.calls.append((clusters[0].offsets.tolist(), topics))
        return super().fit(clusters, topics, **options)


def collection_of(*texts):
    return collect(
        Cluster("c", tuple(Document(str(n), text) for n, text in enumerate(texts))), stemmer="snowball"
    )


STORIES = collection_of(" ".join(FLOOD), " ".join(CHOIR))


def graph_of(name, collection=STORIES, slda=None, inference=None, **settings):
    graph = replace(GraphSettings(topics="lda"), **settings)
    stage = GraphBuilding(
        inference=inference or Recorded(sweeps=20), similarity=Similarity(name), graph=graph
    )
    return stage.build_graph(collection, cosine_graph(collection.vectors, graph, 1), slda, "cpu", 1)


@pytest.mark.parametrize("all_pairs_up_to", [0, 100])
@pytest.mark.parametrize("name", SIMILARITIES)
def test_the_sentence_that_the_others_echo_is_the_most_central(name, all_pairs_up_to):
    assert pagerank(graph_of(name, all_pairs_up_to=all_pairs_up_to), 0.85).argmax() == 0


@pytest.mark.parametrize("name", ["cosine", "lcs", "wlcs", "skip_bigram"])
def test_a_hard_measure_fits_no_topics_and_a_loose_limit_loses_no_edge(name):
    inference = Recorded()
    likely, complete = (graph_of(name, inference=inference, all_pairs_up_to=size) for size in (0, 100))
    assert inference.calls == []
    np.testing.assert_array_equal(likely.offsets, complete.offsets)
    np.testing.assert_allclose(likely.sums, complete.sums)


def test_only_likely_neighbours_are_weighed():
    assert len(graph_of("lcs", neighbours=1).values) == len(graph_of("cosine", neighbours=1).values)


def test_slda_topics_join_sentences_that_share_no_word():
    collection = collection_of("The holiday. A vacation. The invoice.")
    assert observed_words(collection.tokens).tolist() != [0, 1, 2], "φ̂ must number its words differently"
    topic_words = np.array([[0.49, 0.49, 0.02], [0.02, 0.02, 0.96]])
    posterior = Posterior(topic_words, np.eye(2)[[0, 0, 1]], np.array([0, 0, 1]), ())
    graph = graph_of("lcs_lda", collection, posterior, topics="slda", all_pairs_up_to=3)
    np.testing.assert_allclose(graph.sums, [1, 1, 0])


@pytest.mark.parametrize(("token_topic", "weight"), [("word", 1), ("sample", 0)])
def test_a_word_drawn_under_two_topics_matches_itself_only_by_word(token_topic, weight):
    collection = collection_of("Bank. The bank.")
    posterior = Posterior(np.ones((2, 1)), np.eye(2), np.array([0, 1]), ())
    graph = graph_of("lcs_lda", collection, posterior, topics="slda", token_topic=token_topic)
    assert graph.sums.tolist() == [weight, weight]


@pytest.mark.parametrize(("unit", "starts"), [("sentence", range(7)), ("document", [0, 4, 6])])
def test_plain_lda_gets_its_own_topics_and_unit(unit, starts):
    inference = Recorded(sweeps=20)
    graph_of("lcs_lda", inference=inference, lda_unit=unit, lda_topics=7, lda_alpha=0.3, lda_beta=0.2)
    offsets = observe_tokens(STORIES.tokens, None).offsets[list(starts)].tolist()
    assert inference.calls == [(offsets, Topics(summary=0, other=7, other_alpha=0.3, beta=0.2))]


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
    assert list(choices("similarity")) == sorted(SIMILARITIES)
    for name in SIMILARITIES:
        settings = compose("summarize", [setting, f"similarity={name}"]).settings
        assert (settings.method, settings.similarity.name) == ("graph", name)


def test_the_experiment_holds_the_papers_settings():
    settings = compose("summarize", ["experiment=graph_duc2004"]).settings
    graph = settings.graph
    assert (graph.damping, graph.omega, graph.delta) == (0.85, 0.4, 1)
    assert (graph.topics, graph.lda_topics, settings.stemmer) == ("lda", 50, "porter")


@pytest.mark.parametrize(
    ("key", "value"),
    [("damping", 1.0), ("omega", math.nan), ("neighbours", 0), ("lda_beta", 0.0)],
)
def test_an_impossible_setting_is_refused_by_name(key, value):
    with pytest.raises(ConfigError, match=f"graph.{key} must be between"):
        GraphSettings(**{key: value})


def test_an_unknown_measure_is_refused_with_the_choices():
    with pytest.raises(ConfigError, match="choose from cosine, lcs"):
        Similarity("jaccard")
