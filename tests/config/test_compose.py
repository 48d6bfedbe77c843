import pytest

from slda.config.compose import GROUPS, choices, compose
from slda.config.settings import to_settings
from slda.core.codec import to_mapping
from slda.core.errors import ConfigError
from slda.inference.blocked_gibbs import BlockedGibbs
from slda.inference.gibbs import CollapsedGibbs


@pytest.mark.parametrize("command", ["summarize", "train"])
@pytest.mark.parametrize("choice", [f"{group}={name}" for group in GROUPS for name in choices(group)])
def test_every_choice_composes_and_survives_a_round_trip(command, choice):
    settings = compose(command, [choice]).settings
    assert to_settings(to_mapping(settings)) == settings


def test_an_override_beats_the_experiment():
    settings = compose(
        "summarize", ["experiment=slda_duc2007", "method=slda_ilp", "inference.sweeps=7"]
    ).settings
    assert (settings.method, settings.selection.solver) == ("slda_ilp", "ilp")
    assert (settings.stemmer, settings.use_query, settings.inference.sweeps) == ("porter", False, 7)


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("metod=graph", "unknown setting 'metod'"),
        ("+extra=1", "unknown setting extra"),
        ("method=best", "unknown method=best: choose from fused"),
        ("seed=soon", "seed must be a whole number, not 'soon'"),
        ("seed=true", "seed must be a whole number"),
        ("inference.sweeps=1.5", "inference.sweeps must be a whole number"),
        ("topics.beta=nan", "topics.beta must be between"),
        ("graph.topics=hdp", "graph.topics must be slda or lda, not 'hdp'"),
        ("encoder=big", "encoder must be auto or minilm or null"),
        ("+inference.speed=1", "unknown setting inference.speed"),
        ("~method", "must each be a choice"),
        ("topics=3", "topics"),
        ("jobs=0", "jobs must be at least 1"),
        ("device=tpu", "device must be auto or cpu or cuda"),
        ("seed=0,1", "needs `train -m`"),
        ("seed='", "cannot read the override"),
        ("inference._target_=os.system", "is not a dataclass"),
        ("hydra.run.dir=x", "has no effect"),
    ],
)
def test_a_bad_override_gets_one_line(override, message):
    with pytest.raises(ConfigError, match=message) as caught:
        compose("summarize", [override])
    assert "\n" not in str(caught.value)


def test_a_gpu_gets_the_blocked_sampler_unless_one_is_named(monkeypatch):
    monkeypatch.setattr("torch.cuda.is_available", lambda: True)
    assert isinstance(compose("train", ["device=cuda"]).settings.inference, BlockedGibbs)
    assert isinstance(compose("train", []).settings.inference, BlockedGibbs)
    assert isinstance(compose("train", ["device=cuda", "inference=gibbs"]).settings.inference, CollapsedGibbs)
    assert isinstance(compose("summarize", []).settings.inference, CollapsedGibbs)
