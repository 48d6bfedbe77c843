"""The signals of one question on one collection. Each is worked out when a method first asks for it.

sentences ─ SVM + SumBasic ─ draft ─ gate y ─ sLDA ─ graph rank

Training takes the term model's inputs from this same class, which never sees a reference.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from graph.records import Graph
from slda.config.settings import Settings
from slda.core.arrays import BoolArray, FloatArray
from slda.core.budget import Budget
from slda.index.collection import Collection
from slda.inference.observations import observe_tokens
from slda.inference.records import Observations, Posterior, Topics
from slda.scoring.centrality import build_graph, centrality, cosine_graph
from slda.scoring.focus import Focus, focus_on
from slda.scoring.fusion import Fusion
from slda.scoring.meta_features import meta_features, top_for
from slda.scoring.sumbasic import score_bi, score_uni
from slda.scoring.svm import Classifier
from slda.selection.choose import Chooser

# The draft stands in for about four references of a hundred words.
DRAFT_WORDS = 400
DRAFT_SHARE = 0.25


@dataclass
class Flow:
    """`device` is where inference runs, and `jobs` the number of threads that a kernel may use."""

    collection: Collection
    query: str | None
    settings: Settings
    classifier: Classifier
    fusion: Fusion
    device: str = "cpu"
    jobs: int = 1

    @property
    def heeded_query(self) -> str | None:
        return self.query if self.settings.use_query and self.settings.method != "lead" else None

    @cached_property
    def focus(self) -> Focus:
        return focus_on(self.collection, self.heeded_query)

    @cached_property
    def features(self) -> FloatArray:
        return meta_features(self.collection, top_for(self.classifier.machine.support.shape[1]))

    @cached_property
    def parts(self) -> dict[str, FloatArray]:
        """P(l = 1 | x), ScoreUni and ScoreBi."""
        collection = self.collection
        probability = self.classifier.probability(self.features)
        return {"svm": probability, "unigrams": score_uni(collection), "bigrams": score_bi(collection)}

    @cached_property
    def fused(self) -> FloatArray:
        return self.fusion.score(*self.parts.values())

    @cached_property
    def observations(self) -> Observations:
        """The best sentences so far stand in for a reference summary, and their words open the gate y."""
        words = self.collection.words
        order = np.argsort(-self.fused * self.focus.steering, kind="stable")
        spent = np.cumsum(words[order]) - words[order]
        in_draft = np.zeros(len(words))
        in_draft[order[spent <= min(DRAFT_WORDS, DRAFT_SHARE * words.sum())]] = 1
        return gated(self.collection, self.collection.terms.per_term(in_draft) > 0, self.settings.topics)

    @cached_property
    def posterior(self) -> Posterior:
        return self._fit(self.observations, self.settings.topics)

    @cached_property
    def neighbours(self) -> Graph:
        return cosine_graph(self.collection.vectors, self.settings.graph, self.jobs)

    @cached_property
    def graph(self) -> Graph:
        return build_graph(
            self.collection.tokens,
            self.collection.owners,
            self.settings.similarity,
            self.settings.graph,
            lambda: self.posterior,
            self._fit,
            self.jobs,
            self.neighbours,
        )

    @cached_property
    def rank(self) -> FloatArray:
        """LexPageRank, biased towards the query if there is one."""
        return centrality(self.graph, self.settings.graph, self.focus.sentence)

    def chooser(self, budget: Budget) -> Chooser:
        """An encoder judges by meaning, so with one a document needs none of the question's words."""
        relevant = self.focus.relevant | (self.settings.encoder is not None)
        return Chooser(self.collection, relevant, self.focus.answers, budget, self.settings.selection)

    def _fit(self, observations: Observations, topics: Topics) -> Posterior:
        inference, seed = self.settings.inference, self.settings.seed
        return inference.fit([observations], topics, seed=seed, device=self.device, jobs=self.jobs)[0]


def gated(collection: Collection, in_summary: BoolArray, topics: Topics) -> Observations:
    """The collection as sLDA observes it, with y = 1 for the words among the terms `in_summary`."""
    gate = in_summary[: collection.terms.num_words] if topics.summary else None
    return observe_tokens(collection.tokens, gate)
