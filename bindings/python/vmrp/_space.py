"""The parameters of a run: between the user's points and the library's."""

import math
import struct
from dataclasses import replace
from typing import Any, Self, TypeVar

import numpy as np

from ._declaration import Param, checked_param, checked_params, float_type, listed_params
from ._grid import ShiftedGrid
from ._names import Names
from ._native import SnapshotError, snapshot_length
from ._values import Point, Vector

AnyPoint = TypeVar("AnyPoint", bound=Point)

# A file may keep no more digits of a value than a float32 has.
FILE_ROUNDING = float(np.finfo(np.float32).eps)
# After a snapshot, this is followed by the shift of each parameter's grid.
SHIFTS_MARK = b"vmrp shifts"


class Space:
    def __init__(self, names: Names, params: tuple[Param, ...], dtype: type[np.floating]) -> None:
        self.names, self.params, self.dtype = names, params, dtype
        self._grids: dict[int, ShiftedGrid] = {}
        self._whole: list[int] = []
        for index, param in enumerate(params):
            if param.resolution is None or param.start is None:
                continue
            if grid := ShiftedGrid.of(param.start, *param.ends, param.resolution):
                self._grids[index] = grid
            if param.resolution.is_integer() and _is_whole(param.start):
                self._whole.append(index)

    @classmethod
    def declared(cls, params: Any, dtype: Any) -> Self:
        return cls(*checked_params(params), float_type(dtype))

    def __reduce__(self) -> tuple[Any, ...]:
        return Space, (self.names, self.params, self.dtype)

    def redeclared(self, given: Any) -> "Space":
        """With all parameters replaced, or some by name."""
        changes = self.names.matched(given)
        if changes is None:
            params = listed_params(given)
            if len(params) != len(self.params):
                raise ValueError(f"params must be {len(self.params)} parameters, or some by name")
        else:
            params = list((self.by_name | changes).values())
        checked = (checked_param(param, self.names.label(i)) for i, param in enumerate(params))
        return Space(self.names, tuple(checked), self.dtype)

    @property
    def by_name(self) -> dict[Any, Param]:
        return dict(zip(self.names.keys, self.params, strict=True))

    @property
    def labels(self) -> list[str]:
        return [self.names.label(index) for index in range(len(self.params))]

    @property
    def is_single(self) -> bool:
        return self.dtype is np.float32

    @property
    def inner_params(self) -> list[Param]:
        params = list(self.params)
        for index, grid in self._grids.items():
            start = grid.inward(grid.start, FILE_ROUNDING)
            params[index] = replace(params[index], start=start, bounds=grid.inner_bounds)
        return params

    def values(self, given: object) -> list[float]:
        """The user's point as plain numbers."""
        return self.names.values(given.named if isinstance(given, Point) else given)

    def inward(self, values: list[float]) -> list[float]:
        inner = list(values)
        for index, grid in self._grids.items():
            inner[index] = grid.inward(values[index], 4 * float(np.finfo(self.dtype).eps))
        return inner

    def outward(self, kind: type[AnyPoint], inner: list[float], *fields: Any) -> AnyPoint:
        values = list(inner)
        for index, grid in self._grids.items():
            values[index] = grid.outward(inner[index])
        return kind(self.array(values), self.names.keys, *fields, _whole=self._whole)

    def array(self, values: Any) -> Vector:
        return np.array(values, self.dtype)

    def mended(self, values: list[float]) -> list[float]:
        """Back on its bounds and grids, where only a file's rounding has moved it off them."""
        return [_mended(value, param) for value, param in zip(values, self.params, strict=True)]

    def shifts_like(self, other: "Space") -> bool:
        return self._has_shifts(other._shifts())

    def marked(self, snapshot: bytes) -> bytes:
        """The library ignores what follows a snapshot, so the shifts are noted there."""
        if not self._grids:
            return snapshot
        return snapshot + SHIFTS_MARK + struct.pack(f"<{len(self.params)}d", *self._shifts())

    def shifts_as_in(self, snapshot: bytes) -> bool:
        if not self._grids and SHIFTS_MARK not in snapshot:
            return True
        note, layout = snapshot[snapshot_length(snapshot) :], f"<{len(self.params)}d"
        if not note.startswith(SHIFTS_MARK):
            return not self._grids
        note = note.removeprefix(SHIFTS_MARK).ljust(struct.calcsize(layout), b"\0")
        return self._has_shifts(list(struct.unpack_from(layout, note)))

    def require_shifts(self, snapshot: bytes) -> None:
        if not self.shifts_as_in(snapshot):
            raise SnapshotError("a parameter's grid has changed since the snapshot was saved")

    def _shifts(self) -> list[float]:
        """As shares of a cell."""
        grids = map(self._grids.get, range(len(self.params)))
        return [grid.shift / grid.cell if grid else 0.0 for grid in grids]

    def _has_shifts(self, shifts: list[float]) -> bool:
        return np.allclose(self._shifts(), shifts, rtol=0, atol=FILE_ROUNDING)


def snapshot_bytes(snapshot: object) -> bytes:
    if not isinstance(snapshot, bytes | bytearray | memoryview):
        raise TypeError(f"a snapshot must be bytes, not {type(snapshot).__name__}")
    return bytes(snapshot)


def _is_whole(value: float) -> bool:
    return math.isfinite(value) and math.isclose(value, round(value), rel_tol=1e-15)


def _mended(value: float, param: Param) -> float:
    (lower, upper), nearest = param.ends, value
    if param.resolution and param.start is not None and math.isfinite(value):
        grid = ShiftedGrid.of(param.start, lower, upper, param.resolution)
        origin = grid.lower if grid else 0
        nearest = origin + round((value - origin) / param.resolution) * param.resolution
    nearest = min(max(nearest, lower), upper)
    return nearest if math.isclose(nearest, value, rel_tol=FILE_ROUNDING) else value
