"""From the table of features to the term model's inputs."""

from dataclasses import dataclass

import numpy as np

from graph.compiled import compiled
from slda.core.arrays import FloatArray, IntArray
from slda.index.terms import Terms
from slda.term_model import features
from slda.term_model.evidence import Evidence


@dataclass(frozen=True)
class Table:
    """Named features, never negative. `values` is shaped (rows, features), in float32."""

    names: tuple[str, ...]
    values: FloatArray

    def prefixed(self, prefix: str) -> "Table":
        return Table(tuple(prefix + name for name in self.names), self.values)


@dataclass(frozen=True)
class TermFeatures:
    """Term t has row t of each `own` table, and the row `rows[t]` of each `shared` (table, rows) pair.

    What belongs to a word or to the whole cluster is kept once, so that it is also multiplied once.
    """

    own: tuple[Table, ...]
    shared: tuple[tuple[Table, IntArray], ...]

    def joined(self) -> Table:
        """One row a term."""
        tables = [*self.own, *(Table(table.names, table.values[rows]) for table, rows in self.shared)]
        names = tuple(name for table in tables for name in table.names)
        return Table(names, np.concatenate([table.values for table in tables], axis=1))


def term_features(evidence: Evidence) -> TermFeatures:
    """Describe each term by itself, its sentences, its two words and its cluster."""
    terms = evidence.collection.terms
    own, word = _table(features.FREQUENCY | features.BOND, evidence), _table(features.WORD, evidence)
    # The unigrams come first among the terms, so their frequencies are their words'.
    frequencies = own.values[: terms.num_words, : len(features.FREQUENCY)]
    word = Table((*word.names, *features.FREQUENCY), np.vstack([word.values.T, frequencies.T]).T)
    return TermFeatures(
        own=(own, *_pooled(terms, _table(features.SENTENCE, evidence))),
        shared=(
            (word.prefixed("left_"), terms.left),
            (word.prefixed("right_"), terms.right),
            (_table(features.CLUSTER, evidence).prefixed("cluster_"), 0 * terms.left),
        ),
    )


def _table(wanted: dict[str, features.Feature], evidence: Evidence) -> Table:
    absent = features.Part.NONE if evidence.closeness else features.Part.ENCODER
    names = tuple(name for name, feature in wanted.items() if not feature.depends_on & absent)
    columns = [np.atleast_1d(wanted[name].values(evidence)) for name in names]
    return Table(names, np.array(columns, np.float32).T)


def _pooled(terms: Terms, signals: Table) -> tuple[Table, Table]:
    """Each signal over the sentences that hold a term: its mean, and its total against the largest total."""
    sums = _sum_by_term(np.ascontiguousarray(signals.values), terms.ids, terms.offsets, len(terms))
    means: FloatArray = np.divide(sums, terms.sentence_counts[:, None], dtype=np.float32)
    shares: FloatArray = sums / np.maximum(sums[: terms.num_words].max(axis=0, initial=0), np.float32(1e-9))
    return Table(signals.names, means).prefixed("mean_"), Table(signals.names, shares).prefixed("share_")


@compiled
def _sum_by_term(signals: FloatArray, ids: IntArray, offsets: IntArray, num_terms: int) -> FloatArray:
    sums = np.zeros((num_terms, signals.shape[1]), np.float32)
    for sentence in range(len(signals)):
        for cell in range(offsets[sentence], offsets[sentence + 1]):
            term = ids[cell]
            for signal in range(signals.shape[1]):
                sums[term, signal] += signals[sentence, signal]
    return sums
