"""The Python API. It prints nothing, raises `SldaError`, and is safe to call from threads."""

import os
from collections.abc import Collection as Container
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from slda.brief.citing import build_summary
from slda.config.compose import compose
from slda.config.settings import Settings
from slda.core.budget import Budget
from slda.core.errors import ConfigError, InputError, ModelError
from slda.core.records import Cluster
from slda.core.summary import Summary
from slda.flow import Flow
from slda.index.collection import Collection, collect
from slda.inference.devices import resolve_device
from slda.inference.observations import observe
from slda.inference.records import Posterior
from slda.methods import run_method
from slda.model_file import DEFAULT_MODEL, load_model
from slda.reading.rows import RowChoice
from slda.reading.sources import Source, as_sources, fingerprint, read_sources

Location = str | os.PathLike[str]


class Summarizer:
    """A model and its settings, set up once for any number of summaries.

    `model` is a file from `slda train`, or None for the shipped one. `overrides` are Hydra
    overrides, and `config_dir` is a folder with the caller's own choices for them.
    """

    def __init__(
        self,
        model: Location | None = None,
        overrides: Sequence[str] = (),
        *,
        config_dir: Location | None = None,
    ) -> None:
        self.settings = _settings(overrides, config_dir)
        self.device = resolve_device(self.settings.device, self.settings.inference)
        self.model = load_model(DEFAULT_MODEL if model is None else Path(model))
        if self.settings.encoder and self.settings.method != "fused":
            raise ConfigError(f"method={self.settings.method} has no use for an encoder: drop one of the two")
        if self.settings.encoder and self.model.encoder_terms is None:
            raise ModelError(
                f"{model} was trained without an encoder: retrain it with "
                f"`slda train CORPUS -o {model} encoder={self.settings.encoder}`"
            )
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
        where: tuple[str, ...] = (),
    ) -> Summary:
        """Summarize texts (`str`), files and folders (`Path`) and `Document`s, in 250 words by default.

        The latest sources stay split, so another question on them is quick unless a file has changed.
        """
        budget = Budget.of(words, sentences, bytes)
        for name, value in {"query": query, "language": language}.items():
            if not isinstance(value, str | None):
                raise InputError(f"the {name} must be text, not {type(value).__name__}")
        listed = as_sources(sources)
        key, latest = (fingerprint(listed), language, column, where), self._latest
        if latest is None or latest[0] != key:
            latest = self._latest = (
                key,
                self._collect(replace(read_sources(listed, RowChoice(column, where)), language=language)),
            )
        return self._summarize(latest[1], query, budget, self.settings.threads)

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
        return self._summarize(self._collect(cluster), cluster.query, budget, jobs=1)

    def __getstate__(self) -> dict[str, object]:
        return self.__dict__ | {"_latest": None}

    def _collect(self, cluster: Cluster) -> Collection:
        return collect(cluster, stemmer=self.settings.stemmer or self.model.stemmer, trim=self.settings.trim)

    def _summarize(self, collection: Collection, query: str | None, budget: Budget, jobs: int) -> Summary:
        settings, model = self.settings, self.model
        query = query if query and query.strip() else None
        flow = Flow(collection, query, settings, model.classifier, model.fusion, self.device, jobs)
        outcome = run_method(flow, model, budget)
        warnings = [f"{each.id}: {part}" for each in collection.documents for part in each.unread]
        if query and not flow.heeded_query:
            cause = "method=lead" if settings.use_query else "use_query=false"
            warnings.append(f"the query was not used, because of {cause}")
        elif query and not flow.focus.touches:
            instead = (
                "only the encoder steered the summary" if settings.encoder else "this is a general summary"
            )
            warnings.append(
                f"no sentence touches the query (tables and headings are not searched), so {instead}"
            )
        if outcome.choice.gap:
            warnings.append(f"the ILP ran out of nodes within {outcome.choice.gap:.2%} of the optimum")
        return build_summary(flow, outcome, warnings)


def summarize(
    sources: Source | Iterable[Source],
    query: str | None = None,
    words: int | None = None,
    *,
    sentences: int | None = None,
    bytes: int | None = None,
    language: str | None = None,
) -> Summary:
    """`Summarizer.summarize` with the shipped model and the default settings."""
    return _default().summarize(sources, query, words, sentences=sentences, bytes=bytes, language=language)


def fit_topics(
    sentences: Sequence[Sequence[str]],
    summary_words: Container[str] | None = None,
    overrides: Sequence[str] = (),
    *,
    config_dir: Location | None = None,
) -> Posterior:
    """Fit sLDA to lists of tokens, with y = 1 for `summary_words`. None gives plain LDA."""
    settings = _settings(overrides, config_dir)
    topics = replace(settings.topics, summary=0) if summary_words is None else settings.topics
    device = resolve_device(settings.device, settings.inference)
    cluster = observe(sentences, summary_words)
    if not len(cluster.words):
        raise InputError("there are no tokens to fit topics to")
    return settings.inference.fit(
        [cluster], topics, seed=settings.seed, device=device, jobs=settings.threads
    )[0]


def _settings(overrides: Sequence[str], config_dir: Location | None) -> Settings:
    return compose("summarize", overrides, None if config_dir is None else Path(config_dir))


@lru_cache(maxsize=1)
def _default() -> Summarizer:
    return Summarizer()
