"""The one way that the project compiles a hot loop, and all that it takes from numba's private cache."""

import pickle
import zlib
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
from numba.core.caching import FunctionCache, IndexDataCacheFile
from numba.core.runtime import rtsys

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first use and cache the machine code. Kernels release the GIL, so threads can share work."""
    kernel: Any = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # No folder is writable, so each process compiles for itself.
        kernel._cache = _QuickCache(function)
    return cast(Function, kernel)


class _QuickCache(FunctionCache):
    """numba's `cache=True`, less the quarter of a second that it spends importing its compiler and SciPy.

    Machine code needs only the runtime. On a miss, the compiler loads the rest by itself.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        stamp = self._impl.locator.get_source_stamp()
        self._cache_file = _KernelFiles(self._cache_path, self._impl.filename_base, stamp)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        rtsys.initialize(target_context)
        with suppress(Exception):  # A missing or damaged file is a miss, and is then written again.
            return self._load_overload(sig, target_context)

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):  # A full disk costs the next run its speed, not this one its result.
            super().save_overload(sig, data)


class _KernelFiles(IndexDataCacheFile):
    """One file a kernel, which says what it was compiled from and is checked before its code is run.

    numba's own index is written before the data, so a failed write leaves it pointing at an old kernel.
    """

    def save(self, key: Any, data: Any) -> None:
        code = self._dump(data)
        self._save_data(self._name(key), (self._seal(key, code), code))

    def load(self, key: Any) -> Any:
        seal, code = self._load_data(self._name(key))
        return pickle.loads(code) if seal == self._seal(key, code) else None

    def _name(self, key: Any) -> str:
        signature, machine, _ = key
        return self._data_name(zlib.crc32(repr((signature, machine)).encode()))

    def _seal(self, key: Any, code: bytes) -> tuple[Any, ...]:
        return self._version, self._source_stamp, key, zlib.crc32(code)
