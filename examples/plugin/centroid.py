"""A method from outside the package: the sentences that are closest to the cluster's centroid."""

from dataclasses import dataclass

from slda.methods.base import Greedy, Outcome, Task


@dataclass(frozen=True)
class Centroid(Greedy):
    decay: float

    def run(self, task: Task) -> Outcome:
        collection = task.collection
        cosines = collection.cosines(collection.centroid(self.decay**collection.places))
        return self.fill(task, cosines * task.focus.steering, {"centroid": cosines}, overlap=0.5)
