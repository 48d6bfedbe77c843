"""Distil the shipped word vectors from all-MiniLM-L6-v2: `python -m slda.training.word_vectors CORPUS...`

A word starts as the encoder's vector for it alone. All are then moved, by ridge regression, until their sum
over a sentence points where the encoder's vector for that sentence does.
"""

import random
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from slda.answering.field import unit
from slda.core.arrays import FloatArray
from slda.language.sentences import split_sentences
from slda.language.tokenizer import tokenize
from slda.language.vectors import VECTORS, save_vectors
from slda.reading.corpus import read_corpus
from slda.term_model.encoder import embed, whole_words

DIMENSIONS = 256  # With the vocabulary, what fits in 8 MB.
RIDGE = 0.5  # How firmly a word is held to its start, in sentences' worth of evidence.
_PER_CORPUS = 15_000  # Sentences, so that no kind of text swamps the rest.
_FEWEST_USES = 3  # Of a word that the encoder's own vocabulary lacks.
_STEPS = 25  # Of conjugate gradients, after which the fit no longer improves.
_TINY = 1e-30  # The encoder leaves a column at 0.


def sample_sentences(corpus: Path) -> list[str]:
    documents = (each for cluster in read_corpus(corpus, references=False) for each in cluster.documents)
    sentences = (each for document in documents for each in split_sentences(document, "en") if each.is_prose)
    texts = list(dict.fromkeys(each.text for each in sentences if 5 <= len(each.text.split()) <= 40))
    random.Random(0).shuffle(texts)
    return texts[:_PER_CORPUS]


def distil(texts: Sequence[str]) -> tuple[list[str], FloatArray]:
    """The stems, and their vectors."""
    common = whole_words()  # These come first, commonest first, and so spell their stems.
    tokens = tokenize([*common, *texts], "en")
    uses = Counter(tokens.ids[tokens.offsets[len(common)] :].tolist())
    listed = set(tokens.ids[: tokens.offsets[len(common)]].tolist())
    kept = [
        word
        for word, spelling in enumerate(tokens.spellings)
        if spelling.isascii() and spelling.isalpha() and (word in listed or uses[word] >= _FEWEST_USES)
    ]
    scales = (tokens.lengths.clip(1) ** -0.5).astype(np.float32)
    counts = csr_array((scales[tokens.owners], tokens.ids, tokens.offsets))
    counts = counts[len(common) :][:, kept]

    alone, targets = (
        each - each.mean(axis=0) for each in (embed([tokens.spellings[n] for n in kept]), embed(texts))
    )
    shares = np.array([uses[word] for word in kept]) / uses.total()
    weights = (1e-3 / (1e-3 + shares)).astype(np.float32)  # Common words say less (Arora 2017).
    start = unit(alone) * weights[:, None]
    sums = counts @ start
    start *= (sums * targets).sum() / np.square(sums).sum()
    vectors = start + _ridge(counts, targets - counts @ start)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, -DIMENSIONS:]
    return [tokens.vocabulary[word] for word in kept], vectors @ axes


def _ridge(counts: csr_array, targets: FloatArray) -> FloatArray:
    """Preconditioned conjugate gradients on every column at once, which SciPy's solvers cannot take."""
    diagonal = (counts.power(2).sum(axis=0) + RIDGE)[:, None]
    residual = counts.T @ targets
    solution, direction = np.zeros_like(residual), residual / diagonal
    size = (residual * direction).sum(axis=0)
    for _ in range(_STEPS):
        image = counts.T @ (counts @ direction) + RIDGE * direction
        step = size / ((direction * image).sum(axis=0) + _TINY)
        solution, residual = solution + step * direction, residual - step * image
        size, before = (residual**2 / diagonal).sum(axis=0), size
        direction = residual / diagonal + size / (before + _TINY) * direction
    return solution


if __name__ == "__main__":
    save_vectors(*distil([text for path in sys.argv[1:] for text in sample_sentences(Path(path))]), VECTORS)
