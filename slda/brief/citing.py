"""From chosen sentences to a summary that can be checked: sources, agreement, themes and ranking."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from graph.records import Graph
from slda.brief.agreement import Witnesses
from slda.brief.ordering import reading_order
from slda.core.arrays import FloatArray, distinct
from slda.core.records import Document, Sentence
from slda.core.summary import Answer, Citation, CitedSentence, Summary, Theme
from slda.index.collection import Collection
from slda.inference.observations import observed_words
from slda.inference.records import Posterior
from slda.language.sentences import locate
from slda.methods.base import Outcome, Task
from slda.scoring.draft import Draft
from slda.selection.greedy import best_first

_THEME_WORDS = 6  # As many as fit on a line of the page.


@dataclass(frozen=True)
class Quoted:
    """The sentences to quote, in `order`, and every sentence's score. `in_themes` is (sentences, themes)."""

    collection: Collection
    neighbours: Graph
    order: Sequence[int]
    scores: FloatArray
    parts: dict[str, FloatArray]
    themes: tuple[Theme, ...] = ()
    in_themes: FloatArray | None = None


def in_reading_order(task: Task, outcome: Outcome) -> Quoted:
    themes, in_themes = _themes(*outcome.fitted) if outcome.fitted else ((), None)
    parts = outcome.parts | ({"query": task.focus.sentence} if task.focus.touches else {})
    order = reading_order(task.collection, outcome.choice.sentences, outcome.scores, in_themes)
    order = list(dict.fromkeys([*outcome.choice.answer, *order]))
    return Quoted(task.collection, task.neighbours, order, outcome.scores, parts, themes, in_themes)


def build_summary(
    quoted: Quoted, query: str | None, answer: Answer | None, method: str, warnings: list[str]
) -> Summary:
    """Cite the chosen sentences. `query` is what was asked, even if the method set it aside."""
    collection = quoted.collection
    ranking = Ranking(collection, quoted.scores, quoted.parts, quoted.in_themes)
    witnesses = Witnesses(collection, quoted.neighbours)

    def with_agreement(number: int) -> CitedSentence:
        others = tuple(_cite(collection.documents[owner], each) for owner, each in witnesses.of(number))
        return replace(ranking.scored(number), also_in=others)

    return Summary(
        sentences=tuple(map(with_agreement, quoted.order)),
        ranking=ranking,
        themes=quoted.themes,
        documents=collection.given,
        skipped=collection.skipped,
        warnings=tuple(warnings),
        query=query,
        language=collection.language,
        method=method,
        answer=answer,
    )


@dataclass(eq=False, repr=False)
class Ranking(Sequence[CitedSentence]):
    """Every sentence, best first, then furniture and copies with a score of 0. Built when first read."""

    _collection: Collection
    _scores: FloatArray
    _parts: dict[str, FloatArray]
    _in_themes: FloatArray | None

    def __len__(self) -> int:
        return len(self._collection) + len(self._collection.others)

    def __getitem__(self, index: Any) -> Any:
        return self._rows[index]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Ranking) and self._rows == other._rows

    def scored(self, number: int) -> CitedSentence:
        """The collection's sentence `number`, with its score."""
        collection = self._collection
        sentence, text = collection.sentences[number], collection.texts[number]
        return CitedSentence(
            **asdict(_cite(collection.documents[collection.owners[number]], sentence)),
            text=text,
            score=_rounded(self._scores[number]),
            parts={name: _rounded(values[number]) for name, values in self._parts.items()},
            theme=None if self._in_themes is None else int(self._in_themes[number].argmax()),
            trimmed=text != sentence.text,
        )

    @cached_property
    def _rows(self) -> list[CitedSentence]:
        documents = self._collection.documents
        return [self.scored(number) for number in best_first(self._scores)] + [
            CitedSentence(
                **asdict(_cite(documents[owner], sentence)), text=sentence.text, score=0.0, parts={}
            )
            for owner, sentence in self._collection.others
        ]


def _rounded(value: float) -> float:
    return float(f"{value:.4g}")


def _cite(document: Document, sentence: Sentence) -> Citation:
    mark = locate(document, sentence.start)
    page, time = (mark.page, mark.time) if mark else (None, None)
    return Citation(document.id, sentence.index, sentence.start, sentence.end, page, time, sentence.speaker)


def _themes(draft: Draft, posterior: Posterior) -> tuple[tuple[Theme, ...], FloatArray]:
    """The summary topics, or every topic of plain LDA, and each sentence's share in them."""
    topics, tokens = draft.topics, draft.collection.tokens
    count = topics.summary or topics.other
    words = observed_words(tokens)
    sizes = np.bincount(posterior.token_topics, minlength=count)
    themes = []
    for topic in range(count):
        used = distinct(draft.observations.words[posterior.token_topics == topic])
        likeliest = used[best_first(posterior.topic_words[topic, used])[:_THEME_WORDS]]
        share = _rounded(sizes[topic] / max(sizes.sum(), 1))
        themes.append(Theme(tuple(tokens.spellings[word] for word in words[likeliest]), share))
    return tuple(themes), posterior.sentence_topics[:, :count]
