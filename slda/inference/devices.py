"""The one place that picks where torch runs."""

from typing import Literal

from slda.core.errors import ConfigError
from slda.inference.base import InferenceMethod

Device = Literal["auto", "cpu", "cuda"]


def resolve_device(requested: Device, method: InferenceMethod | None = None) -> str:
    """`cpu` or `cuda` for `method`, or for work that runs on either; or why the request cannot be met."""
    if requested == "cpu" or (requested == "auto" and method and "cuda" not in method.devices):
        device = "cpu"
    else:
        import torch  # This takes most of a second.

        device = "cuda" if torch.cuda.is_available() else "cpu"
    if requested not in ("auto", device):
        raise ConfigError("device=cuda, but torch finds no GPU: use device=cpu, or a CUDA build of torch")
    if method and device not in method.devices:
        raise ConfigError(
            f"{type(method).__name__} does not run on device={device}: "
            f"use device={method.devices[0]} or inference=blocked_gibbs"
        )
    return device
