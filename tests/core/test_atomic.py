import errno
import os
import stat
import subprocess
import sys

import pytest

from slda.core.atomic import write_atomically


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "out.txt"
    path.write_bytes(b"old")
    return path


def test_a_failed_write_leaves_the_old_file_and_nothing_else(file, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match=r"No space.*out\.txt"):
        write_atomically(file, b"new")
    assert [path.read_bytes() for path in file.parent.iterdir()] == [b"old"]


def test_a_private_file_stays_private(file):
    file.chmod(0o600)
    write_atomically(file, b"new")
    assert (file.read_bytes(), stat.S_IMODE(file.stat().st_mode)) == (b"new", 0o600)


def test_a_new_file_gets_the_usual_permissions(file):
    write_atomically(file.with_name("new.txt"), b"new")
    assert file.with_name("new.txt").stat().st_mode == file.stat().st_mode


def test_a_link_is_written_through(file):
    link = file.with_name("link")
    link.symlink_to(file)
    write_atomically(link, b"new")
    assert link.is_symlink()
    assert file.read_bytes() == b"new"


def test_a_named_pipe_is_written_to(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(tmp_path / "pipe", b"new")
        assert reader.read() == b"new"


def test_standard_output_that_the_shell_appends_to_is_not_replaced(file):
    code = "from slda.core.atomic import *; write_atomically(Path('/dev/stdout'), b' new')"
    with file.open("ab") as log:
        subprocess.run([sys.executable, "-c", code], stdout=log, check=True)
    assert file.read_bytes() == b"old new"
