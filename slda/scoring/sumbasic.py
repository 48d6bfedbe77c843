"""SumBasic's frequency scores (Nenkova 2005; Celikyilmaz 2010, section 3)."""

from collections.abc import Iterator

import numpy as np

from slda.core.arrays import BoolArray, FloatArray
from slda.index.collection import Collection
from slda.index.terms import Terms


def score_uni(collection: Collection) -> FloatArray:
    """ScoreUni: the mean P_D of each sentence's content words."""
    return _mean_probability(collection, collection.terms.content_words)


def score_bi(collection: Collection) -> FloatArray:
    """ScoreBi: the same for bigrams, less those made of two stop words."""
    return _mean_probability(collection, collection.terms.content_bigrams)


def sumbasic_order(terms: Terms, focus: FloatArray, admitted: BoolArray) -> Iterator[int]:
    """Yield the best sentence that has the likeliest word, then square its words' probabilities.

    `admitted` is read again at each step, so the caller can strike out what no longer fits.
    """
    counted = terms.content_words
    words, holders = terms.ids[counted[terms.ids]], terms.holders[counted[terms.ids]]
    chances = terms.counts[: terms.num_words] / max(terms.counts[counted].sum(), 1)
    scale = focus / np.maximum(terms.per_sentence(counted), 1)
    unused = np.ones(len(focus), bool)
    while (is_open := unused & admitted).any():
        scores = np.bincount(holders, chances[words], len(focus)) * scale
        salience = chances[words] * (focus * is_open)[holders]
        if salience.any():
            likeliest = holders[words == words[salience.argmax()]]
            scores[likeliest] += scores.max()
        best = int(np.where(is_open, scores, -1).argmax())
        yield best
        unused[best] = False
        chances[words[holders == best]] **= 2


def _mean_probability(collection: Collection, counted: BoolArray) -> FloatArray:
    """Repeats within a document count in full where there is one document, and hardly at all among many.

    Otherwise one long article sets P_D for the whole cluster.
    """
    terms, spread = collection.terms, collection.source_counts
    counts = spread * (terms.counts / spread) ** (1 / collection.num_sources) * counted
    return terms.per_sentence(counts / (counts.sum() or 1)) / np.maximum(terms.per_sentence(counted), 1)
