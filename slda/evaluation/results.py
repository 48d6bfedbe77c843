"""From each cluster's scores to means, intervals and paired tests, as a record or a table."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from slda.core.arrays import FloatArray
from slda.evaluation.corpus import ClusterScores
from slda.evaluation.significance import bootstrap_interval, paired_p_values
from slda.report.plain import one_line

METRICS = {"rouge_1": "ROUGE-1", "rouge_2": "ROUGE-2", "rouge_su4": "ROUGE-SU4", "rouge_l": "ROUGE-L"}
MEASURES = {"recall": "recall", "precision": "precision", "f1": "F1"}
_COLUMNS = [(metric, measure) for metric in METRICS for measure in MEASURES]


def tabulate(
    names: Sequence[str], clusters: Sequence[ClusterScores], measure: str, seed: int
) -> dict[str, Any]:
    """The record of docs/evaluation.md, in percent. Each later system is tested against the first."""
    # Shaped (systems, clusters, columns).
    percent = 100 * np.array(
        [
            [
                [getattr(getattr(c.scores[system], metric), part) for metric, part in _COLUMNS]
                for c in clusters
            ]
            for system in range(len(names))
        ]
    )
    systems = []
    for number, (name, values) in enumerate(zip(names, percent, strict=True)):
        system = {"name": name, "scores": _by_metric(_estimates(values, seed))}
        if number:
            differences = percent[0] - values
            chances = paired_p_values(differences, np.random.default_rng(seed))
            leads = zip(_estimates(differences, seed), chances, strict=True)
            system["lead_of_first"] = _by_metric(lead | {"p": round(float(p), 5)} for lead, p in leads)
        rows = zip(clusters, values.round(3).tolist(), strict=True)
        systems.append(system | {"clusters": [{"id": c.id, **_by_metric(row)} for c, row in rows]})
    return {
        "clusters": len(clusters),
        "measure": measure,
        "protocol": _describe(clusters),
        "seed": seed,
        "systems": systems,
    }


def as_table(results: dict[str, Any]) -> str:
    """The record for a reader: every mean, and the interval of the headline measure."""
    measure, first = results["measure"], results["systems"][0]["name"]
    lines = [f"{results['clusters']} clusters; {results['protocol']}"]
    for system in results["systems"]:
        heads = "".join(f"{label:>11}" for label in MEASURES.values())
        lines += ["", one_line(system["name"]), f"{'':11}{heads}   95% interval of {MEASURES[measure]}"]
        for metric, label in METRICS.items():
            score = system["scores"][metric]
            means = "".join(f"{score[part]['mean']:11.2f}" for part in MEASURES)
            lines.append(
                f"  {label:9}{means}   {score[measure]['low']:5.2f} to {score[measure]['high']:5.2f}"
            )
        if "lead_of_first" in system:
            lines.append(f"  {one_line(first)} leads it in {MEASURES[measure]} by")
            for metric, label in METRICS.items():
                lead = system["lead_of_first"][metric][measure]
                interval = f"{lead['low']:+6.2f} to {lead['high']:+6.2f}"
                lines.append(f"  {label:9}{lead['mean']:+11.2f}   {interval}   p = {lead['p']:.4f}")
    return "\n".join(lines) + "\n"


def _estimates(values: FloatArray, seed: int) -> list[dict[str, float]]:
    # A generator each, so that a system's interval does not depend on the systems beside it.
    figures = np.vstack([values.mean(axis=0), bootstrap_interval(values, np.random.default_rng(seed))])
    return [{"mean": mean, "low": low, "high": high} for mean, low, high in figures.T.round(3).tolist()]


def _by_metric(columns: Iterable[object]) -> dict[str, dict[str, object]]:
    nested: dict[str, dict[str, object]] = {metric: {} for metric in METRICS}
    for (metric, measure), value in zip(_COLUMNS, columns, strict=True):
        nested[metric][measure] = value
    return nested


def _describe(clusters: Sequence[ClusterScores]) -> str:
    protocol = clusters[0].protocol
    subject = "summaries and references" if protocol.cut_references else "summaries"
    if len({cluster.protocol.words for cluster in clusters}) > 1:
        limit = f"{subject} cut to each cluster's words"
    elif protocol.words or protocol.bytes:
        limit = (
            f"{subject} cut to {protocol.words or protocol.bytes} {'words' if protocol.words else 'bytes'}"
        )
    else:
        limit = "no length limit"
    parts = [limit, "stop words kept" if protocol.keep_stop_words else "stop words removed"]
    if any(cluster.protocol.language == "en" for cluster in clusters):
        parts.append("Porter stems" + " and WordNet's irregular forms" * bool(protocol.wordnet))
    return "; ".join(parts)
