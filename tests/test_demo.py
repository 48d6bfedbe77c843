"""The README's demo, and each method's result on the same articles."""

import json
import re
from pathlib import Path

import pytest

import slda
from slda.config.compose import choices
from slda.report.formats import render

ROOT = Path(__file__).parents[1]


def test_the_demo_prints_what_the_readme_shows(summarizer, monkeypatch):
    monkeypatch.chdir(ROOT)
    monkeypatch.setenv("COLUMNS", "100")
    folder, words = re.search(r"slda summarize (\S+) --words (\d+)", Path("Makefile").read_text()).groups()
    shown = re.search(
        r"`make demo` prints:\n\n```\n(.*?)```", Path("README.md").read_text("utf-8"), re.DOTALL
    )
    assert render(summarizer.summarize(Path(folder), words=int(words)), "text", terminal=True) == shown[1]


@pytest.mark.parametrize("query", [None, "Why did the levee fail?", "levee repairs"])
@pytest.mark.parametrize("method", choices("method"))
def test_each_method_chooses_and_scores_as_pinned(method, query, flood, pinned):
    summary = slda.Summarizer(overrides=[f"method={method}"]).summarize(flood, query, words=80)
    scores = {f"{Path(each.document).stem} {each.index}": each.score for each in summary.sentences}
    assert scores == pytest.approx(pinned("methods", f"{method} {json.dumps(query)}", scores), rel=2e-3)
