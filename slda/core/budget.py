"""How long a summary may be."""

from collections.abc import Sequence
from dataclasses import dataclass
from numbers import Integral
from typing import Literal

import numpy as np

from slda.core.arrays import IntArray
from slda.core.errors import InputError

Unit = Literal["words", "sentences", "bytes"]

DEFAULT_WORDS = 250
_WORDS_PER_UNIT = {"words": 1.0, "sentences": 25.0, "bytes": 1 / 6.5}


@dataclass(frozen=True)
class Budget:
    limit: int = DEFAULT_WORDS
    unit: Unit = "words"

    def __post_init__(self) -> None:
        if isinstance(self.limit, bool) or not isinstance(self.limit, Integral) or self.limit < 1:
            raise InputError(f"the budget in {self.unit} must be a whole number above 0, not {self.limit!r}")

    @classmethod
    def of(
        cls, words: int | None, sentences: int | None, bytes: int | None, default: int | None = None
    ) -> "Budget":
        """The one budget that is given, or else `default` words."""
        offered: dict[Unit, int | None] = {"words": words, "sentences": sentences, "bytes": bytes}
        given = [cls(limit, unit) for unit, limit in offered.items() if limit is not None]
        if len(given) > 1:
            raise InputError(f"give one budget, not both {given[0].unit} and {given[1].unit}")
        return given[0] if given else cls(default or DEFAULT_WORDS)

    @property
    def capacity(self) -> int:
        """The most that the costs may sum to. A cost in bytes has a line break, which the last line lacks."""
        return min(int(self.limit), 2**40) + (self.unit == "bytes")

    @property
    def typical_words(self) -> float:
        return self.capacity * _WORDS_PER_UNIT[self.unit]

    def costs(self, texts: Sequence[str], words: IntArray) -> IntArray:
        """What each text spends, given how many `words` each has."""
        if self.unit == "sentences":
            return np.ones(len(texts), np.int64)
        if self.unit == "bytes":
            return np.array([len(text.encode(errors="replace")) + 1 for text in texts], np.int64)
        return words

    def too_small(self, least_cost: int) -> InputError:
        shortest = least_cost - (self.unit == "bytes")
        return InputError(
            f"no sentence fits a budget of {self.limit} {self.unit}: "
            f"the shortest has {shortest}, so raise the budget"
        )
