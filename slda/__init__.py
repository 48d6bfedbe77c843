"""Extractive multi-document summaries with a source for every sentence, built on sLDA."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from slda.core.errors import ConfigError, InputError, ModelError, SldaError
from slda.core.records import Document
from slda.core.summary import Answer, Citation, CitedSentence, Summary, Theme
from slda.core.version import __version__ as __version__

if TYPE_CHECKING:
    from slda.api import Summarizer, fit_topics, summarize

__all__ = [
    "Answer",
    "Citation",
    "CitedSentence",
    "ConfigError",
    "Document",
    "InputError",
    "ModelError",
    "SldaError",
    "Summarizer",
    "Summary",
    "Theme",
    "fit_topics",
    "summarize",
]


def __getattr__(name: str) -> Any:
    """The API loads NumPy, numba and Hydra, so it is imported on first use."""
    if name in __all__:
        return getattr(import_module("slda.api"), name)
    raise AttributeError(f"module 'slda' has no attribute {name!r}")
