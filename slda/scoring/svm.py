"""Trained RBF machines as plain arrays, so that summarizing needs no scikit-learn."""

from dataclasses import dataclass

import numpy as np

from slda.core.arrays import FloatArray

_BLOCK_ROWS = 64  # Keeps a block of the kernel matrix in the processor's cache.


@dataclass(frozen=True)
class KernelMachine:
    """f(x) = Σᵢ coefficientᵢ · exp(−γ‖x − supportᵢ‖²) + intercept."""

    support: FloatArray
    coefficients: FloatArray
    intercept: float
    gamma: float

    def __post_init__(self) -> None:
        if self.support.ndim != 2 or self.coefficients.shape != self.support.shape[:1]:
            raise ValueError("the support vectors do not match their coefficients")

    def decide(self, features: FloatArray) -> FloatArray:
        """f for each row. Columns beyond those that the machine was trained on are ignored."""
        rows = features[:, : self.support.shape[1]]
        # With ‖x‖² and 1 as two more columns, one product gives the whole exponent.
        left = np.column_stack([rows, np.square(rows).sum(axis=1), np.ones(len(rows))]).astype(np.float32)
        norms = np.square(self.support).sum(axis=1)
        right = (self.gamma * np.vstack([2 * self.support.T, -np.ones_like(norms), -norms])).astype(
            np.float32
        )
        values = np.empty(len(rows))
        for start in range(0, len(rows), _BLOCK_ROWS):
            block = left[start : start + _BLOCK_ROWS] @ right
            values[start : start + _BLOCK_ROWS] = np.exp(block, out=block) @ self.coefficients
        return values + self.intercept


@dataclass(frozen=True)
class Classifier:
    """An SVM with Platt's A (`slope`) and B (`offset`)."""

    machine: KernelMachine
    slope: float
    offset: float

    def probability(self, features: FloatArray) -> FloatArray:
        """P(l = 1 | x) = 1 / (1 + exp(A·f + B))."""
        return sigmoid(-(self.slope * self.machine.decide(features) + self.offset))


def sigmoid(logits: FloatArray) -> FloatArray:
    return 0.5 + 0.5 * np.tanh(logits / 2)
