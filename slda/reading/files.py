"""Finding and opening the files that are sources."""

import os
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path

from slda.core.errors import InputError
from slda.core.records import Skipped
from slda.reading.file import File
from slda.reading.limits import MAX_FILE_BYTES, check_limit
from slda.reading.non_sources import holds_packages, is_brief, is_hidden, kind_by_contents, kind_by_name
from slda.reading.rows import RowChoice
from slda.reading.skipping import skip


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
                    yield File(name, load(file, name, is_named=file == path, is_alone=paths == [file]), rows)
                except InputError as error:
                    yield skip(name, error)


def walk(path: Path) -> Iterator[Path]:
    """Everything under a path, by name.

    A folder that is hidden, holds packages, is unreadable or was met before is one item.
    """
    waiting, visited = [path], set()
    while waiting:
        current = waiting.pop()
        try:
            status = current.stat()
            identity = (status.st_dev, status.st_ino)
            if (
                stat.S_ISDIR(status.st_mode)
                and identity not in visited
                and (current == path or not (is_hidden(current) or holds_packages(current)))
            ):
                visited.add(identity)
                waiting += sorted(current.iterdir(), key=lambda child: child.name, reverse=True)
                continue
        except OSError:
            pass  # `load` meets the same error, and reports it.
        yield current


def load(path: Path, name: str, *, is_named: bool = False, is_alone: bool = False) -> bytes:
    """The bytes of an item from `walk`, if it is a source.

    What the user named is one whatever its kind. A brief of ours must be named alone, as `*` names it too.
    """
    if not is_named and (kind := kind_by_name(path)):
        raise InputError(f"{name} is {kind}: name it to have it read")
    data = _read(path, name, is_named)
    if not is_named and (kind := kind_by_contents(data)):
        raise InputError(f"{name} is {kind}: name it to have it read")
    if not is_alone and is_brief(data):
        raise InputError(f"{name} is an earlier brief: name it alone to have it read")
    return data


def _read(path: Path, name: str, is_named: bool) -> bytes:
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


def holds_brief(path: Path) -> bool:
    return path.is_file() and path.stat().st_size <= MAX_FILE_BYTES and is_brief(path.read_bytes())


def display_name(path: Path) -> str:
    """A path as text that can be written anywhere, even if its bytes are not UTF-8."""
    return os.fsencode(path).decode("utf-8", "backslashreplace")
