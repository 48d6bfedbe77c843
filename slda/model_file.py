"""A trained model, and its file: plain arrays and one JSON header in an .npz archive, with no pickle."""

import dataclasses
import io
import json
import typing
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from slda.core.atomic import write_atomically
from slda.core.errors import ModelError
from slda.scoring.fusion import Fusion
from slda.scoring.svm import Classifier, KernelMachine
from slda.term_model.background import Background
from slda.term_model.network import TermModel

FORMAT_VERSION = 1
DEFAULT_MODEL = Path(__file__).with_name("default.npz")
MAX_UNPACKED_BYTES = 1_000_000_000


@dataclass(frozen=True)
class TrainedModel:
    """All that training learns. `card` records the resolved config, the corpora and the search.

    `encoder_terms` is the second term model, which only training with an encoder gives.
    `knows_queries` is whether the term models met any question in training.
    """

    classifier: Classifier
    regressor: KernelMachine
    fusion: Fusion
    background: Background
    terms: TermModel
    encoder_terms: TermModel | None
    knows_queries: bool
    stemmer: str
    card: dict[str, Any]


def save_model(model: TrainedModel, path: Path) -> None:
    arrays: dict[str, Any] = {}
    header = {"format_version": FORMAT_VERSION, "model": _flatten(model, "model", arrays)}
    buffer = io.BytesIO()
    np.savez_compressed(buffer, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)
    write_atomically(path, buffer.getvalue())


def load_model(path: Path) -> TrainedModel:
    if not path.is_file():
        raise ModelError(f"the model file {path} does not exist: check the path")
    try:
        with zipfile.ZipFile(path) as packed:
            if sum(member.file_size for member in packed.infolist()) > MAX_UNPACKED_BYTES:
                raise ValueError("it unpacks to over 1 GB")
        with np.load(path, allow_pickle=False) as archive:
            header = json.loads(archive["header"].tobytes())
            if header["format_version"] > FORMAT_VERSION:
                raise ModelError(
                    f"{path} has model format {header['format_version']}, newer than this release's "
                    f"{FORMAT_VERSION}: upgrade slda"
                )
            return _rebuild(TrainedModel, header["model"], "model", archive)
    except OSError as error:
        raise ModelError(f"the model file {path} cannot be read: {error.strerror or error}") from error
    except (
        ValueError,
        KeyError,
        TypeError,
        EOFError,
        RuntimeError,
        MemoryError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise ModelError(f"{path} is damaged or is not a model file ({error}): train it again") from error


def _flatten(value: Any, name: str, arrays: dict[str, Any]) -> Any:
    """A record as JSON, with its arrays moved into `arrays` under their dotted names."""
    if isinstance(value, np.ndarray):
        arrays[name] = value
        return "array"
    if dataclasses.is_dataclass(value):
        fields = dataclasses.fields(value)
        return {
            each.name: _flatten(getattr(value, each.name), f"{name}.{each.name}", arrays) for each in fields
        }
    return value


def _rebuild(hint: Any, value: Any, name: str, archive: Any) -> Any:
    """The inverse of `_flatten`. Our own type hints decide what is built, never the file."""
    if type(None) in typing.get_args(hint):
        return None if value is None else _rebuild(typing.get_args(hint)[0], value, name, archive)
    kind = typing.get_origin(hint) or hint
    if dataclasses.is_dataclass(kind):
        hints = typing.get_type_hints(kind).items()
        return hint(**{key: _rebuild(each, value[key], f"{name}.{key}", archive) for key, each in hints})
    if kind in (bool, str, dict, tuple):
        return kind(value)
    numbers = float(value) if kind is float else archive[name]
    if not np.isfinite(numbers).all():
        raise ValueError(f"{name} is not finite")
    return numbers
