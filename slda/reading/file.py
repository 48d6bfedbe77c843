"""What a reader is given."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import PurePath

from slda.reading.decoding import decode
from slda.reading.limits import check_text
from slda.reading.rows import RowChoice


@dataclass(frozen=True)
class File:
    """A file's name, as it is cited, and its bytes. `rows` says what to take from it if it is a table."""

    name: str
    data: bytes = field(repr=False)
    rows: RowChoice = field(default_factory=RowChoice)

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @cached_property
    def text(self) -> str:
        """The bytes decoded, or an InputError if they are not text or are past a limit."""
        text = decode(self.name, self.data)
        check_text(self.name, text)
        return text
