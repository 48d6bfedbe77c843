"""The shortlist of a question's likely answers, and what the ranker sees of each.

No feature is a word's identity. A model file finds its features by name: a new meaning needs a new name.
"""

from dataclasses import dataclass, replace

import numpy as np

from slda.answering.field import Match
from slda.answering.passages import Passages
from slda.answering.wording import wording
from slda.core.arrays import FloatArray, IntArray, scaled
from slda.language.questions import KINDS, Question
from slda.language.scripts import is_unspaced
from slda.language.statements import without_instructions
from slda.language.tokenizer import tokenize
from slda.language.vectors import word_vectors

SHORTLIST = 64  # Enough that a longer list holds hardly any more answers.
_MOST_WORDS = 32  # Of a question: each costs a column as long as the cluster.

Columns = dict[str, FloatArray]


@dataclass(frozen=True)
class Shortlist:
    """The `sentences` that may answer, each with a row of every column of `features`.

    `overall` describes the question against the whole cluster. `missing` has its words that occur nowhere.
    """

    sentences: IntArray
    features: Columns
    overall: dict[str, float]
    missing: tuple[str, ...]

    def take(self, rows: IntArray) -> "Shortlist":
        features = {name: values[rows] for name, values in self.features.items()}
        return replace(self, sentences=self.sentences[rows], features=features)

    def adding(self, **features: FloatArray) -> "Shortlist":
        return replace(self, features=self.features | features)


def shortlist(
    passages: Passages, question: Question, boost: FloatArray, use_vectors: bool = True
) -> Shortlist:
    """`boost` is what rules add to each sentence. Only English has vectors, so training omits some."""
    collection = passages.collection
    tokens = tokenize([without_instructions(question.subject)], collection.language, collection.stemmer)
    vectors = word_vectors(tokens, collection.language if use_vectors else "")
    asked = np.flatnonzero(~tokens.is_stop)[:_MOST_WORDS]
    stems, meaning = [tokens.vocabulary[word] for word in asked], vectors.sum(axis=0)
    own, around = (field.match(stems, vectors[asked], meaning) for field in (passages.own, passages.around))

    is_present = own.exact.sum(axis=0) + around.exact.sum(axis=0) > 0
    # Where there are no spaces, a pair of characters that straddles two words is no missing word.
    letters = set("".join(stem for stem, found in zip(stems, is_present, strict=True) if found))
    counts = is_present | np.array([not (is_unspaced(stem) and letters & set(stem)) for stem in stems], bool)
    rarity = np.log((len(collection) + 1) / (own.exact.sum(axis=0) + 0.5)) * counts
    # A vector's length is its word's weight in general. A word without one is rare.
    lengths = np.linalg.norm(vectors[asked], axis=1)
    weight = np.where(lengths > 0, lengths, lengths.max(initial=0) or 1) * counts

    matched = _matches(passages, own, around, _shares(rarity), _shares(weight))
    rough = (
        (matched["with_context"] + matched["bm25"]) / 4 + matched["soft_with_context"] + 2 * matched["cosine"]
    )
    best = np.argsort(-(rough + boost + 0.1 / (1 + passages.places)), kind="stable")[:SHORTLIST]
    features = {name: values[best] for name, values in matched.items()}
    features |= wording(passages, question, tokens, best)
    closest = np.maximum(own.soft.max(axis=0), around.soft.max(axis=0))
    overall = {
        "has_vectors": vectors.shape[1] > 0,
        "words": 1 / (1 + counts.sum()),
        "cluster_size": np.log10(len(collection)) / 3,
        "present": is_present @ _shares(weight),
        "present_evenly": is_present @ _shares(counts * 1.0),
        "closest": closest @ _shares(weight),
        "least_close": closest[counts].min(initial=1),
        "cluster_cosine": own.cosines.mean(),
        "top_cosines": np.sort(own.cosines)[-5:].mean(),
        **{f"asks_{kind}": question.kind == kind for kind in KINDS},
    }
    missing = tuple(tokens.spellings[word] for word in asked[counts & ~is_present])
    return Shortlist(best, features, {name: float(value) for name, value in overall.items()}, missing)


def _shares(weights: FloatArray) -> FloatArray:
    return weights / (weights.sum() or 1)


@np.errstate(invalid="ignore")  # BLAS can raise this flag on small arrays of finite numbers.
def _matches(
    passages: Passages, own: Match, around: Match, rarity: FloatArray, weight: FloatArray
) -> Columns:
    """For every sentence, the share of the question that it meets, alone and with what surrounds it."""
    sections, lengths = passages.sections, passages.own.tokens.content.lengths
    starts = np.flatnonzero(passages.places == 0)
    context = Match(*(values[sections] for values in around))
    follows = np.append(False, np.diff(passages.collection.owners) == 0)

    def before(values: FloatArray) -> FloatArray:
        return (np.roll(values, 1, axis=0).T * follows).T

    def after(values: FloatArray) -> FloatArray:
        return np.roll((values.T * follows).T, -1, axis=0)

    seen, softly_seen = np.maximum(own.exact, context.exact), np.maximum(own.soft, context.soft)
    nearby = np.maximum.reduce([seen, before(own.exact), before(before(own.exact)), after(own.exact)])
    section = np.maximum(np.maximum.reduceat(own.exact, starts)[sections], context.exact)
    paragraph = np.maximum.reduceat(own.exact, np.flatnonzero(np.diff(passages.paragraphs, prepend=-1)))
    # A word that the rest of a section does not hold is what sets one of its sentences apart.
    spread = (np.add.reduceat(own.exact, starts) / np.bincount(sections)[:, None])[sections]
    return {
        "bm25": scaled(own.exact @ rarity / (1 + 0.3 * lengths / max(lengths.mean(), 1))),
        "words": own.exact @ rarity,
        "weighty_words": own.exact @ weight,
        "count": np.minimum(own.exact.sum(axis=1), 8) / 8,
        "telling_words": (own.exact * (1 - context.exact) * (1 - spread)) @ rarity,
        "context": context.exact @ rarity,
        "with_context": seen @ rarity,
        "weighty_with_context": seen @ weight,
        "before": before(own.exact) @ rarity,
        "after": after(own.exact) @ rarity,
        "with_before": np.maximum(seen, before(own.exact)) @ rarity,
        "nearby": nearby @ rarity,
        "section": section @ rarity,
        "paragraph": np.maximum(paragraph[passages.paragraphs], context.exact) @ rarity,
        "precision": own.exact.sum(axis=1) / np.maximum(lengths, 1),
        "soft": own.soft @ rarity,
        "weighty_soft": own.soft @ weight,
        "sharp_soft": own.soft**3 @ rarity,
        "soft_beyond_words": (own.soft * (1 - seen)) @ rarity,
        "soft_with_context": softly_seen @ rarity,
        "soft_with_before": np.maximum(softly_seen, before(own.soft)) @ rarity,
        "weakest": softly_seen[:, weight > 0].min(axis=1, initial=1),
        "cosine": own.cosines,
        "cosine_before": before(own.cosines),
        "cosine_after": after(own.cosines),
        "cosine_context": context.cosines,
        "cosine_section": (np.bincount(sections, own.cosines) / np.bincount(sections))[sections],
        "first": (passages.places == 0) * 1.0,
        "early": 1 / (1 + passages.places),
        "length": np.minimum(lengths, 40) / 40,
        "short": 1 / (1 + lengths),
    }
