"""Bytes to text."""

import contextlib
import re

from slda.core.errors import InputError

_COLOUR_CODE = r"\x1b\[[\d;]*m"
_NOT_TEXT = re.compile(rf"{_COLOUR_CODE}|\x00")
_HALF_CHARACTER = r"[\ud800-\udfff]"


def decode(name: str, data: bytes) -> str:
    """Decode a file, less its byte order mark. `name` is for the error."""
    data = re.sub(_COLOUR_CODE.encode(), b"", data)
    # Loading the detector would add a quarter to a whole run, and UTF-8 needs no detecting. NUL and
    # escape bytes are valid UTF-8 too, but belong to binary files, UTF-16 or ISO 2022.
    if b"\0" not in data and b"\x1b" not in data:
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    encoding = chardet.detect(data, prefer_superset=True)["encoding"]
    if encoding is None:
        raise InputError(f"{name} is a binary file: save it as text, HTML, PDF or DOCX")
    return clean(data.decode(encoding, errors="replace").removeprefix("\ufeff"))


def clean(text: str) -> str:
    """Drop NUL padding and terminal colours, and replace the half characters that JSON can escape."""
    if "\0" in text or "\x1b" in text:
        text = _NOT_TEXT.sub("", text)
    return text if text.isascii() else re.sub(_HALF_CHARACTER, "\ufffd", text)
