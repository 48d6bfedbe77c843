import json
from dataclasses import replace

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.model_selection import PredefinedSplit
from sklearn.svm import SVC

from slda.config.compose import compose
from slda.core.arrays import distinct
from slda.core.budget import Budget
from slda.core.errors import InputError
from slda.core.records import Cluster, Document
from slda.index.collection import collect
from slda.reading.corpus import read_corpus
from slda.term_model.background import cells
from slda.term_model.features import Part
from slda.term_model.inputs import term_features
from slda.term_model.network import network_inputs
from slda.training.examples import describe, gather_examples
from slda.training.folds import assign_folds
from slda.training.reservoir import Reservoir
from slda.training.train import train_stages
from slda.training.variants import vary


@pytest.fixture(scope="module")
def stages(example):
    return train_stages([example], compose("train", ["jobs=1", "device=cpu"]).settings)


def test_the_stored_svm_gives_scikit_learns_probabilities(stages):
    data, machines = stages.labelled, stages.machines
    features = data.features[:, : machines.classifier.machine.support.shape[1]]
    svm = SVC(C=machines.best.cost, gamma=machines.best.gamma)
    calibrated = CalibratedClassifierCV(svm, cv=PredefinedSplit(data.row_folds), ensemble=False)
    expected = calibrated.fit(features, data.labels).predict_proba(features)[:, 1]
    np.testing.assert_allclose(machines.classifier.probability(data.features), expected, atol=2e-3)


def test_the_search_covers_the_papers_grid(stages):
    grid = {2.0**power for power in range(-5, 16, 2)}
    assert {(trial.cost, trial.gamma) for trial in stages.machines.trials} == {
        (c, g) for c in grid for g in grid
    }


def test_the_term_models_inputs_do_not_change_when_references_are_swapped(stages, example, tmp_path):
    clusters = [json.loads(line) for line in example.read_text("utf-8").splitlines()]
    swapped = [
        own | {"references": other["references"]} for own, other in zip(clusters, clusters[::-1], strict=True)
    ]
    (tmp_path / "swapped.jsonl").write_text("\n".join(map(json.dumps, swapped)))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "slda.training.examples._KEPT_OF_RARE", 1.0
        )  # Which rows are kept does follow the targets.
        before = gather_examples(stages.corpora, stages.held_out)
        after = gather_examples(replace(stages.corpora, paths=(tmp_path / "swapped.jsonl",)), stages.held_out)
    np.testing.assert_array_equal(before.inputs, after.inputs)
    assert after.hits.sum() < before.hits.sum() / 2


def test_a_folds_svm_and_background_never_saw_that_fold(stages, example):
    data, held_out = stages.labelled, stages.held_out
    collections = [held_out.worker.collect(cluster) for cluster in read_corpus(example, references=False)]
    for fold, classifier in enumerate(held_out.classifiers):
        support = classifier.machine.support
        seen = {row.tobytes() for row in data.features[data.row_folds != fold, : support.shape[1]]}
        assert {row.tobytes() for row in support} <= seen
        others = [
            distinct(cells(each)) for each, own in zip(collections, data.folds, strict=True) if own != fold
        ]
        counted_twice = np.flatnonzero(np.bincount(np.concatenate(others)) > 1)
        np.testing.assert_array_equal(np.flatnonzero(held_out.backgrounds[fold].levels), counted_twice)


def test_summarizing_computes_the_network_that_training_fits(stages, example, summarizer):
    cluster, model = next(read_corpus(example, references=True)), summarizer.model
    draft, weights = stages.held_out.draft(cluster, 0), model.term_model
    evidence = stages.held_out.evidence(
        draft, *stages.corpora.worker.infer([draft.observations]), model.background
    )
    examples = describe(evidence, cluster.references, 0)
    assert examples.names == weights.names
    hidden = np.maximum(network_inputs(examples.inputs) @ weights.hidden_weights + weights.hidden_bias, 0)
    expected = 1 / (1 + np.exp(-(hidden @ weights.output_weights + weights.output_bias)))
    trained = replace(model, classifier=stages.held_out.classifiers[0], fusion=stages.tuned.fusion)
    task = replace(summarizer.task(summarizer.collect(cluster), cluster.query, Budget()), model=trained)
    summarized = summarizer.config.method.evidence(task)
    np.testing.assert_allclose(weights.chances(term_features(summarized), 100).T, expected, atol=1e-4)


def test_an_ablation_of_the_topics_also_drops_the_rank_that_matches_by_them(stages):
    left = gather_examples(stages.corpora, stages.held_out).without(Part.TOPICS).names
    assert {"mean_graph", "share_query_graph", "left_topics"}.isdisjoint(left)
    assert {"mean_graph_echoed", "mean_svm"} <= set(left)


def test_clusters_that_share_a_document_share_a_fold():
    digests = [np.array(each) for each in ([1, 2], [3], [2, 4], [5], [4], [6])]
    folds = assign_folds(digests, 4, np.random.default_rng(0))
    assert folds[0] == folds[2] == folds[4]
    assert len(set(folds)) == 4
    with pytest.raises(InputError, match="share no document"):
        assign_folds([digests[0], digests[2]], 4, np.random.default_rng(0))


def test_a_variant_can_mix_clusters_whose_documents_have_the_same_ids():
    own, other = (
        Cluster(
            name, tuple(Document(f"doc{n}", f"The {name} story, part {n}.") for n in range(8)), query="story"
        )
        for name in ("ferry", "flood")
    )
    variants = [vary(own, [other], np.random.default_rng(seed)) for seed in range(10)]
    texts = [" ".join(collect(variant, stemmer="snowball").texts) for variant in variants]
    assert all("ferry" in text for text in texts)
    assert any("flood" in text for text in texts)


def test_a_reservoir_keeps_the_smallest_keys_in_order():
    reservoir, keys = Reservoir(5), np.random.default_rng(0).permutation(100)
    for block in keys.reshape(25, 4):
        reservoir.add(block, block)
    np.testing.assert_array_equal(reservoir.columns()[0], keys[keys < 5])
