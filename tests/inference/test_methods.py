"""What every inference method promises."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pyro
import pytest
import torch
from scipy.optimize import linear_sum_assignment

from slda.config.compose import choices, compose
from slda.core.errors import ConfigError
from slda.inference.labels import summary_labels
from slda.inference.observations import observe
from slda.inference.records import Topics

PLUGIN = Path(__file__).parents[2] / "examples" / "plugin"
NAMES = choices("inference", PLUGIN)
TOPICS = Topics(summary=2, other=3, summary_alpha=0.3, other_alpha=0.2)
CLUSTER = observe(
    [["dam", "said"], [], ["dam", "flood", "said"], ["mayor"], ["flood"], ["said", "dam", "mayor", "flood"]],
    {"dam", "flood"},
)


def load(name, *overrides):
    return compose("summarize", [f"inference={name}", *overrides], PLUGIN).settings.inference


@pytest.fixture(params=NAMES)
def method(request, device):
    method = load(request.param)
    if device not in method.devices:
        pytest.skip(f"{request.param} runs on the CPU only")
    return method


@pytest.fixture
def brief(method):
    return replace(method, sweeps=4, draws=2)


def recovered(posterior):
    """The weight that each planted topic has in the fitted topic that is matched to it."""
    weights = posterior.topic_words @ np.eye(4)[[int(word[0]) for word in posterior.vocabulary]]
    return weights[linear_sum_assignment(weights, maximize=True)]


def test_the_default_settings_recover_planted_topics(method, device, plant):
    (posterior,) = method.fit([plant()], Topics(summary=2, other=2), seed=0, device=device)
    assert recovered(posterior).min() > 0.85


@pytest.mark.parametrize("name", ["gibbs", "gibbs_reference", "blocked_gibbs", "svi"])
def test_plain_lda_recovers_planted_topics(name, plant):
    """One start can end in a local optimum, and which seed does depends on the version of torch."""
    fits = (load(name).fit([plant(gated=False)], Topics(summary=0, other=4), seed=seed) for seed in (0, 1))
    assert any(recovered(posterior).min() > 0.85 for (posterior,) in fits)


def test_minibatches_recover_planted_topics(plant):
    (posterior,) = load("svi", "inference.batch_size=100").fit([plant()], Topics(2, 2), seed=0)
    assert recovered(posterior).min() > 0.85


@pytest.mark.parametrize("name", ["gibbs", "blocked_gibbs"])
def test_chains_are_matched_before_they_are_averaged(name, plant):
    (posterior,) = load(name, "inference.chains=6").fit([plant()], Topics(2, 2), seed=0)
    assert recovered(posterior).min() > 0.85


def test_labels_take_the_closed_form_and_ties_are_zero(brief, device):
    (posterior,) = brief.fit([CLUSTER], TOPICS, seed=0, device=device)
    assert summary_labels(posterior.sentence_topics, 2).tolist() == [False, False, True, False, True, False]
    shares = (np.array([1, 0, 2, 0, 1, 2]) + 0.6) / (np.array([2, 0, 3, 1, 1, 4]) + 1.2)
    np.testing.assert_allclose(posterior.sentence_topics[:, :2].sum(axis=1), shares, rtol=1e-12)


@pytest.mark.parametrize("topics", [TOPICS, Topics(0, 3), Topics(1, 1)], ids=["gated", "plain", "one each"])
def test_odd_clusters_get_a_whole_posterior(brief, device, topics):
    clusters = [
        observe([], None),
        observe([[], []], None),
        observe([["dam"]], {"dam"}),
        observe([["dam", "rain"], ["dam"]], set()),
    ]
    for cluster, posterior in zip(clusters, brief.fit(clusters, topics, seed=0, device=device), strict=True):
        assert posterior.vocabulary == cluster.vocabulary
        assert posterior.topic_words.shape == (topics.total, len(cluster.vocabulary))
        assert posterior.sentence_topics.shape == (cluster.num_sentences, topics.total)
        np.testing.assert_allclose(posterior.topic_words.sum(axis=1), min(1, len(cluster.vocabulary)))
        np.testing.assert_allclose(posterior.sentence_topics.sum(axis=1), 1)
        assert (posterior.token_topics < topics.summary).tolist() == cluster.gate_under(topics).tolist()
    assert brief.fit([], topics, seed=0, device=device) == []


def test_the_seed_alone_fixes_the_result_even_across_threads(brief, device, plant):
    def fit(seed):
        return brief.fit([plant(sentences=8)], TOPICS, seed=seed, device=device)[0].topic_words

    random_state, parameters = torch.get_rng_state(), set(pyro.get_param_store().keys())
    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(fit, [1, 1, 2])
    np.testing.assert_array_equal(first, again)
    assert not np.array_equal(first, other)
    assert torch.equal(torch.get_rng_state(), random_state)
    assert set(pyro.get_param_store().keys()) == parameters


@pytest.mark.parametrize("name", choices("inference"))
def test_a_yaml_file_holds_its_class_defaults(name):
    assert load(name) == type(load(name))()


@pytest.mark.parametrize("name", NAMES)
def test_zero_sweeps_are_refused(name):
    with pytest.raises(ConfigError, match=r"inference\.sweeps must be at least 1, not 0"):
        load(name, "inference.sweeps=0")


def test_nuts_refuses_a_large_cluster_before_it_fits_any(plant):
    with pytest.raises(ConfigError, match=r"at most 2,000 tokens.*has 2,400.*inference=gibbs"):
        load("nuts", "inference.sweeps=1000000").fit([CLUSTER, plant(sentences=300)], TOPICS, seed=0)


def test_svi_stops_once_the_elbo_levels_off():
    (posterior,) = load("svi", "inference.tolerance=10").fit([CLUSTER], TOPICS, seed=0)
    assert posterior.traces["ELBO"].shape == (1, 100)


def test_the_default_method_does_not_import_torch():
    code = "import slda, sys; slda.fit_topics([['a', 'b']], {'a'}); sys.exit('torch' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True, cwd=PLUGIN.parents[1])
