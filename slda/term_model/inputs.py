"""The term model's inputs. None is a word's identity, so they carry to other topics and languages."""

from dataclasses import dataclass

import numpy as np

from graph.compiled import compiled
from slda.core.arrays import FloatArray, IntArray
from slda.flow import Flow
from slda.index.terms import Terms
from slda.term_model.background import Background
from slda.term_model.features import Signals, sentence_signals, word_signals


@dataclass(frozen=True)
class Table:
    """Named features, never negative. `values` is shaped (rows, features), in float32."""

    names: tuple[str, ...]
    values: FloatArray

    @classmethod
    def of(cls, columns: Signals, prefix: str = "") -> "Table":
        values = np.array(list(columns.values()), np.float32).T
        return cls(tuple(prefix + name for name in columns), values)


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


def term_features(flow: Flow, background: Background | None) -> TermFeatures:
    """Describe each term by itself, its sentences, its two words and its cluster."""
    collection, terms = flow.collection, flow.collection.terms
    commonness = background.shares(collection) if background else None
    words = word_signals(flow, with_classes=commonness is not None and collection.language == "en")
    sentences = sentence_signals(flow, words)
    frequencies = _frequencies(flow, commonness, sentences)
    words |= {name: values[: terms.num_words] for name, values in frequencies.items()}
    bonds = {
        "bigram": terms.is_bigram * 1.0,
        "bond_left": terms.counts / terms.counts[terms.left],
        "bond_right": terms.counts / terms.counts[terms.right],
    }
    cluster = {
        "sources": 1 / collection.num_sources,
        "sentences": 1 / np.sqrt(len(collection)),
        "has_background": commonness is not None,
        "has_titles": bool(collection.titles),
        "has_query": flow.focus.touches,
        "query_words": min(np.count_nonzero(flow.focus.words) / 20, 1),
        "query_spread": sentences["query_document"].mean(),
    }
    return TermFeatures(
        own=(Table.of(frequencies | bonds), *_pooled(terms, Table.of(sentences))),
        shared=(
            (Table.of(words, "left_"), terms.left),
            (Table.of(words, "right_"), terms.right),
            (
                Table.of({name: np.full(1, value) for name, value in cluster.items()}, "cluster_"),
                0 * terms.left,
            ),
        ),
    )


def _frequencies(flow: Flow, commonness: FloatArray | None, sentences: Signals) -> Signals:
    collection, terms = flow.collection, flow.collection.terms
    sources, held = collection.source_terms
    in_sources = collection.source_counts
    relevance = np.bincount(collection.sources, sentences["query_document"]) / np.bincount(collection.sources)
    return {
        "sources": in_sources / collection.num_sources,
        "few_sources": 1 / in_sources,
        "once_a_source": in_sources / terms.counts,
        "sentences": terms.sentence_counts / len(collection),
        "few_sentences": 1 / terms.sentence_counts,
        "early": terms.per_term(sentences["early"]) / collection.num_sources,
        "titles": collection.title_shares,
        "background": np.zeros(len(terms)) if commonness is None else commonness,
        "in_query": flow.focus.terms * 1.0,
        "query_sources": np.bincount(held, relevance[sources], len(terms)) / (relevance.sum() or 1),
    }


def _pooled(terms: Terms, signals: Table) -> tuple[Table, Table]:
    """Each signal over the sentences that hold a term: its mean, and its total against the largest total."""
    sums = _sum_by_term(np.ascontiguousarray(signals.values), terms.ids, terms.offsets, len(terms))
    means: FloatArray = np.divide(sums, terms.sentence_counts[:, None], dtype=np.float32)
    shares: FloatArray = sums / np.maximum(sums[: terms.num_words].max(axis=0, initial=0), np.float32(1e-9))
    return (
        Table(tuple(f"mean_{name}" for name in signals.names), means),
        Table(tuple(f"share_{name}" for name in signals.names), shares),
    )


@compiled
def _sum_by_term(signals: FloatArray, ids: IntArray, offsets: IntArray, num_terms: int) -> FloatArray:
    sums = np.zeros((num_terms, signals.shape[1]), np.float32)
    for sentence in range(len(signals)):
        for cell in range(offsets[sentence], offsets[sentence + 1]):
            term = ids[cell]
            for signal in range(signals.shape[1]):
                sums[term, signal] += signals[sentence, signal]
    return sums
