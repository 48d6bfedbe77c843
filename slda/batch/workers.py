"""One map over many items: in this process, in worker processes, or on a Dask cluster."""

from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

from slda.core.cores import one_blas_thread, usable_cores

Item = TypeVar("Item")
Result = TypeVar("Result")

# Enough that one slow item does not idle the other workers, and few enough to keep memory flat.
_ITEMS_AHEAD_PER_WORKER = 8


class _Workers(Protocol):
    @property
    def count(self) -> int: ...
    def submit(self, item: object) -> Future: ...
    def result(self, future: Future) -> Any: ...
    def close(self, unwanted: Iterable[Future]) -> None: ...


def ordered_map(
    function: Callable[[Item], Result], items: Iterable[Item], *, jobs: int | None, scheduler: str | None
) -> Generator[Result, None, None]:
    """Yield `function(item)` for each item, in order, reading only a few items ahead.

    `function` must pickle, and reaches each worker once. `jobs` is the number of local processes
    (None for every core; 1 runs here), unless `scheduler` names a Dask scheduler. An exception in
    `function` is raised here. The workers stop when the iterator ends or is closed.
    """
    if scheduler is not None:
        from slda.batch.remote import DaskWorkers

        yield from _in_order(DaskWorkers(function, scheduler), items)
    elif jobs == 1:
        yield from _here(function, items)
    else:
        from slda.batch.processes import Processes

        rest = iter(items)
        first = list(islice(rest, usable_cores(jobs)))
        if len(first) > 1:
            yield from _in_order(Processes(function, len(first)), chain(first, rest))
        else:
            yield from _here(function, chain(first, rest))


def _here(function: Callable[[Item], Result], items: Iterable[Item]) -> Generator[Result, None, None]:
    with one_blas_thread():
        yield from map(function, items)


def _in_order(workers: _Workers, items: Iterable[object]) -> Generator[Any, None, None]:
    pending: deque[Future] = deque()
    try:
        for item in items:
            pending.append(workers.submit(item))
            if len(pending) >= _ITEMS_AHEAD_PER_WORKER * workers.count:
                yield workers.result(pending.popleft())
        while pending:
            yield workers.result(pending.popleft())
    finally:
        workers.close(pending)


def warm_map(
    function: Callable[[Item], Result], items: Iterable[Item], *, jobs: int | None, scheduler: str | None
) -> Generator[Result, None, None]:
    """`ordered_map`, with the first item done before the workers fork: loading kernels costs ten clusters."""
    rest = iter(items)
    if scheduler is None:
        yield from _here(function, islice(rest, 1))
    yield from ordered_map(function, rest, jobs=jobs, scheduler=scheduler)
