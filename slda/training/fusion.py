"""The second pass: a, b, c and the overlap threshold, by the ROUGE-2 of out-of-fold summaries."""

from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from slda.core.arrays import FloatArray, IntArray, distinct
from slda.core.budget import Budget
from slda.evaluation.protocol import Protocol
from slda.evaluation.rouge import References
from slda.scoring.fusion import Fusion, score_parts
from slda.scoring.svm import Classifier
from slda.selection.choose import Chooser, Selection
from slda.selection.greedy import best_first
from slda.term_model.background import CELLS, Background, cells
from slda.training.labelling import Labelled
from slda.training.passes import Corpora, Sample, Worker

_STEPS = 5
# Every a + b + c = 1 in fifths, with a above 0: without the SVM it would not be this method.
GRID = tuple(
    Fusion(a / _STEPS, b / _STEPS, (_STEPS - a - b) / _STEPS, overlap)
    for a in range(1, _STEPS + 1)
    for b in range(_STEPS + 1 - a)
    for overlap in (0.2, 0.3, 0.4, 0.5, 0.7)
)


@dataclass(frozen=True)
class Tuned:
    """The best fusion and its ROUGE-2 recall. `held_out[k]` is the background without fold k."""

    fusion: Fusion
    rouge_2: float
    background: Background
    held_out: tuple[Background, ...]


def tune_fusion(corpora: Corpora, data: Labelled, classifiers: tuple[Classifier, ...]) -> Tuned:
    """Terms are counted for the background in the same pass."""
    recalls, counts = np.zeros(len(GRID)), np.zeros((len(classifiers), CELLS), np.int32)
    work = partial(_try_grid, corpora.worker, data.folds, classifiers)
    results = corpora.run(work, corpora.samples(), "Tuning the fusion", len(data.folds))
    for fold, (scores, used_cells) in zip(data.folds, results, strict=True):
        recalls += scores
        counts[fold, used_cells] += 1
    total = counts.sum(axis=0)
    held_out = tuple(
        Background.from_counts(total - own, int((data.folds != fold).sum()), data.language)
        for fold, own in enumerate(counts)
    )
    background = Background.from_counts(total, len(data.folds), data.language)
    return Tuned(GRID[recalls.argmax()], float(recalls.max() / len(data.folds)), background, held_out)


def _try_grid(
    worker: Worker, folds: IntArray, classifiers: tuple[Classifier, ...], samples: list[Sample]
) -> list[tuple[FloatArray, IntArray]]:
    return [_try_cluster(worker, classifiers[folds[sample.number]], sample) for sample in samples]


def _try_cluster(worker: Worker, classifier: Classifier, sample: Sample) -> tuple[FloatArray, IntArray]:
    cluster = sample.load()
    collection = worker.collect(cluster)
    focus, parts = worker.focus(collection, cluster), score_parts(collection, classifier)
    budget = Budget.of(None, None, None, default=cluster.words)
    chooser = Chooser(collection, focus.relevant | worker.settings.embeds, focus.answers, budget, Selection())
    references = References(cluster.references, Protocol(language=collection.language))

    @cache
    def recall(chosen: tuple[int, ...]) -> float:
        return references.score("\n".join(collection.texts[number] for number in chosen)).rouge_2.recall

    def try_fusion(fusion: Fusion) -> float:
        order = best_first(fusion.score(parts) * focus.steering)
        choice = chooser.in_order(lambda _: order, fusion.overlap)
        return recall(tuple(sorted(choice.sentences.tolist())))

    can_fit = collection.words.min() <= budget.limit
    return np.array([try_fusion(fusion) if can_fit else 0 for fusion in GRID]), distinct(cells(collection))
