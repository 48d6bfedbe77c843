"""Which cells of a table are documents: `--column` and `--where`."""

import operator
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from slda.core.errors import ConfigError
from slda.reading.values import Value, folded, readings

_COMPARISONS: dict[str, Callable[[Any, Any], bool]] = {
    "<=": operator.le,
    ">=": operator.ge,
    "!=": operator.ne,
    "==": operator.eq,
    "=": operator.eq,
    "<": operator.lt,
    ">": operator.gt,
}
_CONDITION = re.compile(rf"\s*([^\s<>=][^<>=]*?)\s*({'|'.join(_COMPARISONS)})\s*+(?![<>=])(.*)")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_ANOTHER_CONDITION = re.compile(r"(?i)(?:\s(?:and|or|&)\s|&&|[,;])[^<>=]+[<>=]")


@dataclass(frozen=True)
class Condition:
    """A test of one column against `text`, which is also a `value` if it is a number or a date."""

    column: str
    sign: str
    text: str
    value: Value | None

    def holds(self, text: str, values: set[Value]) -> bool | None:
        """Whether a cell with this text and these possible values passes, or None if that cannot be told."""
        compare = _COMPARISONS[self.sign]
        if verdicts := {compare(each, self.value) for each in values if type(each) is type(self.value)}:
            return verdicts.pop() if len(verdicts) == 1 else None
        if compare in (operator.eq, operator.ne):
            return compare(folded(text), folded(self.text))
        # A blank or "n/a" is less than nothing and more than nothing. "About 3" may be either.
        return None if re.search(r"\d", text) else False


@dataclass(frozen=True)
class RowChoice:
    """The `column` to read, or None to find it, in the rows that meet every condition of `where`."""

    column: str | None = None
    where: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self.conditions()

    def names(self) -> list[str]:
        """The columns that it asks for."""
        return [name for name in (self.column, *(each.column for each in self.conditions())) if name]

    def conditions(self) -> list[Condition]:
        """`where` parsed, or a ConfigError."""
        return [_parse(each) for each in self.where]


def _parse(condition: str) -> Condition:
    if not (match := _CONDITION.fullmatch(condition)):
        raise ConfigError(
            f"the condition {condition!r} is malformed: write a column, one of = != < <= > >=, and a value, "
            "as in 'stars<=2'"
        )
    if _ANOTHER_CONDITION.search(_QUOTED.sub("", match[3])):
        raise ConfigError(
            f"{condition!r} is more than one condition: repeat --where for each, and all must hold"
        )
    column, sign, text = match[1], match[2], match[3].strip().strip("\"'")
    # Cells are compared by the day, so a time here would be ignored.
    values = set() if ":" in text else set(readings(text).values())
    if len(values) > 1:
        raise ConfigError(
            f"the value in {condition!r} is ambiguous: write a date as 2031-03-01, "
            "and a number as 1234 or 1.2340"
        )
    if not values and sign[0] in "<>":
        raise ConfigError(f"the condition {condition!r} needs a number, or a date such as 2031-03-01")
    return Condition(column, sign, text, next(iter(values), None))
