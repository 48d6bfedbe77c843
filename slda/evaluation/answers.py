"""Scoring a system on a question set."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from slda.core.errors import InputError
from slda.core.records import Cluster
from slda.core.summary import Summary
from slda.evaluation.significance import bootstrap_interval
from slda.reading.corpus import Entry
from slda.reading.question_sets import load_questions


class Result(NamedTuple):
    """One question. `is_first` and `is_within` say where in the brief its answer stood."""

    is_answerable: bool
    is_off_topic: bool
    verdict: str | None
    is_first: bool
    is_within: bool


# What each measure says, the questions that it counts, and those of them that it counts as a yes.
MEASURES: dict[str, tuple[str, Callable[[Result], bool], Callable[[Result], bool]]] = {
    "first": ("answerable: the first sentence answers", lambda r: r.is_answerable, lambda r: r.is_first),
    "within": ("answerable: some sentence answers", lambda r: r.is_answerable, lambda r: r.is_within),
    "found": (
        "answerable: first, and found",
        lambda r: r.is_answerable,
        lambda r: r.is_first and r.verdict == "found",
    ),
    "found_right": (
        "found: the first sentence answers",
        lambda r: r.verdict == "found" and not r.is_off_topic,
        lambda r: r.is_first,
    ),
    "refused": ("answerable: declined", lambda r: r.is_answerable, lambda r: r.verdict == "none"),
    "off_topic": ("off topic: declined", lambda r: r.is_off_topic, lambda r: r.verdict == "none"),
}


@dataclass(frozen=True)
class Asking:
    """Puts each question of an entry to `ask`, which never sees the answers."""

    ask: Callable[[Cluster, str], Summary]

    def __call__(self, entry: Entry) -> list[Result]:
        cluster, questions = load_questions(entry)
        results = []
        for asked in questions:
            try:
                summary = self.ask(cluster, asked.query)
            except InputError as error:
                raise InputError(f"cluster {entry.id}: {error}") from error
            hits = [asked.is_answered_by(each.document, each.start, each.end) for each in summary.sentences]
            verdict = summary.answer.verdict if summary.answer else None
            results.append(
                Result(bool(asked.answers), asked.kind == "off", verdict, any(hits[:1]), any(hits))
            )
        return results


def tabulate_answers(results: Sequence[Result], seed: int) -> dict[str, Any]:
    """Each measure in percent with its interval over questions, or None if it has nothing to count."""
    measures: dict[str, Any] = dict.fromkeys(MEASURES)
    for name, (_, counts, holds) in MEASURES.items():
        if values := [[100.0 * holds(result)] for result in results if counts(result)]:
            low, high = (
                bootstrap_interval(np.array(values), np.random.default_rng(seed))[:, 0].round(1).tolist()
            )
            measures[name] = {
                "mean": round(float(np.mean(values)), 1),
                "low": low,
                "high": high,
                "of": len(values),
            }
    return {"questions": len(results), "seed": seed, "measures": measures}


def answers_table(results: dict[str, Any]) -> str:
    lines = [f"{results['questions']} questions", "", f"{'':13}percent   95% interval      of"]
    for name, each in results["measures"].items():
        if each:
            figures = f"{each['mean']:7.1f}  {each['low']:5.1f} to {each['high']:5.1f}  {each['of']:5}"
            lines.append(f"{name:13}{figures}  {MEASURES[name][0]}")
    return "\n".join(lines) + "\n"
