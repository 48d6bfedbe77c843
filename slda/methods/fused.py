"""`method=fused`, the default."""

from dataclasses import dataclass, replace

import numpy as np

from slda.answering.answer import Reply, answer_question
from slda.answering.passages import passages_of
from slda.answering.reranker import reranker_for
from slda.core.arrays import FloatArray, scaled
from slda.core.budget import Budget
from slda.core.errors import ModelError
from slda.index.collection import Collection
from slda.language.questions import read_question
from slda.methods.base import Coverage, Outcome, Task
from slda.model_file import TrainedModel, shipped_answers
from slda.selection.choose import Chooser
from slda.term_model.evidence import Evidence, EvidenceGathering
from slda.term_model.inputs import term_features

# At full weight, unigrams crowd out the bigrams that carry the facts.
UNIGRAM_WEIGHT = 0.12


@dataclass(frozen=True, kw_only=True)
class Fused(Coverage, EvidenceGathering):
    """Every signal through the term model: draft, sLDA, graph rank, each term's chance, then coverage.

    A pointed question goes to the answer ranker instead.
    """

    @property
    def idle(self) -> set[str]:
        return super().idle - {"seed"} | self.idle_in_evidence

    def answer(
        self, collection: Collection, query: str, budget: Budget, model: TrainedModel, jobs: int | None
    ) -> Reply:
        answers, question = model.answers or shipped_answers(), read_question(query, collection.language)
        if self.encoder == "minilm" and not answers.reranked:
            raise ModelError(
                "the model's answer ranker was trained without the reranker: retrain it with encoder=minilm"
            )
        suits = bool(
            self.encoder and answers.reranked and question.is_pointed and collection.language == "en"
        )
        rerank = reranker_for(self.encoder, jobs) if suits else None
        reply = answer_question(passages_of(collection), question, budget, answers, rerank)
        return replace(reply, answer=replace(reply.answer, could_rerank=suits and not rerank))

    def run(self, task: Task) -> Outcome:
        if self.embeds and not task.model.encoder_term_model:
            raise ModelError(
                "the model was trained without an encoder: retrain it with `slda train CORPUS encoder=minilm`"
            )
        evidence = self.evidence(task)
        draft = evidence.draft
        parts = draft.parts._asdict() | {"graph": scaled(evidence.query_rank)}
        outcome = self.cover(task, self.weights(task, evidence), parts)
        return replace(outcome, fitted=(draft, evidence.posterior))

    def evidence(self, task: Task) -> Evidence:
        draft = task.draft(self.topics)
        posterior = self.fit(draft.observations, task.device, task.jobs)
        return self.gather(draft, posterior, task.neighbours, task.model.background, task.device, task.jobs)

    def weights(self, task: Task, evidence: Evidence) -> FloatArray:
        """What each term earns the first, second and third time that a summary has it."""
        model, terms = task.model, task.collection.terms
        term_model = (self.embeds and model.encoder_term_model) or model.term_model
        once, again = term_model.chances(term_features(evidence), task.budget.typical_words)
        first = once * np.where(terms.is_bigram, 1, UNIGRAM_WEIGHT)
        # A reference names its subject more than once, so further mentions are worth something too.
        weights = np.column_stack([first, first * again, first * again**2])
        return weights if model.knows_queries else weights * terms.mean_per_term(task.focus.steering)[:, None]

    def chooser(self, task: Task) -> Chooser:
        """An encoder judges by meaning, so with one a document needs none of the question's words."""
        return replace(super().chooser(task), relevant=task.focus.relevant | self.embeds)
