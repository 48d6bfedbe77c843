import contextlib

import numpy as np
import pytest
import torch
from torch.overrides import TorchFunctionMode

from slda.inference import blocked_gibbs
from slda.inference.blocked_gibbs import Batch, BlockedGibbs
from slda.inference.records import Topics
from slda.inference.sampler import Sampler


def has_meta_gamma():
    with contextlib.suppress(NotImplementedError):
        return torch._standard_gamma(torch.ones(1, device="meta")).is_meta
    return False


@pytest.mark.skipif(not has_meta_gamma(), reason="this torch cannot draw from a Gamma on the meta device")
def test_a_sweep_neither_reads_a_value_nor_leaves_its_device(plant):
    """Tensors on `meta` have no values, so whatever would make a GPU wait for the host raises there."""
    batch = Batch.pack([plant(), plant(sentences=3)], Topics(2, 3), "meta")
    (z,) = batch.run([2])
    assert z.is_meta
    assert z.shape == (8 * 43,)


def test_a_sweep_takes_as_many_operations_for_many_clusters_as_for_one(plant):
    class Counter(TorchFunctionMode):
        calls = 0

        def __torch_function__(self, function, types, args=(), kwargs=None):
            self.calls += 1
            return function(*args, **kwargs or {})

    def operations(runs):
        batch = Batch.pack(runs, Topics(), "cpu")
        z = batch.start()
        with torch.random.fork_rng([]), Counter() as counter:
            batch.sweep(z)
        return counter.calls

    assert operations([plant(sentences=2)]) == operations([plant()] * 20) > 0


def test_counting_on_the_device_agrees_with_counting_on_the_host(plant, device, monkeypatch):
    monkeypatch.setitem(blocked_gibbs.BATCH_CELLS, device, 6000)  # Two clusters fit in a batch.
    method, topics = BlockedGibbs(sweeps=12, chains=2, draws=3), Topics(3, 2)
    clusters = [plant(sentences=size) for size in (2, 40, 5, 30, 1)]
    on_device = method.fit(clusters, topics, seed=0, device=device)
    on_host = Sampler.fit(method, clusters, topics, seed=0, device=device)
    for ours, theirs in zip(on_device, on_host, strict=True):
        np.testing.assert_allclose(ours.topic_words, theirs.topic_words)
        np.testing.assert_allclose(ours.sentence_topics, theirs.sentence_topics)
        np.testing.assert_array_equal(ours.token_topics, theirs.token_topics)
