"""A Dask cluster as an executor. Dask runs a task again if its worker dies, so a task must be safe to repeat."""

import pickle
from collections.abc import Callable
from concurrent.futures import Executor, Future
from functools import partial
from importlib import import_module
from typing import Any, Generic, TypeVar, cast

from namesake.indexer.errors import NamesakeError

T = TypeVar("T")

_PATIENCE = 30
"""Seconds to wait for the scheduler, and for its first worker."""


class DaskPool(Executor):
    def __init__(self, scheduler: str) -> None:
        try:
            distributed = import_module("distributed")
        except ImportError as error:
            raise NamesakeError("A Dask scheduler needs the extra: pip install 'namesake[dask]'") from error
        try:
            distributed.comm.resolve_address(scheduler)  # A client with a malformed address takes a minute to close.
            self._client = distributed.Client(scheduler, timeout=_PATIENCE, set_as_default=False)
            self._client.wait_for_workers(1, _PATIENCE)
        except (OSError, ValueError) as error:
            raise NamesakeError(f"Cannot use the Dask scheduler at {scheduler}: {error}") from error
        self._executor: Executor = self._client.get_executor(pure=False)
        self._max_workers = sum(self._client.nthreads().values())  # Under the name that the standard pools use.

    def submit(self, fn: Callable[..., T], /, *args: Any, **kwargs: Any) -> Future[T]:
        return self._executor.submit(_Task(partial(fn, *args, **kwargs)))

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._executor.shutdown(wait=False)
        self._client.close()


class _Task(Generic[T]):
    """Work as bytes. Dask logs a task by its `repr`, which would show arguments such as credentials."""

    __name__ = "namesake"

    def __init__(self, work: Callable[[], T]) -> None:
        self._work = pickle.dumps(work)

    def __call__(self) -> T:
        return cast(T, pickle.loads(self._work)())
