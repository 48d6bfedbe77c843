"""Bytes to text."""

import contextlib
import re

from slda.core.errors import InputError

# The encodings that people still meet. Given all that it knows, chardet mistakes short files for rarities.
ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *(f"cp{page}" for page in (850, 866, 874, 932, 949, *range(1250, 1259))),
    *(f"iso8859-{part}" for part in (1, 2, 5, 6, 7, 8, 9, 13)),
    *("mac-roman", "koi8-r", "koi8-u", "gb18030", "big5", "shift_jis", "euc-jp", "euc-kr", "iso-2022-jp"),
)
LEAST_CONFIDENCE = 0.05  # A single sentence that chardet reads right often scores only 0.1.

_COLOUR_CODE = r"\x1b\[[\d;]*m"
_NOT_TEXT = re.compile(rf"{_COLOUR_CODE}|\x00")
_HALF_CHARACTER = r"[\ud800-\udfff]"
_LONG_ASCII = rb"(?<![\t-\r -~])([\t-\r -~]{60})[\t-\r -~]+([\t-\r -~]{60})"


def decode(name: str, data: bytes) -> str:
    """Decode a file, less its byte order mark, or refuse it. `name` is for the error."""
    data = re.sub(_COLOUR_CODE.encode(), b"", data)
    # Loading the detector would add a quarter to a whole run, and UTF-8 needs no detecting. NUL and
    # escape bytes are valid UTF-8 too, but belong to binary files, UTF-16 or ISO 2022.
    if b"\0" not in data and b"\x1b" not in data:
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet
    from ftfy.badness import is_bad

    # It weighs only the first 16 kB, where plain ASCII would crowd out the letters that tell encodings apart.
    sample = data if data.isascii() else re.sub(_LONG_ASCII, rb"\1\2", data)
    guess = chardet.detect(sample, max_bytes=len(sample), prefer_superset=True, include_encodings=ENCODINGS)
    if (encoding := guess["encoding"]) is None:
        raise InputError(f"{name} is a binary file: save it as text, HTML, PDF or DOCX")
    with contextlib.suppress(UnicodeDecodeError):
        text = data.decode(encoding).removeprefix("\ufeff")
        # chardet is sure, and wrong, about UTF-8 with a stray byte or with another encoding pasted in.
        if guess["confidence"] >= LEAST_CONFIDENCE and not _is_damaged_utf8(data) and not is_bad(text):
            return clean(text)
    raise InputError(f"{name} has an unknown, mixed or damaged encoding: save it again as UTF-8")


def clean(text: str) -> str:
    """Drop NUL padding and terminal colours, and replace the half characters that JSON can escape."""
    if "\0" in text or "\x1b" in text:
        text = _NOT_TEXT.sub("", text)
    return text if text.isascii() else re.sub(_HALF_CHARACTER, "\ufffd", text)


def _is_damaged_utf8(data: bytes) -> bool:
    """Whether some bytes are not UTF-8, but no more than the characters outside ASCII that are."""
    text = data.decode("utf-8", "replace")
    return 0 < 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore"))
