"""Sentence embeddings as further signals (`encoder=minilm`), for questions worded unlike the text."""

import functools
import threading
import weakref
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from slda.core.arrays import FloatArray
from slda.core.errors import ConfigError
from slda.index.collection import Collection

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"
_MOST_PIECES = 64  # Enough for nearly every sentence, and time grows with the longest in a batch.
_BATCH = 32  # The quantised network's vectors depend on their batch, so a trained model expects this size.

_embeddings: weakref.WeakKeyDictionary[Collection, FloatArray] = weakref.WeakKeyDictionary()
_loading = threading.Lock()


class Closeness(NamedTuple):
    """How close each sentence is in meaning to the whole cluster, and to the query."""

    cluster: FloatArray
    query: FloatArray


def closeness(collection: Collection, query: str | None) -> Closeness:
    if collection not in _embeddings:
        _embeddings[collection] = embed(collection.texts)
    vectors = _embeddings[collection]
    to_query = np.maximum(vectors @ embed([query])[0], 0) if query else np.zeros(len(collection))
    return Closeness(np.maximum(vectors @ vectors.sum(axis=0), 0), to_query)


def embed(texts: Sequence[str]) -> FloatArray:
    """Mean-pooled vectors of length 1, shaped (texts, 384)."""
    with _loading:
        tokenizer, session = _load()
    order = np.argsort([len(text) for text in texts], kind="stable")  # Like lengths need little padding.
    pooled = []
    for start in range(0, len(texts), _BATCH):
        batch = tokenizer.encode_batch([texts[number] for number in order[start : start + _BATCH]])
        ids, mask = np.array([each.ids for each in batch]), np.array([each.attention_mask for each in batch])
        states = session.run(None, {"input_ids": ids, "attention_mask": mask, "token_type_ids": 0 * ids})[0]
        pooled.append(np.einsum("btd,bt->bd", states, mask.astype(np.float32)))
    vectors = np.concatenate(pooled)[np.argsort(order)]
    return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def whole_words() -> list[str]:
    """The words of the encoder's vocabulary that are no part of another, commonest first."""
    numbers = _load()[0].get_vocab()
    return sorted((word for word in numbers if word.isascii() and word.isalpha()), key=numbers.get)


@functools.cache
def _load() -> tuple[Any, Any]:
    import onnxruntime
    from huggingface_hub import hf_hub_download, try_to_load_from_cache
    from tokenizers import Padding, Tokenizer, Truncation

    def fetch(name: str) -> str:
        cached = try_to_load_from_cache(REPOSITORY, name, revision=REVISION)
        try:
            return cached if isinstance(cached, str) else hf_hub_download(REPOSITORY, name, revision=REVISION)
        except Exception as error:  # Its transports raise errors of their own.
            raise ConfigError(
                f"encoder=minilm could not download {REPOSITORY}: run it once online"
            ) from error

    tokenizer = Tokenizer.from_file(fetch("tokenizer.json"))
    tokenizer.truncation, tokenizer.padding = Truncation(_MOST_PIECES), Padding()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # A pool of threads would not survive a fork.
    return tokenizer.compile(), onnxruntime.InferenceSession(fetch("onnx/model_quantized.onnx"), options)
