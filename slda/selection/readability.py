"""Which sentences make sense when they are lifted out of their documents."""

import re

import numpy as np

from slda.core.arrays import BoolArray, IntArray
from slda.index.collection import Collection
from slda.language.antecedents import leans_back
from slda.language.statements import denies, has_verb

FEWEST_WORDS = 5  # Fewer seldom state anything.
MOST_WORDS = 70  # More are usually a list, or sentences run together.
_SUBJECTS = 8  # A cluster's commonest words, which a reader of its summary can be taken to know.
_SHORT = 8  # Words. Only short sentences are asked for a verb, since a long one nearly always shows one.
_LONGEST_PASSAGE = 3  # Sentences. More would spend much of a summary on one point.

_QUOTE = re.compile(r"``|''|[\"“”„«»]")
_LETTER = re.compile(r"[^\W_]")
_ENDED = re.compile(r"(?<!\.\.)(?<!\. \.)[.!。！।۔]\W{0,4}$")


def passages(collection: Collection, with_notes: bool = False) -> tuple[IntArray, IntArray]:
    """The first and last sentence of each passage that can stand alone.

    A passage is a whole sentence, and up to two before it that it leans on. `with_notes` also admits
    the start of a document of a few sentences, such as a review, however it is written: it has no
    context to lose.
    """
    numbers, owners, loose = np.arange(len(collection)), collection.owners, _is_loose_quotation(collection)
    indices = np.array([sentence.index for sentence in collection.sentences])
    follows = np.append(False, (np.diff(indices) == 1) & (np.diff(owners) == 0))
    is_denial = follows & np.array([denies(text) for text in collection.texts])
    whole, leans = _is_whole(collection) & ~loose, _leans(collection) | is_denial
    if with_notes:
        is_note = (np.bincount(owners) <= _LONGEST_PASSAGE)[owners] & (collection.words > 1)
        whole, leans = whole | is_note, leans & ~(is_note & (indices == 0))
    firsts = np.maximum.accumulate(np.where(leans & follows, 0, numbers))
    is_sound = whole & ~leans[firsts] & (numbers - firsts < _LONGEST_PASSAGE)
    is_sound &= ~loose[firsts] & ~loose[(firsts + numbers) // 2]
    # A claim is not quoted without the denial that follows it.
    is_sound &= ~np.append(is_denial[1:], False)
    return firsts[is_sound], numbers[is_sound]


def _leans(collection: Collection) -> BoolArray:
    terms, language = collection.terms, collection.language
    counts = (terms.counts * terms.content_words)[: terms.num_words]
    subjects = {collection.tokens.spellings[word] for word in np.argsort(-counts, kind="stable")[:_SUBJECTS]}
    placed = zip(collection.texts, collection.places.tolist(), strict=True)
    return np.array([leans_back(text, language, subjects if place else None) for text, place in placed])


def _is_whole(collection: Collection) -> BoolArray:
    texts, words = collection.texts, collection.words
    ended = np.array([_ENDED.search(text[-8:]) is not None for text in texts])
    asks = np.array(["?" in text[-3:] or "？" in text[-3:] or text[-1] == ":" for text in texts])
    lower = np.array([text[0].islower() and not text[1:2].isupper() for text in texts])
    whole = (words >= FEWEST_WORDS) & (words <= MOST_WORDS) & ~asks
    # A missing stop or capital marks a fragment only where the writer uses them.
    whole &= ended | ~_is_usual(ended, collection.owners)
    whole &= ~lower | ~_is_usual(~lower, collection.owners)
    if collection.language == "en":
        for number in np.flatnonzero(whole & (words <= _SHORT)):
            whole[number] = texts[number].isupper() or has_verb(texts[number])
    return whole


def _is_usual(holds: BoolArray, owners: IntArray) -> BoolArray:
    """For each sentence, whether most of its document, or of a short document's cluster, is like that."""
    prior, most = 3, 0.7  # The cluster counts as three sentences; a bare majority is no habit.
    shares = (np.bincount(owners, holds) + prior * holds.mean()) / (np.bincount(owners) + prior)
    return shares[owners] > most


def _is_loose_quotation(collection: Collection) -> BoolArray:
    """Part of a longer quotation, or a quotation with no speaker: lifted out, it would read as fact."""
    loose = []
    inside, previous = False, None
    for owner, sentence in zip(collection.owners.tolist(), collection.sentences, strict=True):
        inside = inside and (owner, sentence.paragraph) == previous
        previous = owner, sentence.paragraph
        pieces = _QUOTE.split(sentence.text)
        if len(pieces) == 1:
            loose.append(inside)
            continue
        is_odd = len(pieces) % 2 == 0
        # A mark at the very end closes a quotation, however the count has gone.
        inside = is_odd and not inside and bool(pieces[-1].strip(" ."))
        loose.append(is_odd or not _LETTER.search("".join(pieces[::2])))
    return np.array(loose)
