"""A native environment that can be copied, pickled and forked."""

import os
from collections.abc import Callable
from typing import Any, Generic, TypeVar

from .. import _parlor

Native = TypeVar("Native", _parlor.Environment, _parlor.Batch)


class Handle(Generic[Native]):
    """Threads and bots cannot be copied. So a copy makes its own, and replays the games so far."""

    def __init__(self, make: Callable[[], Native]) -> None:
        self._make: Callable[[], Native] | None = make
        self._native: Native | None = make()
        self._owner = os.getpid()
        self._snapshot = ""

    @property
    def native(self) -> Native:
        if self._native is not None and self._owner == os.getpid():
            return self._native
        if self._make is None:
            raise ValueError("this environment is closed: make another")
        native = self._make()
        native.restore(self._games_so_far())
        self._native, self._owner, self._snapshot = native, os.getpid(), ""
        return native

    def close(self) -> None:
        """Lets the opponents go, which ends any bots' processes."""
        self._make = self._native = None

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_native": None, "_snapshot": self._games_so_far()}

    def _games_so_far(self) -> str:
        return self._snapshot if self._native is None else self._native.snapshot()
