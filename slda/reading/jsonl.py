"""A corpus as JSON Lines: one cluster a line."""

import contextlib
import datetime
import io
import json
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from slda.core.errors import InputError
from slda.core.records import Cluster, Document
from slda.language.languages import check_language
from slda.reading.decoding import clean
from slda.reading.limits import MAX_FILE_BYTES, check_limit, check_text
from slda.reading.skipping import nothing_left, skip

_START = 1000  # Enough of a line to find its id in.
_ID_OF_BROKEN_LINE = re.compile(rb'\s*\{\s*"id"\s*:\s*"([\w .-]{1,100})"')


@dataclass(frozen=True, slots=True)
class LineEntry:
    """One line of the file. `place` names it in errors. Of a line past the limit, only the start is kept."""

    id: str
    place: str
    line: bytes
    references: bool
    size: int = 0

    def load(self) -> Cluster:
        """Parse the line and check each of its fields."""
        try:
            check_limit("the line", self.size, MAX_FILE_BYTES, "characters")
            return _cluster(_parse(self.line), self.references)
        except InputError as error:
            raise InputError(f"{self.place}: {error}") from error

    def field(self, key: str) -> Any:
        """A field as it stands, or None if it is absent or the line is broken."""
        with contextlib.suppress(InputError):
            return _parse(self.line).get(key)


def line_entries(path: Path, references: bool) -> Iterator[LineEntry]:
    """An entry for each line that is not blank."""
    for number, (line, size) in enumerate(_lines(path), 1):
        if line in (b"[", b"{"):
            raise InputError(f"{path} spreads its JSON over lines: write each cluster on one line")
        if line or size > MAX_FILE_BYTES:
            yield LineEntry(
                _line_id(line) or f"line {number}", f"{path}, line {number}", line, references, size
            )


def _lines(path: Path) -> Iterator[tuple[bytes, int]]:
    """Each line in UTF-8, and its size. JSON may also be in UTF-16 or UTF-32. Bad bytes pass through."""
    with path.open("rb") as file:
        encoding = json.detect_encoding(file.peek(4)[:4])
        errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
        with io.TextIOWrapper(file, encoding, errors) as text:
            while line := text.readline(MAX_FILE_BYTES + 1):
                size, kept = len(line), line if len(line) <= MAX_FILE_BYTES else line[:_START]
                while size > MAX_FILE_BYTES and line and not line.endswith("\n"):
                    line = text.readline(MAX_FILE_BYTES)
                yield kept.strip().strip("\ufeff\x1a").encode("utf-8", errors), size


def _line_id(line: bytes) -> str | None:
    with contextlib.suppress(InputError):
        return _identifier(_parse(line), "the cluster")
    match = _ID_OF_BROKEN_LINE.match(line)
    return match[1].decode() if match else None


def _parse(line: bytes) -> dict[str, Any]:
    try:
        return _fields(json.loads(line.decode(), strict=False), "a cluster")
    except UnicodeDecodeError as error:
        raise InputError("this is not UTF-8: save the file as UTF-8") from error
    except json.JSONDecodeError as error:
        raise InputError(
            f"this is not JSON ({error.msg}, column {error.colno}): write one cluster a line"
        ) from error
    except (RecursionError, ValueError) as error:
        raise InputError("this JSON is nested too deeply or has too long a number") from error


def _cluster(fields: dict[str, Any], references: bool) -> Cluster:
    name = _identifier(fields, "the cluster")
    if not isinstance(fields.get("documents"), list):
        raise InputError('"documents" must be a list of objects, each with an "id" and a "text"')
    listed = [_document(_fields(record, "a document")) for record in fields["documents"]]
    for document_id, uses in Counter(document.id for document in listed).items():
        if uses > 1:
            raise InputError(f"the document id {document_id!r} is used twice: give each document its own")

    documents, skipped = [], []
    for document in listed:
        try:
            check_text(document.id, document.text)
            documents.append(document)
        except InputError as error:
            skipped.append(skip(document.id, error))
    if not documents:
        raise nothing_left(f"cluster {name}", skipped)

    language = _optional(fields, "language")
    return Cluster(
        id=name,
        documents=tuple(documents),
        references=_references(fields.get("references")) if references else (),
        query=_optional(fields, "query"),
        words=_words(fields.get("words")),
        language=check_language(language) if language else None,
        skipped=tuple(skipped),
    )


def _document(fields: dict[str, Any]) -> Document:
    name = _identifier(fields, "a document")
    if "text" not in fields:
        raise InputError(f'the document {name!r} needs a "text"')
    text = _string("" if fields["text"] is None else fields["text"], "text")
    return Document(name, text, _optional(fields, "title"), _date(_optional(fields, "date")))


def _fields(record: Any, what: str) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise InputError(f"{what} must be a JSON object, not {json.dumps(record)[:30]}")
    return {key.strip().lower(): value for key, value in record.items()}


def _identifier(fields: dict[str, Any], owner: str) -> str:
    value = fields.get("id")
    if type(value) not in (str, int) or value == "":
        raise InputError(f'{owner} needs an "id" that is a string')
    return _string(str(value), "id")


def _string(value: Any, key: str) -> str:
    if not isinstance(value, str):
        raise InputError(f'"{key}" must be a string, not {json.dumps(value)[:30]}')
    return clean(value)


def _optional(fields: dict[str, Any], key: str) -> str | None:
    return None if fields.get(key) is None else _string(fields[key], key).strip() or None


def _references(value: Any) -> tuple[str, ...]:
    listed = [] if value is None else value if isinstance(value, list) else [value]
    return tuple(text for item in listed if (text := _string(item, "references")).strip())


def _words(value: Any) -> int | None:
    if value is None or value == "":
        return None
    if number := re.fullmatch(r"([1-9]\d{0,8})(?:\.0)?", str(value).strip()):
        return int(number[1])
    raise InputError(f'"words" must be a whole number above 0, not {json.dumps(value)[:30]}')


def _date(value: str | None) -> datetime.date | None:
    """ISO 8601 allows a time of day, and also a bare month or year."""
    if value is None:
        return None
    try:
        return datetime.datetime.fromisoformat(value + {4: "-01-01", 7: "-01"}.get(len(value), "")).date()
    except ValueError as error:
        raise InputError(f"the date {value[:30]!r} is not ISO 8601: write it as 2031-03-04") from error
