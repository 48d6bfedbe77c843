"""Summarizing a corpus: one line of JSON for each cluster, whether it succeeds or not."""

import hashlib
from collections.abc import Callable, Generator, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import TypeVar

import joblib

from slda.api import Summarizer
from slda.batch.journal import KEY_SIZE
from slda.batch.workers import ordered_map
from slda.config.settings import Settings
from slda.core.codec import to_mapping
from slda.core.errors import ConfigError, InputError, ModelError
from slda.core.records import Cluster
from slda.reading.corpus import Entry
from slda.report.record import as_record, to_json

Result = TypeVar("Result")


@dataclass(frozen=True, slots=True)
class Line:
    """A cluster's line of output, the key of what it was made from, and what the user should hear."""

    id: str
    key: bytes
    data: bytes
    error: str | None = None
    warnings: tuple[str, ...] = ()


@dataclass
class CorpusJob:
    """Turns an entry into its line. A `query`, `language` or `budget` here beats the cluster's own."""

    summarizer: Summarizer
    budget: Mapping[str, int]
    query: str | None = None
    language: str | None = None
    ranking: bool = False
    _fingerprint: str = field(init=False)

    def __post_init__(self) -> None:
        settings = to_mapping(replace(self.summarizer.settings, jobs=None, scheduler=None))
        request = dict(self.budget), self.query, self.language, self.ranking
        self._fingerprint = joblib.hash((settings, self.summarizer.model, request))

    def __call__(self, entry: Entry) -> Line:
        cluster = None
        try:
            cluster = entry.load()
            return self._summarize(cluster)
        except (ConfigError, ModelError):
            raise  # Every other cluster would fail in the same way.
        except InputError as error:
            cause = str(error)
        except Exception as error:  # Not even a fault of ours on one cluster may cost the rest.
            cause = f"unexpected {type(error).__name__}: {error}"
        data = to_json({"id": entry.id, "error": cause}).encode()
        return Line(entry.id, self._key(cluster or entry.id), data, cause)

    def key(self, entry: Entry) -> bytes:
        """The key that the line would have. It depends on neither the path of the corpus nor the workers."""
        try:
            return self._key(entry.load())
        except Exception:
            return self._key(entry.id)

    def _key(self, cluster: Cluster | str) -> bytes:
        return hashlib.sha256(f"{self._fingerprint}{cluster!r}".encode()).digest()[:KEY_SIZE]

    def _summarize(self, cluster: Cluster) -> Line:
        query = cluster.query if self.query is None else self.query
        asked = replace(cluster, query=query, language=self.language or cluster.language)
        summary = self.summarizer.summarize_cluster(asked, **self.budget)
        data = to_json({"id": cluster.id, **as_record(summary, ranking=self.ranking)}).encode()
        skipped = (f"skipped {each.document}: {each.reason}" for each in summary.skipped)
        return Line(cluster.id, self._key(cluster), data, warnings=(*skipped, *summary.warnings))


def map_entries(
    function: Callable[[Entry], Result], entries: Iterable[Entry], settings: Settings
) -> Generator[Result, None, None]:
    """`function` of each entry in order, on the workers that `settings` asks for."""
    rest = iter(entries)
    if settings.scheduler is None:
        # Loading the kernels takes as long as ten clusters, so do it once, before the workers fork.
        yield from ordered_map(function, islice(rest, 1), jobs=1, scheduler=None)
    yield from ordered_map(function, rest, jobs=settings.jobs, scheduler=settings.scheduler)
