"""Broad classes of English words. They tell narration ("was arrested") from reporting ("said Tuesday")."""

from collections.abc import Sequence

import numpy as np

from slda.core.arrays import FloatArray

_CLOSED = {
    "personal": "i me my mine we us our ours you your yours",
    "pronoun": "he him his she her they them their it its",
    "determiner": "the a an this that these those some all any each",
    "preposition": "of in to for on with at by from into over after before between against "
    "under during through",
    "auxiliary": "is are was were be been being has have had",
    "modal": "will would can could may might should must do does did",
    "conjunction": "and or but as than because if when while which who",
    "reporting": "said say says saying told tell added asked according spokesman spokeswoman quoted noted",
    "deictic": "monday tuesday wednesday thursday friday saturday sunday today yesterday tomorrow tonight "
    "here now ago last next",
    "month": "january february march april june july august september october november december "
    "jan feb aug sept oct nov dec",
    "spoken": "uh um oh yeah okay ok well just like really so mm hmm gonna maybe actually mean know think "
    "re ve ll m d t",
}
_ENDINGS = {"past": "ed", "gerund": "ing", "adverb": "ly", "plural": "s"}
CLASSES = (*_CLOSED, *_ENDINGS)
_CLASS_OF = {word: number for number, words in enumerate(_CLOSED.values()) for word in words.split()}
_CLASS_OF_ENDING = {ending: number for number, ending in enumerate(_ENDINGS.values(), len(_CLOSED))}


def word_classes(words: Sequence[str]) -> dict[str, FloatArray]:
    """For each class, 1 for the lower-case words that belong to it."""
    ending = _CLASS_OF_ENDING.get
    numbers = np.array(
        [_CLASS_OF.get(w, ending(w[-3:]) or ending(w[-2:]) or ending(w[-1:], -1)) for w in words]
    )
    return {name: (numbers == number) * 1.0 for number, name in enumerate(CLASSES)}
