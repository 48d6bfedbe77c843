"""A trained model, and its file: plain arrays and one JSON header in an .npz archive, with no pickle."""

import io
import json
import zipfile
from dataclasses import dataclass
from functools import cache, reduce
from operator import getitem
from pathlib import Path
from typing import Any, Literal

import numpy as np

from slda.answering.ranker import AnswerModel
from slda.core.atomic import write_atomically
from slda.core.codec import flatten, to_mapping, to_record
from slda.core.errors import ModelError
from slda.scoring.fusion import Fusion
from slda.scoring.meta_features import feature_names, top_of
from slda.scoring.svm import Classifier, KernelMachine
from slda.term_model.background import Background
from slda.term_model.network import TermModel

FORMAT_VERSION = 2
DEFAULT_MODEL = Path(__file__).with_name("default.npz")
MAX_UNPACKED_BYTES = 1_000_000_000  # Hundreds of times a real model, and still within memory.
_NAMES_IN_FILE = {"term_model": "terms", "encoder_term_model": "encoder_terms"}


@dataclass(frozen=True)
class TrainedModel:
    """All that training learns. `card` records the resolved config, the corpora and the search.

    Only training with an encoder gives the `encoder_term_model`.
    `knows_queries` is whether the term models met any question in training. `answers` is None in format 1,
    and if training had no question set; the shipped model's then serves.
    """

    classifier: Classifier
    regressor: KernelMachine
    fusion: Fusion
    background: Background
    term_model: TermModel
    encoder_term_model: TermModel | None
    knows_queries: bool
    stemmer: Literal["snowball", "porter"]
    card: dict[str, Any]
    answers: AnswerModel | None = None

    def __post_init__(self) -> None:
        for machine in (self.classifier.machine, self.regressor):
            if machine.support.shape[1] != len(feature_names(top_of(machine))):
                raise ValueError("the support vectors do not match the features")


def save_model(model: TrainedModel, path: Path) -> None:
    fields = {_NAMES_IN_FILE.get(name, name): value for name, value in to_mapping(model).items()}
    contents = {"format_version": FORMAT_VERSION, "model": fields}
    arrays: Any = {key: value for key, value in flatten(contents).items() if isinstance(value, np.ndarray)}
    header, buffer = json.dumps(contents, default=lambda _: "array"), io.BytesIO()
    np.savez_compressed(buffer, header=np.frombuffer(header.encode(), np.uint8), **arrays)
    write_atomically(path, buffer.getvalue())


def load_model(path: Path) -> TrainedModel:
    """Open the model file at `path`, or raise a ModelError that says what is wrong with it.

    >>> load_model(DEFAULT_MODEL).card["config"]["topics"]["summary"]
    4
    """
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
            return _rebuild(header, archive)
    except ModelError:
        raise
    except OSError as error:
        raise ModelError(f"the model file {path} cannot be read: {error.strerror or error}") from error
    except Exception as error:  # Damage surfaces as any error of zipfile, zlib, json or NumPy.
        raise ModelError(f"{path} is damaged or is not a model file ({error}): train it again") from error


@cache
def shipped_answers() -> AnswerModel:
    answers = load_model(DEFAULT_MODEL).answers
    assert answers
    return answers


def _rebuild(header: Any, archive: Any) -> TrainedModel:
    """Put each array where its dotted name says. Our own type hints decide what is built, never the file."""
    for key in set(archive) - {"header"}:
        *groups, name = key.split(".")
        reduce(getitem, groups, header)[name] = archive[key]
    names = {in_file: name for name, in_file in _NAMES_IN_FILE.items()}
    fields = {names.get(name, name): value for name, value in header["model"].items()}
    for key, value in flatten(fields | {"card": None}).items():
        if isinstance(value, float | np.ndarray) and not (np.isrealobj(value) and np.isfinite(value).all()):
            raise ValueError(f"{key} is not finite")
    return to_record(TrainedModel, fields, lambda _, array: array)
