"""Which other documents say the same as a sentence."""

import re
from collections import defaultdict

from graph.records import Graph
from slda.core.records import Sentence
from slda.index.collection import Collection, wording

LEAST_COSINE = 0.6

_NEGATION = re.compile(
    r"(?i)n['’]t\b|[不没未无無]|ない|ません|\b(?:no|not|never|none|nor|neither|nobody|nothing|cannot|without|den(?:y|ie[sd])"
    r"|nicht|kein\w*|nie|ne|pas|jamais|não|nunca|non|niet|geen|не|нет)\b"
)
_FIGURE = re.compile(
    r"(?i)(?<!\w)-?\d+(?:[.,]\d+)*|\d+|\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen"
    r"|(?:twen|thir|for|fif|six|seven|eigh|nine)ty|hundreds?|thousands?|[mb]illions?)\b"
)


class Witnesses:
    """Finds reprints of a sentence, and those of its `neighbours` that are close and do not contradict it."""

    def __init__(self, collection: Collection, neighbours: Graph) -> None:
        self._collection, self._neighbours = collection, neighbours
        self._prints: dict[str, list[tuple[int, Sentence]]] = defaultdict(list)
        for owner, sentence in (
            *zip(collection.owners.tolist(), collection.sentences, strict=True),
            *collection.others,
        ):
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
        return sorted(found.items())


def conflicts(one: str, other: str) -> bool:
    """Whether only one of two like sentences is negated, or each has a figure that the other lacks."""
    figures, others = ({*_FIGURE.findall(text.lower())} for text in (one, other))
    is_negated = [_NEGATION.search(text) is not None for text in (one, other)]
    return is_negated[0] != is_negated[1] or bool(figures - others and others - figures)
