"""Summarizing a corpus: one line of JSON for each cluster, whether it succeeds or not."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, replace

from slda.batch.journal import KEY_SIZE
from slda.core.errors import ConfigError, InputError, ModelError
from slda.core.records import Cluster
from slda.core.summary import Summary
from slda.reading.corpus import Entry
from slda.report.record import as_record, to_json


@dataclass(frozen=True, slots=True)
class Line:
    """A cluster's line of output, the key of what it was made from, and what the user should hear."""

    id: str
    key: bytes
    data: bytes
    error: str | None = None
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True)
class CorpusJob:
    """Turns an entry into its line. A `query` or `language` here beats the cluster's own.

    `fingerprint` changes with everything but the cluster that could change a line.
    """

    summarize: Callable[[Cluster], Summary]
    fingerprint: str
    query: str | None = None
    language: str | None = None
    ranking: bool = False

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
        return hashlib.sha256(f"{self.fingerprint}{cluster!r}".encode()).digest()[:KEY_SIZE]

    def _summarize(self, cluster: Cluster) -> Line:
        query = cluster.query if self.query is None else self.query
        asked = replace(cluster, query=query, language=self.language or cluster.language)
        summary = self.summarize(asked)
        data = to_json({"id": cluster.id, **as_record(summary, ranking=self.ranking)}).encode()
        skipped = (f"skipped {each.document}: {each.reason}" for each in summary.skipped)
        return Line(cluster.id, self._key(cluster), data, warnings=(*skipped, *summary.warnings))
