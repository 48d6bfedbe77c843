"""A released model reads its features by name, so a name must keep its meaning for good."""

import datetime
from dataclasses import replace

import numpy as np
import pytest

import slda
from slda.core.budget import Budget
from slda.core.records import Cluster, Document
from slda.index.collection import collect
from slda.model_file import DEFAULT_MODEL, load_model
from slda.scoring.centrality import GraphSettings, cosine_graph
from slda.scoring.meta_features import feature_names, meta_features
from slda.term_model.features import DEPENDS_ON, Part
from slda.term_model.inputs import term_features

MODEL = load_model(DEFAULT_MODEL)
QUERY = "What did Ana Velmor say about the levee repairs?"
MEETING = """Ana Velmor: Well, I think we really should pay for the levee repairs in April.
Tom Brindle: The county has not offered us a cent for the levee.
Ana Velmor: Then the repairs will have to come out of our own budget."""


@pytest.fixture(scope="module")
def collection(flood):
    """Titles, dates, speakers and quotations, so that no feature is 0 throughout."""
    texts = [*(file.read_text("utf-8") for file in sorted(flood.iterdir())), MEETING]
    documents = (
        Document(f"d{day:02}", text, "The Karrowby flood" if day % 2 else None, datetime.date(2031, 3, day))
        for day, text in enumerate(texts, 1)
    )
    return collect(Cluster("c", tuple(documents)), stemmer="snowball")


def fingerprint(column):
    """The mean, and a weighted mean that tells the rows apart."""
    weights = np.arange(len(column)) * 0.618034 % 1
    return [float(f"{value:.5g}") for value in (column.mean(dtype=float), (column * weights).mean())]


def drifted(columns, pinned, prefix):
    found = {name: fingerprint(column) for name, column in columns.items()}
    assert all(mean > 0 for mean, _ in found.values())
    return [
        name
        for name, values in found.items()
        if values != pytest.approx(pinned("features", prefix + name, values), rel=5e-4)
    ]


def inputs(collection, *overrides, query=QUERY, **changes):
    summarizer = slda.Summarizer(overrides=["encoder=minilm", *overrides])
    task = replace(summarizer.task(collection, query, Budget()), **changes)
    table = term_features(summarizer.config.method.evidence(task)).joined()
    return dict(zip(table.names, table.values.T, strict=True))


def test_every_feature_of_the_term_models_keeps_its_values(collection, pinned, stand_in_encoder):
    columns = inputs(collection)
    read = {name: columns[name] for name in (*MODEL.term_model.names, *MODEL.encoder_term_model.names)}
    assert drifted(read, pinned, "") == []


@pytest.mark.parametrize("part", [Part.SVM, Part.TOPICS, Part.GRAPH, Part.QUERY, Part.ENCODER])
def test_a_part_changes_just_the_features_that_declare_it(part, collection, stand_in_encoder):
    inverted = replace(MODEL, classifier=replace(MODEL.classifier, slope=-MODEL.classifier.slope))
    few = cosine_graph(collection.vectors, GraphSettings(neighbours=1), jobs=1)
    change = {
        Part.SVM: lambda: inputs(collection, model=inverted),
        Part.TOPICS: lambda: inputs(collection, "topics.summary=2"),
        Part.GRAPH: lambda: inputs(collection, neighbours=few._replace(values=few.values / 2)),
        Part.QUERY: lambda: inputs(collection, query=None),
        Part.ENCODER: lambda: inputs(collection, "encoder=null"),
    }
    before, after = inputs(collection), change[part]()
    changed = {name for name, column in before.items() if not np.array_equal(column, after.get(name))}
    assert changed == {name for name, parts in DEPENDS_ON.items() if parts & part}


def test_every_feature_of_the_svm_keeps_its_values(collection, pinned):
    columns = dict(zip(feature_names(40), meta_features(collection, 40).T, strict=True))
    assert drifted(columns, pinned, "svm: ") == []
