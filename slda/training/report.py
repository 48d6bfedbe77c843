"""The training report: one HTML page, with its plots inside it, that loads nothing."""

import base64
import io
from collections.abc import Mapping, Sequence

import numpy as np
from jinja2 import Environment, PackageLoader, StrictUndefined
from matplotlib.figure import Figure

from slda.core.arrays import BoolArray, FloatArray
from slda.inference.diagnostics import Diagnostics, Trace
from slda.training.svm import Machines, Trial

CALIBRATION_BINS = 10
FINALISTS = 8
# The usual line: above it, the chains have not settled on the same distribution.
MAX_R_HAT = 1.1


def render_report(
    clusters: Mapping[str, Diagnostics], machines: Machines, labels: BoolArray, settings: str
) -> str:
    """The page for a few `clusters`, the search for the SVM and its `labels`, and the `settings` as YAML."""
    trials, probabilities = machines.trials, machines.probabilities
    environment = Environment(
        loader=PackageLoader("slda.training", ""), autoescape=True, undefined=StrictUndefined
    )
    final_rows = max(trial.rows for trial in trials)
    finalists = {(t.top, t.cost, t.gamma): t for t in trials if t.rows == final_rows}
    return environment.get_template("report.html").render(
        clusters=clusters,
        best=machines.best,
        labels=labels,
        settings=settings,
        max_r_hat=MAX_R_HAT,
        trace_plots={
            name: [_embed(_plot_trace(trace)) for trace in cluster.traces]
            for name, cluster in clusters.items()
        },
        search_plot=_embed(_plot_search(trials, machines.best)),
        finalists=sorted(finalists.values(), key=lambda trial: -trial.score)[:FINALISTS],
        calibration_plot=_embed(_plot_calibration(probabilities, labels)),
        brier=float(np.mean((probabilities - labels) ** 2)),
        constant_brier=float(np.var(labels)),
    )


def calibration_curve(probabilities: FloatArray, labels: BoolArray) -> tuple[FloatArray, FloatArray]:
    """The mean probability and the share of 1s, in bins that hold equal numbers of sentences."""
    bins = np.array_split(np.argsort(probabilities, kind="stable"), min(CALIBRATION_BINS, len(labels)))
    return np.array([probabilities[b].mean() for b in bins]), np.array([labels[b].mean() for b in bins])


def _plot_trace(trace: Trace) -> Figure:
    figure = Figure(figsize=(4.6, 2.6), layout="constrained")
    axes = figure.subplots()
    points = trace.values.shape[1]
    axes.plot(trace.interval * np.arange(1, points + 1), trace.values.T, linewidth=0.9)
    axes.set_xlabel("sweep")
    axes.set_ylabel(trace.name, parse_math=False)
    # The climb from the random start would flatten the part that shows whether the chains agree.
    settled = trace.values[:, points // 10 :]
    if np.isfinite(settled).all() and (margin := 0.15 * np.ptp(settled)):
        axes.set_ylim(settled.min() - margin, settled.max() + margin)
    return figure


def _plot_search(trials: Sequence[Trial], best: Trial) -> Figure:
    """A panel for each r. Only scores on the same rows compare, so colour is the first round's."""
    tops, rounds = sorted({trial.top for trial in trials}), sorted({trial.rows for trial in trials})
    first_scores = [trial.score for trial in trials if trial.rows == rounds[0]]
    figure = Figure(figsize=(1 + 2.9 * len(tops), 3.3), layout="constrained")
    panels = figure.subplots(1, len(tops), sharex=True, sharey=True, squeeze=False)[0]
    for axes, top in zip(panels, tops, strict=True):
        points = [(t.gamma, t.cost, t.rows, t.score) for t in trials if t.top == top]
        gammas, costs, rows, scores = np.array(points).T
        x, y, is_first = np.log2(gammas), np.log2(costs), rows == rounds[0]
        low, high = min(first_scores), max(first_scores)
        cells = axes.scatter(x[is_first], y[is_first], 190, scores[is_first], marker="s", vmin=low, vmax=high)
        axes.scatter(x[~is_first], y[~is_first], 12, "white", edgecolors="black", linewidths=0.6)
        if top == best.top:
            axes.scatter(np.log2(best.gamma), np.log2(best.cost), 150, "red", marker="*", edgecolors="white")
        axes.set(title=f"r = {top}", xlabel="log₂ γ")
    panels[0].set_ylabel("log₂ C")
    figure.colorbar(cells, ax=panels, label=f"score on {rounds[0]:,} rows")
    return figure


def _plot_calibration(probabilities: FloatArray, labels: BoolArray) -> Figure:
    figure = Figure(figsize=(3.8, 3.6), layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], linestyle="--", color="grey", linewidth=0.9)
    axes.plot(*calibration_curve(probabilities, labels), marker="o")
    axes.set(xlabel="predicted P(l = 1 | x)", ylabel="share labelled 1", aspect="equal")
    return figure


def _embed(figure: Figure) -> str:
    """A data URL. As an image, an SVG keeps its ids and styles to itself."""
    svg = io.BytesIO()
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return "data:image/svg+xml;base64," + base64.b64encode(svg.getvalue()).decode()
