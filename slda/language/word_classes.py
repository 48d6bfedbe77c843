"""Broad classes of English words. They tell narration ("was arrested") from reporting ("said Tuesday")."""

from collections.abc import Sequence

import numpy as np

from slda.core.arrays import FloatArray
from slda.language.lexicon import LISTS, word_list

_CLOSED = LISTS["word_class"]
_ENDINGS = dict(pair.split("=") for pair in word_list("class_endings"))
CLASSES = (*_CLOSED, *_ENDINGS)
_CLASS_OF = {word: number for number, words in enumerate(_CLOSED.values()) for word in words}
_CLASS_OF_ENDING = {ending: number for number, ending in enumerate(_ENDINGS.values(), len(_CLOSED))}


def word_classes(words: Sequence[str]) -> dict[str, FloatArray]:
    """For each class, 1 for the lower-case words that belong to it."""
    ending = _CLASS_OF_ENDING.get
    numbers = [_CLASS_OF.get(w, ending(w[-3:]) or ending(w[-2:]) or ending(w[-1:], -1)) for w in words]
    return dict(zip(CLASSES, np.equal.outer(range(len(CLASSES)), numbers) * 1.0, strict=True))
