import itertools
import math
import os
import signal
import sys
import time
import types
from contextlib import closing

import psutil
import pytest

from slda.batch.workers import ordered_map
from slda.core.errors import SldaError


@pytest.mark.parametrize("jobs", [1, 2])
def test_results_come_in_order_from_an_endless_input(jobs):
    def slow_at_first(number):
        time.sleep(0.2 * (number == 0))
        return -number

    numbers = itertools.count()
    with closing(ordered_map(slow_at_first, numbers, jobs=jobs, scheduler=None)) as results:
        assert list(itertools.islice(results, 40)) == [-number for number in range(40)]
    assert next(numbers) <= 40 + 8 * jobs


def test_the_function_reaches_each_worker_once_and_closing_ends_the_workers():
    calls = []

    def count_calls(_):
        calls.append(None)
        return os.getpid(), len(calls)

    results = list(ordered_map(count_calls, range(20), jobs=2, scheduler=None))
    assert len(set(results)) == 20
    assert not any(psutil.pid_exists(pid) for pid, _ in results)


def test_workers_are_not_forked_once_torch_is_loaded(monkeypatch):
    monkeypatch.setitem(sys.modules, "torch", sys.modules.get("torch", types.ModuleType("torch")))
    inherited = ordered_map(lambda _: "torch" in sys.modules, range(2), jobs=2, scheduler=None)
    assert list(inherited) == [False, False]


def test_an_exception_is_raised_in_its_place():
    results = ordered_map(math.sqrt, [4, -1, 9], jobs=2, scheduler=None)
    assert next(results) == 2
    with pytest.raises(ValueError):
        next(results)


def test_a_killed_worker_is_an_error_not_a_hang():
    with pytest.raises(SldaError, match="worker process was killed"):
        list(ordered_map(lambda _: os.kill(os.getpid(), signal.SIGKILL), range(4), jobs=2, scheduler=None))


@pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux")
def test_ctrl_c_in_the_middle_of_a_fork_is_not_lost(start):
    code = """
import os, signal, sys
from slda.batch.workers import ordered_map

signal.signal(signal.SIGINT, signal.default_int_handler)
os.register_at_fork(after_in_parent=lambda: os.killpg(0, signal.SIGINT))
try:
    list(ordered_map(abs, range(4), jobs=2, scheduler=None))
except KeyboardInterrupt:
    sys.exit(130)
"""
    run = start("-c", code, env=os.environ | {"OPENBLAS_NUM_THREADS": "1"})
    assert (run.communicate(timeout=60)[1], run.returncode) == ("", 130)
