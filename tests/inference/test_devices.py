import pytest
import torch

from slda.core.errors import ConfigError
from slda.inference.blocked_gibbs import BlockedGibbs
from slda.inference.devices import resolve_device
from slda.inference.gibbs import CollapsedGibbs


@pytest.mark.parametrize(
    ("has_gpu", "requested", "method", "expected"),
    [
        (True, "auto", BlockedGibbs(), "cuda"),
        (False, "auto", BlockedGibbs(), "cpu"),
        (True, "auto", CollapsedGibbs(), "cpu"),
        (True, "cpu", BlockedGibbs(), "cpu"),
        (True, "cuda", BlockedGibbs(), "cuda"),
    ],
)
def test_a_gpu_is_used_when_it_is_there_and_wanted(monkeypatch, has_gpu, requested, method, expected):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: has_gpu)
    assert resolve_device(requested, method) == expected


@pytest.mark.parametrize(
    ("has_gpu", "requested", "method", "cause"),
    [
        (False, "cuda", BlockedGibbs(), "finds no GPU"),
        (True, "cuda", CollapsedGibbs(), "CollapsedGibbs does not run on device=cuda"),
    ],
)
def test_an_impossible_request_never_falls_back(monkeypatch, has_gpu, requested, method, cause):
    monkeypatch.setattr(torch.cuda, "is_available", lambda: has_gpu)
    with pytest.raises(ConfigError, match=cause):
        resolve_device(requested, method)
