from itertools import combinations

import highspy
import numpy as np
import pytest

from slda.core.budget import Budget
from slda.core.errors import SldaError
from slda.selection.choose import Chooser, Selection
from slda.selection.coverage import search_coverage
from slda.selection.ilp import solve_coverage


@pytest.fixture
def problem(collection_of):
    def make(seed, sentences, words, vocabulary):
        rng = np.random.default_rng(seed)
        lines = [
            "The " + " ".join(f"w{word}" for word in rng.integers(vocabulary, size=rng.integers(4, 14))) + "."
            for _ in range(sentences)
        ]
        collection = collection_of(" ".join(lines))
        weights = rng.random((len(collection.terms), 3)).cumprod(axis=1)
        chooser = Chooser(
            collection, np.ones(len(collection), bool), np.zeros(len(collection)), Budget(words), Selection()
        )
        return collection, weights, chooser.candidates(weights)

    return make


def worth(collection, weights, sentences):
    terms = collection.terms
    mentions = np.bincount(terms.ids[np.isin(terms.holders, sentences)], minlength=len(terms))
    return sum(weights[term, :count].sum() for term, count in enumerate(mentions))


def is_allowed(candidates, chosen):
    rivals = {r for i in chosen for r in candidates.rivals[slice(*candidates.rival_offsets[i : i + 2])]}
    return candidates.costs[list(chosen)].sum() <= candidates.capacity and not rivals & set(chosen)


@pytest.mark.parametrize("seed", range(8))
def test_both_solvers_match_exhaustive_search(problem, seed):
    collection, weights, candidates = problem(seed, sentences=10, words=32, vocabulary=16)
    subsets = (each for size in range(1, 7) for each in combinations(range(len(candidates.costs)), size))
    allowed = (list(each) for each in subsets if is_allowed(candidates, each))
    best = max(worth(collection, weights, candidates.firsts[each]) for each in allowed)

    exact, gap = solve_coverage(candidates, max_nodes=10_000)
    assert gap == 0
    for chosen in (exact, search_coverage(candidates, np.random.default_rng(0))):
        assert is_allowed(candidates, chosen)
        assert worth(collection, weights, candidates.sentences(chosen)) == pytest.approx(best)
        assert candidates.value(chosen) == pytest.approx(best)


def test_the_search_comes_close_to_the_ilp_on_larger_problems(problem):
    ratios = []
    for seed in range(3):
        *_, candidates = problem(seed, sentences=80, words=90, vocabulary=200)
        found = search_coverage(candidates, np.random.default_rng(0))
        ratios.append(candidates.value(found) / candidates.value(solve_coverage(candidates, 10_000)[0]))
    assert 0.997 <= np.mean(ratios) <= 1 + 1e-9


@pytest.mark.parametrize("host_first", [True, False])
def test_the_ilp_and_a_host_that_uses_highs_with_other_threads_both_work(problem, host_first):
    def host():
        solver = highspy.Highs()
        solver.setOptionValue("output_flag", False)
        solver.setOptionValue("threads", 3)
        solver.addVar(0, 1)
        assert solver.run() == highspy.HighsStatus.kOk

    def ours():
        *_, candidates = problem(0, sentences=10, words=32, vocabulary=16)
        best = candidates.value(search_coverage(candidates, np.random.default_rng(0)))
        assert candidates.value(solve_coverage(candidates, 10_000)[0]) == pytest.approx(best)

    for step in (host, ours) if host_first else (ours, host):
        step()
    highspy.Highs.resetGlobalScheduler(True)


def test_an_ilp_that_fails_is_an_error(problem, monkeypatch):
    monkeypatch.setattr(highspy.Highs, "run", lambda _: highspy.HighsStatus.kError)
    with pytest.raises(SldaError, match="found no solution"):
        solve_coverage(problem(0, sentences=10, words=32, vocabulary=16)[2], 10)
