"""A cluster's documents, split and tokenised once for any number of questions."""

import copy
import datetime
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np

from graph.cosine import tfidf
from graph.records import SparseRows
from slda.core.arrays import BoolArray, FloatArray, IntArray, totals
from slda.core.errors import InputError
from slda.core.records import Cluster, Document, Sentence, Skipped
from slda.index.terms import Terms, index_terms
from slda.language.languages import count_words, language_of
from slda.language.lead_ins import Needs, find_lead_ins
from slda.language.sentences import split_sentences
from slda.language.tokenizer import tokenize
from slda.language.tokens import Tokens
from slda.language.trimming import trim_sentence
from slda.reading.limits import MAX_SENTENCES

# A document is a syndicated copy when this share of its text already stands in one earlier document.
COPY_SHARE = 0.8

_PUNCTUATION = dict.fromkeys(map(ord, " !\"'(),-.:;?`_‐‑–—‘’“”«»„"))
_IN_FIGURE = re.compile(r"[-.,]\d")
_UNNAMED = re.compile(r"text-\d+")  # Such an id says only where a text stood, which must not matter.
_HAS_WORD = re.compile(r"[^\W_]")


@dataclass(frozen=True, eq=False)
class Collection:
    """`sentences` are the ones that get scored, in source order; `others` are furniture and copies.

    `documents` are in an order that depends on what they say alone, so that no result depends on the order
    in which they came. `given` has them as they came. `set_aside` counts the lines of crowds.
    `owners` is each sentence's place in `documents`. `sources` numbers the independent articles from
    0, so that a copy shares its original's number. `texts` is what a summary would print.
    `needs` has, for each document, the lead-ins that its list items need.
    """

    documents: tuple[Document, ...]
    given: tuple[Document, ...]
    skipped: tuple[Skipped, ...]
    language: str
    stemmer: str
    sentences: tuple[Sentence, ...]
    owners: IntArray
    sources: IntArray
    texts: tuple[str, ...]
    titles: tuple[str, ...]
    others: tuple[tuple[int, Sentence], ...]
    needs: tuple[Needs, ...]
    set_aside: int = 0

    def __len__(self) -> int:
        return len(self.sentences)

    @cached_property
    def tokens(self) -> Tokens:
        return tokenize(self.texts, self.language, self.stemmer)

    @cached_property
    def terms(self) -> Terms:
        return index_terms(self.tokens)

    @cached_property
    def vectors(self) -> SparseRows:
        """Each sentence's content words, as a tf-idf vector of length 1."""
        return tfidf(self.tokens.content.ids, self.tokens.content.offsets, len(self.tokens.vocabulary))

    @cached_property
    def words(self) -> IntArray:
        """Each sentence's length as a budget counts it."""
        return np.array([count_words(text) for text in self.texts], np.int64)

    @cached_property
    def source_terms(self) -> tuple[IntArray, IntArray]:
        """The distinct (source, term) pairs."""
        return self.terms.in_groups(self.sources)

    @cached_property
    def source_counts(self) -> IntArray:
        """Each term's document frequency, with syndicated copies counted once."""
        return np.bincount(self.source_terms[1], minlength=len(self.terms))

    @cached_property
    def title_shares(self) -> FloatArray:
        """For each term, the share of the titles that hold it."""
        return self.terms_of(self.titles) / max(len(self.titles), 1)

    @cached_property
    def places(self) -> IntArray:
        """Each sentence's rank in its document, from 0, not counting furniture."""
        return np.arange(len(self)) - np.searchsorted(self.owners, self.owners)

    @cached_property
    def shelf(self) -> IntArray:
        """Each document's place in the order in which a reader expects them: by date, and then by name."""

        def key(owner: int) -> tuple[int, list[Any]]:
            document = self.documents[owner]
            return _day(document), [] if _UNNAMED.fullmatch(document.id) else _by_name(document)

        return np.argsort(sorted(range(len(self.documents)), key=key))

    @property
    def num_sources(self) -> int:
        return int(self.sources.max()) + 1

    def scoring_only(self, kept: BoolArray) -> "Collection":
        """The same documents, with the sentences that are not `kept` among the `others`."""
        dropped = compress(zip(self.owners.tolist(), self.sentences, strict=True), ~kept)
        return replace(
            self,
            sentences=tuple(compress(self.sentences, kept)),
            owners=self.owners[kept],
            sources=np.unique(self.sources[kept], return_inverse=True)[1],
            texts=tuple(compress(self.texts, kept)),
            others=(*self.others, *dropped),
            set_aside=int((~kept).sum()),
        )

    def scoring_also(self, is_wanted: Callable[[Sentence], bool]) -> "Collection":
        """A new record of the same documents, in which the wanted `others` are scored too."""
        wanted = [(owner, each, each.text) for owner, each in self.others if is_wanted(each)]
        if not wanted:
            return copy.copy(self)
        scored = [*zip(self.owners.tolist(), self.sentences, self.texts, strict=True), *wanted]
        owners, sentences, texts = zip(
            *sorted(scored, key=lambda each: (each[0], each[1].index)), strict=True
        )
        sources = np.arange(len(self.documents)) + self.num_sources
        sources[self.owners] = self.sources
        return replace(
            self,
            sentences=sentences,
            owners=np.array(owners),
            sources=np.unique(sources[list(owners)], return_inverse=True)[1],
            texts=texts,
            others=tuple(each for each in self.others if not is_wanted(each[1])),
        )

    def cosines(self, word_weights: FloatArray) -> FloatArray:
        """Each sentence's cosine with a vector over the vocabulary."""
        _, words, values = self.vectors
        return totals(self.vectors.owners, values * word_weights[words], len(self)) / (
            np.linalg.norm(word_weights) or 1
        )

    def centroid(self, sentence_weights: FloatArray) -> FloatArray:
        """The weighted sum of the sentences' vectors."""
        offsets, words, values = self.vectors
        weights = values * np.repeat(sentence_weights, np.diff(offsets))
        return totals(words, weights, len(self.tokens.vocabulary))

    @cached_property
    def _ids(self) -> dict[str, int]:
        return {stem: number for number, stem in enumerate(self.tokens.vocabulary)}

    def terms_of(self, texts: Sequence[str], times: int = 1) -> IntArray:
        """For each of this collection's terms, how many of `texts` hold it at least `times` times."""
        return self.terms.texts_holding(self.lookup(texts), times)

    def lookup(self, texts: Sequence[str]) -> list[IntArray]:
        """Each text as ids of this collection's vocabulary, with -1 for a word that it lacks."""
        tokens = tokenize(texts, self.language, self.stemmer)
        ids = np.array([self._ids.get(stem, -1) for stem in tokens.vocabulary], np.int64)
        return np.split(ids[tokens.ids], tokens.offsets[1:-1]) if texts else []


