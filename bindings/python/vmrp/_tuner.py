"""What an `Optimizer` and a `Duel` have in common."""

import zlib
from typing import Any

from ._declaration import Param
from ._native import Core, DuelCore
from ._space import Space, snapshot_bytes
from ._values import Status


class Tuner:
    _space: Space
    _core: Core | DuelCore
    _history: list[Any]

    @property
    def status(self) -> Status:
        return Status(self._core.status())

    @property
    def done(self) -> bool:
        return self._core.status() != Status.RUNNING

    @property
    def params(self) -> dict[Any, Param]:
        """The declarations by name, or by position if they have no names."""
        return self._space.by_name

    def clear_history(self) -> None:
        """Frees the history's memory, as a run that never ends must. The search does not use it."""
        self._history.clear()

    def save(self) -> bytes:
        """The whole run as a snapshot, which Rust and C open too."""
        return self._space.marked(self._core.save())

    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Goes on bit for bit with a run saved by Python, Rust or C, or raises `SnapshotError`.

        The parameters and the dtype must be declared as they were, and so must an `Optimizer`'s
        goal and method. The other settings come from the snapshot.
        """
        snapshot = snapshot_bytes(snapshot)
        self._space.require_shifts(snapshot)
        self._core.restore(snapshot)
        self._history.clear()

    def __getstate__(self) -> dict[str, Any]:
        packed = zlib.compress(self._core.save(), level=1)
        return vars(self) | {"_core": packed, "_history": self._history.copy()}
