import base64
import re
from dataclasses import replace
from itertools import product
from xml.etree import ElementTree

import numpy as np
import pytest

from slda.inference.diagnostics import Diagnostics, Trace
from slda.training.report import calibration_curve, render_report
from slda.training.svm import Machines, Trial

LABELS = np.array([False, False, True, True])
MARKUP = "<script>alert('dam')</script>"


@pytest.fixture(scope="module")
def machines():
    random = np.random.default_rng(0)
    grid = [
        Trial(top, cost, gamma, 100, random.random())
        for top, cost, gamma in product([10, 20], [1, 4], [1, 4])
    ]
    best = Trial(20, 4, 0.03125, 400, 0.8765)
    return Machines(None, (), None, np.array([0.1, 0.3, 0.8, 0.8]), (*grid, best), best)


@pytest.fixture(scope="module")
def html(machines):
    trace = Trace(
        "log joint", np.random.default_rng(0).normal(size=(4, 30)), 1, r_hat=1.234, effective_samples=56.7
    )
    cluster = Diagnostics((trace,), -6.789, (("flood", MARKUP), ("mayor",)), 1, 4321)
    return render_report({MARKUP: cluster}, machines, LABELS, f"seed: {MARKUP}")


def test_the_page_states_the_figures(html):
    for text in [
        "4,321 tokens",
        "-6.789",
        'unsettled">1.23',
        "<td>57<",
        "γ = 0.03125",
        "0.8765",
        "<b>0.045</b>",
    ]:
        assert text in html
    assert re.search(r"1, summary</th>\s*<td>flood.*2, other</th>\s*<td>mayor", html, re.DOTALL)


def test_the_plots_are_inside_the_page_and_nothing_is_loaded(html):
    sources = re.findall(r'(?:src|href)="([^"]*)"', html)
    assert len(sources) == 3
    for source in sources:
        svg = base64.b64decode(source.removeprefix("data:image/svg+xml;base64,"), validate=True)
        assert ElementTree.fromstring(svg).tag.endswith("svg")


def test_words_and_names_stay_text(html):
    assert "<script" not in html
    assert html.count("&lt;script&gt;") == 3


def test_a_method_with_no_traces_and_a_search_of_one_trial_still_get_a_page(machines):
    bare = {"tiny": Diagnostics((), None, ((),), 0, 0)}
    html = render_report(bare, replace(machines, trials=[machines.best]), LABELS, "")
    assert "<h3>tiny</h3>" in html
    assert "None" not in re.sub(r'src="[^"]*"', "", html)


def test_calibrated_probabilities_lie_on_the_diagonal():
    random = np.random.default_rng(0)
    probabilities = random.random(20_000)
    labels = random.random(20_000) < probabilities
    np.testing.assert_allclose(*calibration_curve(probabilities, labels), atol=0.04)
    predicted, observed = calibration_curve(probabilities**3, labels)
    assert (observed - predicted).max() > 0.3
