"""Numbers and dates as people type them into tables. 1,234 and 01/02/2031 each have two readings."""

import contextlib
import re
import unicodedata
from collections.abc import Iterable
from datetime import date, datetime
from decimal import Decimal
from functools import lru_cache

Value = Decimal | date
Readings = dict[str, Value]  # by convention, such as "," for the decimal comma

_NUMBERS = {
    point: re.compile(
        rf"[-+]?(?:\d*|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)(?:[{point}]\d+)?(?:e[-+]?\d\d?)?"
    )
    for point, group in (".,", ",.")
}
_UNITS = " %$€£¥₹₽"
_DATE = re.compile(r"(\w{1,9})[-/. ]+(\w{1,9})[-/., ]+(\d{1,4}?)\.?(?:[t, ]+\d\d?:\d\d.*)?")
_SHARED_LAYOUTS = ("%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y")
_LAYOUTS = {
    "day first": ("%d %m %Y", "%d %m %y", *_SHARED_LAYOUTS),
    "month first": ("%m %d %Y", "%m %d %y", *_SHARED_LAYOUTS),
}
_LONGEST = 40  # characters in a date with its time and zone


def folded(text: str) -> str:
    """Text as it is compared: whatever its case, spacing or width."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def readings(written: str | Value) -> Readings:
    """What a cell means under each convention that it fits, which for words is none."""
    if not isinstance(written, str):
        return dict.fromkeys(_LAYOUTS if isinstance(written, date) else _NUMBERS, written)
    if len(written) > _LONGEST or not re.search(r"\d", written):
        return {}
    text = folded(written).replace("−", "-")
    figure = text.strip(_UNITS)
    numbers: Readings = {
        point: Decimal(re.sub(rf"[^-+\de{point}]", "", figure).replace(",", "."))
        for point, pattern in _NUMBERS.items()
        if pattern.fullmatch(figure) and not figure.lstrip("+-").startswith("e")
    }
    if numbers or not (match := _DATE.fullmatch(text)):
        return numbers
    return _dates(" ".join(match.groups()), is_dotted=text[match.end(1)] == ".")


def column_values(column: Iterable[str | Value]) -> dict[str | Value, set[Value]]:
    """What each cell may mean. One 31/01/2031 or 2,5 settles the convention for its whole column."""
    read = {cell: readings(cell) for cell in set(column)}
    ruled_out = {
        convention
        for fits in {frozenset(each) for each in read.values()}
        for rivals in (_NUMBERS.keys(), _LAYOUTS.keys())
        if fits & rivals
        for convention in rivals - fits
    }
    return {
        cell: {value for convention, value in each.items() if convention not in ruled_out} or {*each.values()}
        for cell, each in read.items()
    }


@lru_cache(maxsize=4096)
def _dates(parts: str, is_dotted: bool) -> Readings:
    found: Readings = {}
    for convention in ["day first"] if is_dotted else _LAYOUTS:  # 01.02.2031 is February everywhere.
        for layout in _LAYOUTS[convention]:
            with contextlib.suppress(ValueError):
                found[convention] = datetime.strptime(parts, layout).date()
                break
    return found
