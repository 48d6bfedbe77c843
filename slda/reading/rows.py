"""Which cells of a table are documents: `--column` and `--where`."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RowChoice:
    """The `column` to read, or None to find it, in the rows that meet every condition of `where`."""

    column: str | None = None
    where: tuple[str, ...] = ()
