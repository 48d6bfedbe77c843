"""How closely each sentence, passage and document bears on a question."""

import re
from collections import defaultdict
from dataclasses import dataclass

import numpy as np

from slda.core.arrays import BoolArray, FloatArray, IntArray, scaled
from slda.index.collection import Collection
from slda.language.languages import stop_words
from slda.language.statements import without_instructions

_MOST_WORDS = 64  # A question's rarest words. Each costs a column as long as the cluster.
_LEAST_ANSWER = 0.7  # Of the question's weight: an answer may lack a common word, but not a rare one.
NEAR, FAR = 2, 15  # Sentences on each side: about a paragraph, and about a page.


@dataclass(frozen=True)
class Focus:
    """`terms` marks the question's unigrams and bigrams, and `words` weighs its words by their rarity here.

    The rest are per sentence, from 0 to 1: whether the question names its speaker; the share of the
    question's weight that it holds, if that is most of it; its cosine with the question; and how much
    of the question is met by its neighbours, its wider passage and its document.
    """

    query: str | None
    terms: BoolArray
    words: FloatArray
    speaker: FloatArray
    answers: FloatArray
    sentence: FloatArray
    near: FloatArray
    far: FloatArray
    document: FloatArray

    @property
    def touches(self) -> bool:
        """Whether any sentence has a word of the question, or a speaker whom it names."""
        return bool(self.document.any())

    @property
    def relevant(self) -> BoolArray:
        """The sentences of documents that meet the question; the bar is higher if it is met outright."""
        return self.document >= (0.55 if self.answers.any() else 0.25) * self.touches

    @property
    def steering(self) -> FloatArray:
        """A factor for the scores of a method that knows nothing of questions; 0.1 rules nothing out."""
        return 0.1 + scaled(self.sentence + self.near) if self.touches else np.ones(len(self.sentence))


def focus_on(collection: Collection, query: str | None) -> Focus:
    """With no query, or one that touches nothing, everything is 0."""
    terms, size = collection.terms, len(collection)
    subject, speaker = without_speakers(collection, query or "")
    words = np.flatnonzero((collection.terms_of([without_instructions(subject)]) > 0) & terms.content_words)
    words = words[np.argsort(terms.sentence_counts[words], kind="stable")[:_MOST_WORDS]]

    # One column for each word of the question, and a last one for being said by the speaker asked about.
    columns = np.full(len(terms), -1)
    columns[words] = np.arange(len(words))
    held = columns[terms.ids] >= 0
    matches = np.zeros((size + 1, len(words) + 1), np.float32)
    matches[terms.holders[held] + 1, columns[terms.ids[held]]] = 1
    matches[1:, -1] = speaker
    running = matches.cumsum(axis=0)
    rarity = np.log((size + 1) / np.maximum(running[-1], 1), dtype=np.float64)
    weights = np.zeros(terms.num_words)
    weights[words] = rarity[:-1]

    def met_within(reach: int) -> FloatArray:
        first, end = window(collection.owners, reach)
        counts = running[end] - running[first]
        # As in BM25: repeats add less and less, and a longer window needs more of them.
        saturation = (0.5 + (end - first) / 20)[:, None]
        return scaled((counts / (counts + saturation)) @ rarity)

    shares = matches[1:, :-1] @ rarity[:-1] / (rarity[:-1].sum() or 1)
    return Focus(
        query=query,
        terms=collection.terms_of([query or ""]) * running[-1].any() > 0,
        words=weights,
        speaker=speaker,
        answers=shares * (shares >= _LEAST_ANSWER),
        sentence=scaled(collection.cosines(weights)) if len(words) else speaker,
        near=met_within(NEAR),
        far=met_within(FAR),
        document=met_within(size),
    )


def window(owners: IntArray, reach: int) -> tuple[IntArray, IntArray]:
    """Each sentence's range of neighbours, which stops at the ends of its document."""
    places = np.arange(len(owners))
    first = np.maximum(places - reach, np.searchsorted(owners, owners))
    return first, np.minimum(places + reach + 1, np.searchsorted(owners, owners, side="right"))


def without_speakers(collection: Collection, query: str) -> tuple[str, FloatArray]:
    """The query less the speakers that it names, in full or by one name, and whether each sentence is theirs.

    A question that names a speaker asks for what they said, not for where others address them.
    """
    speakers = [sentence.speaker for sentence in collection.sentences]
    stops = stop_words(collection.language)
    bearers: dict[str, set[str]] = defaultdict(set)
    # Among articles with an interview or two, a surname is more likely the subject than a speaker.
    is_mostly_spoken = 2 * speakers.count(None) < len(speakers)
    for speaker in set(filter(None, speakers)):
        parts = speaker.replace(",", " ").split() if is_mostly_spoken else []
        for name in (speaker, *(part for part in parts if len(part) > 2 and part.lower() not in stops)):
            bearers[name].add(speaker)
    named = set()
    for name in sorted(bearers, key=lambda name: (-len(name), name)):
        # A speaker called "A" is not named by every "a", nor "Project Manager" by every "project".
        is_exact = len(name) <= 2 or name not in bearers[name]
        pattern = rf"(?{'' if is_exact else 'i'}:(?<!\w){re.escape(name)}(?!\w))"
        query, found = re.subn(pattern, " ", query) if name.lower() in query.lower() else (query, 0)
        if found:
            named |= bearers[name]
    return query, np.array([name in named for name in speakers]) * 1.0
