"""The first pass: sLDA labels each sentence, with y from the references (Celikyilmaz 2010, section 2)."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from functools import partial

import numpy as np

from slda.core.arrays import BoolArray, FloatArray, IntArray
from slda.core.records import Cluster, Document
from slda.index.collection import Collection, wording
from slda.inference.labels import summary_labels
from slda.language.sentences import split_sentences
from slda.scoring.draft import gated
from slda.scoring.meta_features import meta_features
from slda.training.folds import assign_folds
from slda.training.passes import Corpora, Sample, Worker
from slda.training.reservoir import Reservoir

TOPS = (10, 20, 40)  # The values of r that are tried.


@dataclass(frozen=True)
class Labelled:
    """A bounded sample of sentences, and what the pass found out about the corpora.

    `cosines` is the regression baseline's target. `row_folds` has an entry a sentence, `folds` one a cluster.
    """

    features: FloatArray
    labels: BoolArray
    cosines: FloatArray
    row_folds: IntArray
    folds: IntArray
    clusters_per_corpus: list[int]
    language: str


@dataclass(frozen=True)
class _Rows:
    sample: tuple[int, int]
    keys: FloatArray
    features: FloatArray
    labels: BoolArray
    cosines: FloatArray
    digests: IntArray
    language: str


def label_sentences(corpora: Corpora) -> Labelled:
    settings = corpora.worker.settings
    reservoir = Reservoir(settings.training.svm_rows)
    digests, languages, sizes = [], Counter[str](), [0] * len(corpora.paths)
    for rows in corpora.run(partial(_label, corpora.worker), corpora.samples(), "Labelling sentences"):
        number, corpus = rows.sample
        reservoir.add(rows.keys, rows.features, rows.labels, rows.cosines, np.full(len(rows.keys), number))
        digests.append(rows.digests)
        languages[rows.language] += 1
        sizes[corpus] += 1
    folds = assign_folds(digests, settings.training.folds, np.random.default_rng(settings.seed))
    features, labels, cosines, clusters = reservoir.columns()
    return Labelled(features, labels, cosines, folds[clusters], folds, sizes, languages.most_common(1)[0][0])


def reference_gate(collection: Collection, cluster: Cluster) -> BoolArray:
    """y: whether any reference holds each term."""
    return collection.terms_of(cluster.references) > 0


def _label(worker: Worker, samples: list[Sample]) -> list[_Rows]:
    clusters = [sample.load() for sample in samples]
    collections = [worker.collect(cluster) for cluster in clusters]
    topics = worker.settings.topics
    pairs = list(zip(collections, clusters, strict=True))
    posteriors = worker.infer([gated(each, reference_gate(each, cluster), topics) for each, cluster in pairs])
    return [
        _Rows(
            sample=(sample.number, sample.corpus),
            # A cluster's share of the rows grows as the root of its size, so none swamps the rest.
            keys=worker.rng(sample).random(len(collection)) * np.sqrt(len(collection)),
            features=meta_features(collection, max(TOPS)),
            labels=summary_labels(posterior.sentence_topics, topics.summary),
            cosines=_closest_cosines(collection, cluster),
            digests=np.array([_digest(document) for document in cluster.documents], np.int64),
            language=collection.language,
        )
        for sample, (collection, cluster), posterior in zip(samples, pairs, posteriors, strict=True)
    ]


def _closest_cosines(collection: Collection, cluster: Cluster) -> FloatArray:
    """Each sentence's cosine with the reference sentence that is most like it."""
    references = (split_sentences(Document("", text), collection.language) for text in cluster.references)
    closest, terms = np.zeros(len(collection)), collection.terms
    rarity = (np.log((len(collection) + 1) / terms.sentence_counts) * ~terms.is_stop)[: terms.num_words]
    for words in collection.lookup([sentence.text for split in references for sentence in split]):
        counts = np.bincount(words[words >= 0], minlength=terms.num_words)
        closest = np.maximum(closest, collection.cosines(counts * rarity))
    return closest


def _digest(document: Document) -> int:
    digest = hashlib.blake2b(wording(document.text).encode(errors="replace"), digest_size=7)
    return int.from_bytes(digest.digest())
