"""A method computes only what it uses, and says so of an override that it does not."""

import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import slda
from slda.config.compose import choices, compose
from slda.config.settings import Settings
from slda.core.codec import flatten, to_mapping

QUERY = "Why did the levee fail?"
CHANGES = """inference=blocked_gibbs inference.sweeps=3 topics.summary=2 topics.other=2 topics.summary_alpha=9
    topics.other_alpha=9 topics.beta=9 seed=1 similarity=wlcs graph.neighbours=1 graph.all_pairs_up_to=500
    graph.damping=0.3 graph.omega=0 graph.normalise=false graph.topics=slda graph.token_topic=sample
    graph.delta=0 graph.lda_topics=2 graph.lda_alpha=9 graph.lda_beta=9 graph.lda_unit=document
    selection.solver=search selection.pool=1 selection.nodes=1 selection.weights=mean selection.readable=true
    use_query=false trim=true encoder=minilm stemmer=porter training.epochs=1 device=cpu jobs=1"""


def refuse(*_, **__):
    raise AssertionError("this method has no use for that")


@pytest.mark.parametrize("method", ["lead", "sumbasic", "icsi", "graph", "regression"])
def test_a_baseline_fits_no_topics_and_asks_no_classifier(method, flood, monkeypatch):
    monkeypatch.setattr("slda.inference.sampler.Sampler.fit", refuse)
    monkeypatch.setattr("slda.scoring.svm.Classifier.probability", refuse)
    summary = slda.Summarizer(overrides=[f"method={method}"]).summarize(flood, words=80)
    assert summary.sentences
    assert summary.themes == ()
    assert {sentence.theme for sentence in summary.sentences} == {None}


def test_lead_is_not_stopped_by_the_limit_of_nuts():
    text = " ".join(f"Barge{n} left lock{n} with gravel{n}." for n in range(1000))
    summary = slda.Summarizer(overrides=["method=lead", "inference=nuts"]).summarize(text, sentences=1)
    assert summary.text == "Barge0 left lock0 with gravel0."
    assert summary.warnings == ("the override of inference has no effect on this run of method=lead",)


def test_the_changes_cover_every_setting():
    keys = {key.removesuffix(".name") for key in flatten(to_mapping(Settings()))}
    left = keys - {change.partition("=")[0] for change in CHANGES.split()}
    assert {key.partition(".")[0] for key in left} == {"inference", "training", "method", "scheduler"}


@pytest.mark.parametrize(
    "base", [*(f"method={name}" for name in choices("method")), "method=graph similarity=lcs_lda"]
)
def test_an_override_that_is_said_to_have_no_effect_has_none(base, flood):
    def run(*overrides):
        summary = slda.Summarizer(overrides=[*base.split(), *overrides]).summarize(flood, QUERY, words=80)
        return summary, (summary.sentences, list(summary.ranking), summary.themes)

    config = compose("summarize", base.split())
    changes = {change.partition("=")[0]: change for change in CHANGES.split()}
    warnings = replace(config, keys=tuple(changes)).unused_in_summarizing()
    unused = [change for key, change in changes.items() if any(f" {key} has" in each for each in warnings)]
    summary, result = run(*unused)
    assert result == run()[1]
    assert len([each for each in summary.warnings if "no effect" in each]) == len(unused) > 0


@pytest.mark.parametrize(
    ("overrides", "unused"),
    [
        ("seed=1 topics.other=2 similarity=wlcs selection.pool=9 trim=true", ""),
        (
            "graph.omega=1 graph.lda_topics=9 selection.nodes=9",
            "graph.omega graph.lda_topics selection.nodes",
        ),
        ("graph.topics=lda graph.lda_topics=9 selection.solver=ilp selection.nodes=9", ""),
        ("graph={omega:0,damping:0.5}", "graph.omega"),
        ("training.epochs=1 scheduler=tcp://127.0.0.1:1", "training.epochs scheduler"),
        ("method=lead seed=1 use_query=false device=cpu", "seed use_query device"),
        ("method=graph encoder=minilm graph.delta=2 graph.omega=1", "encoder graph.delta"),
        ("method=graph similarity=lcs_lda seed=1 topics.other=2 inference.sweeps=9", "topics.other"),
        ("method=slda selection.solver=ilp selection.readable=true", "selection.solver"),
        ("method=slda_ilp selection.weights=mean seed=1", ""),
        ("method=icsi selection.weights=mean seed=1", "selection.weights seed"),
        ("experiment=slda_duc2007 method=icsi", ""),
    ],
)
def test_these_overrides_are_named(overrides, unused):
    warnings = compose("summarize", overrides.split()).unused_in_summarizing()
    assert [warning.split()[3] for warning in warnings] == unused.split()


def test_a_method_plugs_in_from_a_folder_outside_the_package(tmp_path, flood):
    folder = shutil.copytree(Path(__file__).parents[2] / "examples" / "plugin", tmp_path / "mine")

    def run(*overrides):
        return slda.Summarizer(None, ["method=centroid", *overrides], config_dir=folder).summarize(
            flood, words=60
        )

    summary = run("seed=1")
    assert (summary.method, list(summary.sentences[0].parts)) == ("centroid", ["centroid"])
    assert summary.warnings == ("the override of seed has no effect on this run of method=centroid",)
    assert run("method.decay=0.1").ranking != summary.ranking
    with pytest.raises(slda.ConfigError, match=r"method\.decay must be a number"):
        run("method.decay=fast")
