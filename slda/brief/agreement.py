"""Which other documents say the same as a sentence."""

from collections import defaultdict

import numpy as np

from graph.records import Graph
from slda.core.arrays import totals
from slda.core.records import Sentence
from slda.index.collection import Collection, wording
from slda.language.statements import figures, is_negated

LEAST_COSINE = 0.6  # Below it, sentences tend to share a subject but not a claim.


class Witnesses:
    """Finds reprints of a sentence, and those of its `neighbours` that are close and do not contradict it."""

    def __init__(self, collection: Collection, neighbours: Graph) -> None:
        self._collection, self._neighbours = collection, neighbours
        self._prints: dict[str, list[tuple[int, Sentence]]] = defaultdict(list)
        own = zip(collection.owners.tolist(), collection.sentences, strict=True)
        for owner, sentence in (*own, *collection.others):
            self._prints[wording(sentence.text)].append((owner, sentence))

    def of(self, number: int) -> list[tuple[int, Sentence]]:
        """Each other document's place and its closest sentence, for the collection's sentence `number`."""
        collection, graph = self._collection, self._neighbours
        text, edges = collection.sentences[number].text, slice(*graph.offsets[number : number + 2])
        found: dict[int, Sentence] = {}
        for cosine, other in sorted(zip(graph.values[edges], graph.columns[edges], strict=True)):
            if cosine >= LEAST_COSINE and not conflicts(text, collection.sentences[other].text):
                found.update(self._prints[wording(collection.sentences[other].text)])
        found.update(self._prints[wording(text)])
        del found[collection.owners[number]]
        return sorted(found.items(), key=lambda item: collection.shelf[item[0]])


def neighbours_of(collection: Collection, quoted: list[int]) -> Graph:
    """A graph with edges from the `quoted` sentences alone, where no method has built the whole one."""
    vectors, edges = collection.vectors, np.zeros((len(quoted), len(collection)))
    for row, number in zip(edges, sorted(quoted), strict=True):
        own = slice(*vectors.offsets[number : number + 2])
        weights = totals(vectors.columns[own], vectors.values[own], collection.terms.num_words)
        row[:] = collection.cosines(weights)
    rows, columns = np.nonzero(edges >= LEAST_COSINE)
    offsets = np.searchsorted(np.array(sorted(quoted), int)[rows], np.arange(len(collection) + 1))
    return Graph(offsets, columns, edges[rows, columns])


def conflicts(one: str, other: str) -> bool:
    """Whether only one of two like sentences is negated, or each has a figure that the other lacks."""
    ours, theirs = figures(one), figures(other)
    return is_negated(one) != is_negated(other) or bool(ours - theirs and theirs - ours)
