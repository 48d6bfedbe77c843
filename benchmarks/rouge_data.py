"""Corpora ready to be scored many times: DUC by recall and the rest by F1, as in `slda evaluate`."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from slda import Summarizer
from slda.core.arrays import FloatArray
from slda.core.records import Cluster
from slda.evaluation.protocol import Protocol
from slda.evaluation.rouge import References
from slda.reading.corpus import read_corpus


def locate(data: Path, name: str) -> Path:
    return data / name if (data / name).is_dir() else data / f"{name}.jsonl"


@dataclass(frozen=True)
class Corpus:
    """The clusters have no references, so that no system can see them. `bytes` replaces their own budgets."""

    clusters: Sequence[Cluster]
    references: Sequence[References]
    measure: str
    bytes: int | None

    @classmethod
    def load(
        cls,
        data: Path,
        name: str,
        wordnet: Path | None,
        bytes: int | None = None,
        keep_stop_words: bool = True,
    ) -> "Corpus":
        path = locate(data, name)
        protocol = Protocol(
            bytes=bytes, cut_references=path.is_dir(), keep_stop_words=keep_stop_words, wordnet=wordnet
        )
        clusters = list(read_corpus(path, references=True))
        references = [
            References(
                each.references,
                replace(protocol, words=None if bytes else each.words, language=each.language or "en"),
            )
            for each in clusters
        ]
        unseen = [replace(cluster, references=()) for cluster in clusters]
        return cls(unseen, references, "recall" if path.is_dir() else "f1", bytes)

    def score(self, summaries: Iterable[str]) -> FloatArray:
        """ROUGE-1, -2 and -SU4 in percent, shaped (clusters, 3)."""
        rows = (references.score(text) for references, text in zip(self.references, summaries, strict=True))
        return 100 * np.array(
            [
                [getattr(score, self.measure) for score in (row.rouge_1, row.rouge_2, row.rouge_su4)]
                for row in rows
            ]
        )

    def score_system(self, summarizer: Summarizer) -> FloatArray:
        return self.score(summarizer.summarize_cluster(each, bytes=self.bytes).text for each in self.clusters)
