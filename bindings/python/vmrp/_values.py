"""The plain values that a run takes and gives."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector: TypeAlias = NDArray[np.floating[Any]]
Values: TypeAlias = ArrayLike | Mapping[str, float]
"""An array in the order declared, or a mapping by name."""


class Status(StrEnum):
    """Whether the run goes on, or why it stopped."""

    RUNNING = "running"
    TARGET_REACHED = "target reached"
    BUDGET_SPENT = "budget spent"
    CONVERGED = "converged"
    FLAT = "flat"
    DIVERGING = "diverging"
    NOTHING_MEASURED = "nothing could be measured"
    LIMITS_NOT_MET = "limits not met"


class Purpose(StrEnum):
    """Why a point is asked for."""

    LINE = "line"
    STEP = "step"
    PROBE = "probe"
    REPEAT = "repeat"
    ON_THE_WAY = "on the way"


class Readings(NamedTuple):
    """What one experiment gave. The total is cost + Σ residual²; a limit is met at 0 or below."""

    cost: float = 0.0
    residuals: Values | None = None
    limits: Values | None = None


@dataclass(eq=False, slots=True)
class _Point:
    point: Vector
    _keys: Sequence[str] | range = field(repr=False)
    __iter__ = None  # or `__getitem__` would be tried with 0, 1, 2 and so on

    @property
    def named(self) -> dict[Any, float]:
        """The point by name, or by position if the parameters have no names."""
        return dict(zip(self._keys, self.point.tolist(), strict=True))

    def __getitem__(self, name: str | int) -> float:
        return self.named[name]


@dataclass(eq=False, slots=True)
class Query(_Point):
    """An experiment to run: `point` as an array, `named` as a dict, or `query["gain"]`."""

    id: int
    purpose: Purpose


@dataclass(eq=False, slots=True)
class Solution(_Point):
    """A point, the total measured there, and its standard error; None until they are known."""

    value: float | None
    std_error: float | None


class Experiment(NamedTuple):
    """One entry of a run's history."""

    total: float  # NaN if it failed
    meets_limits: bool
    solution_value: float | None  # once this experiment had been told


class Finding(NamedTuple):
    """Something about the run that is worth a look."""

    kind: str
    subject: str | int | None  # the parameter or limit: its name, or else its position
    text: str


class Report(NamedTuple):
    """`print` gives a few lines for a log."""

    text: str
    findings: tuple[Finding, ...]

    def __str__(self) -> str:
        return self.text
