"""Which sentences make sense when they are lifted out of their documents."""

import re

import numpy as np

from slda.core.arrays import BoolArray, IntArray
from slda.core.records import Sentence
from slda.index.collection import Collection
from slda.language.antecedents import leans_back
from slda.language.lexicon import word_list
from slda.language.statements import denies, has_verb

FEWEST_WORDS = 5  # Fewer seldom state anything.
MOST_WORDS = 70  # More are usually a list, or sentences run together.
_SUBJECTS = 8  # A cluster's commonest words, which a reader of its summary can be taken to know.
_SHORT = 8  # Words. Only short sentences are asked for a verb, since a long one nearly always shows one.
_LONGEST_PASSAGE = 3  # Sentences. More would spend much of a summary on one point.

_QUOTE = re.compile(r"``|''|[\"“”„«»]")
_LETTER = re.compile(r"[^\W_]")
_ENDED = re.compile(r"(?<!\.\.)(?<!\. \.)[.!。！।۔]\W{0,4}$")
_GOES_ON = (":", "：", *word_list("item_links"))


def lead_ins(collection: Collection) -> list[tuple[Sentence, ...]]:
    """For each sentence, the lead-ins that it must be quoted with, outermost first. Most have none.

    An item needs one that denies or forbids it, or makes it conditional, or that it continues. A lead-in is
    among the collection's `sentences`, unless it was set aside as a copy or in a crowd.
    """
    placed = zip(collection.owners.tolist(), collection.sentences, strict=True)
    return [collection.needs[owner].get(sentence.index, ()) for owner, sentence in placed]


def passages(collection: Collection, with_notes: bool = False) -> tuple[IntArray, IntArray]:
    """The first and last sentence of each passage that can stand alone.

    A passage is a whole sentence, and up to two before it that it leans on. `with_notes` also admits
    the start of a document of a few sentences, such as a review, however it is written: it has no
    context to lose. The passage of an item that needs a lead-in runs from there, however long that is.
    """
    numbers, owners, loose = np.arange(len(collection)), collection.owners, _is_loose_quotation(collection)
    indices = np.array([sentence.index for sentence in collection.sentences])
    follows = np.append(False, (np.diff(indices) == 1) & (np.diff(owners) == 0))
    starts, is_lead_in = _list_starts(collection)
    is_item = starts != numbers
    is_denial = follows & ~is_lead_in & np.array([denies(text) for text in collection.texts])
    whole, leans = _is_whole(collection) & ~loose, _leans(collection) | is_denial
    if with_notes:
        is_note = (np.bincount(owners) <= _LONGEST_PASSAGE)[owners] & (collection.words > 1)
        whole, leans = whole | is_note, leans & ~(is_note & (indices == 0))
    can_end = np.array([not text.endswith(_GOES_ON) for text in collection.texts])
    whole = np.where(is_item, can_end & (collection.words <= MOST_WORDS), whole) & ~is_lead_in
    # "These claims are false:" points ahead, and an item comes with all that it could lean on.
    leans &= ~is_item & (follows | ~is_lead_in)
    loose &= ~is_item
    firsts = np.maximum.accumulate(np.where(leans & follows, 0, numbers))
    is_sound = whole & ~leans[firsts] & (numbers - firsts < _LONGEST_PASSAGE)
    is_sound &= ~loose[firsts] & ~loose[(firsts + numbers) // 2]
    # A claim is not quoted without the denial that follows it.
    is_sound &= ~np.append(is_denial[1:], False)
    is_sound &= starts[firsts] >= 0
    begins = starts[firsts[is_sound]]
    # A lead-in brings what it leans on, unless that lies in an earlier list.
    return np.where(is_item[firsts[begins]], begins, firsts[begins]), numbers[is_sound]


def _list_starts(collection: Collection) -> tuple[IntArray, BoolArray]:
    """Each sentence's outermost lead-in, or itself, or -1 if one is not scored; and which are lead-ins."""
    starts, is_lead_in = np.arange(len(collection)), np.zeros(len(collection), bool)
    numbers = {id(sentence): number for number, sentence in enumerate(collection.sentences)}
    for number, needed in enumerate(lead_ins(collection)):
        if found := [numbers.get(id(each), -1) for each in needed]:
            starts[number] = min(found)
            is_lead_in[[each for each in found if each >= 0]] = True
    return starts, is_lead_in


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
