"""Files and folders to documents."""

import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from slda.core.errors import InputError
from slda.core.records import Skipped
from slda.reading.file import File
from slda.reading.limits import MAX_FILE_BYTES, check_limit
from slda.reading.rows import RowChoice
from slda.reading.skipping import skip

_SYSTEM_FILES = frozenset(["thumbs.db", "desktop.ini", "__macosx"])
# Text, but not prose; a saved web page brings a folder full of these.
_DATA_SUFFIXES = frozenset(
    [".css", ".js", ".svg", ".json", ".jsonl", ".xml", ".yaml", ".yml", ".py", ".download"]
)


def open_paths(paths: Iterable[Path], rows: RowChoice) -> Iterator[File | Skipped]:
    """Open files, and folders at any depth, one at a time."""
    paths, seen = list(paths), set()
    for path in paths:
        if not os.path.lexists(path):
            raise InputError(f"{display_name(path)} does not exist: check the path")
    for path in paths:
        for file in walk(path):
            if (name := display_name(file)) not in seen:
                seen.add(name)
                try:
                    yield File(name, load(file, name, is_named=file == path), rows)
                except InputError as error:
                    yield skip(name, error)


def walk(path: Path) -> Iterator[Path]:
    """Everything under a path, by name. A folder that is hidden, unreadable or met before is one item."""
    waiting, visited = [path], set()
    while waiting:
        current = waiting.pop()
        try:
            status = current.stat()
            identity = (status.st_dev, status.st_ino)
            if (
                stat.S_ISDIR(status.st_mode)
                and identity not in visited
                and (current == path or not is_hidden(current))
            ):
                visited.add(identity)
                waiting += sorted(current.iterdir(), key=lambda child: child.name, reverse=True)
                continue
        except OSError:
            pass  # `load` meets the same error, and reports it.
        yield current


def load(path: Path, name: str, *, is_named: bool = False) -> bytes:
    """The bytes of an item from `walk`. What the user named may be hidden, or a pipe."""
    if not is_named and is_hidden(path):
        raise InputError(f"{name} is hidden: name it to have it read")
    if not is_named and path.suffix.lower() in _DATA_SUFFIXES:
        raise InputError(f"{name} is data or code: name it to have it read as text")
    try:
        status = path.stat()
        if stat.S_ISDIR(status.st_mode):
            os.scandir(path).close()
            raise InputError(f"{name} leads to a folder that was read already")
        if not is_named and not stat.S_ISREG(status.st_mode):
            raise InputError(f"{name} is a pipe or device, not a file")
        check_limit(name, status.st_size, MAX_FILE_BYTES, "bytes")
        with path.open("rb") as file:
            return file.read() if stat.S_ISREG(status.st_mode) else file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{name} cannot be read: {error.strerror}") from error


def is_hidden(path: Path) -> bool:
    """Whether a file is one that a file manager would not show, such as Word's lock files."""
    return path.name.startswith((".", "~$")) or path.name.lower() in _SYSTEM_FILES


def display_name(path: Path) -> str:
    """A path as text that can be written anywhere, even if its bytes are not UTF-8."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")
