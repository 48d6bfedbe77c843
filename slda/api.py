"""The Python API. It prints nothing, raises `SldaError`, and is safe to call from threads."""

import os
import warnings
from collections.abc import Collection as Container
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from slda.brief.agreement import neighbours_of
from slda.brief.citing import Quoted, build_summary, in_reading_order
from slda.config.compose import compose
from slda.config.settings import Config
from slda.core.budget import Budget
from slda.core.cores import one_blas_thread, usable_cores
from slda.core.errors import InputError
from slda.core.records import Cluster
from slda.core.summary import Summary
from slda.index.collection import Collection, collect
from slda.index.crowds import thin_crowds
from slda.inference.devices import resolve_device
from slda.inference.observations import observe
from slda.inference.records import Posterior
from slda.methods.base import Outcome, Task
from slda.model_file import DEFAULT_MODEL, TrainedModel, load_model
from slda.reading.rows import RowChoice
from slda.reading.sources import Source, as_sources, fingerprint, read_sources
from slda.scoring.centrality import cosine_graph
from slda.scoring.focus import focus_on

Location = str | os.PathLike[str]

# On fewer sentences, threads save less time than it takes to count the cores.
_WORTH_THREADS = 3000


class Summarizer:
    """A model and its settings, set up once for any number of summaries.

    `model` is a file from `slda train`, whose settings then apply, or None for the shipped one. `overrides`
    are Hydra overrides, and `config_dir` is a folder with the caller's own choices for them.

    >>> Summarizer(overrides=["method=lead"]).summarize("It rained. The levee broke.", sentences=1).text
    'It rained.'
    """

    def __init__(
        self,
        model: Location | None = None,
        overrides: Sequence[str] = (),
        *,
        config_dir: Location | None = None,
    ) -> None:
        self.model, self.config = configure(model, overrides, config_dir)
        self.settings = self.config.settings
        self.device = resolve_device(self.settings.device, self.settings.inference)
        self._latest: tuple[Hashable, Collection] | None = None

    def summarize(
        self,
        sources: Source | Iterable[Source],
        query: str | None = None,
        words: int | None = None,
        *,
        sentences: int | None = None,
        bytes: int | None = None,
        language: str | None = None,
        column: str | None = None,
        where: str | Sequence[str] = (),
    ) -> Summary:
        """Summarize `sources`: texts (`str`), files and folders (`Path`), and `Document`s.

        `query` is a question to answer. The budget is one of `words`, `sentences` and `bytes`, or else 250
        words. `language` is a code such as "de", or None to detect it. From a table, the `column` is read in
        the rows that meet each condition of `where`, such as "stars<=2". The latest sources stay split, so
        another question on them is quick unless a file has changed.
        """
        budget = Budget.of(words, sentences, bytes)
        conditions = tuple(where) if isinstance(where, list | tuple) else (where,)
        given = [("query", query), ("language", language), ("column", column)]
        for name, value in (*given, *(("condition", each) for each in conditions)):
            if not isinstance(value, str | None):
                raise InputError(f"the {name} must be text, not {type(value).__name__}")
        listed, rows = as_sources(sources), RowChoice(column, conditions)
        key, latest = (fingerprint(listed), language, rows), self._latest
        if latest is None or latest[0] != key:
            latest = self._latest = key, self.collect(replace(read_sources(listed, rows), language=language))
        return self._run(latest[1], query, budget, self.settings.jobs, self.config.unused_in_summarizing())

    def summarize_cluster(
        self,
        cluster: Cluster,
        *,
        words: int | None = None,
        sentences: int | None = None,
        bytes: int | None = None,
    ) -> Summary:
        """Summarize one cluster of a corpus, on one thread, by its own query, language and budget."""
        budget = Budget.of(words, sentences, bytes, default=cluster.words)
        return self._run(self.collect(cluster), cluster.query, budget, 1, [])

    def collect(self, cluster: Cluster) -> Collection:
        """The first stage: split and count."""
        return collect(cluster, stemmer=self.settings.stemmer or self.model.stemmer, trim=self.settings.trim)

    def task(self, collection: Collection, query: str | None, budget: Budget, jobs: int = 1) -> Task:
        """The second stage: what every method is given."""
        query = self._heeded(query)
        collection = thin_crowds(collection, query)
        focus = focus_on(collection, query)
        neighbours = cosine_graph(collection.vectors, self.settings.graph, jobs)
        return Task(collection, focus, budget, self.model, neighbours, self.device, jobs)

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_latest": None}

    def _heeded(self, query: str | None) -> str | None:
        return (
            query
            if self.settings.use_query and self.config.method.heeds_query and query and query.strip()
            else None
        )

    def _run(
        self, collection: Collection, query: str | None, budget: Budget, jobs: int | None, notes: list[str]
    ) -> Summary:
        """Answer the question if the method can, and else summarize. `jobs` of None is every core."""
        settings, method, heeded = self.settings, self.config.method, self._heeded(query)
        threads = usable_cores(jobs) if len(collection) > _WORTH_THREADS else jobs or 1
        notes += [warning for each in collection.documents for warning in each.unread]
        query = query if query and query.strip() else None
        if query and not heeded:
            cause = f"method={settings.method}" if settings.use_query else "use_query=false"
            notes.append(f"the query was not used, because of {cause}")
        with one_blas_thread():
            reply = method.answer(collection, heeded, budget, self.model, jobs) if heeded else None
            if reply and reply.is_final:
                notes += reply.warnings
                neighbours = neighbours_of(reply.collection, reply.sentences)
                quoted = Quoted(
                    reply.collection, neighbours, reply.sentences, reply.scores, {"answer": reply.scores}
                )
            else:
                task = self.task(collection, query, budget, threads)
                outcome = method.run(task)
                quoted = in_reading_order(task, outcome)
                notes += _cautions(task, outcome, has_verdict=reply is not None)
        return build_summary(quoted, query, reply.answer if reply else None, settings.method, notes)


