"""The gate y, predicted: the chance that a reference summary would hold each term."""

from dataclasses import dataclass

import numpy as np

from slda.core.arrays import FloatArray
from slda.core.errors import ModelError
from slda.scoring.svm import sigmoid
from slda.term_model.inputs import Table, TermFeatures

_BLOCK_TERMS = 512  # Keeps a block of the hidden layer in the processor's cache.


@dataclass(frozen=True)
class TermModel:
    """One hidden layer of rectifiers over the features `names`, each raw and as a logarithm.

    `hidden_weights` is shaped (2 · features, hidden), and `output_weights` (hidden, 2).
    """

    names: tuple[str, ...]
    hidden_weights: FloatArray
    hidden_bias: FloatArray
    output_weights: FloatArray
    output_bias: FloatArray

    def __post_init__(self) -> None:
        (hidden,) = self.hidden_bias.shape
        shapes = self.hidden_weights.shape, self.output_weights.shape, self.output_bias.shape
        if shapes != ((2 * len(self.names), hidden), (hidden, 2), (2,)):
            raise ValueError("the term model's layers do not fit together")

    def chances(self, features: TermFeatures, summary_words: float) -> FloatArray:
        """The chance that a reference of that length holds each term, and that it then holds it again.

        The result is shaped (2, terms).
        """
        tables = [*features.own, *(table for table, _ in features.shared)]
        if missing := set(self.names).difference(*(table.names for table in tables)):
            raise ModelError(
                f"the model needs the unknown feature {min(missing)}: retrain it with `slda train`"
            )
        own = [(table.values, self._weights_for(table)) for table in features.own]
        shared = [
            (network_inputs(table.values) @ self._weights_for(table), rows) for table, rows in features.shared
        ]
        logits = np.empty((len(features.own[0].values), 2))
        for start in range(0, len(logits), _BLOCK_TERMS):
            block = slice(start, start + _BLOCK_TERMS)
            hidden = np.tile(self.hidden_bias, (len(logits[block]), 1))
            for values, weights in own:
                hidden += network_inputs(values[block]) @ weights
            for contributions, rows in shared:
                hidden += contributions[rows[block]]
            logits[block] = np.maximum(hidden, 0, out=hidden) @ self.output_weights
        return sigmoid(logits + self.output_bias + length_offset(summary_words)).T

    def _weights_for(self, table: Table) -> FloatArray:
        """The first layer's rows for a table's inputs, with zeros for a feature that this model lacks."""
        places = {name: place for place, name in enumerate(self.names)}
        rows = np.array([places.get(name, -1) for name in table.names])
        weights = self.hidden_weights.reshape(2, len(self.names), -1)[:, rows] * (rows >= 0)[:, None]
        return weights.reshape(2 * len(rows), -1)


def network_inputs(values: FloatArray) -> FloatArray:
    """(terms, features) to (terms, 2 · features)."""
    return np.concatenate([values, np.log(values + np.float32(1e-3))], axis=1)


def length_offset(summary_words: float | FloatArray) -> FloatArray:
    """The odds of a term grow in step with a summary's length, over the lengths that references have."""
    return np.log(np.clip(summary_words, 10, 400) / 100)
