"""Bytes to text: strict UTF-8, or else one call of chardet, whose answer is taken whole or refused."""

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
_STRAY_CONTROL = r"[\x10-\x19\x1c\x1d\x80-\x9f]"  # what letters become in the wrong encoding
# What no other encoding spells by chance: an accent among ASCII words, or a few words in any script.
_ACCENT = r"[\xa0-\u017f\u2010-\u20ac]"
_UTF8_TEXT = (
    rf"(?:[a-zA-Z][.,]?|[a-z] ){_ACCENT}[\n -~]|(?<![^\s\d]){_ACCENT} ?[a-zA-Z][a-z]"
    r"|(?:[^\0-\x7f\ufffd] ?){10}|(?: [a-z]{2,12}){4}"
)


def decode(name: str, data: bytes) -> str:
    """Decode a file, less its byte order mark, or refuse it. `name` is for the error."""
    data = re.sub(_COLOUR_CODE.encode(), b"", data)
    # Loading the detector would add a quarter to a whole run, and UTF-8 needs no detecting. NUL and
    # escape bytes are valid UTF-8 too, but belong to binary files, UTF-16 or ISO 2022.
    if b"\0" not in data and b"\x1b" not in data:
        with contextlib.suppress(UnicodeDecodeError):
            return data.decode("utf-8-sig")
    import chardet

    # It weighs only the first 16 kB, where plain ASCII would crowd out the letters that tell encodings apart.
    sample = data if data.isascii() else re.sub(_LONG_ASCII, rb"\1\2", data)
    guess = chardet.detect(sample, max_bytes=len(sample), prefer_superset=True, include_encodings=ENCODINGS)
    if (encoding := guess["encoding"]) is None:
        raise InputError(f"{name} is a binary file: save it as text, HTML, PDF or DOCX")
    if guess["confidence"] >= LEAST_CONFIDENCE and not _garbles_utf8(data, encoding):
        with contextlib.suppress(UnicodeDecodeError):
            if not re.search(_STRAY_CONTROL, text := data.decode(encoding)):
                return clean(text.removeprefix("\ufeff"))
    raise InputError(f"{name} has an unknown, mixed or damaged encoding: save it again as UTF-8")


def clean(text: str) -> str:
    """Drop NUL padding and terminal colours, and replace the half characters that JSON can escape."""
    if "\0" in text or "\x1b" in text:
        text = _NOT_TEXT.sub("", text)
    return text if text.isascii() else re.sub(_HALF_CHARACTER, "\ufffd", text)


def _garbles_utf8(data: bytes, encoding: str) -> bool:
    """Whether `encoding` would spoil a part that is UTF-8. One stray byte makes chardet sure and wrong."""
    text = data.decode("utf-8", "replace")
    broken = text.count("\ufffd")
    whole = len(text) - len(text.encode("ascii", "ignore")) - broken
    pieces = set(re.findall(_UTF8_TEXT, text))
    return (
        0 < broken <= whole
        or (broken == 1 and text.endswith("\ufffd"))  # cut inside its last character
        or any(each.encode().decode(encoding, "replace") != each for each in pieces)
    )
