"""A grid that starts at a lower bound, moved up onto multiples as the library needs."""

import math
import sys
from dataclasses import dataclass
from typing import Self

# A value that was typed or computed to be on a grid is off by no more than this share of its terms.
ROUNDING = 4 * sys.float_info.epsilon


def is_multiple(value: float, cell: float, slack: float = 0) -> bool:
    return abs(math.remainder(value, cell)) <= ROUNDING * abs(value) + slack


@dataclass(frozen=True)
class ShiftedGrid:
    """The user's lower + k·cell is the library's (first + k)·cell."""

    start: float
    lower: float
    upper: float
    cell: float

    @classmethod
    def of(cls, start: float, lower: float, upper: float, cell: float) -> Self | None:
        """None for a grid of multiples, and for a declaration that the library will refuse."""
        if not (0 < cell < math.inf and lower <= start <= upper):
            return None
        if not math.isfinite((start - lower) / cell) or is_multiple(lower, cell):
            return None
        grid = cls(start, lower, upper, cell)
        return grid if grid._holds(start, ROUNDING) and not is_multiple(start, cell) else None

    @property
    def shift(self) -> float:
        return self._first * self.cell - self.lower

    @property
    def inner_bounds(self) -> tuple[float, float]:
        """The library rounds them inward to the grid."""
        return self.lower, self.inward(self.upper, ROUNDING)

    def inward(self, value: float, rounding: float) -> float:
        if not self._holds(value, rounding):
            return value + self.shift
        return (self._first + round((value - self.lower) / self.cell)) * self.cell

    def outward(self, inner: float) -> float:
        value = self.lower + (round(inner / self.cell) - self._first) * self.cell
        return self.start if abs(value - self.start) < self.cell / 2 else min(value, self.upper)

    @property
    def _first(self) -> int:
        return math.ceil(self.lower / self.cell)

    def _holds(self, value: float, rounding: float) -> bool:
        way, slack = value - self.lower, rounding * (abs(value) + abs(self.lower))
        return math.isfinite(way / self.cell) and is_multiple(way, self.cell, slack)
