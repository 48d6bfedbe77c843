"""What summarizing returns."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from slda.core.records import Document, Skipped

# Ends a brief in Markdown or HTML, so that a later run does not take it for a source.
BRIEF_MARK = "<!-- Written by slda. -->"

Verdict = Literal["found", "unsure", "none"]


@dataclass(frozen=True, slots=True)
class Citation:
    """Where a sentence stands: its document, its place there, and its character span."""

    document: str
    index: int
    start: int
    end: int
    page: int | None
    time: float | None
    speaker: str | None


@dataclass(frozen=True, slots=True)
class CitedSentence(Citation):
    """A sentence with its source, its score, and the signals behind that score.

    `also_in` cites the other documents that say the same. `theme` indexes `Summary.themes`.
    """

    text: str
    score: float
    parts: Mapping[str, float]
    also_in: tuple[Citation, ...] = ()
    theme: int | None = None
    trimmed: bool = False


@dataclass(frozen=True, slots=True)
class Theme:
    """A summary topic of sLDA: its likeliest words, and its share of the cluster's words."""

    words: tuple[str, ...]
    share: float


@dataclass(frozen=True, slots=True)
class Answer:
    """Whether the documents answer the question.

    `confidence` is the chance that the first sentence answers a `pointed` question, or that a topic is the
    documents' own. `missing` has the question's words that occur nowhere. `encoder` names the reranker, if
    it was used, and `could_rerank` is whether it would have been if it were on the machine.
    """

    verdict: Verdict
    confidence: float
    missing: tuple[str, ...]
    pointed: bool
    encoder: str | None
    could_rerank: bool = False


@dataclass(frozen=True, slots=True)
class Summary:
    """The chosen sentences in reading order. `ranking` is every sentence, best first."""

    sentences: tuple[CitedSentence, ...]
    ranking: Sequence[CitedSentence]
    themes: tuple[Theme, ...]
    documents: tuple[Document, ...]
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]
    query: str | None
    language: str
    method: str
    answer: Answer | None = None

    @property
    def text(self) -> str:
        """One sentence a line, with no citation marks."""
        return "\n".join(sentence.text for sentence in self.sentences)
