"""Cross-validation folds that never part two clusters which share text."""

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from slda.core.arrays import IntArray
from slda.core.errors import InputError


def assign_folds(digests: list[IntArray], num_folds: int, rng: np.random.Generator) -> IntArray:
    """Each cluster's fold, given a digest of each of its documents. Few clusters give fewer folds."""
    clusters = np.repeat(np.arange(len(digests)), [len(each) for each in digests])
    _, first_holders, documents = np.unique(np.concatenate(digests), return_index=True, return_inverse=True)
    links = coo_array(
        (np.ones(len(clusters)), (clusters, clusters[first_holders][documents])), (len(digests),) * 2
    )
    num_groups, groups = connected_components(links, directed=False)
    if num_groups < 2:
        raise InputError("cross-validation needs at least two clusters that share no document: add clusters")
    return rng.permutation(num_groups)[groups] % num_folds
