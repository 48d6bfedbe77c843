"""Scoring systems on the clusters of a corpus."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from slda.core.errors import InputError
from slda.core.records import Cluster
from slda.evaluation.protocol import Protocol
from slda.evaluation.rouge import References, Scores
from slda.language.languages import language_of
from slda.reading.corpus import Entry
from slda.reading.decoding import decode

System = Callable[[Cluster], str]


@dataclass(frozen=True)
class SummaryFile:
    """A system whose summaries are already written. A cluster in `failed` has an empty one."""

    name: str
    summaries: Mapping[str, str]
    failed: tuple[str, ...] = ()

    def __call__(self, cluster: Cluster) -> str:
        if cluster.id not in self.summaries:
            raise InputError(f"{self.name} has no summary of it: score the corpus that it was made from")
        return self.summaries[cluster.id]


def read_summaries(path: Path) -> SummaryFile:
    """Read JSON Lines of `{"id", "summary"}`, such as `summarize --corpus` writes."""
    summaries, failed = {}, []
    for number, line in enumerate(decode(str(path), path.read_bytes()).split("\n"), 1):
        if not line.strip():
            continue
        match _parsed(line):
            case {"id": str() | int() as name, "summary": str(text)}:
                pass
            case {"id": str() | int() as name, "error": str()}:
                text = ""
                failed.append(str(name))
            case _:
                raise InputError(
                    f'{path}, line {number}: write {{"id": "...", "summary": "..."}} on each line'
                )
        if str(name) in summaries:
            raise InputError(f"{path}, line {number}: a second summary of {name}; keep one for each cluster")
        summaries[str(name)] = text
    return SummaryFile(str(path), summaries, tuple(failed))


def _parsed(line: str) -> object:
    try:
        return json.loads(line)
    except (ValueError, RecursionError):
        return None


@dataclass(frozen=True, slots=True)
class ClusterScores:
    """One cluster's scores, a system each, and the protocol that gave them."""

    id: str
    protocol: Protocol
    scores: tuple[Scores, ...]


@dataclass(frozen=True)
class Scoring:
    """Scores every system on an entry, in its language and, unless `protocol` has a limit, at its words."""

    systems: Sequence[System]
    protocol: Protocol

    def __call__(self, entry: Entry) -> ClusterScores:
        try:
            return self._score(entry.load())
        except InputError as error:
            raise InputError(f"cluster {entry.id}: {error}") from error

    def _score(self, cluster: Cluster) -> ClusterScores:
        if not (texts := [text for text in cluster.references if text.strip()]):
            raise InputError("it has no references: evaluation needs a corpus with reference summaries")
        language = language_of(cluster)
        protocol = replace(self.protocol, language=language)
        if protocol.words is None and protocol.bytes is None:
            protocol = replace(protocol, words=cluster.words)
        references = References(texts, protocol)
        unseen = replace(cluster, references=())
        scores = tuple(references.score(system(unseen), rouge_l=True) for system in self.systems)
        return ClusterScores(cluster.id, protocol, scores)
