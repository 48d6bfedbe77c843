"""From draws of z to a posterior. Every method ends here, so every method gives the same labels."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from slda.core.arrays import FloatArray, IntArray
from slda.inference.records import Observations, Posterior, Topics


@dataclass(frozen=True)
class Counts:
    """The expected n_wk, shaped (topics, words), and n_mk, shaped (sentences, topics)."""

    topic_words: FloatArray
    sentence_topics: FloatArray


def count_draws(cluster: Observations, topics: Topics, draws: IntArray) -> Counts:
    """Average the counts over one chain's draws of z, shaped (draws, tokens)."""

    def table(rows: IntArray, columns: IntArray, shape: tuple[int, int]) -> FloatArray:
        cells = rows.astype(np.int64) * shape[1] + columns
        return np.bincount(cells.ravel(), minlength=shape[0] * shape[1]).reshape(shape) / len(draws)

    return Counts(
        table(draws, cluster.words, (topics.total, len(cluster.vocabulary))),
        table(cluster.sentences, draws, (cluster.num_sentences, topics.total)),
    )


def match_topics(reference: FloatArray, candidate: FloatArray) -> IntArray:
    """For each row of `reference`, a different row of `candidate`, pairing the most alike first."""
    overlap = np.sqrt(reference) @ np.sqrt(candidate).T
    overlap /= np.sqrt(np.outer(reference.sum(axis=1), candidate.sum(axis=1))) + np.finfo(float).tiny
    matches = np.empty(len(reference), dtype=np.int64)
    for _ in matches:
        row, column = np.unravel_index(overlap.argmax(), overlap.shape)
        matches[row] = column
        overlap[row, :] = overlap[:, column] = -1
    return matches


def pool_chains(chains: Sequence[Counts], topics: Topics) -> Counts:
    """Average over chains. Each numbers its topics as it likes, so they are matched to the first's."""
    first, *others = chains
    if not others:
        return first
    topic_words, sentence_topics = first.topic_words.copy(), first.sentence_topics.copy()
    for chain in others:
        for block in topics.blocks:
            matches = block.start + match_topics(first.topic_words[block], chain.topic_words[block])
            topic_words[block] += chain.topic_words[matches]
            sentence_topics[:, block] += chain.sentence_topics[:, matches]
    return Counts(topic_words / len(chains), sentence_topics / len(chains))


def posterior_from_counts(
    cluster: Observations, topics: Topics, chains: Sequence[Counts], token_topics: IntArray
) -> Posterior:
    """Add the priors to the pooled counts and normalise. `token_topics` is a draw from the first chain."""
    counts = pool_chains(chains, topics)
    topic_words = counts.topic_words + topics.beta
    topic_words /= topic_words.sum(axis=1, keepdims=True)
    sentence_topics = counts.sentence_topics + topics.alphas
    sentence_topics /= sentence_topics.sum(axis=1, keepdims=True)
    return Posterior(topic_words, sentence_topics, token_topics.astype(np.int32), cluster.vocabulary)


def posterior_from_draws(cluster: Observations, topics: Topics, draws: IntArray) -> Posterior:
    """The posterior means given draws of z, shaped (chains, draws, tokens)."""
    chains = [count_draws(cluster, topics, chain) for chain in draws]
    return posterior_from_counts(cluster, topics, chains, draws[0, -1])


def log_joint(cluster: Observations, topics: Topics, token_topics: IntArray) -> float:
    """log p(w, y, z), with θ and φ integrated out."""
    from scipy.special import gammaln

    def log_evidence(counts: FloatArray, prior: FloatArray) -> float:
        rows, columns = counts.nonzero()
        cells = gammaln(counts[rows, columns] + prior[columns]) - gammaln(prior[columns])
        sizes = counts.sum(axis=1)
        return float(cells.sum() - (gammaln(sizes[sizes > 0] + prior.sum()) - gammaln(prior.sum())).sum())

    counts = count_draws(cluster, topics, token_topics[None])
    betas = np.full(len(cluster.vocabulary), float(topics.beta))
    return log_evidence(counts.topic_words, betas) + log_evidence(counts.sentence_topics, topics.alphas)
