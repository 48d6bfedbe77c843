"""The table of file formats. A file's contents decide its format before its name does."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import PurePath

from slda.core.errors import InputError
from slda.core.records import Document
from slda.reading.decoding import decode
from slda.reading.limits import MAX_FILE_BYTES, check_limit, check_text


@dataclass(frozen=True)
class Format:
    """`reader` is a module of `slda.reading.readers`, imported when needed since libraries are slow to load.

    A binary format opens with a `signature`, and its reader takes bytes. The others take text, and are
    known by their `suffixes` or by a pattern for their `opening`.
    """

    reader: str
    suffixes: tuple[str, ...] = ()
    signature: bytes = b""
    opening: str = "(?!)"


FORMATS = (
    Format("pdf", (".pdf",), signature=b"%PDF-"),
    Format("docx", (".docx",), signature=b"PK\x03\x04"),
    Format("markdown", (".md", ".markdown")),
    Format("sgml", opening=r"<DOC[> ]"),
    Format(
        "html",
        (".html", ".htm", ".xhtml"),
        opening=r"(?is)(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+"
        r"<(?:!doctype html|html|head|body|article|div|p)[\s>]",
    ),
    Format("subtitles", (".srt", ".vtt"), opening=r"WEBVTT|\d+\s+\d+:\d+:\d+[,.]\d+ *-->"),
)
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "is encrypted or in an old Office format: save it as DOCX without a password",
    b"{\\rtf": "is RTF, which is not read: save it as DOCX or text",
    b"%!PS": "is PostScript, which is not read: save it as PDF",
}


def read_bytes(name: str, data: bytes) -> Document:
    """Read one file's contents, or raise an InputError that says why they cannot be used."""
    check_limit(name, len(data), MAX_FILE_BYTES, "bytes")
    if not data:
        raise InputError(f"{name} is empty")
    reader, contents = _recognise(name, data)
    if reader:
        document = import_module(f"slda.reading.readers.{reader}").read(name, contents)
    else:
        document = Document(name, str(contents))
    check_text(name, document.text)
    return document


def _recognise(name: str, data: bytes) -> tuple[str | None, bytes | str]:
    """The file's reader, or None for plain text, and what that reader takes."""
    suffix = PurePath(name).suffix.lower()
    binary = [each for each in FORMATS if each.signature]
    for each in binary:
        # Some servers put a few bytes ahead of a download.
        if data.startswith(each.signature) or (suffix in each.suffixes and each.signature in data[:1024]):
            return each.reader, data
    for signature, reason in _UNREADABLE.items():
        if data.startswith(signature):
            raise InputError(f"{name} {reason}")
    if any(suffix in each.suffixes for each in binary):
        raise InputError(f"{name} is damaged or not a {suffix[1:].upper()} file: export or download it again")
    text = decode(name, data)
    check_text(name, text)
    opening = text.lstrip()[:2_000]
    fitting = (each.reader for each in FORMATS if suffix in each.suffixes or re.match(each.opening, opening))
    return next(fitting, None), text
