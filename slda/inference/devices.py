"""Where a method runs."""

from slda.core.errors import ConfigError
from slda.inference.base import InferenceMethod

DEVICES = ("auto", "cpu", "cuda")


def cuda_is_available() -> bool:
    """Whether torch can use a GPU. This imports torch, which takes most of a second."""
    import torch

    return torch.cuda.is_available()


def resolve_device(requested: str, method: InferenceMethod) -> str:
    """Turn `device=auto|cpu|cuda` into `cpu` or `cuda`, or say why the request cannot be met."""
    if requested not in DEVICES:
        raise ConfigError(f"device must be auto, cpu or cuda, not {requested!r}")
    if requested == "auto":
        requested = "cuda" if "cuda" in method.devices and cuda_is_available() else "cpu"
    if requested == "cuda" and not cuda_is_available():
        raise ConfigError("device=cuda, but torch finds no GPU: use device=cpu, or a CUDA build of torch")
    if requested not in method.devices:
        raise ConfigError(
            f"{type(method).__name__} does not run on device={requested}: "
            f"use device={method.devices[0]} or inference=blocked_gibbs"
        )
    return requested
