"""The same commands on a real Dask scheduler and two worker processes, all on loopback."""

import json
import socket
import subprocess
import sys

import pytest

from slda.batch import remote
from slda.batch.workers import ordered_map
from slda.core.errors import ConfigError

distributed = pytest.importorskip("distributed", reason="these tests need the dask extra")

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


@pytest.fixture
def elsewhere(tmp_path):
    """Where the cluster runs, so that the client's relative paths mean nothing to it."""
    (tmp_path / "elsewhere").mkdir()
    return {"cwd": tmp_path / "elsewhere", "stderr": subprocess.DEVNULL}


@pytest.fixture
def scheduler(start, wait_until, elsewhere):
    file = elsewhere["cwd"] / "scheduler.json"
    options = ("--port", 0, "--scheduler-file", file, *LOOPBACK)
    process = start("-m", "distributed.cli.dask_scheduler", *options, **elsewhere)
    wait_until(lambda: file.exists() and file.read_text().endswith("}"))
    return process, json.loads(file.read_text())["address"]


@pytest.fixture
def run_losing_a_worker(start, wait_until, elsewhere, scheduler):
    """Runs a command on two workers, and kills one that has finished a task and holds another."""
    _, address = scheduler
    options = (address, "--nthreads", 1, "--no-nanny", "--local-directory", elsewhere["cwd"], *LOOPBACK)
    workers = {
        n: start("-m", "distributed.cli.dask_worker", "--name", n, *options, **elsewhere) for n in "ab"
    }

    def busy(dask_scheduler):
        return [w.name for w in dask_scheduler.workers.values() if w.processing and len(w.has_what) > 1]

    def run(*command):
        with distributed.Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            process = start(*command, f"scheduler={address}")
            names = []
            wait_until(
                lambda: names.extend(client.run_on_scheduler(busy)) or names or process.poll() is not None
            )
            assert names, process.communicate()[1]
            workers[names[0]].kill()
        errors = process.communicate(timeout=300)[1]
        assert process.returncode == 0, errors

    return run


def test_a_corpus_gives_the_same_bytes_after_losing_a_worker(
    run_losing_a_worker, long_corpus, expected, tmp_path
):
    run_losing_a_worker("summarize.py", "--corpus", long_corpus, "-o", tmp_path / "out.jsonl")
    assert (tmp_path / "out.jsonl").read_bytes() == expected


def test_training_gives_the_same_model_after_losing_a_worker(run_losing_a_worker, start, tmp_path):
    train = ("train.py", "examples/corpus.jsonl", "training.folds=2", "training.variants=0")
    local = start(*train, "-o", tmp_path / "local.npz", "jobs=1")
    run_losing_a_worker(*train, "-o", tmp_path / "remote.npz")
    assert local.wait() == 0
    assert (tmp_path / "remote.npz").read_bytes() == (tmp_path / "local.npz").read_bytes()


def test_a_worker_with_another_version_is_refused(scheduler, start, elsewhere, monkeypatch):
    options = ("--nthreads", 1, "--no-nanny", "--local-directory", elsewhere["cwd"], *LOOPBACK)
    start("-m", "distributed.cli.dask_worker", scheduler[1], *options, **elsewhere)
    monkeypatch.setattr("slda.core.version.__version__", "9.9")
    with pytest.raises(ConfigError, match=r"another version.*install slda 9\.9"):
        next(ordered_map(abs, [1], jobs=None, scheduler=scheduler[1]))


def test_a_scheduler_without_workers_is_named(scheduler, monkeypatch):
    monkeypatch.setattr(remote, "FIRST_WORKER_SECONDS", 0.2)
    with pytest.raises(ConfigError, match="has no workers"):
        next(ordered_map(abs, [1], jobs=None, scheduler=scheduler[1]))


@pytest.mark.parametrize("listens", [False, True])
def test_a_port_without_a_scheduler_is_named(monkeypatch, listens):
    monkeypatch.setattr(remote, "CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        if listens:
            reserved.listen()
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(ConfigError, match=f"no Dask scheduler answers at {address}"):
            next(ordered_map(abs, [1], jobs=None, scheduler=address))


def test_a_malformed_address_is_named():
    with pytest.raises(ConfigError, match="scheduler=tcp://HOST:PORT"):
        next(ordered_map(abs, [1], jobs=None, scheduler="no-such-scheme://"))


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ConfigError, match=r"\[dask\] extra"):
        next(ordered_map(abs, [1], jobs=None, scheduler="no-such-scheme://"))
