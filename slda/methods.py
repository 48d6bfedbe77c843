"""Each `method=` as a choice of scores and one selector on the flow."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

import numpy as np

from graph.mmr import mmr_order
from slda.core.arrays import BoolArray, FloatArray, IntArray, scaled
from slda.core.budget import Budget
from slda.flow import Flow
from slda.index.terms import Terms
from slda.model_file import TrainedModel
from slda.scoring.sumbasic import score_uni, sumbasic_order
from slda.selection.choose import Choice
from slda.selection.greedy import best_first
from slda.term_model.inputs import term_features

# At full weight, unigrams crowd out the bigrams that carry the facts.
UNIGRAM_WEIGHT = 0.12


@dataclass(frozen=True)
class Outcome:
    """The choice, a score for every sentence, and the signals that went into the scores."""

    choice: Choice
    scores: FloatArray
    parts: dict[str, FloatArray] = field(default_factory=dict)


def run_method(flow: Flow, model: TrainedModel, budget: Budget) -> Outcome:
    return _METHODS[flow.settings.method](flow, model, budget)


def coverage_weights(terms: Terms, chances: FloatArray) -> FloatArray:
    """What a term earns each time that a summary has it, from the term model's two chances."""
    once, again = chances
    first = once * np.where(terms.is_bigram, 1, UNIGRAM_WEIGHT)
    # A reference names its subject more than once, so a second and third mention are worth something too.
    return np.column_stack([first, first * again, first * again**2])


def _fused(flow: Flow, model: TrainedModel, budget: Budget) -> Outcome:
    term_model = model.encoder_terms if flow.settings.encoder and model.encoder_terms else model.terms
    chances = term_model.chances(term_features(flow, model.background), budget.typical_words)
    weights = coverage_weights(flow.collection.terms, chances)
    if not model.knows_queries:
        weights *= _term_steering(flow)[:, None]
    return _cover(flow, weights, budget, flow.parts | {"graph": scaled(flow.rank)})


def _slda(flow: Flow, model: TrainedModel, budget: Budget) -> Outcome:
    scores = flow.fused * flow.focus.steering
    return _greedy(flow, scores, lambda _: best_first(scores), budget, model.fusion.overlap, flow.parts)


def _regression(flow: Flow, model: TrainedModel, budget: Budget) -> Outcome:
    cosines = np.maximum(model.regressor.decide(flow.features), 0)
    scores = cosines * flow.focus.steering
    return _greedy(
        flow, scores, lambda _: best_first(scores), budget, model.fusion.overlap, {"regression": cosines}
    )


def _slda_ilp(flow: Flow, model: TrainedModel, budget: Budget) -> Outcome:
    """Section 4.3: a bigram weighs the total or the mean score of the sentences that hold it."""
    terms = flow.collection.terms
    weights = terms.per_term(flow.fused * flow.focus.steering)
    if flow.settings.selection.weights == "mean":
        weights = weights / terms.sentence_counts
    return _cover(flow, (weights * _concepts(flow, terms.sentence_counts))[:, None], budget, flow.parts)


def _icsi(flow: Flow, model: TrainedModel, budget: Budget) -> Outcome:
    collection, terms = flow.collection, flow.collection.terms
    counts = collection.source_counts if collection.num_sources > 1 else terms.sentence_counts
    return _cover(flow, (counts * _term_steering(flow) * _concepts(flow, counts))[:, None], budget, {})


def _graph(flow: Flow, model: TrainedModel, budget: Budget) -> Outcome:
    settings, scores = flow.settings.graph, flow.rank
    order = mmr_order(flow.graph, scores, settings.omega, settings.normalise)
    return _greedy(flow, scores, lambda _: order, budget, 1.0, {"graph": scaled(scores)})


def _sumbasic(flow: Flow, model: TrainedModel, budget: Budget) -> Outcome:
    terms, steering = flow.collection.terms, flow.focus.steering
    unigrams = score_uni(flow.collection)
    return _greedy(
        flow,
        unigrams * steering,
        lambda left: sumbasic_order(terms, steering, left),
        budget,
        1.0,
        {"unigrams": unigrams},
    )


def _lead(flow: Flow, model: TrainedModel, budget: Budget) -> Outcome:
    scores = 1 / (1 + flow.collection.places)
    return _greedy(flow, scores, lambda _: best_first(scores), budget, 1.0, {"position": scores})


def _term_steering(flow: Flow) -> FloatArray:
    terms = flow.collection.terms
    return terms.per_term(flow.focus.steering) / terms.sentence_counts


def _concepts(flow: Flow, counts: IntArray) -> BoolArray:
    """Gillick's concepts: content bigrams seen three times, or fewer if the cluster is too small."""
    terms = flow.collection.terms
    frequent = (terms.content_bigrams & (counts >= least) for least in (3, 2))
    return next((each for each in frequent if each.sum() >= 50), ~terms.is_stop)


def _greedy(
    flow: Flow,
    scores: FloatArray,
    order: Callable[[BoolArray], Iterable[int]],
    budget: Budget,
    overlap: float,
    parts: dict[str, FloatArray],
) -> Outcome:
    return Outcome(flow.chooser(budget).in_order(order, overlap), scores, parts)


def _cover(flow: Flow, weights: FloatArray, budget: Budget, parts: dict[str, FloatArray]) -> Outcome:
    chooser = flow.chooser(budget)
    return Outcome(chooser.by_coverage(weights, flow.settings.seed), chooser.scores(weights), parts)


_METHODS = {
    "fused": _fused,
    "slda": _slda,
    "slda_ilp": _slda_ilp,
    "graph": _graph,
    "icsi": _icsi,
    "regression": _regression,
    "sumbasic": _sumbasic,
    "lead": _lead,
}
