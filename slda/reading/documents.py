"""The files of one cluster to its documents."""

from collections.abc import Iterable
from dataclasses import replace

from slda.core.errors import InputError
from slda.core.records import Document, Skipped
from slda.reading.content import Content
from slda.reading.file import File
from slda.reading.formats import read_contents
from slda.reading.history import without_known_history
from slda.reading.limits import check_text
from slda.reading.skipping import explain, skip
from slda.reading.text import to_document


def read_files(files: Iterable[File | Skipped]) -> tuple[list[Document], list[Skipped]]:
    """Read files together, since a reply may quote another of them. What cannot be used is skipped."""
    read: list[tuple[str, Content | Document]] = []
    skipped = []
    for file in files:
        if isinstance(file, Skipped):
            skipped.append(file)
            continue
        try:
            contents = [(file.name, each) for each in read_contents(file)]
            read += contents or [(file.name, Document(file.name, file.text))]
        except InputError as error:
            skipped.append(skip(file.name, error))

    plain = [each.text for _, each in read if isinstance(each, Document)]
    fresh = iter(without_known_history([each for _, each in read if isinstance(each, Content)], plain))
    documents = []
    for name, each in read:
        document = each if isinstance(each, Document) else to_document(name, next(fresh))
        if document.unread:
            document = replace(document, unread=tuple(f"{name}: {clause}" for clause in document.unread))
        try:
            check_text(document.id, document.text)
            documents.append(document)
        except InputError as error:
            skipped.append(skip(document.id, error))
    return documents, skipped


def read_file(file: File | Skipped) -> list[Document]:
    """One file's documents, or an InputError that says why it has none."""
    documents, skipped = read_files([file])
    if not documents:
        raise InputError(explain(skipped[0]))
    return documents
