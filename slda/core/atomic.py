"""Replace a file all at once, or not at all."""

import os
import secrets
import shutil
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Write `data` to `path`, leaving what was there untouched if that fails.

    A link is followed, an existing file keeps its permissions, and a stream is simply written to.
    """
    if is_stream(path):
        with path.open("ab") as stream:
            stream.write(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".slda-{secrets.token_hex(8)}.tmp")
    try:
        with draft.open("xb") as file:
            keep_permissions(target, draft)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def is_stream(path: Path) -> bool:
    """Whether `path` is a device, a pipe or an open descriptor, none of which may be replaced."""
    absolute = path.absolute()
    is_descriptor = absolute.parent.name == "fd" and absolute.parts[1] in ("dev", "proc")
    is_standard = absolute in (Path("/dev/stdout"), Path("/dev/stderr"))
    return is_descriptor or is_standard or (path.exists() and not path.is_file())


def keep_permissions(target: Path, draft: Path) -> None:
    """Give `draft` the permissions of the file that it will replace; refuse if that is read-only."""
    if target.exists():
        target.open("ab").close()
        shutil.copymode(target, draft)
