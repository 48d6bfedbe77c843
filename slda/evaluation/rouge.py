"""ROUGE (Lin 2004) with the references pooled, as ROUGE-1.5.5 scores DUC."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from slda.evaluation.protocol import Protocol

_MAX_SKIP = 4  # The 4 of ROUGE-SU4.


@dataclass(frozen=True, slots=True)
class Score:
    """Shares from 0 to 1."""

    recall: float
    precision: float

    @property
    def f1(self) -> float:
        total = self.recall + self.precision
        return 2 * self.recall * self.precision / total if total else 0.0


@dataclass(frozen=True, slots=True)
class Scores:
    """One summary's scores. `rouge_l` is there only when asked for."""

    rouge_1: Score
    rouge_2: Score
    rouge_su4: Score
    rouge_l: Score | None = None


class References:
    """A cluster's references, prepared once to score many summaries."""

    def __init__(self, texts: Iterable[str], protocol: Protocol) -> None:
        self._protocol = protocol
        self._stems = [protocol.stems(protocol.cut(t) if protocol.cut_references else t) for t in texts]
        self._pools = [
            _Pool([grams(stems) for stems in self._stems]) for grams in (_unigrams, _bigrams, _skip_bigrams)
        ]

    def score(self, summary: str, *, rouge_l: bool = False) -> Scores:
        """Score `summary`. ROUGE-L takes far longer than the rest together."""
        stems = self._protocol.stems(self._protocol.cut(summary))
        unigrams, bigrams, skip_bigrams = self._pools
        return Scores(
            unigrams.score(_unigrams(stems)),
            bigrams.score(_bigrams(stems)),
            skip_bigrams.score(_skip_bigrams(stems)),
            self._longest_common_subsequence(stems) if rouge_l else None,
        )

    def _longest_common_subsequence(self, stems: Sequence[str]) -> Score:
        from rouge_score.rouge_scorer import RougeScorer

        scorer = RougeScorer(["rougeL"], tokenizer=_Pretokenized())
        hits = sum(
            round(scorer.score(reference, stems)["rougeL"].recall * len(reference))
            for reference in self._stems
        )
        return _pooled(hits, sum(map(len, self._stems)), len(stems) * len(self._stems))


class _Pool:
    """One kind of gram in all the references. A hit is clipped by each reference's own count."""

    def __init__(self, references: Sequence[Sequence[Hashable]]) -> None:
        self._num_references = len(references)
        self._size = sum(map(len, references))
        self._counts: dict[Hashable, list[int]] = {}
        for grams in references:
            for gram, count in Counter(grams).items():
                self._counts.setdefault(gram, []).append(count)

    def score(self, grams: Sequence[Hashable]) -> Score:
        found = Counter(filter(self._counts.__contains__, grams))
        hits = sum(min(count, limit) for gram, count in found.items() for limit in self._counts[gram])
        return _pooled(hits, self._size, len(grams) * self._num_references)


class _Pretokenized:
    """Lets rouge-score take our stems: its own tokenizer drops every script but Latin."""

    def tokenize(self, stems: Sequence[str]) -> Sequence[str]:
        return stems


def _pooled(hits: int, in_references: int, in_summary: int) -> Score:
    return Score(hits / in_references, hits / in_summary) if hits else Score(0.0, 0.0)


def _unigrams(stems: Sequence[str]) -> Sequence[Hashable]:
    return stems


def _bigrams(stems: Sequence[str]) -> Sequence[Hashable]:
    return list(pairwise(stems))


def _skip_bigrams(stems: Sequence[str]) -> Sequence[Hashable]:
    # ROUGE-1.5.5 leaves the last word out of the unigrams, and so does every published figure.
    grams: list[Hashable] = list(stems[:-1])
    for distance in range(1, _MAX_SKIP + 2):
        grams += zip(stems, stems[distance:], strict=False)
    return grams
