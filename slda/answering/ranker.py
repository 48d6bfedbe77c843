"""The learned part of answering: which of a shortlist is the answer, and how sure that is."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from slda.answering.features import Columns, Shortlist
from slda.answering.passages import Passages
from slda.core.arrays import FloatArray, IntArray
from slda.core.errors import ModelError
from slda.scoring.svm import sigmoid

RERANKED = 32  # The most that two cores rerank in about a third of a second.
# On a near tie, a sentence that stands alone opens a brief better. So little costs no accuracy.
_LEANING = 0.4
_OWN_SHARE = 0.5  # In cross-validation, this mix beat a network that was free to weigh every feature.


@dataclass(frozen=True)
class Network:
    """A linear model of the features `names`, plus one hidden layer of rectifiers."""

    names: tuple[str, ...]
    direct_weights: FloatArray
    hidden_weights: FloatArray
    hidden_bias: FloatArray
    output_weights: FloatArray
    output_bias: float

    def __post_init__(self) -> None:
        size, (hidden,) = len(self.names), self.hidden_bias.shape
        shapes = self.direct_weights.shape, self.hidden_weights.shape, self.output_weights.shape
        if shapes != ((size,), (size, hidden), (hidden,)):
            raise ValueError("the answer ranker's layers do not fit together")

    def logits(self, columns: Mapping[str, Any]) -> FloatArray:
        if missing := set(self.names) - set(columns):
            raise ModelError(
                f"the model needs the unknown feature {min(missing)}: retrain it with `slda train`"
            )
        inputs = np.array([columns[name] for name in self.names], np.float32).T
        hidden = np.maximum(inputs @ self.hidden_weights + self.hidden_bias, 0)
        return inputs @ self.direct_weights + hidden @ self.output_weights + self.output_bias


@dataclass(frozen=True)
class Ranked:
    """A shortlist, best first, with the `logits` that put it in that order."""

    shortlist: Shortlist
    logits: FloatArray

    @classmethod
    def by(cls, shortlist: Shortlist, logits: FloatArray) -> "Ranked":
        order = np.argsort(-logits, kind="stable")
        return cls(shortlist.take(order), logits[order] - np.logaddexp.reduce(logits))

    @property
    def sentences(self) -> IntArray:
        return self.shortlist.sentences

    def for_reranker(self, passages: Passages) -> list[str]:
        """The best few, each under its title and headings.

        The sentence before is left out: it would lend its own answer to any that leans on it.
        """
        best = self.sentences[:RERANKED].tolist()
        contexts = (passages.contexts[passages.sections[number]].split("\n")[1:] for number in best)
        return [". ".join([*context, passages.texts[n]]) for n, context in zip(best, contexts, strict=True)]

    def reranked(self, scores: FloatArray) -> Shortlist:
        """The best few, with the reranker's `scores`, their own logits, and the two `joined`, as features."""
        best, own = self.shortlist.take(np.arange(len(scores))), np.maximum(self.logits[: len(scores)], -10)
        return best.adding(reranker=scores / 10, ranker=own / 10, joined=(scores + _OWN_SHARE * own) / 10)


@dataclass(frozen=True)
class Judge:
    """`ranker` orders a shortlist. Of the first, `right` gives the odds that it answers, and `on_topic`
    the odds that the question is on the documents' subject at all."""

    ranker: Network
    right: Network
    on_topic: Network

    def chances(self, ranked: Ranked) -> tuple[float, float]:
        inputs = verdict_inputs(ranked)
        right, on_topic = (float(sigmoid(each.logits(inputs))) for each in (self.right, self.on_topic))
        return right * on_topic, on_topic


@dataclass(frozen=True)
class AnswerModel:
    """`reranked` is there if the reranker was at hand in training."""

    plain: Judge
    reranked: Judge | None


def rank(ranker: Network, shortlist: Shortlist, boost: FloatArray) -> Ranked:
    logits = ranker.logits(ranker_inputs(shortlist)) + boost[shortlist.sentences]
    return Ranked.by(shortlist, logits - _LEANING * shortlist.features["leans"])


def ranker_inputs(shortlist: Shortlist) -> Columns:
    """Each feature, how far it falls short of the best, and what describes the whole question."""
    size, features = len(shortlist.sentences), shortlist.features
    if "joined" in features:  # After the reranker, only the scale is left to learn.
        return {"joined_behind": features["joined"] - features["joined"].max()}
    behind = {f"{name}_behind": values - values.max() for name, values in features.items()}
    return features | behind | {name: np.full(size, value) for name, value in shortlist.overall.items()}


def verdict_inputs(ranked: Ranked) -> dict[str, float]:
    features, chances = ranked.shortlist.features, np.exp(ranked.logits)
    first = {f"first_{name}": float(values[0]) for name, values in features.items()}
    best = {f"best_{name}": float(values.max()) for name, values in features.items()}
    lead = {"share": float(chances[0]), "lead": float(chances[0] - chances[1:2].sum())}
    return ranked.shortlist.overall | first | best | lead
