"""What a caller can hand over to be summarized."""

import datetime
import os
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import chain
from pathlib import Path
from types import NoneType

from slda.core.errors import InputError
from slda.core.records import Cluster, Document, Skipped
from slda.reading.decoding import clean
from slda.reading.documents import read_files
from slda.reading.file import File
from slda.reading.files import display_name, open_paths, walk
from slda.reading.formats import is_table
from slda.reading.limits import check_text
from slda.reading.rows import RowChoice
from slda.reading.skipping import nothing_left, skip

_FILE_NAME = re.compile(r"[^\n]{0,200}[./\\][^\n]{0,200}")

Source = str | os.PathLike[str] | Document | File


def as_sources(sources: Source | Iterable[Source]) -> list[str | Path | Document | File]:
    single = isinstance(sources, str | bytes | Mapping) or not isinstance(sources, Iterable)
    listed: list[str | Path | Document | File] = []
    for source in [sources] if single else sources:  # type: ignore[union-attr]
        if not isinstance(source, str | os.PathLike | Document | File):
            raise InputError(
                f"a source must be a str of text, a Path or a Document, not {type(source).__name__}"
            )
        if isinstance(source, Document):
            _check_document(source)
        if isinstance(source, str) and _FILE_NAME.fullmatch(source) and os.path.exists(source):  # noqa: PTH110
            raise InputError(
                f"a str is summarized as text: pass Path({source!r}) to read that file or folder"
            )
        listed.append(Path(source) if isinstance(source, os.PathLike) else source)
    return listed


def read_sources(sources: list[str | Path | Document | File], rows: RowChoice) -> Cluster:
    """Texts come before files, and are named by their place among the sources: `text-1`, `text-2`..."""
    piped = (replace(each, rows=rows) for each in sources if isinstance(each, File))
    files = chain(piped, open_paths([each for each in sources if isinstance(each, Path)], rows))
    documents, skipped = read_files(_with_a_table(files, rows) if rows.names() else files)
    texts = []
    for place, source in enumerate(sources, 1):
        if isinstance(source, str | Document):
            document = Document(f"text-{place}", clean(source)) if isinstance(source, str) else source
            try:
                check_text(document.id, document.text)
                texts.append(document)
            except InputError as error:
                skipped.append(skip(document.id, error))
    if not texts and not documents:
        raise nothing_left(
            ", ".join(display_name(each) for each in sources if isinstance(each, Path)) or "the input",
            skipped,
        )
    return Cluster("", (*texts, *documents), skipped=tuple(skipped))


def _with_a_table(files: Iterable[File | Skipped], rows: RowChoice) -> Iterator[File | Skipped]:
    """The same files, and then an InputError if `rows` applied to none of them."""
    has_table = False
    for file in files:
        has_table = has_table or is_table(file if isinstance(file, File) else File(file.document, b""))
        yield file
    if not has_table:
        raise InputError(
            f'no source is a table with the column "{rows.names()[0]}": '
            "check the name, or leave out --column and --where"
        )


def fingerprint(sources: list[str | Path | Document | File]) -> Hashable:
    """A value that changes when the sources do, found without reading any file."""
    return tuple(
        tuple(map(_stamp, walk(source))) if isinstance(source, Path) else source for source in sources
    )


def _stamp(file: Path) -> Hashable:
    try:
        status = file.stat()
    except OSError:
        return file
    return file, status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def _check_document(document: Document) -> None:
    kinds = {"id": (str,), "text": (str,), "title": (str, NoneType), "date": (datetime.date, NoneType)}
    for name, allowed in kinds.items():
        if not isinstance(value := getattr(document, name), allowed):
            raise InputError(
                f"a Document's {name} must be a {allowed[0].__name__}, not {type(value).__name__}"
            )