def _cautions(task: Task, outcome: Outcome, has_verdict: bool) -> Iterator[str]:
    if task.focus.query and not task.focus.touches and not has_verdict:
        yield "no sentence of prose touches the query, so this is a general summary"
    if count := task.collection.set_aside:
        yield f"{count:,} lines were set aside, as they differ from others in a few words only"
    if outcome.choice.gap:
        yield f"the ILP ran out of nodes within {outcome.choice.gap:.2%} of the optimum"


def summarize(
    sources: Source | Iterable[Source],
    query: str | None = None,
    words: int | None = None,
    *,
    sentences: int | None = None,
    bytes: int | None = None,
    language: str | None = None,
    column: str | None = None,
    where: str | Sequence[str] = (),
) -> Summary:
    """`Summarizer.summarize`, whose parameters it takes, with the shipped model and the default settings.

    >>> summarize(["The levee broke at dawn.", "Crews cleared the school."], "What broke?", words=6).text
    'The levee broke at dawn.'
    """
    return _default().summarize(
        sources, query, words, sentences=sentences, bytes=bytes, language=language, column=column, where=where
    )


def fit_topics(
    sentences: Sequence[Sequence[str]],
    summary_words: Container[str] | None = None,
    overrides: Sequence[str] = (),
    *,
    config_dir: Location | None = None,
) -> Posterior:
    """Fit sLDA to `sentences`, each a list of tokens, with y = 1 for `summary_words`. None gives plain LDA.

    `overrides` and `config_dir` are as for `Summarizer`.

    >>> fit_topics([["river", "flood"], ["mayor"]], {"flood"}, ["topics.other=2"]).topic_words.shape
    (6, 3)
    """
    config = compose("summarize", overrides, _path(config_dir))
    for warning in config.unused("fit_topics", ("topics", "inference", "seed", "device", "jobs")):
        warnings.warn(warning, stacklevel=2)
    settings, cluster = config.settings, observe(sentences, summary_words)
    topics = replace(settings.topics, summary=0) if summary_words is None else settings.topics
    device = resolve_device(settings.device, settings.inference)
    if not len(cluster.words):
        raise InputError("there are no tokens to fit topics to")
    return settings.fit(cluster, device, usable_cores(settings.jobs), topics)


def configure(
    model: Location | None, overrides: Sequence[str], config_dir: Location | None
) -> tuple[TrainedModel, Config]:
    """A model and its config. The shipped model was trained with the defaults, so those of `conf/` apply."""
    loaded = load_model(_path(model) or DEFAULT_MODEL)
    trained = None if model is None else loaded.card.get("config")
    return loaded, compose("summarize", overrides, _path(config_dir), trained)


def _path(location: Location | None) -> Path | None:
    return None if location is None else Path(location)


@lru_cache(maxsize=1)
def _default() -> Summarizer:
    return Summarizer()
