"""A corpus as a folder of cluster folders."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from slda.core.errors import InputError
from slda.core.records import Cluster, Skipped
from slda.reading.decoding import decode
from slda.reading.files import display_name, is_hidden, load, walk
from slda.reading.formats import read_bytes
from slda.reading.skipping import explain, nothing_left, skip

# A file's name and contents, or why it could not be opened.
File = tuple[str, bytes] | Skipped


@dataclass(frozen=True, slots=True)
class FolderEntry:
    """The contents of a cluster's files."""

    id: str
    documents: tuple[File, ...]
    references: tuple[File, ...] = ()
    query: File | None = None
    words: int | None = None

    def load(self) -> Cluster:
        """A bad document is skipped. A bad query or reference fails the cluster, as it changes the task."""
        documents, skipped = [], []
        for file in self.documents:
            try:
                documents.append(read_bytes(*_opened(file)))
            except InputError as error:
                skipped.append(file if isinstance(file, Skipped) else skip(file[0], error))
        try:
            if not documents:
                raise nothing_left("its folder", skipped)
            references = tuple(read_bytes(*_opened(file)).text for file in self.references)
            query = " ".join(decode(*_opened(self.query)).split()) if self.query else ""
        except InputError as error:
            raise InputError(f"cluster {self.id}: {error}") from error
        return Cluster(self.id, tuple(documents), references, query or None, self.words, None, tuple(skipped))


def folder_entries(root: Path, references: bool) -> Iterator[FolderEntry]:
    """An entry for each subfolder, by name. Its `references` folder and `query.txt` are no documents."""
    for name in sorted(child.name for child in root.iterdir() if child.is_dir() and not is_hidden(child)):
        folder = root / name
        parts: dict[str, list[Path]] = {"references": [], "query.txt": []}
        documents: list[Path] = []
        for path in walk(folder):
            parts.get(path.relative_to(root).parts[:2][-1].lower(), documents).append(path)
        shown = [path for path in parts["references"] if references and not is_hidden(path)]
        query = open_files(parts["query.txt"], folder)
        yield FolderEntry(
            display_name(Path(name)),
            open_files(documents, folder),
            open_files(shown, folder),
            query[0] if query else None,
        )


def open_files(paths: Iterable[Path], folder: Path) -> tuple[File, ...]:
    """Read files into memory, named from `folder` down."""
    files: list[File] = []
    for path in paths:
        name = display_name(path.relative_to(folder))
        try:
            files.append((name, load(path, name)))
        except InputError as error:
            files.append(skip(name, error))
    return tuple(files)


def _opened(file: File) -> tuple[str, bytes]:
    if isinstance(file, Skipped):
        raise InputError(explain(file))
    return file
