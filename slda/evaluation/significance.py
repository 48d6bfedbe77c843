"""How far a mean over clusters can be trusted, and whether one system really leads another."""

import numpy as np

from slda.core.arrays import FloatArray

RESAMPLES = 10_000
_TAILS = (0.025, 0.975)


def bootstrap_interval(values: FloatArray, rng: np.random.Generator) -> FloatArray:
    """The 95% percentile interval of each column's mean.

    `values` is shaped (clusters, columns) and the result (2, columns).
    """
    count = len(values)
    draws = (np.bincount(rng.integers(count, size=count), minlength=count) for _ in range(RESAMPLES))
    return np.quantile([weights @ values / count for weights in draws], _TAILS, axis=0)


def paired_p_values(differences: FloatArray, rng: np.random.Generator) -> FloatArray:
    """For each column, the two-sided chance of so large a lead if the two systems were interchangeable.

    This is the paired randomization test. `differences` is shaped (clusters, columns).
    """
    # Without the allowance, rounding would decide whether an exact tie counts.
    lead = np.abs(differences.sum(axis=0)) - 1e-9
    swaps = (2.0 * rng.integers(2, size=len(differences)) - 1 for _ in range(RESAMPLES))
    as_large = np.sum([np.abs(signs @ differences) >= lead for signs in swaps], axis=0)
    return (as_large + 1) / (RESAMPLES + 1)
