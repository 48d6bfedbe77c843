"""What the answer ranker learns from: each question's shortlist, and which of it answers."""

from dataclasses import dataclass

import numpy as np

from slda.answering.features import Shortlist, shortlist
from slda.answering.passages import Passages, passages_of
from slda.answering.rules import demands
from slda.core.arrays import BoolArray, FloatArray
from slda.core.records import Cluster
from slda.index.collection import collect
from slda.language.questions import Question, read_question
from slda.reading.question_sets import Asked

_IN_A_SMALL_FOLDER = 0.15  # The share of questions that are also asked of a few sentences, as users do.
_WITHOUT_VECTORS = 0.2  # The share that are also asked as in another language.
_BORROWED = 0.3  # Questions from other folders, which are off this one's subject, for each of its own.


@dataclass(frozen=True)
class Example:
    """`hits` marks the sentences of the collection that answer. `group` numbers its folder."""

    passages: Passages
    question: Question
    shortlist: Shortlist
    boost: FloatArray
    hits: BoolArray
    is_off_topic: bool
    corpus: int
    group: int


def folder_examples(
    cluster: Cluster,
    questions: tuple[Asked, ...],
    strangers: list[str],
    place: tuple[int, int],
    rng: np.random.Generator,
) -> list[Example]:
    """Each question as it is, and some in other conditions. `place` is the folder's corpus and group."""
    whole = passages_of(collect(cluster, stemmer="snowball"))
    borrowed = rng.permutation(len(strangers))[: round(_BORROWED * len(questions))]
    examples = []
    for asked in (*questions, *(Asked(strangers[number], kind="off") for number in borrowed)):
        examples.append(example := _example(whole, asked, place))
        if rng.random() < _WITHOUT_VECTORS:
            examples.append(_example(whole, asked, place, use_vectors=False))
        if rng.random() < _IN_A_SMALL_FOLDER:
            examples.append(_example(_excerpt(example, rng), asked, place))
    return examples


def _hits(passages: Passages, asked: Asked) -> BoolArray:
    collection = passages.collection
    placed = zip(collection.owners.tolist(), collection.sentences, strict=True)
    return np.array(
        [asked.is_answered_by(collection.documents[owner].id, s.start, s.end) for owner, s in placed]
    )


def _example(passages: Passages, asked: Asked, place: tuple[int, int], use_vectors: bool = True) -> Example:
    question = read_question(asked.query, passages.collection.language)
    boost = demands(passages, question).boost
    listed = shortlist(passages, question, boost, use_vectors)
    return Example(passages, question, listed, boost, _hits(passages, asked), asked.kind == "off", *place)


def _excerpt(example: Example, rng: np.random.Generator) -> Passages:
    """Three to twenty sentences in a row, around an answer, or else around what comes closest to one."""
    whole, hits = example.passages, example.hits
    numbers, size = np.arange(len(whole.texts)), rng.integers(3, 21)
    first = rng.choice(numbers[hits] if hits.any() else example.shortlist.sentences[:1]) - rng.integers(size)
    kept = (numbers >= first) & (numbers < max(first, 0) + size)
    return passages_of(whole.collection.scoring_only(kept))
