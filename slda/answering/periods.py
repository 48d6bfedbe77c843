"""Which year, quarter or month a text names, and when a document was written."""

import contextlib
import datetime
import re
from pathlib import PurePath

from slda.core.records import Document
from slda.language.lexicon import word_list
from slda.reading.dates import first_date


def _numbered(name: str) -> str:
    """A pattern in which the group that matches is the entry's place in its list."""
    return "(?:" + "|".join(f"({entry})" for entry in word_list(name)) + ")"


# "2000 sandbags" is a count.
_YEAR = re.compile(r"(?<![\d.,$])(1[5-9]\d\d|20\d\d)(?![\d%]|[.,]\d|(?<=00) [a-z])")
_QUARTER = re.compile("(?i)(?<![a-z])" + _numbered("quarters") + "(?![a-z])")
_MONTH = re.compile("(?<![A-Za-z])" + _numbered("month_names") + "(?![a-z])")
_DAY_FIRST = re.compile(r"\b(\d\d?)(?:th|st|nd|rd)?\.? ([A-Z][a-z]+)\.?,? (\d{4})\b")
_MONTH_FIRST = re.compile(r"\b([A-Z][a-z]+)\.? (\d\d?)(?:th|st|nd|rd)?,? (\d{4})\b")
_FULL_DATE = re.compile(rf"\d{{4}}[- ]\d\d[- ]\d\d|{_DAY_FIRST.pattern}|{_MONTH_FIRST.pattern}")
_DATELINE = 120  # Characters. Further in, a date is one that the text tells of.

Periods = tuple[set[int], set[int], set[int]]


def periods(text: str) -> Periods:
    """The years, quarters and months that `text` names."""
    quarters, months = (
        {found.lastindex or 0 for found in each.finditer(text)} for each in (_QUARTER, _MONTH)
    )
    return set(map(int, _YEAR.findall(text))), quarters, months


def subject_periods(heading: str) -> Periods:
    """The periods that a heading or a file's name is about. A full date says only when it was written."""
    return periods(_FULL_DATE.sub("", heading))


def is_another_period(asked: Periods, *nearest_first: Periods) -> bool:
    """Whether a sentence is about another period. What it does not name itself, what surrounds it does."""
    named = (next(filter(None, each), None) for each in zip(*nearest_first, strict=True))
    return any(wanted and given and not wanted & given for wanted, given in zip(asked, named, strict=True))


def written_on(document: Document) -> datetime.date | None:
    """Its own date, or else the one in its file's name, or in its dateline."""
    opening = document.text[:_DATELINE]
    name = re.sub(r"(?<=\d)[_.](?=\d)", "-", PurePath(document.id).name)
    dates = [
        *_DAY_FIRST.findall(opening),
        *((day, month, year) for month, day, year in _MONTH_FIRST.findall(opening)),
    ]
    if found := document.date or first_date([name, opening]):
        return found
    for day, month, year in dates:
        with contextlib.suppress(ValueError):
            (number,) = periods(month)[2]
            return datetime.date(int(year), number, int(day))
    return None
