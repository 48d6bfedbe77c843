"""Small word vectors, which match an English question to a sentence that has other words."""

from functools import cache
from pathlib import Path

import numpy as np

from slda.core.arrays import FloatArray, IntArray
from slda.language.tokenizer import tokenize
from slda.language.tokens import Tokens

VECTORS = Path(__file__).with_name("vectors.npz")


def word_vectors(tokens: Tokens, language: str) -> FloatArray:
    """A row for each word of the vocabulary, whose length is the word's weight; zeros for an unknown word.

    In a language without vectors, the rows have no columns.
    """
    if language != "en":
        return np.zeros((len(tokens.vocabulary), 0), np.float32)
    numbers, levels, scales = _load()
    stems = tokenize(tokens.spellings, "en")  # `tokens` may have been stemmed in another way.
    known = np.array([*(numbers.get(stem, -1) for stem in stems.vocabulary), -1])
    rows = known[np.append(stems.ids, -1)[stems.offsets[:-1]]]
    return levels[rows] * (scales[rows] * (rows >= 0))[:, None]


def save_vectors(stems: list[str], vectors: FloatArray, path: Path) -> None:
    """A byte a number, and a scale a word."""
    scales = np.abs(vectors).max(axis=1) / 127
    levels = np.round(vectors / scales[:, None]).astype(np.int8)
    words = np.frombuffer(" ".join(stems).encode(), np.uint8)
    np.savez(path, words=words, levels=levels, scales=scales.astype(np.float32))


@cache
def _load() -> tuple[dict[str, int], IntArray, FloatArray]:
    with np.load(VECTORS) as file:
        stems = file["words"].tobytes().decode().split()
        return dict(zip(stems, range(len(stems)), strict=True)), file["levels"], file["scales"]
