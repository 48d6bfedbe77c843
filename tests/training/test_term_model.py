import numpy as np
import pyro

from slda.term_model.inputs import Table, TermFeatures
from slda.training.examples import Examples
from slda.training.term_model import fit_term_model


def test_planted_chances_are_recovered_at_another_length(device):
    rng, size = np.random.default_rng(0), 20_000
    inputs = rng.random((size, 2), np.float32)
    odds = np.exp(4 * inputs[:, 0] - 3)
    hits = rng.binomial(4, odds / (1 + odds))
    ones = np.ones(size, np.float32)
    examples = Examples(
        ("signal", "noise"), inputs, hits, rng.binomial(hits, 0.25), 4 * ones, 100 * ones, ones, ones
    )
    stored = set(pyro.get_param_store())

    model = fit_term_model(examples, hidden=16, epochs=1, seed=0, device=device)

    features = TermFeatures((Table(examples.names, inputs),), ())
    assert np.abs(model.chances(features, 200)[0] - 2 * odds / (1 + 2 * odds)).mean() < 0.02
    assert np.abs(model.chances(features, 100)[1] - 0.25).mean() < 0.03
    assert set(pyro.get_param_store()) == stored