def collect(cluster: Cluster, *, stemmer: str, trim: bool = False) -> Collection:
    """Split a cluster's documents. Its references and query are not read."""
    ordered = replace(cluster, documents=tuple(sorted(cluster.documents, key=_by_contents)))
    language = language_of(ordered)
    documents, splits, skipped = _split(ordered, language)
    usable = {document.id for document in documents}
    has_prose = any(sentence.is_prose for split in splits for sentence in split)
    needs = tuple(map(find_lead_ins, documents, splits))
    prose = list(map(_prose, splits, needs)) if has_prose else splits
    sources, fresh = _merge_copies(prose)
    owners = np.repeat(np.arange(len(documents)), [len(kept) for kept in fresh])
    sentences = tuple(sentence for kept in fresh for sentence in kept)
    scored = set(map(id, sentences))
    titles = (_title(document, split) for document, split in zip(documents, splits, strict=True))
    return Collection(
        documents=tuple(documents),
        given=tuple(document for document in cluster.documents if document.id in usable),
        skipped=tuple(skipped),
        language=language,
        stemmer=stemmer,
        sentences=sentences,
        owners=owners,
        sources=np.unique(np.array(sources)[owners], return_inverse=True)[1],
        texts=tuple(trim_sentence(each.text, language) if trim else each.text for each in sentences),
        titles=tuple(dict.fromkeys(title for title in titles if title)),
        others=tuple(
            (owner, each) for owner, split in enumerate(splits) for each in split if id(each) not in scored
        ),
        needs=needs,
    )


