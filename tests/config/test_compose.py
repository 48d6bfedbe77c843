import pytest

from slda.config.compose import GROUPS, choices, compose, sweep
from slda.config.settings import Settings
from slda.core.codec import to_mapping, to_record
from slda.core.errors import ConfigError
from slda.inference.blocked_gibbs import BlockedGibbs
from slda.inference.gibbs import CollapsedGibbs


@pytest.mark.parametrize("command", ["summarize", "train"])
@pytest.mark.parametrize("choice", [f"{group}={name}" for group in GROUPS for name in choices(group)])
def test_every_choice_composes_and_survives_a_round_trip(command, choice):
    settings = compose(command, [choice])
    assert to_record(Settings, to_mapping(settings)) == settings


def test_an_override_beats_the_experiment():
    settings = compose("summarize", ["experiment=slda_duc2007", "method=slda_ilp", "inference.sweeps=7"])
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
        ("topics.beta=nan", "topics.beta must be a number"),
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
    monkeypatch.setattr("slda.config.compose.cuda_is_available", lambda: True)
    assert isinstance(compose("train", ["device=cuda"]).inference, BlockedGibbs)
    assert isinstance(compose("train", []).inference, BlockedGibbs)
    assert isinstance(compose("train", ["device=cuda", "inference=gibbs"]).inference, CollapsedGibbs)
    assert isinstance(compose("summarize", []).inference, CollapsedGibbs)


def test_a_sweep_is_the_product_of_its_choices():
    runs = sweep(["inference=gibbs,svi", "seed=0,1", "jobs=1"])
    assert runs == [[f"inference={name}", f"seed={n}", "jobs=1"] for name in ("gibbs", "svi") for n in (0, 1)]
