"""A pretrained cross-encoder, run in NumPy: importing torch would take longer than the whole answer."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from pathlib import Path

import numpy as np

from graph.threads import share
from slda.answering.fetching import fetch, find_reranker
from slda.core.arrays import FloatArray
from slda.core.cores import usable_cores
from slda.core.errors import ModelError

Rerank = Callable[[str, Sequence[str]], FloatArray]

_MOST_PIECES = 112  # A question, a title and a long sentence.
_HEADS, _LAYERS = 12, 6
_BATCH = 8  # Pairs that are multiplied together, whatever the number of threads, so that they round alike.


class Reranker:
    """BERT for sequence classification, from the `folder` that holds its weights and its tokenizer."""

    def __init__(self, folder: Path) -> None:
        from safetensors.numpy import load_file
        from tokenizers import Tokenizer, Truncation

        tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        tokenizer.truncation, tokenizer.padding = Truncation(_MOST_PIECES), None
        self._tokenizer, self._weights = tokenizer.compile(), load_file(folder / "model.safetensors")

    def scores(self, question: str, texts: Sequence[str], jobs: int = 1) -> FloatArray:
        """The logit that each text answers the question."""
        pairs = [self._tokenizer.encode((question, text)) for text in texts]
        logits = np.zeros(len(pairs))

        def work(first: int, last: int) -> None:
            for start in range(first * _BATCH, last * _BATCH, _BATCH):
                batch = pairs[start : start + _BATCH]
                logits[start : start + _BATCH] = self._run(
                    [p.ids for p in batch], [p.type_ids for p in batch]
                )

        share(work, math.ceil(len(pairs) / _BATCH), jobs, grain=1)
        return logits

    def _run(self, pieces: list[list[int]], sides: list[list[int]]) -> FloatArray:
        """The sequences lie end to end, so nothing is spent on padding."""
        offsets = np.cumsum([0, *map(len, pieces)])
        places = [list(range(len(each))) for each in pieces]
        embedded = [
            self._weights[f"bert.embeddings.{name}_embeddings.weight"][np.concatenate(ids)]
            for name, ids in (("word", pieces), ("position", places), ("token_type", sides))
        ]
        states = self._normalise(np.sum(embedded, axis=0), "bert.embeddings")
        for number in range(_LAYERS):
            layer, is_last = f"bert.encoder.layer.{number}", number == _LAYERS - 1
            keys, values = (
                self._dense(states, f"{layer}.attention.self.{name}") for name in ("key", "value")
            )
            # Only each sequence's first state is read in the end.
            states, asking = (states[offsets[:-1]], np.arange(len(offsets))) if is_last else (states, offsets)
            queries = self._dense(states, f"{layer}.attention.self.query")
            parts = zip(
                np.split(queries, asking[1:-1]),
                *(np.split(each, offsets[1:-1]) for each in (keys, values)),
                strict=True,
            )
            attended = np.concatenate([_attend(*part) for part in parts])
            states = self._add(states, attended, f"{layer}.attention.output")
            states = self._add(
                states, _gelu(self._dense(states, f"{layer}.intermediate.dense")), f"{layer}.output"
            )
        return self._dense(np.tanh(self._dense(states, "bert.pooler.dense")), "classifier")[:, 0]

    def _dense(self, states: FloatArray, name: str) -> FloatArray:
        result = states @ self._weights[f"{name}.weight"].T
        result += self._weights[f"{name}.bias"]
        return result

    def _add(self, states: FloatArray, update: FloatArray, name: str) -> FloatArray:
        return self._normalise(states + self._dense(update, f"{name}.dense"), name)

    def _normalise(self, states: FloatArray, name: str) -> FloatArray:
        states -= states.mean(axis=1, keepdims=True)
        states /= np.sqrt(np.einsum("ij,ij->i", states, states) / states.shape[1] + 1e-12)[:, None]
        return states * self._weights[f"{name}.LayerNorm.weight"] + self._weights[f"{name}.LayerNorm.bias"]


def reranker_for(encoder: str | None, jobs: int | None) -> Rerank | None:
    """The reranker, if `encoder` allows it and it is on the machine. Only `minilm` may download it."""
    folder = (find_reranker() or (fetch() if encoder == "minilm" else None)) if encoder else None
    return partial(_load(folder).scores, jobs=usable_cores(jobs)) if folder else None


@cache
def _load(folder: Path) -> Reranker:
    try:
        return Reranker(folder)
    except Exception as error:  # Damage surfaces as any error of tokenizers or safetensors.
        raise ModelError(
            f"the reranker in {folder} is damaged: run `slda fetch`, or use encoder=null"
        ) from error


def _attend(queries: FloatArray, keys: FloatArray, values: FloatArray) -> FloatArray:
    queries, keys, values = (
        each.reshape(len(each), _HEADS, -1).swapaxes(0, 1) for each in (queries, keys, values)
    )
    weights = queries @ keys.swapaxes(1, 2) / math.sqrt(keys.shape[2])
    weights = np.exp(weights - weights.max(axis=2, keepdims=True))
    attended = weights @ values / weights.sum(axis=2, keepdims=True)
    return attended.swapaxes(0, 1).reshape(queries.shape[1], -1)


def _gelu(values: FloatArray) -> FloatArray:
    """In its usual tanh form, which NumPy can vectorise, and in place, since this array is the largest."""
    gate = values * values
    gate *= 0.044715 * math.sqrt(2 / math.pi)
    gate += math.sqrt(2 / math.pi)
    gate *= values
    np.tanh(gate, out=gate)
    gate += 1
    gate *= values
    gate *= 0.5
    return gate
