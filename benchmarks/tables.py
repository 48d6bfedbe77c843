"""Markdown tables, for the docs to take as they are."""

from collections.abc import Iterable, Sequence

import numpy as np

from slda.core.arrays import FloatArray
from slda.evaluation.significance import bootstrap_interval

ROUGE_2 = 1


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Print a row at a time, as each is ready."""
    print("|", " | ".join(headings), "|")
    print("|---" * len(headings) + "|")
    for row in rows:
        print("|", " | ".join(map(str, row)), "|", flush=True)
    print()


def triple(figures: Iterable[float]) -> str:
    return " / ".join(f"{figure:.2f}" for figure in figures)


def lead(scores: FloatArray, other: FloatArray, column: int = ROUGE_2) -> str:
    """The lead in one column of two (clusters, 3) tables, with its paired 95% interval."""
    differences = scores - other
    low, high = bootstrap_interval(differences, np.random.default_rng(0))[:, column]
    return f"{differences[:, column].mean():+.2f} ({low:+.2f} to {high:+.2f})"
