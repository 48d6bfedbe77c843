"""What the methods built on torch and Pyro share."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any

import pyro
import torch
from pyro import poutine
from torch import Tensor

from slda.core.arrays import IntArray
from slda.inference.records import Observations, Topics
from slda.models.slda import slda_model

Model = Callable[..., Any]

_GLOBAL_STATE = threading.Lock()


@contextmanager
def isolated(seed: int, device: str, jobs: int) -> Iterator[None]:
    """Seed torch and give Pyro an empty parameter store, then put everything back as it was.

    These, and Pyro's stack of handlers, belong to the whole process, so threads take turns.
    """
    gpus = [torch.cuda.current_device()] if device == "cuda" else []
    with _GLOBAL_STATE, torch.random.fork_rng(gpus), pyro.get_param_store().scope():
        torch.default_generator.manual_seed(seed)
        if gpus:
            torch.cuda.manual_seed(seed)
        threads = torch.get_num_threads()
        torch.set_num_threads(jobs)
        try:
            yield
        finally:
            torch.set_num_threads(threads)


def condition_on(cluster: Observations, topics: Topics, device: str) -> Model:
    """The model with this cluster observed. Its one remaining argument is the optional `batch`."""
    sentences, words = (torch.tensor(ids, device=device).long() for ids in (cluster.sentences, cluster.words))
    gate = torch.tensor(cluster.gate, device=device)
    return partial(slda_model, topics, len(cluster.vocabulary), cluster.num_sentences, sentences, gate, words)


@torch.no_grad()
def draw_token_topics(model: Model, latents: Mapping[str, Tensor]) -> IntArray:
    """Draw z from its exact conditional, given a value for each of the model's other latent sites."""
    posterior = pyro.infer.infer_discrete(poutine.condition(model, dict(latents)), first_available_dim=-2)
    return poutine.trace(posterior).get_trace().nodes["z"]["value"].reshape(-1).cpu().numpy()
