"""The table of file formats. A file's contents decide its format before its name does."""

import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module

from slda.core.errors import InputError
from slda.language.lexicon import LISTS
from slda.reading.archives import archive_kind
from slda.reading.content import Content
from slda.reading.file import File
from slda.reading.limits import MAX_FILE_BYTES, check_limit


@dataclass(frozen=True)
class Format:
    """`reader` is a module of `slda.reading.readers`, imported when needed since libraries are slow to load.

    A binary format is known by its `signature`, or as a kind of `archive`. The others are text, known by
    their `suffixes` or by a pattern for their `opening`. A reader returns nothing for what is not its format.
    """

    reader: str
    suffixes: tuple[str, ...] = ()
    signature: bytes = b""
    archive: str = ""
    opening: str = ""


_SENDER_LABELS = "|".join([*LISTS["mail_label"]["from"], *LISTS["mail_label"]["bcc"]])
_XLSX = Format("tables.xlsx", (".xlsx", ".xlsm"), archive="xlsx")
_CSV = Format("tables.csv", (".csv", ".tsv"))

FORMATS = (
    Format("pdf", (".pdf",), signature=b"%PDF-"),
    Format("office.rtf", (".rtf",), signature=b"{\\rtf"),
    Format("office.docx", (".docx", ".docm"), archive="docx"),
    Format("office.pptx", (".pptx", ".pptm"), archive="pptx"),
    Format("office.odt", (".odt",), archive="odt"),
    _XLSX,
    Format("web.epub", (".epub",), archive="epub"),
    Format("web.markdown", (".md", ".markdown")),
    _CSV,
    Format("mail.messages", (".eml", ".mbox")),
    Format("sgml", opening=r"<DOC[> ]"),
    Format(
        "web.html",
        (".html", ".htm", ".xhtml"),
        opening=r"(?is)(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)*+"
        r"<(?:!doctype html|html|head|body|article|div|p)[\s>]",
    ),
    # These three patterns only spare a reader's import: a span of time, a message's stamp, and a quoted
    # line or a header. The reader itself decides.
    Format(
        "speech.subtitles",
        (".srt", ".vtt"),
        opening=r"WEBVTT|\[?0?0:\d\d\b|(?:.{0,100}\n){0,3}?[\[(]?\d[\d:.,]+s?(?: *-?-> *| - |,)\d+[:.]\d",
    ),
    Format(
        "speech.chat",
        opening=r"(?:.*\n){0,4}?(?=.{0,90}\d[:.]\d\d).{0,70}?\d\u200f?[./-] ?\d\d?\u200f?[./-] ?\d"
        r"|\d\d?:\d\d\S*\s.*:",
    ),
    Format("mail.messages", opening=rf"(?ims)From \S+ .*\d:\d\d|.*?^[ *]*(?:>|(?:{_SENDER_LABELS}) ?[:：])"),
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
    binary = _binary_format(file)
    for each in [binary] if binary else _text_formats(file):
        if contents := import_module(f"slda.reading.readers.{each.reader}").read(file):
            return contents
    return []


def is_table(file: File) -> bool:
    """Whether a file is named as a table, is a workbook, or is text with a column that was asked for."""
    if file.suffix in (*_CSV.suffixes, *_XLSX.suffixes):
        return True
    with contextlib.suppress(InputError):
        return binary is _XLSX if (binary := _binary_format(file)) else _has_chosen_column(file)
    return False


def _has_chosen_column(file: File) -> bool:
    if not file.rows.names() or any(file.suffix in each.suffixes for each in FORMATS):
        return False
    return bool(import_module(f"slda.reading.readers.{_CSV.reader}").has_chosen_column(file))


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


def _text_formats(file: File) -> Iterator[Format]:
    if _has_chosen_column(file):
        yield _CSV
    opening = cache(partial(_opening, file))
    for each in FORMATS:
        if file.suffix in each.suffixes or (each.opening and re.match(each.opening, opening())):
            yield each


def _opening(file: File) -> str:
    """Mail and pages declare their own encodings, so one that cannot be guessed is no reason to stop yet."""
    with contextlib.suppress(InputError):
        return file.text.lstrip()[:_OPENING]
    return file.data[:_OPENING].decode("ascii", "replace").lstrip()
