import numpy as np
import pyro
import pyro.distributions as dist
import pytest
import torch
from pyro import poutine

from slda.inference.counts import count_draws, log_joint
from slda.inference.observations import observe
from slda.inference.pyro_tools import condition_on, draw_token_topics, isolated
from slda.inference.records import Topics
from slda.models.slda import slda_model

GATED = Topics(summary=2, other=3, summary_alpha=0.7, other_alpha=0.4, beta=0.6)
PLAIN = Topics(summary=0, other=3, other_alpha=0.4, beta=0.6)
CLUSTER = observe([["dam", "flood", "dam", "rain"], [], ["rain", "mayor", "flood"]], {"dam", "flood"})


@pytest.fixture(autouse=True)
def seeded():
    with isolated(0, "cpu", 1):
        yield


def simulate(topics, num_words, lengths):
    sentences = torch.arange(len(lengths)).repeat_interleave(torch.tensor(lengths))
    trace = poutine.trace(slda_model).get_trace(topics, num_words, len(lengths), sentences)
    return {name: site["value"] for name, site in trace.nodes.items() if site["type"] == "sample"}


def conditionals(topics, z):
    """The distribution of each continuous site given z, if the model is as the paper's equations assume."""
    counts = count_draws(CLUSTER, topics, z[None])
    phi = torch.tensor(counts.topic_words + topics.beta)
    theta = torch.tensor(counts.sentence_topics + topics.alphas)
    s = topics.summary
    sites = {"other_phi": dist.Dirichlet(phi[s:]), "other_theta": dist.Dirichlet(theta[:, s:])}
    if s:
        sites["summary_phi"], sites["summary_theta"] = dist.Dirichlet(phi[:s]), dist.Dirichlet(theta[:, :s])
        sites["share"] = dist.Beta(theta[:, :s].sum(1), theta[:, s:].sum(1))
    return sites


@pytest.mark.parametrize("topics", [GATED, PLAIN], ids=["gated", "plain"])
def test_the_collapsed_joint_is_the_model_with_theta_and_phi_integrated_out(topics):
    """p(w, y, z) = p(θ, φ, w, y, z) / p(θ, φ | w, y, z), at any θ and φ."""
    random, gate = np.random.default_rng(0), CLUSTER.gate_under(topics)
    for _ in range(20):
        z = random.integers(np.where(gate, 0, topics.summary), np.where(gate, topics.summary, topics.total))
        sites = conditionals(topics, z)
        values = {name: site.sample() for name, site in sites.items()}
        model = poutine.condition(condition_on(CLUSTER, topics, "cpu"), values | {"z": torch.tensor(z)})
        joint = poutine.trace(model).get_trace().log_prob_sum()
        conditional = sum(site.log_prob(values[name]).sum() for name, site in sites.items())
        assert float(joint - conditional) == pytest.approx(log_joint(CLUSTER, topics, z), abs=1e-8)


def test_the_gate_picks_the_block_that_a_topic_is_drawn_from():
    values = simulate(GATED, 5, [50] * 20)
    assert torch.equal(values["z"] < GATED.summary, values["y"].bool())
    assert set(values["z"].tolist()) == set(range(GATED.total))


def test_simulated_tokens_follow_their_sentence_and_their_topic():
    values = simulate(GATED, 4, [40_000])
    share, phi = values["share"], torch.cat([values["summary_phi"], values["other_phi"]])
    theta = torch.cat([share * values["summary_theta"][0], (1 - share) * values["other_theta"][0]])
    pairs = torch.bincount(values["z"] * 4 + values["w"], minlength=20).reshape(5, 4)
    np.testing.assert_allclose(pairs / 40_000, theta[:, None] * phi, atol=0.01)


def test_without_summary_topics_the_model_is_plain_lda():
    latents = set(simulate(PLAIN, 5, [3, 4])) - {"other_topics", "sentences", "tokens"}
    assert latents == {"other_phi", "other_theta", "z", "w"}


def test_the_model_stays_on_the_device_of_its_data():
    latents = {name: site.sample().to("meta") for name, site in conditionals(GATED, np.zeros(7, int)).items()}
    with pyro.validation_enabled(False):
        trace = poutine.trace(poutine.condition(condition_on(CLUSTER, GATED, "meta"), latents)).get_trace()
        trace.compute_log_prob(lambda name, _: name in {*latents, "y", "z", "w"})
    assert all(trace.nodes[name]["log_prob"].is_meta for name in [*latents, "y", "z", "w"])


def test_minibatches_average_to_the_whole_joint():
    model = condition_on(CLUSTER, GATED, "cpu")
    nodes = poutine.trace(model).get_trace().nodes
    latents = {name: nodes[name]["value"] for name in conditionals(GATED, np.zeros(7, int))}

    def score(batch):
        fixed = poutine.condition(model, latents | {"z": nodes["z"]["value"][batch]})
        return float(poutine.trace(fixed).get_trace(batch).log_prob_sum())

    singles = [score(torch.tensor([token])) for token in range(7)]
    assert np.mean(singles) == pytest.approx(score(torch.arange(7)))


def test_topics_are_drawn_in_proportion_to_theta_times_phi():
    cluster = observe([["rain"] * 20_000 + ["dam"]], None)
    theta, phi = torch.tensor([[0.5, 0.3, 0.2]]), torch.tensor([[0.1, 0.9], [0.5, 0.5], [0.9, 0.1]])
    latents = {"other_theta": theta.double(), "other_phi": phi.double()}
    z = draw_token_topics(condition_on(cluster, PLAIN, "cpu"), latents)
    np.testing.assert_allclose(np.bincount(z) / len(z), np.array([5, 15, 18]) / 38, atol=0.015)
