"""The draft: the best sentences so far, which stand in for a reference summary and open sLDA's gate y."""

from dataclasses import dataclass

import numpy as np

from slda.core.arrays import BoolArray, FloatArray
from slda.index.collection import Collection
from slda.inference.observations import observe_tokens
from slda.inference.records import Observations
from slda.models.topics import Topics
from slda.scoring.focus import Focus
from slda.scoring.fusion import Fusion, Parts, score_parts
from slda.scoring.svm import Classifier

# As long as four references of a hundred words, unless that would be most of a short text.
DRAFT_WORDS = 400
DRAFT_SHARE = 0.25


@dataclass(frozen=True)
class Draft:
    """The first paper's score of each sentence, `fused` from its `parts`, and what sLDA then observes."""

    collection: Collection
    focus: Focus
    parts: Parts
    fused: FloatArray
    topics: Topics
    observations: Observations


def write_draft(
    collection: Collection, focus: Focus, classifier: Classifier, fusion: Fusion, topics: Topics
) -> Draft:
    parts, words = score_parts(collection, classifier), collection.words
    fused = fusion.score(parts)
    order = np.argsort(-fused * focus.steering, kind="stable")
    spent = np.cumsum(words[order]) - words[order]
    in_draft = np.zeros(len(words))
    in_draft[order[spent <= min(DRAFT_WORDS, DRAFT_SHARE * words.sum())]] = 1
    observations = gated(collection, collection.terms.per_term(in_draft) > 0, topics)
    return Draft(collection, focus, parts, fused, topics, observations)


def gated(collection: Collection, in_summary: BoolArray, topics: Topics) -> Observations:
    """The collection as sLDA observes it, with y = 1 for the words among the terms `in_summary`."""
    gate = in_summary[: collection.terms.num_words] if topics.summary else None
    return observe_tokens(collection.tokens, gate)
