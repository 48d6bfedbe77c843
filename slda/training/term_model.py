"""The term model in Pyro: a small network for the gate y with a binomial likelihood, fitted to its mode."""

import math

import numpy as np
import pyro
import pyro.distributions as dist
import torch
from pyro.infer import Trace_ELBO
from torch import Tensor

from slda.term_model.network import TermModel, length_offset, network_inputs
from slda.training.examples import Examples
from slda.training.passes import Progress, quietly

PRIOR_SCALE = 0.05  # Tight, since the inputs are many and alike, and the clusters few.
_BATCH = 2048  # Large enough that Pyro's cost for each step matters little.
_FEWEST_STEPS = 300  # A small corpus would otherwise stop before it had converged.
_LEARNING_RATE = 5e-3  # The peak of the cycle.


def term_model(
    inputs: Tensor,
    offsets: Tensor,
    references: Tensor,
    weights: Tensor,
    hits: Tensor | None,
    repeats: Tensor | None,
    hidden: int,
) -> tuple[Tensor, Tensor]:
    """How many of its `references` hold each term, and how many of those hold it again.

    `inputs` is shaped (terms, features), and standardised. A term counts `weights` times.
    """

    def normal(name: str, scale: float, *shape: int) -> Tensor:
        return pyro.sample(name, dist.Normal(inputs.new_zeros(shape), scale).to_event())

    layer = inputs @ normal("hidden_weights", PRIOR_SCALE, inputs.shape[1], hidden)
    layer = torch.relu(layer + normal("hidden_bias", 1.0, hidden))
    logits = layer @ normal("output_weights", 1.0, hidden, 2) + normal("output_bias", 10.0, 2)
    once, again = logits.T + offsets
    with pyro.plate("terms", len(inputs), device=str(inputs.device)), pyro.poutine.scale(scale=weights):
        held = pyro.sample("hits", dist.Binomial(references, logits=once), obs=hits)
        return held, pyro.sample("repeats", dist.Binomial(held, logits=again), obs=repeats)


def fit_term_model(
    examples: Examples, hidden: int, epochs: int, seed: int, device: str, progress: Progress = quietly
) -> TermModel:
    """Minibatch SVI with a point guide. Its tensors are local, so Pyro's parameter store stays empty."""
    rng, size = np.random.default_rng(seed), len(examples.hits)

    def tensor(values: np.ndarray) -> Tensor:
        return torch.as_tensor(values, dtype=torch.float32, device=device)

    def draw(count: int) -> tuple[Examples, np.ndarray]:
        batch = examples.rows(rng.integers(size, size=count))
        return batch, network_inputs(torch.from_numpy(batch.inputs).float().numpy())

    _, sample = draw(min(size, 50_000))
    # The floor keeps a feature that hardly varied in training from exploding when it does vary.
    centre, spread = sample.mean(axis=0), np.maximum(sample.std(axis=0), 0.05)
    start = {
        "hidden_weights": rng.normal(0, 0.5 / math.sqrt(len(centre)), (len(centre), hidden)),
        "hidden_bias": np.zeros(hidden),
        "output_weights": rng.normal(0, 1 / math.sqrt(hidden), (hidden, 2)),
        "output_bias": np.array([-4.0, -2.0]),
    }
    point = {name: tensor(value).requires_grad_() for name, value in start.items()}

    def guide(*_: object) -> None:
        for name, value in point.items():
            pyro.sample(name, dist.Delta(value, event_dim=value.dim()))

    steps = max(epochs * size // _BATCH, _FEWEST_STEPS)
    optimiser = torch.optim.Adam(point.values())
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, _LEARNING_RATE, steps, pct_start=0.1)
    elbo = Trace_ELBO(max_plate_nesting=1)
    with pyro.validation_enabled(False):
        for _ in progress(range(steps), "Fitting the term model", steps):
            batch, inputs = draw(_BATCH)
            given = length_offset(batch.words), batch.references, batch.weights * size / _BATCH
            arguments = map(tensor, ((inputs - centre) / spread, *given, batch.hits, batch.repeats))
            optimiser.zero_grad()
            (elbo.differentiable_loss(term_model, guide, *arguments, hidden) / size).backward()
            optimiser.step()
            schedule.step()

    # The standardisation is folded into the first layer, so summarizing takes the features as they are.
    arrays = {name: value.detach().cpu().numpy() for name, value in point.items()}
    weights = arrays["hidden_weights"] / spread[:, None]
    bias = arrays["hidden_bias"] - centre @ weights
    return TermModel(examples.names, weights, bias, arrays["output_weights"], arrays["output_bias"])
