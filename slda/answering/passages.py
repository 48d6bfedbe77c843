"""Every sentence that could be an answer, with what a reader sees around it."""

import re
import weakref
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import PurePath

import numpy as np

from slda.answering.field import Field
from slda.core.arrays import IntArray
from slda.core.records import Document, Role, Sentence
from slda.index.collection import Collection
from slda.language.tokenizer import tokenize
from slda.reading.text import CELL_BORDER

_LONGEST_CONTEXT = 200  # Characters of a title or a heading. A longer one is a paragraph in heading style.
_FEWEST_TURNS, _LONGEST_TURN = 20, 10  # Of a conversation. The second is a mean, in sentences.

_prepared: weakref.WeakKeyDictionary[Collection, "Passages"] = weakref.WeakKeyDictionary()


@dataclass(frozen=True)
class Passages:
    """`collection` scores tables' rows as well as prose, and `texts` reads each row with its column names.

    A section is a run of sentences under one title, heading and speaker, which are its entry of `contexts`.
    `sections` has each sentence's. `headers` maps a row to the row that names its columns.
    """

    collection: Collection
    texts: tuple[str, ...]
    contexts: tuple[str, ...]
    sections: IntArray
    headers: dict[int, int]

    @cached_property
    def own(self) -> Field:
        collection = self.collection
        return self._field(self.texts) if self.headers else Field(collection.tokens, collection.language)

    @cached_property
    def around(self) -> Field:
        return self._field(self.contexts)

    @cached_property
    def numbers(self) -> dict[int, int]:
        """Each sentence's number, by the `id` of its record."""
        return {id(sentence): number for number, sentence in enumerate(self.collection.sentences)}

    @cached_property
    def places(self) -> IntArray:
        """Each sentence's rank in its section, from 0."""
        return np.arange(len(self.sections)) - np.searchsorted(self.sections, self.sections)

    @cached_property
    def paragraphs(self) -> IntArray:
        """Each sentence's paragraph, counted through the whole collection."""
        own = np.array([sentence.paragraph for sentence in self.collection.sentences])
        return np.cumsum((np.diff(own, prepend=0) != 0) | (self.places == 0)) - 1

    @property
    def is_conversation(self) -> bool:
        """Whether most of it is spoken, in many short turns, unlike a speech or a brief exchange."""
        is_spoken = np.array([sentence.speaker is not None for sentence in self.collection.sentences])
        turns = len(np.unique(self.sections[is_spoken]))
        return bool(is_spoken.mean() > 0.5 and turns >= max(_FEWEST_TURNS, is_spoken.sum() / _LONGEST_TURN))

    def _field(self, texts: tuple[str, ...]) -> Field:
        language = self.collection.language
        return Field(tokenize(texts, language, self.collection.stemmer), language)


def passages_of(collection: Collection) -> Passages:
    """Prepared once for any number of questions."""
    if collection not in _prepared:
        _prepared[collection] = _prepare(collection)
    return _prepared[collection]


def _prepare(collection: Collection) -> Passages:
    _ = collection.tokens  # So that the copy shares them.
    # Always a new record: one that led back to its weak key would never be freed.
    wide = collection.scoring_also(lambda sentence: sentence.role in (Role.ROW, Role.COLUMNS))
    numbers = {id(sentence): number for number, sentence in enumerate(wide.sentences)}
    texts, headers = list(wide.texts), {}
    contexts: list[str] = []
    sections, previous = np.zeros(len(wide), np.int64), None
    for owner, sentence, heading, header in _in_context(wide):
        if (number := numbers.get(id(sentence))) is None:
            continue
        if previous != (previous := (owner, heading, sentence.speaker)):
            contexts.append(_context(wide.documents[owner], heading, sentence.speaker))
        sections[number] = len(contexts) - 1
        if header and sentence.role is Role.ROW:
            headers[number], texts[number] = numbers[id(header)], _labelled(sentence.text, header.text)
    return Passages(wide, tuple(texts), tuple(contexts), sections, headers)


def _in_context(collection: Collection) -> Iterator[tuple[int, Sentence, str, Sentence | None]]:
    """Every sentence in order, with its document, the headings above it, and its table's first row."""
    scored = zip(collection.owners.tolist(), collection.sentences, strict=True)
    headings: dict[int, str] = {}
    header, levels = None, {}
    for owner, sentence in sorted([*scored, *collection.others], key=lambda each: (each[0], each[1].index)):
        if sentence.index == 0:
            headings, header = {}, None
            levels = {span.start: span.level for span in collection.documents[owner].outline}
        if sentence.role is Role.HEADING or (sentence.index == 0 and not sentence.is_prose):
            # Plain text has no levels: its first line is its title, and any later heading ends the last.
            level = levels.get(sentence.start) or 1 + bool(sentence.index)
            headings = {depth: text for depth, text in headings.items() if depth < level} | {
                level: sentence.text
            }
        is_row = sentence.role in (Role.ROW, Role.COLUMNS)
        yield owner, sentence, "\n".join(headings.values()), header if is_row else None
        header = (sentence if sentence.role is Role.COLUMNS else header or sentence) if is_row else None


def _context(document: Document, headings: str, speaker: str | None) -> str:
    """The file's name is the first line. The rest are read as they stand."""
    name = re.sub(r"[-_.]+", " ", PurePath(document.id).stem)
    parts = dict.fromkeys(filter(None, [document.title, *headings.split("\n"), speaker]))
    return "\n".join([name, *(part[:_LONGEST_CONTEXT] for part in parts)])


def _labelled(row: str, header: str) -> str:
    """A row as "Depot: Harlow, Staff: 347"."""
    cells, names = ([cell.strip() for cell in each.split(CELL_BORDER.strip())] for each in (row, header))
    if len(cells) != len(names):
        return f"{header}: {row}"
    return ", ".join(
        f"{name}: {cell}" if name else cell for name, cell in zip(names, cells, strict=True) if cell
    )
