"""The order in which chosen sentences are read."""

from itertools import groupby

import numpy as np

from slda.core.arrays import FloatArray, IntArray
from slda.index.collection import Collection


def reading_order(
    collection: Collection, chosen: IntArray, scores: FloatArray, themes: FloatArray | None
) -> list[int]:
    """The overview first, then by theme, date and name. `themes` is shaped (sentences, themes).

    A document's sentences stay together and in their own order, so that each keeps its context.
    The overview is the run that opens with the best sentence, favouring a document's lead.
    """
    runs = [list(run) for _, run in groupby(np.sort(chosen).tolist(), key=collection.owners.__getitem__)]
    overview = max(runs, key=lambda run: scores[run[0]] * (1 + 1 / (1 + collection.places[run[0]])))

    def theme(run: list[int]) -> int:
        return 0 if themes is None else int(themes[run].sum(axis=0).argmax())

    def when(run: list[int]) -> int:
        return collection.shelf[collection.owners[run[0]]]

    runs = [overview, *sorted((run for run in runs if run is not overview), key=when)]
    theme_order = list(dict.fromkeys(map(theme, runs)))
    return [
        sentence for run in sorted(runs, key=lambda run: theme_order.index(theme(run))) for sentence in run
    ]
