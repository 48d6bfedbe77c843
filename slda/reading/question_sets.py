"""A question set: JSON Lines of clusters, each with `questions` and the spans that answer them."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from slda.core.errors import InputError
from slda.core.records import Cluster
from slda.reading.corpus import Entry, corpus_entries
from slda.reading.jsonl import LineEntry


@dataclass(frozen=True)
class AnswerSpan:
    document: str
    start: int
    end: int


@dataclass(frozen=True)
class Asked:
    """With no `answers`, it is a near miss, or on another subject if its `kind` is "off"."""

    query: str
    answers: tuple[AnswerSpan, ...] = ()
    kind: str | None = None

    def is_answered_by(self, document: str, start: int, end: int) -> bool:
        return any(
            each.document == document and each.start < end and start < each.end for each in self.answers
        )


def is_question_set(path: Path) -> bool:
    """Whether the first line of a corpus has questions."""
    first = next(corpus_entries(path, references=False))
    return isinstance(first, LineEntry) and first.field("questions") is not None


def load_questions(entry: Entry) -> tuple[Cluster, tuple[Asked, ...]]:
    cluster = entry.load()
    assert isinstance(entry, LineEntry)
    try:
        questions = msgspec.convert(entry.field("questions"), tuple[Asked, ...])
    except msgspec.ValidationError as error:
        raise InputError(
            f'{entry.place}: "questions" must list objects with a "query" and "answers" ({error})'
        ) from error
    lengths = {document.id: len(document.text) for document in cluster.documents}
    for span in (span for each in questions for span in each.answers):
        if not 0 <= span.start < span.end <= lengths.get(span.document, -1):
            raise InputError(
                f"{entry.place}: no document {span.document!r} has the span {span.start} to {span.end}"
            )
    return cluster, questions
