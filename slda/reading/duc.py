"""A corpus as NIST lays out DUC: cluster folders such as D0701A, `models` and a file of topics."""

import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from slda.reading.decoding import decode
from slda.reading.file import File
from slda.reading.files import walk
from slda.reading.folders import FolderEntry, open_files
from slda.reading.readers.sgml import elements

_CLUSTER = re.compile(r"[dD]\d{3,5}[a-zA-Z]")
_MODEL = re.compile(r"([dD]\d{3,5})\.M\.(\d+)\..+")  # cluster, "multi-document", words, assessors


@dataclass(frozen=True, slots=True)
class DucLayout:
    """Where the parts of a DUC folder are."""

    clusters: tuple[Path, ...]
    models: tuple[Path, ...]
    topics: tuple[Path, ...]

    def entries(self, references: bool) -> Iterator[FolderEntry]:
        """An entry for each cluster, by name. Its budget is in its references' file names."""
        queries = dict(pair for path in self.topics for pair in _queries(path))
        for folder in self.clusters:
            own = [
                path for path in self.models if path.name.upper().startswith(f"{folder.name[:-1].upper()}.")
            ]
            words = int(own[0].name.split(".")[2]) if own else None
            # NIST's references are Latin-1, with too few accents for a detector to go on.
            texts = [File(path.name, path.read_text("latin-1").encode()) for path in own if references]
            query = queries.get(folder.name.upper())
            yield FolderEntry(
                folder.name,
                open_files(walk(folder), folder),
                tuple(texts),
                File("query", query.encode()) if query else None,
                words,
            )


def find_duc_layout(root: Path) -> DucLayout | None:
    """The folder's layout, if it is NIST's."""
    clusters: list[Path] = []
    topics: list[Path] = []
    models: dict[str, Path] = {}
    for folder, subfolders, files in os.walk(root):
        clusters += [Path(folder, name) for name in subfolders if _CLUSTER.fullmatch(name)]
        # NIST ships the references again for each scoring tool. ROUGE's are plain text.
        subfolders[:] = sorted(name for name in subfolders if not _CLUSTER.fullmatch(name) and name != "BE")
        topics += [Path(folder, name) for name in files if name.endswith("topics.sgml") and name[0] != "."]
        if Path(folder).name == "models":
            models |= {name: Path(folder, name) for name in files if _MODEL.fullmatch(name)}
    if clusters and (models or topics or all(cluster.parent != root for cluster in clusters)):
        return DucLayout(
            tuple(sorted(clusters)), tuple(models[name] for name in sorted(models)), tuple(sorted(topics))
        )
    return None


def _queries(path: Path) -> Iterator[tuple[str, str]]:
    """Each topic's cluster and query: its title, then its narrative."""
    for topic in elements(decode(str(path), path.read_bytes()), "topic"):
        number, title, narrative = ("".join(elements(topic, tag)).strip() for tag in ("num", "title", "narr"))
        yield number.upper(), f"{title}. {narrative}"
