"""The simple methods that the papers are compared with."""

from functools import partial

import numpy as np

from slda.core.arrays import BoolArray, IntArray
from slda.index.terms import Terms
from slda.methods.base import Coverage, Greedy, Outcome, Task
from slda.scoring.meta_features import features_for
from slda.scoring.sumbasic import score_uni, sumbasic_order

_FEWEST_CONCEPTS = 50  # With fewer, most sentences would be worth nothing.


class Icsi(Coverage):
    """A bigram weighs the number of documents that hold it (Gillick 2008)."""

    def run(self, task: Task) -> Outcome:
        collection, terms = task.collection, task.collection.terms
        counts = collection.source_counts if collection.num_sources > 1 else terms.sentence_counts
        weights = counts * terms.mean_per_term(task.focus.steering) * concepts(terms, counts)
        return self.cover(task, weights[:, None], {})


def concepts(terms: Terms, counts: IntArray) -> BoolArray:
    """Gillick's concepts: content bigrams seen three times, or fewer if the cluster is too small."""
    frequent = (terms.content_bigrams & (counts >= least) for least in (3, 2))
    return next((each for each in frequent if each.sum() >= _FEWEST_CONCEPTS), ~terms.is_stop)


class Lead(Greedy):
    """Each document's first sentence, then each one's second, and so on."""

    heeds_query = False

    def run(self, task: Task) -> Outcome:
        collection, scores = task.collection, 1 / (1 + task.collection.places)
        order = np.lexsort((collection.shelf[collection.owners], collection.places)).tolist()
        return self.fill(task, scores, {"position": scores}, order=lambda _: order)


class SumBasic(Greedy):
    """Word probabilities, squared once a word is used (Nenkova 2005)."""

    def run(self, task: Task) -> Outcome:
        unigrams, steering = score_uni(task.collection), task.focus.steering
        order = partial(sumbasic_order, task.collection.terms, steering)
        return self.fill(task, unigrams * steering, {"unigrams": unigrams}, order=order)


class Regression(Greedy):
    """The predicted cosine with the closest reference sentence (Celikyilmaz 2010, Baseline)."""

    def run(self, task: Task) -> Outcome:
        regressor, overlap = task.model.regressor, task.model.fusion.overlap
        cosines = regressor.decide(features_for(regressor, task.collection)).clip(min=0)
        return self.fill(task, cosines * task.focus.steering, {"regression": cosines}, overlap)
