"""`method=graph`."""

from dataclasses import dataclass, replace

from graph.mmr import mmr_order
from graph.pagerank import pagerank
from slda.core.arrays import scaled
from slda.methods.base import Greedy, Outcome, Task
from slda.scoring.centrality import GraphBuilding


@dataclass(frozen=True, kw_only=True)
class GraphRank(Greedy, GraphBuilding):
    """LexPageRank, then the modified MMR (Yin, Pei and Huang 2012). A question biases the walk."""

    @property
    def idle(self) -> set[str]:
        unfitted = set() if self.similarity.is_soft else {"inference", "seed"}
        return super().idle | self.idle_in_graph | unfitted | (set() if self.needs_slda else {"topics"})

    def run(self, task: Task) -> Outcome:
        fitted = None
        if self.needs_slda:
            draft = task.draft(self.topics)
            fitted = draft, self.fit(draft.observations, task.device, task.jobs)
        posterior = fitted[1] if fitted else None
        graph = self.build_graph(task.collection, task.neighbours, posterior, task.device, task.jobs)
        scores = pagerank(graph, self.graph.damping, task.focus.sentence)
        order = mmr_order(graph, scores, self.graph.omega, self.graph.normalise)
        outcome = self.fill(task, scores, {"graph": scaled(scores)}, order=lambda _: order)
        return replace(outcome, fitted=fitted)
