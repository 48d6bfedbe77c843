"""Altered copies of a training cluster, so that the term model meets the inputs that users bring."""

import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from slda.core.records import Cluster, Document

_LARGE = 6  # From this many documents, a few of them still tell much the same story.


def vary(cluster: Cluster, strangers: Sequence[Cluster], rng: np.random.Generator) -> Cluster | None:
    """One copy, or often None for a small cluster. `strangers` are on other subjects."""
    if len(cluster.documents) < _LARGE:
        is_drawn = len(cluster.documents) > 1 and rng.random() < 0.3
        return replace(cluster, documents=tuple(_some(cluster.documents, 1, rng))) if is_drawn else None
    query: str | None
    if cluster.query and strangers and rng.random() < 0.4:
        # The question is about a part of the folder, and is often only a few words.
        documents = _some(cluster.documents, rng.integers(2, 12), rng)
        for stranger in strangers:
            documents += _some(stranger.documents, rng.integers(2, 14), rng)
        documents = [documents[place] for place in rng.permutation(len(documents))]
        query = _opening(cluster.query) if rng.random() < 0.6 else cluster.query
    else:
        count = round(len(cluster.documents) ** rng.random())
        documents = _some(cluster.documents, count, rng)
        query = _opening(cluster.query) if cluster.query and rng.random() < 0.3 else None
    # Two clusters may use the same ids.
    documents = [replace(document, id=str(place)) for place, document in enumerate(documents)]
    if rng.random() < 0.7:
        documents = [replace(document, title=None, date=None) for document in documents]
    return replace(cluster, documents=tuple(documents), query=query)


def _some(documents: Sequence[Document], count: int | np.integer, rng: np.random.Generator) -> list[Document]:
    return [documents[place] for place in np.sort(rng.permutation(len(documents))[:count])]


def _opening(query: str) -> str:
    return re.split(r"(?<=\w\w[.?!]) ", query, maxsplit=1)[0]
