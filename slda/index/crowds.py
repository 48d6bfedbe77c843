"""Crowds: many lines that fill in one form, as a log's do. Counted in full, they drown all other text."""

import numpy as np

from slda.core.arrays import BoolArray, IntArray, totals
from slda.index.collection import Collection
from slda.language.tokens import Tokens

# People who write about one thing do not word it alike this often.
FEWEST_IN_A_CROWD = 20
# Enough to show the form, and to answer a question about one of its lines.
_KEPT = 3


def thin_crowds(collection: Collection, query: str | None) -> Collection:
    """The collection with only a few lines of each crowd scored: those closest to the query, or the first."""
    forms = _forms(collection.tokens)
    large = np.flatnonzero(np.bincount(forms)[1:] >= FEWEST_IN_A_CROWD) + 1
    crowds = [np.flatnonzero(forms == form) for form in large]
    # One sentence that many documents repeat is their main point, and no crowd.
    crowds = [lines for lines in crowds if len({collection.texts[n] for n in lines}) >= FEWEST_IN_A_CROWD]
    if not crowds:
        return collection
    terms = collection.terms
    closeness = terms.per_sentence(collection.terms_of([query or ""]) / terms.sentence_counts)
    kept = np.ones(len(collection), bool)
    for lines in crowds:
        kept[lines[np.argsort(-closeness[lines], kind="stable")[_KEPT:]]] = False
    return collection.scoring_only(kept)


def _forms(tokens: Tokens) -> IntArray:
    """A number for each sentence, shared by those with the same fixed words in order; 0 if it has too few."""
    is_figure = np.array([word[0].isdigit() for word in tokens.spellings], bool)
    counts = (np.bincount(tokens.ids, minlength=len(is_figure)) * ~is_figure)[tokens.ids]
    is_content = ~(tokens.is_stop | is_figure)[tokens.ids]

    def count(marked: BoolArray) -> IntArray:
        return np.bincount(tokens.owners[marked], minlength=len(tokens))

    # A word is fixed if it is about as common as the sentence's median content word. The blanks are rarer.
    sizes = count(is_content)
    rising = np.sort(tokens.owners[is_content] << 32 | counts[is_content]) & 0xFFFFFFFF
    medians = np.append(rising, 0)[np.cumsum(sizes) - sizes + sizes // 2]
    is_fixed = counts >= np.maximum(medians // 2, FEWEST_IN_A_CROWD)[tokens.owners]
    has_form = (count(is_fixed & is_content) >= 2) & (3 * count(is_fixed) >= 2 * count(counts > 0))

    owners, words = tokens.owners[is_fixed], tokens.ids[is_fixed]
    places = np.arange(len(owners)) - np.searchsorted(owners, owners)
    # Equal runs of words give equal sums, and others all but never do.
    digests = totals(owners, np.sin(words + 1) * np.sqrt(places + 2), len(tokens))
    return (np.unique(digests, return_inverse=True)[1] + 1) * has_form
