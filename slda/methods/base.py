"""What a method is given, what it returns, and the two ways in which it can choose sentences."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import ClassVar

from graph.records import Graph
from slda.answering.answer import Reply
from slda.core.arrays import BoolArray, FloatArray
from slda.core.budget import Budget
from slda.index.collection import Collection
from slda.inference.records import Posterior
from slda.model_file import TrainedModel
from slda.models.topics import Topics
from slda.scoring.draft import Draft, write_draft
from slda.scoring.focus import Focus
from slda.selection.choose import Choice, Chooser, Selection
from slda.selection.greedy import best_first


@dataclass(frozen=True)
class Task:
    """One question on one collection. `neighbours` joins like sentences, and `jobs` counts threads."""

    collection: Collection
    focus: Focus
    budget: Budget
    model: TrainedModel
    neighbours: Graph
    device: str = "cpu"
    jobs: int = 1

    def draft(self, topics: Topics) -> Draft:
        return write_draft(self.collection, self.focus, self.model.classifier, self.model.fusion, topics)


@dataclass(frozen=True)
class Outcome:
    """The choice, a score for every sentence, and the signals behind the scores by name.

    A method that fits sLDA passes on the `fitted` topics, which give the summary its themes.
    """

    choice: Choice
    scores: FloatArray
    parts: dict[str, FloatArray]
    fitted: tuple[Draft, Posterior] | None = None


@dataclass(frozen=True, kw_only=True)
class Method(ABC):
    """A way to summarize, as a frozen dataclass.

    A field with the name of a shared setting, such as `seed` or `topics`, is given that setting. The other
    fields are the keys of its YAML file. An override of anything else is reported as having no effect.
    """

    heeds_query: ClassVar[bool] = True

    selection: Selection

    @abstractmethod
    def run(self, task: Task) -> Outcome:
        """Score the task's sentences, and choose among them."""

    def answer(
        self, collection: Collection, query: str, budget: Budget, model: TrainedModel, jobs: int | None
    ) -> Reply | None:
        """A method that can answer or decline a question does so here, before anything is summarized."""
        return None

    @property
    def idle(self) -> set[str]:
        """The keys, within its fields, that it does not read as it is set now."""
        return set()

    def chooser(self, task: Task) -> Chooser:
        return Chooser(task.collection, task.focus.relevant, task.focus.answers, task.budget, self.selection)


class Greedy(Method):
    """A method that rates sentences, and fills the budget from the top."""

    @property
    def idle(self) -> set[str]:
        return {"selection.solver", "selection.pool", "selection.nodes", "selection.weights"}

    def fill(
        self,
        task: Task,
        scores: FloatArray,
        parts: dict[str, FloatArray],
        overlap: float = 1.0,
        order: Callable[[BoolArray], Iterable[int]] | None = None,
    ) -> Outcome:
        """Take sentences by their `scores`, or in another `order`, as `Chooser.in_order` does."""
        choice = self.chooser(task).in_order(order or (lambda _: best_first(scores)), overlap)
        return Outcome(choice, scores, parts)


@dataclass(frozen=True, kw_only=True)
class Coverage(Method):
    """A method that weighs terms, and covers as much of that weight as the budget allows."""

    seed: int = 0

    @property
    def idle(self) -> set[str]:
        return {"selection.weights", "seed" if self.selection.solver == "ilp" else "selection.nodes"}

    def cover(self, task: Task, weights: FloatArray, parts: dict[str, FloatArray]) -> Outcome:
        """`weights[t, k]` is what term t earns the (k + 1)th time that the summary has it."""
        chooser = self.chooser(task)
        return Outcome(chooser.by_coverage(weights, self.seed), chooser.scores(weights), parts)
