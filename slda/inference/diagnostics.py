"""How well a method fits one cluster: traces, convergence, held-out likelihood and top words."""

from dataclasses import dataclass, replace

import numpy as np

from slda.core.arrays import BoolArray, FloatArray
from slda.inference.base import InferenceMethod
from slda.inference.records import Observations, Posterior, Topics
from slda.inference.sampler import Sampler

CHAINS = 4
HELD_OUT_SHARE = 0.1
TOP_WORDS = 10
# Split R-hat halves each chain, and a variance needs two points.
MIN_POINTS = 4


@dataclass(frozen=True)
class Trace:
    """A quantity that ignores the order of the topics, shaped (chains, points), every `interval` sweeps.

    Split R-hat and the effective sample size describe the second half of the chains. They are None for
    one chain, and for a quantity that does not vary.
    """

    name: str
    values: FloatArray
    interval: int
    r_hat: float | None
    effective_samples: float | None


@dataclass(frozen=True)
class Diagnostics:
    """`held_out` is in nats a token. `top_words` has an entry for each topic, the summary topics first."""

    traces: tuple[Trace, ...]
    held_out: float | None
    top_words: tuple[tuple[str, ...], ...]
    num_summary_topics: int
    num_tokens: int


def diagnose(
    method: InferenceMethod, cluster: Observations, topics: Topics, seed: int, device: str = "cpu"
) -> Diagnostics:
    """Fit `topics` to the `cluster` twice: with traces, on at least four chains, and with tokens held out.

    `method` runs on `device` from `seed`, as in `diagnose(CollapsedGibbs(), observe(...), Topics(), 0)`.
    """
    watched = replace(method, chains=max(CHAINS, method.chains)) if isinstance(method, Sampler) else method
    posterior = watched.monitor(cluster, topics, seed=seed, device=device)
    return Diagnostics(
        traces=tuple(
            Trace(name, values, posterior.trace_interval, *convergence(values))
            for name, values in posterior.traces.items()
        ),
        held_out=held_out_likelihood(method, cluster, topics, seed, device),
        top_words=top_words(posterior),
        num_summary_topics=topics.summary,
        num_tokens=len(cluster.words),
    )


def convergence(values: FloatArray) -> tuple[float, float] | tuple[None, None]:
    """Split R-hat and the effective sample size of the second half of `values`, shaped (chains, points)."""
    import torch
    from pyro.ops.stats import effective_sample_size, split_gelman_rubin

    settled = torch.tensor(values[:, values.shape[1] // 2 :], dtype=torch.float64)
    if len(settled) < 2 or settled.shape[1] < MIN_POINTS or (settled == settled[:, :1]).all():
        return None, None
    return float(split_gelman_rubin(settled)), float(effective_sample_size(settled))


def held_out_likelihood(
    method: InferenceMethod, cluster: Observations, topics: Topics, seed: int, device: str = "cpu"
) -> float | None:
    """Fit to nine tokens in ten, and score the rest in nats a token. None if there are under ten tokens.

    The split depends on the cluster alone, so methods, priors and seeds are all scored on the same tokens.
    """
    held_out = hold_out(cluster)
    if not held_out.any():
        return None
    (posterior,) = method.fit([cluster.select(~held_out)], topics, seed=seed, device=device)
    return mean_log_likelihood(posterior, cluster.select(held_out), topics)


def hold_out(cluster: Observations) -> BoolArray:
    """Mark the tokens that a held-out fit does not see."""
    return np.random.default_rng(0).permutation(len(cluster.words)) < int(HELD_OUT_SHARE * len(cluster.words))


def mean_log_likelihood(posterior: Posterior, cluster: Observations, topics: Topics) -> float:
    """The mean of log p(w, y | θ̂, φ̂) over the tokens. y is scored too, so gated and plain fits compare."""
    in_block = cluster.gate_under(topics)[:, None] == (np.arange(topics.total) < topics.summary)
    joint = posterior.sentence_topics[cluster.sentences] * posterior.topic_words.T[cluster.words]
    return float(np.log(joint.sum(axis=1, where=in_block)).mean())


def top_words(posterior: Posterior) -> tuple[tuple[str, ...], ...]:
    """Each topic's likeliest words. Words that only the prior puts in a topic are left out."""
    lists = []
    for row in posterior.topic_words:
        best = np.argsort(-row, kind="stable")[:TOP_WORDS]
        floor = row.min(initial=1) if len(row) > TOP_WORDS else 0
        lists.append(tuple(posterior.vocabulary[word] for word in best if row[word] > floor))
    return tuple(lists)
