"""The third pass: the term model's inputs along the summarize path, and its targets from the references."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from slda.core.arrays import FloatArray, IntArray
from slda.core.records import Cluster
from slda.inference.records import Posterior
from slda.language.languages import count_words
from slda.scoring.centrality import cosine_graph
from slda.scoring.draft import Draft, write_draft
from slda.scoring.fusion import Fusion
from slda.scoring.svm import Classifier
from slda.term_model.background import Background
from slda.term_model.evidence import Evidence
from slda.term_model.features import DEPENDS_ON, Part
from slda.term_model.inputs import term_features
from slda.training.passes import Corpora, Sample, Worker
from slda.training.reservoir import Reservoir
from slda.training.variants import vary

_KEPT_OF_RARE = 0.12  # Most terms stand in one sentence and no reference. A few can speak for the rest.
_WITHOUT_BACKGROUND = 0.25  # As for a language that the background was not counted on.


@dataclass(frozen=True)
class Examples:
    """One row a term: `hits` of `references` references, of `words` words each, hold it, and `repeats` twice.

    `inputs` is shaped (rows, names). A row stands for `weights` terms, and comes from the fold `folds`.
    """

    names: tuple[str, ...]
    inputs: FloatArray
    hits: IntArray
    repeats: IntArray
    references: IntArray
    words: FloatArray
    weights: FloatArray
    folds: IntArray

    def columns(self) -> tuple[np.ndarray, ...]:
        return self.inputs, self.hits, self.repeats, self.references, self.words, self.weights, self.folds

    def rows(self, kept: np.ndarray) -> "Examples":
        return Examples(self.names, *(column[kept] for column in self.columns()))

    def without(self, part: Part) -> "Examples":
        """The same rows, less every feature that depends on `part`."""
        kept = [place for place, name in enumerate(self.names) if not DEPENDS_ON[name] & part]
        return replace(
            self, names=tuple(self.names[place] for place in kept), inputs=self.inputs.take(kept, axis=1)
        )


@dataclass(frozen=True)
class HeldOut:
    """For each fold, what was learned without it. `folds` has each cluster's fold."""

    worker: Worker
    folds: IntArray
    classifiers: tuple[Classifier, ...]
    backgrounds: tuple[Background, ...]
    fusion: Fusion

    def draft(self, cluster: Cluster, fold: int) -> Draft:
        """As in summarizing, but with an SVM that never saw the cluster's sentences."""
        collection = self.worker.collect(cluster)
        focus, topics = self.worker.focus(collection, cluster), self.worker.settings.topics
        return write_draft(collection, focus, self.classifiers[fold], self.fusion, topics)

    def evidence(self, draft: Draft, posterior: Posterior, background: Background | None) -> Evidence:
        settings = self.worker.settings
        neighbours = cosine_graph(draft.collection.vectors, settings.graph, jobs=1)
        return settings.gather(draft, posterior, neighbours, background, self.worker.device)


def gather_examples(corpora: Corpora, held_out: HeldOut) -> Examples:
    settings = corpora.worker.settings
    reservoir, rng = Reservoir(settings.training.term_rows), np.random.default_rng(settings.seed)
    items = _with_strangers(corpora.samples(), held_out.folds)
    for group in corpora.run(partial(_examples, held_out), items, "Describing terms", len(held_out.folds)):
        for examples in group:
            reservoir.add(rng.random(len(examples.hits)), *examples.columns())
    return Examples(examples.names, *reservoir.columns())


def describe(evidence: Evidence, references: tuple[str, ...], fold: int) -> Examples:
    """Every term of the cluster. Only the targets depend on `references`."""
    features = term_features(evidence).joined()
    size = len(features.values)
    return Examples(
        names=features.names,
        inputs=features.values,
        hits=evidence.collection.terms_of(references).astype(np.int32),
        repeats=evidence.collection.terms_of(references, times=2).astype(np.int32),
        references=np.full(size, len(references), np.int32),
        words=np.full(size, np.mean([count_words(text) for text in references]), np.float32),
        # References to one cluster are not independent, so four count for twice as much as one.
        weights=np.full(size, 2 / np.sqrt(len(references)), np.float32),
        folds=np.full(size, fold, np.int32),
    )


def _with_strangers(samples: Iterator[Sample], folds: IntArray) -> Iterator[tuple[Sample, ...]]:
    """Each sample, followed by the last two of its corpus and fold."""
    recent: dict[tuple[int, int], deque[Sample]] = defaultdict(lambda: deque(maxlen=2))
    for sample in samples:
        strangers = recent[sample.corpus, folds[sample.number]]
        yield sample, *strangers
        strangers.append(sample)


def _examples(held_out: HeldOut, items: list[tuple[Sample, ...]]) -> list[list[Examples]]:
    worker, jobs = held_out.worker, []
    for place, (sample, *others) in enumerate(items):
        rng, fold = worker.rng(sample), int(held_out.folds[sample.number])
        cluster, strangers = sample.load(), [other.load() for other in others]
        variants = [vary(cluster, strangers, rng) for _ in range(worker.settings.training.variants)]
        jobs += [
            (place, rng, fold, each, held_out.draft(each, fold)) for each in [cluster, *variants] if each
        ]
    posteriors = worker.infer([draft.observations for *_, draft in jobs])

    groups: list[list[Examples]] = [[] for _ in items]
    for (place, rng, fold, cluster, draft), posterior in zip(jobs, posteriors, strict=True):
        background = None if rng.random() < _WITHOUT_BACKGROUND else held_out.backgrounds[fold]
        examples = describe(held_out.evidence(draft, posterior, background), cluster.references, fold)
        is_rare = (draft.collection.terms.sentence_counts == 1) & (examples.hits == 0)
        chances = np.where(is_rare, _KEPT_OF_RARE, 1).astype(np.float32)
        kept = replace(examples, weights=examples.weights / chances).rows(rng.random(len(chances)) < chances)
        groups[place].append(replace(kept, inputs=kept.inputs.astype(np.float16)))
    return groups
