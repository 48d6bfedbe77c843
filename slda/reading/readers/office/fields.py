"""Word's fields, in DOCX and RTF. A field has a code, which is not shown, and usually stores its result."""

import re

from slda.reading.readers.symbols import in_unicode

_LISTINGS = ("TOC", "INDEX", "TOA", "BIBLIOGRAPHY")
_SYMBOL = re.compile(r'\s*SYMBOL\s+(\d{1,3})\b.*?\\f\s*"([^"]+)"')


def is_listing(code: str) -> bool:
    """Whether the result is a table of contents or the like."""
    return code.lstrip().upper().startswith(_LISTINGS)


def is_note_mark(code: str) -> bool:
    r"""Whether the result repeats a note's mark, in the mark's own format: `NOTEREF _Ref12 \f`."""
    return code.lstrip().startswith("NOTEREF") and "\\f" in code


def symbol(code: str) -> str:
    r"""The sign that a field such as `SYMBOL 109 \f "Symbol"` shows, since it stores no result."""
    found = _SYMBOL.match(code)
    return in_unicode(chr(int(found[1])), found[2]) if found else ""
