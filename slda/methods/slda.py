"""The first paper's two methods."""

from dataclasses import dataclass, replace

from slda.inference.fitting import TopicFitting
from slda.methods.base import Coverage, Greedy, Outcome, Task
from slda.methods.baselines import concepts


@dataclass(frozen=True, kw_only=True)
class Slda(Greedy, TopicFitting):
    """The SVM fused with word frequencies (Celikyilmaz 2010, section 3). sLDA's topics give the order."""

    def run(self, task: Task) -> Outcome:
        draft = task.draft(self.topics)
        scores = draft.fused * task.focus.steering
        outcome = self.fill(task, scores, draft.parts._asdict(), task.model.fusion.overlap)
        return replace(outcome, fitted=(draft, self.fit(draft.observations, task.device, task.jobs)))


@dataclass(frozen=True, kw_only=True)
class SldaIlp(Coverage, TopicFitting):
    """A bigram weighs the total or the mean score of its sentences (Celikyilmaz 2010, section 4.3)."""

    @property
    def idle(self) -> set[str]:
        return super().idle - {"selection.weights", "seed"}

    def run(self, task: Task) -> Outcome:
        draft, terms = task.draft(self.topics), task.collection.terms
        weights = terms.per_term(draft.fused * task.focus.steering)
        if self.selection.weights == "mean":
            weights = weights / terms.sentence_counts
        weights *= concepts(terms, terms.sentence_counts)
        outcome = self.cover(task, weights[:, None], draft.parts._asdict())
        return replace(outcome, fitted=(draft, self.fit(draft.observations, task.device, task.jobs)))
