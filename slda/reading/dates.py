"""Dates as documents give them."""

import contextlib
import datetime
import re
from collections.abc import Iterable

_DATE = re.compile(r"(\d{4})-?(\d\d)-?(\d\d)")


def first_date(fields: Iterable[str]) -> datetime.date | None:
    """The date in the first field that holds one, written 2031-03-04 or 20310304."""
    for field in fields:
        if match := _DATE.search(field):
            with contextlib.suppress(ValueError):
                return datetime.date(*map(int, match.groups()))
    return None