def wording(text: str) -> str:
    """What two prints of one sentence have in common. 1.5, 15 and -15 stay apart."""
    return text.lower().translate(_PUNCTUATION) + "".join(_IN_FIGURE.findall(text))


def _day(document: Document) -> int:
    return (document.date or datetime.date.max).toordinal()


def _by_name(document: Document) -> list[Any]:
    """A key that puts "row 9" before "row 10"."""
    return [(len(part), part) if part.isdecimal() else part for part in re.split(r"(\d+)", document.id)]


def _by_contents(document: Document) -> tuple[Any, ...]:
    """The earliest first, and then the longest, so that a copy comes after what it was cut from."""
    text = " ".join(document.text.split())
    return _day(document), -len(text), text, document.title or "", _by_name(document)


def _split(cluster: Cluster, language: str) -> tuple[list[Document], list[list[Sentence]], list[Skipped]]:
    documents, splits, skipped = [], [], list(cluster.skipped)
    total = 0
    for name, count in Counter(document.id for document in cluster.documents).most_common(1):
        if count > 1:
            raise InputError(
                f"{count} documents have the id {name!r}: give each its own, so that it can be cited"
            )
    for document in cluster.documents:
        split = split_sentences(document, language)
        if not any(_HAS_WORD.search(sentence.text) for sentence in split):
            skipped.append(Skipped(document.id, "it has no text"))
            continue
        documents.append(document)
        splits.append(split)
        total += len(split)
        if total > MAX_SENTENCES:
            raise InputError(f"the documents hold over {MAX_SENTENCES:,} sentences: summarize them in parts")
    if not documents:
        names = ", ".join(document.id for document in cluster.documents[:3]) or "the input"
        raise InputError(f"there is no text to summarize in {names}")
    return documents, splits, skipped


def _prose(split: list[Sentence], needs: Needs) -> list[Sentence]:
    """A lead-in and the items that need it are prose together, even where neither is alone."""
    joined = {*needs, *(each.index for lead_ins in needs.values() for each in lead_ins)}
    return [sentence for sentence in split if sentence.is_prose or sentence.index in joined]


def _title(document: Document, split: list[Sentence]) -> str | None:
    return document.title or (None if split[0].is_prose else split[0].text)


def _merge_copies(documents: list[list[Sentence]]) -> tuple[list[int], list[list[Sentence]]]:
    """Give each document's original, and the sentences that it adds to that original."""
    holders: dict[str, list[int]] = defaultdict(list)
    sources, fresh = [], []
    for number, sentences in enumerate(documents):
        keys = [wording(sentence.text) for sentence in sentences]
        shared: Counter[int] = Counter()
        for key in keys:
            # Boilerplate stands in every document, so only its latest holders are asked.
            for holder in holders[key][-8:]:
                shared[holder] += len(key)
        source, size = max(shared.items(), key=lambda item: item[1], default=(number, 0))
        if size < COPY_SHARE * sum(map(len, keys)):
            source = number
        sources.append(source)
        fresh.append(
            [each for each, key in zip(sentences, keys, strict=True) if source not in holders[key][-8:]]
        )
        for key in keys:
            if source not in holders[key][-8:]:
                holders[key].append(source)
    return sources, fresh
