"""The SVM's inputs, which name no word and so carry across clusters (Celikyilmaz 2010, section 3)."""

import numpy as np

from slda.core.arrays import BoolArray, FloatArray, IntArray, scaled
from slda.index.collection import Collection
from slda.index.terms import Terms
from slda.scoring.sumbasic import score_uni
from slda.scoring.svm import KernelMachine

_SENTENCE_FEATURES = ("mean_term_frequency", "rank_in_document", "length")


def feature_names(top: int) -> tuple[str, ...]:
    """Ordered so that the features for a smaller r are a prefix of those for a larger one."""
    ranked = (f"{kind}_{rank + 1}" for rank in range(top) for kind in ("unigram", "bigram"))
    return (*_SENTENCE_FEATURES, *ranked)


def top_of(machine: KernelMachine) -> int:
    """The r that `machine` was trained with, which is at least 1."""
    return max((machine.support.shape[1] - len(_SENTENCE_FEATURES)) // 2, 1)


def features_for(machine: KernelMachine, collection: Collection) -> FloatArray:
    return meta_features(collection, top_of(machine))


def meta_features(collection: Collection, top: int) -> FloatArray:
    """x, shaped (sentences, 3 + 2r) with r = `top`, and all between 0 and 1."""
    terms = collection.terms
    features = np.zeros((len(collection), len(feature_names(top))), np.float32)
    features[:, 0] = scaled(score_uni(collection))
    features[:, 1] = 1 / (1 + collection.places)
    features[:, 2] = np.minimum(collection.words / 50, 1)
    features[:, 3::2] = _document_shares(terms, terms.content_words, collection.sources, top)
    features[:, 4::2] = _document_shares(terms, terms.content_bigrams, collection.sources, top)
    return features


def _document_shares(terms: Terms, counted: BoolArray, sources: IntArray, top: int) -> FloatArray:
    """n_d(w) / n_D(w) for each of the commonest terms that a sentence holds, else 0. n counts sentences."""
    candidates = np.flatnonzero(counted)
    commonest = candidates[np.argsort(-terms.counts[candidates], kind="stable")[:top]]
    ranks = np.full(len(terms), -1)
    ranks[commonest] = np.arange(len(commonest))
    held = ranks[terms.ids] >= 0
    rows, columns = terms.holders[held], ranks[terms.ids[held]]
    cells = sources[rows] * top + columns
    shares = np.zeros((len(sources), top))
    shares[rows, columns] = np.bincount(cells)[cells] / np.bincount(columns)[columns]
    return shares
