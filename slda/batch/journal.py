"""An output file that grows a line at a time, and can be taken up again after any interruption.

FILE.partial holds the lines so far, and FILE.partial.keys a digest of what each was made from.
FILE itself changes only when the last line is in.
"""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from slda.core.atomic import keep_permissions
from slda.core.errors import InputError

KEY_SIZE = 16


class Journal:
    """Appending goes on from the last line that `replay` gave, or else from the start."""

    def __init__(self, lines: BinaryIO, keys: BinaryIO) -> None:
        self._lines, self._keys = lines, keys
        self._num_lines = self._num_bytes = 0
        self._has_appended = False

    def replay(self) -> Iterator[tuple[bytes, bytes]]:
        """The key and text of each line that an earlier run wrote whole."""
        self._lines.seek(0)
        self._keys.seek(0)
        for line in self._lines:
            key = self._keys.read(KEY_SIZE)
            # A power cut can leave zeros where a block was never written.
            if len(key) < KEY_SIZE or not any(key) or not line.endswith(b"\n") or b"\0" in line:
                return
            self._num_lines += 1
            self._num_bytes += len(line)
            yield key, line

    def append(self, key: bytes, line: bytes) -> None:
        if not self._has_appended:
            self._trim()
            self._has_appended = True
        for file, data in ((self._keys, key), (self._lines, line)):
            file.write(data)
            file.flush()

    def settle(self) -> None:
        """Put the whole lines, and nothing else, on the disk."""
        if not self._has_appended:
            self._trim()
        os.fsync(self._lines.fileno())

    def discard(self) -> None:
        self._num_lines = self._num_bytes = 0
        self._trim()

    def _trim(self) -> None:
        self._lines.truncate(self._num_bytes)
        self._keys.truncate(self._num_lines * KEY_SIZE)


@contextmanager
def journal_for(path: Path) -> Iterator[Journal]:
    """The journal of `path`. It becomes `path` if the block ends well, and else waits for a later run."""
    target = Path(os.path.realpath(path))
    partial = target.with_name(f"{target.name}.partial")
    keys = target.with_name(f"{target.name}.partial.keys")
    try:
        with ExitStack() as stack:
            lines = stack.enter_context(partial.open("a+b"))
            _lock(lines, path)
            stack.callback(_remove_if_empty, partial, keys)
            journal = Journal(lines, stack.enter_context(keys.open("a+b")))
            keep_permissions(target, partial)
            yield journal
            journal.settle()
        partial.replace(target)
        keys.unlink(missing_ok=True)
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise OSError(
                error.errno, f"{error.strerror}; make room, then add --resume", str(path)
            ) from error
        raise


def _remove_if_empty(partial: Path, keys: Path) -> None:
    if partial.stat().st_size == 0:
        partial.unlink()
        keys.unlink(missing_ok=True)


def _lock(file: BinaryIO, path: Path) -> None:
    """Keep a second run out. The lock dies with this process, and forked workers do not inherit it."""
    if sys.platform != "win32":
        import fcntl

        try:
            fcntl.lockf(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError) as error:
            raise InputError(f"another run is writing {path}: wait for it, or name another file") from error
