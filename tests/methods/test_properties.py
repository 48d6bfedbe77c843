"""Promises that hold for every method, budget and input."""

from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import slda
from slda.config.compose import choices

WORDS = "river flood levee town the of a and he but It said Karrowby 1,400 café 地铁 `` '' ( ) ?"
sentences = st.builds(
    lambda words, stop: " ".join(words).capitalize() + stop,
    st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=14),
    st.sampled_from([". ", ".\n\n", "\n", "! "]),
)
documents = st.lists(st.lists(sentences, min_size=1, max_size=8).map("".join), min_size=1, max_size=4)
budgets = st.one_of(
    st.tuples(st.just("words"), st.integers(1, 80)),
    st.tuples(st.just("sentences"), st.integers(1, 5)),
    st.tuples(st.just("bytes"), st.integers(1, 400)),
)
SIZE = {
    "words": lambda text: len(text.split()),
    "sentences": lambda text: len(text.splitlines()),
    "bytes": lambda text: len(text.encode()),
}


@cache
def summarizer_for(overrides):
    return slda.Summarizer(overrides=overrides.split())


@pytest.mark.parametrize(
    "overrides",
    [*(f"method={name}" for name in choices("method")), "selection.solver=ilp", "trim=true topics.summary=0"],
)
@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(texts=documents, budget=budgets, query=st.sampled_from([None, "flood", "the", "volcano"]))
def test_a_summary_is_never_empty_never_over_budget_and_repeatable(overrides, texts, budget, query):
    unit, limit = budget
    summarizer = summarizer_for(overrides)
    texts = [*texts, "Floods came."]
    try:
        summary = summarizer.summarize(texts, query, **{unit: limit})
    except slda.InputError as error:
        assert "no sentence fits" in str(error)
        assert limit < SIZE[unit]("Floods came.")
        return
    assert summary.text or (query == "volcano" and summary.answer.verdict == "none")
    assert SIZE[unit](summary.text) <= limit
    assert len(set(summary.text.splitlines())) == len(summary.sentences)
    summarizer.summarize("Another text pushes the last one out of the cache.")
    assert summarizer.summarize(texts, query, **{unit: limit}) == summary


@pytest.mark.parametrize("method", choices("method"))
@pytest.mark.parametrize(
    "texts",
    [["Go."], ["It is what it is."], ["The levee broke in the night."] * 3, ["Cats purr.", "Rain fell."]],
)
def test_the_smallest_inputs_give_a_summary(method, texts):
    summary = summarizer_for(f"method={method}").summarize(texts)
    assert summary.sentences
    assert set(summary.text.splitlines()) <= set(texts)
