"""The classifier of Celikyilmaz 2010, section 3, and the paper's regression baseline."""

import warnings
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np
from joblib import Parallel, delayed
from sklearn.calibration import CalibratedClassifierCV
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import roc_auc_score
from sklearn.svm import SVC, SVR

from slda.core.arrays import FloatArray, IntArray
from slda.core.errors import InputError
from slda.scoring.meta_features import feature_names
from slda.scoring.svm import Classifier, KernelMachine
from slda.training.labelling import TOPS, Labelled
from slda.training.passes import Progress

GRID = tuple(2.0**power for power in range(-5, 16, 2))  # Section 4, for both C and γ.
_FIRST_ROWS = 300  # Few enough to try the whole grid in seconds.
_SURVIVORS = 6  # One candidate in this many goes on to the next round, with three times the rows.


@dataclass(frozen=True)
class Trial:
    """One point of the search: r, C and γ, and the out-of-fold area under the ROC curve on `rows` rows."""

    top: int
    cost: float
    gamma: float
    rows: int
    score: float


@dataclass(frozen=True)
class Machines:
    """`held_out[k]` is fitted without fold k, and gives that fold's `probabilities`.

    r, C, γ and Platt's two numbers are chosen once, by cross-validation over all the folds.
    """

    classifier: Classifier
    held_out: tuple[Classifier, ...]
    regressor: KernelMachine
    probabilities: FloatArray
    trials: tuple[Trial, ...]
    best: Trial


def fit_machines(data: Labelled, seed: int, jobs: int, progress: Progress) -> Machines:
    _require_both_classes(data)
    with warnings.catch_warnings():
        # A huge C on overlapping classes never converges. It is stopped, scores badly and drops out.
        warnings.simplefilter("ignore", ConvergenceWarning)
        trials = _search(data, np.random.default_rng(seed), jobs, progress)
        best = max(
            (trial for trial in trials if trial.rows == trials[-1].rows), key=lambda trial: trial.score
        )
        features = data.features[:, : len(feature_names(best.top))]
        splits = _splits(data.row_folds)
        svm = _svm(best.cost, best.gamma, len(features))
        calibrated = CalibratedClassifierCV(svm, method="sigmoid", cv=splits, ensemble=False)
        (fitted,) = calibrated.fit(features, data.labels).calibrated_classifiers_
        platt = float(fitted.calibrators[0].a_), float(fitted.calibrators[0].b_)
        held_out = tuple(
            Classifier(_as_arrays(svm.fit(features[seen], data.labels[seen])), *platt)
            for seen in (data.row_folds != fold for fold in range(data.folds.max() + 1))
        )
    probabilities = np.zeros(len(features))
    for fold, classifier in enumerate(held_out):
        probabilities[data.row_folds == fold] = classifier.probability(features[data.row_folds == fold])
    regressor = SVR(gamma=best.gamma, epsilon=data.cosines.std() / 2).fit(features, data.cosines)
    classifier = Classifier(_as_arrays(fitted.estimator), *platt)
    return Machines(classifier, held_out, _as_arrays(regressor), probabilities, tuple(trials), best)


def _search(data: Labelled, rng: np.random.Generator, jobs: int, progress: Progress) -> list[Trial]:
    """Successive halving: the whole grid on a few rows, and the best of it on more and more."""
    order = rng.permutation(len(data.labels))
    candidates, size, trials = list(product(TOPS, GRID, GRID)), _FIRST_ROWS, []
    while True:
        rows = order[:size]
        runs = Parallel(jobs, prefer="threads", return_as="generator")(
            delayed(_try)(data, rows, *candidate) for candidate in candidates
        )
        latest = list(progress(runs, f"Searching r, C and γ on {len(rows):,} rows", len(candidates)))
        trials += latest
        if size >= len(order):
            return trials
        survivors = sorted(latest, key=lambda trial: -trial.score)[: max(len(latest) // _SURVIVORS, 3)]
        candidates, size = [(trial.top, trial.cost, trial.gamma) for trial in survivors], 3 * size


def _try(data: Labelled, rows: IntArray, top: int, cost: float, gamma: float) -> Trial:
    features, labels = data.features[rows, : len(feature_names(top))], data.labels[rows]
    areas = []
    for seen, unseen in _splits(data.row_folds[rows]):
        if len(set(labels[seen])) == len(set(labels[unseen])) == 2:
            svm = _svm(cost, gamma, len(rows)).fit(features[seen], labels[seen])
            areas.append(roc_auc_score(labels[unseen], svm.decision_function(features[unseen])))
    return Trial(top, cost, gamma, len(rows), float(np.mean(areas or [0.5])))


def _svm(cost: float, gamma: float, rows: int) -> SVC:
    return SVC(C=cost, gamma=gamma, max_iter=50 * rows)


def _splits(folds: IntArray) -> list[tuple[IntArray, IntArray]]:
    return [(np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)) for fold in np.unique(folds)]


def _as_arrays(fitted: Any) -> KernelMachine:
    support, weights = fitted.support_vectors_.astype(np.float32), fitted.dual_coef_[0].astype(np.float32)
    return KernelMachine(support, weights, float(fitted.intercept_[0]), float(fitted.gamma))


def _require_both_classes(data: Labelled) -> None:
    for fold in range(data.folds.max() + 1):
        labels = data.labels[data.row_folds != fold]
        if labels.all() or not labels.any():
            kind, cure = ("every", "shorter") if labels.all() else ("no", "closer to the documents")
            raise InputError(
                f"the labels have one class: outside one fold, {kind} sentence is a summary sentence, "
                f"so use more clusters, or references that are {cure}"
            )
