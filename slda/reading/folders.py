"""A corpus as a folder of cluster folders."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from slda.core.errors import InputError
from slda.core.records import Cluster, Skipped
from slda.reading.decoding import decode
from slda.reading.documents import read_file, read_files
from slda.reading.file import File
from slda.reading.files import display_name, load, walk
from slda.reading.non_sources import is_hidden
from slda.reading.skipping import explain, nothing_left, skip


@dataclass(frozen=True, slots=True)
class FolderEntry:
    """The contents of a cluster's files."""

    id: str
    documents: tuple[File | Skipped, ...]
    references: tuple[File | Skipped, ...] = ()
    query: File | Skipped | None = None
    words: int | None = None

    def load(self) -> Cluster:
        """A bad document is skipped. A bad query or reference fails the cluster, as it changes the task."""
        documents, skipped = read_files(self.documents)
        try:
            if not documents:
                raise nothing_left("its folder", skipped)
            references = tuple(each.text for file in self.references for each in read_file(file))
            query = _query(self.query) if self.query else ""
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
            open_files(shown, folder, are_named=True),
            query[0] if query else None,
        )


def open_files(paths: Iterable[Path], folder: Path, are_named: bool = False) -> tuple[File | Skipped, ...]:
    """Read files, named from `folder` down. Those that `are_named` are read whatever their kind."""
    files: list[File | Skipped] = []
    for path in paths:
        name = display_name(path.relative_to(folder))
        try:
            files.append(File(name, load(path, name, is_named=are_named, is_alone=are_named)))
        except InputError as error:
            files.append(skip(name, error))
    return tuple(files)


def _query(file: File | Skipped) -> str:
    if isinstance(file, Skipped):
        raise InputError(explain(file))
    return " ".join(decode(file.name, file.data).split())
