"""A model applies the settings that it was trained with."""

from dataclasses import replace
from pathlib import Path

import pytest

import slda
from slda.config.compose import compose
from slda.core.codec import to_mapping
from slda.model_file import DEFAULT_MODEL, load_model, save_model

PLUGIN = Path(__file__).parents[2] / "examples" / "plugin"


@pytest.fixture
def trained_with(tmp_path):
    def model(*overrides, **card):
        config = to_mapping(compose("train", ["device=cpu", *overrides], PLUGIN).settings) | card
        save_model(replace(load_model(DEFAULT_MODEL), card={"config": config}), tmp_path / "m.npz")
        return tmp_path / "m.npz"

    return model


def test_the_shipped_model_was_trained_with_the_defaults():
    assert slda.Summarizer(DEFAULT_MODEL).settings == slda.Summarizer().settings


def test_a_models_settings_apply_unless_they_are_overridden(trained_with, flood):
    model = trained_with("topics.summary=2", "topics.other=3", "similarity=wlcs", "seed=5", "trim=true")
    assert len(slda.Summarizer(model).summarize(flood).themes) == 2
    settings = slda.Summarizer(model, ["topics.summary=6", "trim=false"]).settings
    assert (settings.topics.summary, settings.topics.other, settings.trim) == (6, 3, False)
    assert (settings.similarity.name, settings.seed) == ("wlcs", 5)
    assert slda.Summarizer(model, ["method=graph"]).settings.similarity.name == "lcs"


def test_its_inference_method_comes_with_its_options(trained_with):
    model = trained_with("inference=svi", "inference.sweeps=7", "inference.draws=3")
    inference = slda.Summarizer(
        model, ["inference.learning_rate=0.1", "inference.draws=4"]
    ).settings.inference
    assert (inference.sweeps, inference.draws, inference.learning_rate) == (7, 4, 0.1)
    assert slda.Summarizer(model, ["inference=gibbs"]).settings.inference.sweeps == 200


def test_an_experiment_beats_the_models_options(trained_with, tmp_path):
    (tmp_path / "experiment").mkdir()
    (tmp_path / "experiment" / "quick.yaml").write_text("# @package _global_\ninference: {sweeps: 20}")
    model = trained_with("inference.sweeps=50", "inference.chains=2")
    inference = slda.Summarizer(model, ["experiment=quick"], config_dir=tmp_path).settings.inference
    assert (inference.sweeps, inference.chains) == (20, 2)


@pytest.mark.parametrize(("device", "kind"), [("cuda", "CollapsedGibbs"), ("cpu", "BlockedGibbs")])
def test_a_model_from_a_gpu_summarizes_without_torch(trained_with, device, kind):
    model = trained_with("inference=blocked_gibbs", device=device)
    assert type(slda.Summarizer(model).settings.inference).__name__ == kind


def test_a_plug_in_is_found_only_in_a_folder_that_the_user_names(trained_with):
    model = trained_with("inference=normal_guide")
    with pytest.raises(slda.ModelError, match=r"normal_guide\.NormalGuide: add its --config-dir"):
        slda.Summarizer(model)
    assert type(slda.Summarizer(model, config_dir=PLUGIN).settings.inference).__name__ == "NormalGuide"
    assert slda.Summarizer(model, ["inference=gibbs"]).summarize("It rained.").text == "It rained."


@pytest.mark.parametrize("card", [{"seed": "${oc.env:HOME}"}, {"inference": 3}, {"inference": {}}])
def test_damaged_settings_are_refused_and_never_interpolated(trained_with, card):
    with pytest.raises(slda.ModelError, match="damaged"):
        slda.Summarizer(trained_with(**card))


def test_a_method_shapes_no_model_and_training_says_so():
    config = compose("train", ["device=cpu", "method=graph", "selection.pool=3", "training.epochs=2"])
    assert config.settings.similarity == compose("train", ["device=cpu"]).settings.similarity
    assert [warning.split()[3] for warning in config.unused_in_training()] == ["method", "selection.pool"]
