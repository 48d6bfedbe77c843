"""How well inference fits the first few training clusters."""

from itertools import islice

import numpy as np

from slda.inference.diagnostics import Diagnostics, diagnose, held_out_likelihood
from slda.inference.records import Observations
from slda.scoring.draft import gated
from slda.training.labelling import reference_gate
from slda.training.passes import Corpora

_FOR_LIKELIHOOD, _FOR_REPORT = 5, 3  # Each cluster costs further fits, which are slow under svi or nuts.


def mean_held_out(corpora: Corpora) -> float | None:
    """The held-out log-likelihood a token, by which runs of a sweep can be compared."""
    settings, device = corpora.worker.settings, corpora.worker.device
    values = [
        held_out_likelihood(settings.inference, cluster, settings.topics, settings.seed, device)
        for cluster in _first(corpora, _FOR_LIKELIHOOD).values()
    ]
    measured = [value for value in values if value is not None]
    return float(np.mean(measured)) if measured else None


def diagnose_clusters(corpora: Corpora) -> dict[str, Diagnostics]:
    settings, device = corpora.worker.settings, corpora.worker.device
    return {
        name: diagnose(settings.inference, cluster, settings.topics, settings.seed, device)
        for name, cluster in _first(corpora, _FOR_REPORT).items()
    }


def _first(corpora: Corpora, count: int) -> dict[str, Observations]:
    observed = {}
    for sample in islice(corpora.samples(), count):
        cluster = sample.load()
        collection = corpora.worker.collect(cluster)
        observed[cluster.id] = gated(
            collection, reference_gate(collection, cluster), corpora.worker.settings.topics
        )
    return observed
