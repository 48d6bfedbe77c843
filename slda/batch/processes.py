"""Worker processes on this machine."""

import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from joblib.externals import loky
from joblib.externals.loky.process_executor import TerminatedWorkerError
from threadpoolctl import threadpool_limits

from slda.core.errors import SldaError

# These keep native threads or a GPU context, which a forked child would wait on for ever.
_UNSAFE_TO_FORK = ("torch", "onnxruntime", "highspy")
_THREAD_VARIABLES = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")

_worker: "_Worker"  # Set in each worker, once.


class Processes:
    """Runs `function` in `count` processes that never outlive this one."""

    def __init__(self, function: Callable[[Any], Any], count: int) -> None:
        self.count = count
        self._executor = loky.ProcessPoolExecutor(
            count,
            context=multiprocessing.get_context("fork") if _can_fork() else None,
            initializer=_start_worker,
            initargs=(function, os.getpid()),
        )

    def submit(self, item: object) -> Future:
        # The first item starts the workers, and a Ctrl-C in the middle of a fork would be lost.
        _hold_interrupts(True)
        try:
            with _explained():
                return self._executor.submit(_call, item)
        finally:
            _hold_interrupts(False)

    def result(self, future: Future) -> Any:
        with _explained():
            return future.result()

    def close(self, unwanted: Iterable[Future]) -> None:
        for future in unwanted:
            future.cancel()
        self._executor.shutdown()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except TerminatedWorkerError as error:
        raise SldaError("a worker process was killed, perhaps for lack of memory: lower jobs=") from error


def _hold_interrupts(hold: bool) -> None:
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_BLOCK if hold else signal.SIG_UNBLOCK, [signal.SIGINT])


def _can_fork() -> bool:
    """A forked worker starts with this process's imports and kernels, so it is ready at once."""
    is_alone = threading.active_count() == 1
    return sys.platform == "linux" and is_alone and not any(name in sys.modules for name in _UNSAFE_TO_FORK)


class _Worker:
    """Answers Ctrl-C by failing its items. To die instead could tear a result that is on its way back."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function
        self._is_busy = self._is_interrupted = False

    def call(self, item: object) -> Any:
        try:
            self._is_busy = True
            if self._is_interrupted:
                raise KeyboardInterrupt
            return self._function(item)
        finally:
            self._is_busy = False

    def interrupt(self, *_: object) -> None:
        self._is_interrupted = True
        if self._is_busy:
            raise KeyboardInterrupt


def _start_worker(function: Callable[[Any], Any], parent: int) -> None:
    global _worker
    _worker = _Worker(function)
    if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:  # A shell's background job ignores it.
        signal.signal(signal.SIGINT, _worker.interrupt)
    _hold_interrupts(False)
    # The workers already fill the cores. One call covers loaded libraries, the other later ones.
    threadpool_limits(1)
    os.environ.update(dict.fromkeys(_THREAD_VARIABLES, "1"))
    threading.Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


def _call(item: object) -> Any:
    return _worker.call(item)
