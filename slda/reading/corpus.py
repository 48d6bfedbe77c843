"""Corpora: JSON Lines, a DUC folder, or a folder of cluster folders."""

import os
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from slda.core.errors import InputError
from slda.core.records import Cluster
from slda.reading.duc import find_duc_layout
from slda.reading.files import display_name
from slda.reading.folders import folder_entries
from slda.reading.jsonl import line_entries
from slda.reading.non_sources import is_hidden


class Entry(Protocol):
    """A cluster that is read but not parsed. It pickles, and needs no disk to load."""

    @property
    def id(self) -> str:
        """The cluster's id, or where it stands if it is too broken to have one."""

    def load(self) -> Cluster:
        """Parse the cluster, or raise an InputError that concerns it alone."""


@dataclass(frozen=True, slots=True)
class _Duplicate:
    id: str

    def load(self) -> Cluster:
        raise InputError(f"the cluster id {self.id!r} is used twice: give each cluster its own")


def read_corpus(path: Path, *, references: bool) -> Iterator[Cluster]:
    """Stream a corpus's clusters in a stable order. References are opened only if asked for."""
    return (entry.load() for entry in corpus_entries(path, references=references))


def corpus_entries(path: Path, *, references: bool) -> Iterator[Entry]:
    """Stream a corpus's entries, so that each can be loaded elsewhere and fail alone."""
    if not os.path.lexists(path):
        raise InputError(f"{path} does not exist: check the path")
    return _entries(path, references)


def loose_files(path: Path) -> list[str]:
    """A warning for each file in the root of a folder of clusters, since it belongs to none."""
    if not path.is_dir() or find_duc_layout(path):
        return []
    loose = sorted(child for child in path.iterdir() if not child.is_dir() and not is_hidden(child))
    return [f"{display_name(file)} was not read: move it into a cluster's folder" for file in loose]


def _entries(path: Path, references: bool) -> Iterator[Entry]:
    seen = set()
    try:
        for entry in _entries_by_form(path, references):
            yield _Duplicate(entry.id) if entry.id in seen else entry
            seen.add(entry.id)
    except OSError as error:
        raise InputError(f"{error.filename or path} cannot be read: {error.strerror}") from error
    if not seen:
        raise InputError(f"{path} holds no clusters: a corpus is JSON Lines, or has a folder for each")


def _entries_by_form(path: Path, references: bool) -> Iterator[Entry]:
    if not path.is_dir():
        return line_entries(path, references)
    duc = find_duc_layout(path)
    return duc.entries(references) if duc else folder_entries(path, references)
