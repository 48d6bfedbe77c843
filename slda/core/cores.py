"""How many cores there are to work on, and keeping their number out of the results."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_lock, _limit, _holders = threading.Lock(), ExitStack(), 0


def usable_cores(jobs: int | None = None) -> int:
    """`jobs`, or else every core that this process may use, within any container's quota."""
    if jobs:
        return jobs
    from joblib import cpu_count  # Slow to import.

    return cpu_count()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    """The number of threads changes how a matrix product rounds, and so a score.

    The limit belongs to the whole process, so it is lifted only when the last thread that needs it leaves.
    """
    global _holders
    with _lock:
        if not _holders:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()


@cache
def _controller() -> ThreadpoolController:
    import numpy  # noqa: F401  The controller finds only the libraries that are loaded.

    return ThreadpoolController()
