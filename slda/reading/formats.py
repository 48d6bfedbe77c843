"""The table of file formats. A file's contents decide its format before its name does."""

import contextlib
import re
from dataclasses import dataclass
from importlib import import_module

from slda.core.errors import InputError
from slda.reading.archives import archive_kind
from slda.reading.content import Content
from slda.reading.file import File
from slda.reading.limits import MAX_FILE_BYTES, check_limit
from slda.reading.mail_words import FIELDS


@dataclass(frozen=True)
class Format:
    """`reader` is a module of `slda.reading.readers`, imported when needed since libraries are slow to load.

    A binary format is known by its `signature`, or as a kind of `archive`. The others are text, known by
    their `suffixes` or by a pattern for their `opening`.
    """

    reader: str
    suffixes: tuple[str, ...] = ()
    signature: bytes = b""
    archive: str = ""
    opening: str = ""


FORMATS = (
    Format("pdf", (".pdf",), signature=b"%PDF-"),
    Format("rtf", (".rtf",), signature=b"{\\rtf"),
    Format("docx", (".docx", ".docm"), archive="docx"),
    Format("pptx", (".pptx", ".pptm"), archive="pptx"),
    Format("xlsx", (".xlsx", ".xlsm"), archive="xlsx"),
    Format("odt", (".odt",), archive="odt"),
    Format("epub", (".epub",), archive="epub"),
    Format("markdown", (".md", ".markdown")),
    Format("csv", (".csv", ".tsv")),
    Format("mail", (".eml", ".mbox")),
    Format("sgml", opening=r"<DOC[> ]"),
    Format(
        "html",
        (".html", ".htm", ".xhtml"),
        opening=r"(?is)(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+"
        r"<(?:!doctype html|html|head|body|article|div|p)[\s>]",
    ),
    Format("subtitles", (".srt", ".vtt"), opening=r"WEBVTT|(?:\d+\s+|\[)?\d+:\d+(?::\d+)?(?:[,.]\d+)? *-->"),
    Format("chat", opening=r"\W{0,3}\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?,?[\sT].{0,4}?\d{1,2}[:.]\d\d"),
    # Any text with a quoted line or a header near its top. The reader hands back what is not mail after all.
    Format(
        "mail",
        opening=rf"(?ims)From \S+ .*\d:\d\d|.*?^[ *]*(?:>|(?:{FIELDS['from']}|{FIELDS['bcc']}) ?[:：])",
    ),
)
_OPENING = 10_000  # characters, enough to pass the headers that mail servers add
_UNREADABLE = {
    b"\xd0\xcf\x11\xe0": "is encrypted or in an old Office format: save it as DOCX, XLSX or PPTX, unlocked",
    b"%!PS": "is PostScript, which is not read: save it as PDF",
}


def read_contents(file: File) -> list[Content]:
    """The documents in a file, or none if it is plain text. An InputError says why it cannot be used."""
    check_limit(file.name, len(file.data), MAX_FILE_BYTES, "bytes")
    if not file.data:
        raise InputError(f"{file.name} is empty")
    found = _binary_format(file) or _text_format(file)
    return import_module(f"slda.reading.readers.{found.reader}").read(file) if found else []


def _binary_format(file: File) -> Format | None:
    archive = archive_kind(file)
    for each in FORMATS:
        # Some servers put a few bytes ahead of a download.
        reach = 1024 if file.suffix in each.suffixes else len(each.signature)
        if each.archive == archive or (each.signature and each.signature in file.data[:reach]):
            return each
    for signature, reason in _UNREADABLE.items():
        if file.data.startswith(signature):
            raise InputError(f"{file.name} {reason}")
    if any(file.suffix in each.suffixes and (each.signature or each.archive) for each in FORMATS):
        kind = file.suffix[1:].upper()
        raise InputError(f"{file.name} is damaged or not a {kind} file: export or download it again")
    return None


def _text_format(file: File) -> Format | None:
    opening = None
    for each in FORMATS:
        if file.suffix in each.suffixes:
            return each
        if each.opening and re.match(each.opening, opening := opening or _opening(file)):
            return each
    return None


def _opening(file: File) -> str:
    """Mail and pages declare their own encodings, so one that cannot be guessed is no reason to stop yet."""
    with contextlib.suppress(InputError):
        return file.text.lstrip()[:_OPENING]
    return file.data[:_OPENING].decode("ascii", "replace").lstrip()
