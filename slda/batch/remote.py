"""Workers on other machines, through a Dask scheduler."""

import asyncio
import logging
import pickle
import warnings
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

from slda.core import version
from slda.core.cores import one_blas_thread
from slda.core.errors import ConfigError, SldaError

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60


class DaskWorkers:
    """Runs `function` on a scheduler's workers. What a lost worker held is done again by another."""

    def __init__(self, function: Callable[[Any], Any], address: str) -> None:
        try:
            import cloudpickle
            from distributed import Client
        except ImportError as error:
            raise ConfigError(
                "scheduler= needs Dask: install slda-summarizer with its [dask] extra"
            ) from error
        # Dask would log a traceback for each fault that is raised here as one line.
        logging.getLogger("distributed.client").setLevel(logging.CRITICAL)
        self._address = address
        try:
            asyncio.run(asyncio.wait_for(_greet(address), CONNECT_SECONDS))
            self._client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except Exception as error:  # Whatever a stranger's reply makes Dask's decoder raise.
            raise ConfigError(
                f"no Dask scheduler answers at {address}: give its address as scheduler=tcp://HOST:PORT"
            ) from error
        try:
            self._client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError as error:
            self._client.close()
            raise ConfigError(f"{address} has no workers: start one with `dask worker {address}`") from error
        # A task, not scattered data, so that the scheduler can make it again if its holders die.
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            self._function = self._client.submit(
                _load, cloudpickle.dumps(function), version.__version__, pure=False
            )
        try:
            if fault := self._function.exception():
                raise fault
        except Exception as error:
            self._client.close()
            cure = f"install slda {version.__version__} beside the scheduler and each worker"
            raise ConfigError(
                f"the Dask cluster at {address} has another version, or none: {cure}"
            ) from error

    @property
    def count(self) -> int:
        with self._explained():
            return max(1, sum(self._client.nthreads().values()))

    def submit(self, item: object) -> Any:
        # Pickled here, since Dask would search the item for tasks and take its tuples apart.
        with self._explained():
            return self._client.submit(
                _call, self._function, pickle.dumps(item), version.__version__, pure=False
            )

    def result(self, future: Any) -> Any:
        with self._explained():
            return future.result()

    def close(self, unwanted: Iterable[Any]) -> None:
        self._client.close()  # The scheduler drops a client's tasks when it leaves.

    @contextmanager
    def _explained(self) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker as error:
            raise SldaError("one task killed several Dask workers in turn: give them more memory") from error
        except ImportError as error:
            raise ConfigError(f"{error} at {self._address}: install this version of slda there") from error
        except Exception as error:
            if self._client.status == "running" and not isinstance(error, CancelledError | ConnectionError):
                raise
            raise SldaError(f"the Dask scheduler at {self._address} went away: restart it") from error


async def _greet(address: str) -> None:
    """Shake hands first: a client waits for ever on the wrong kind of port, such as the dashboard's."""
    from distributed import Security, connect

    connection = await connect(address, **Security().get_connection_args("client"))
    await connection.close()


def _load(pickled: bytes, wanted: str) -> Any:
    """Every task checks the version, since a worker may join at any time."""
    if version.__version__ != wanted:
        raise ConfigError(f"a Dask worker has slda {version.__version__}: install {wanted} there too")
    return pickle.loads(pickled)


def _call(function: Callable[[Any], Any], item: bytes, wanted: str) -> Any:
    with one_blas_thread():
        return function(_load(item, wanted))
