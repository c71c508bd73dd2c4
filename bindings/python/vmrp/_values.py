"""The plain values that a run takes and gives."""

import math
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector: TypeAlias = NDArray[np.floating[Any]]
Values: TypeAlias = ArrayLike | Mapping[str, float]
"""An array in the order declared, or a mapping, a Series or a named tuple by name."""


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


class Outcome(StrEnum):
    """How an experiment went."""

    MEASURED = "measured"
    OUTSIDE_LIMITS = "outside the limits"
    FAILED = "failed"


class Winner(StrEnum):
    """Which of a pair is the better."""

    FIRST = "first"
    SECOND = "second"
    NEITHER = "neither"  # a draw, or "can't tell"


@dataclass(eq=False)
class Point:
    """A setting of the parameters: `point` as an array, `named` as a dict, or `point["gain"]`."""

    point: Vector
    _keys: Sequence[str] | range = field(repr=False)
    _whole: Collection[int] = field(default=(), repr=False, kw_only=True)
    __iter__ = None  # or `__getitem__` would be tried with 0, 1, 2 and so on

    @property
    def named(self) -> dict[Any, Any]:
        """By name, or by position if there are no names. On a grid of whole numbers, an `int`."""
        values = self.point.tolist()
        for index in self._whole:
            values[index] = round(values[index])
        return dict(zip(self._keys, values, strict=True))

    def __getitem__(self, name: str | int) -> Any:
        return self.named[name]


@dataclass(eq=False)
class Query(Point):
    """An experiment to run: `point` as an array, `named` as a dict, or `query["gain"]`."""

    id: int
    purpose: Purpose


@dataclass(eq=False)
class Solution(Point):
    """A point, the total measured there, and its standard error; None until they are known."""

    value: float | None
    std_error: float | None


@dataclass(frozen=True, eq=False)
class Pair:
    """Two settings to compare, in random order."""

    first: Point
    second: Point
    id: int


class Choice(NamedTuple):
    """One entry of a duel's history."""

    first: dict[Any, Any]
    second: dict[Any, Any]
    winner: Winner
    time: datetime  # when it was told, in UTC


class Progress(NamedTuple):
    total: float  # NaN if it failed
    meets_limits: bool
    solution_value: float | None  # once this experiment had been told


class Experiment(Progress):
    """One entry of a run's history. As with `os.stat`, the tuple is only its first fields.

    Attributes:
        total: The cost plus the squared residuals; NaN if it failed.
        meets_limits: Whether no limit read above 0.
        solution_value: The solution's value, once this experiment had been told.
        named: Its point. This and the rest are None in an entry that 0.2.0 made.
        cost, residuals, limits: As told. Readings that a failure left out are NaN.
        purpose: Why it was asked for; None if it was not.
        time: When it was told, in UTC.
    """

    named: dict[Any, Any] | None = None
    cost: float | None = None
    residuals: Vector | None = None
    limits: Vector | None = None
    purpose: Purpose | None = None
    time: datetime | None = None

    @property
    def point(self) -> Vector | None:
        return None if self.named is None else np.array(list(self.named.values()), float)

    @property
    def outcome(self) -> Outcome:
        if math.isnan(self.total):
            return Outcome.FAILED
        return Outcome.MEASURED if self.meets_limits else Outcome.OUTSIDE_LIMITS

    def __repr__(self) -> str:
        return f"<Experiment: {self.outcome}, {self.total} at {self.named}>"


class Finding(NamedTuple):
    """Something about the run that is worth a look."""

    kind: str
    subject: str | int | None  # the parameter, residual or limit: its name, or else its position
    text: str


class Report(NamedTuple):
    """`print` gives a page for a log."""

    text: str
    findings: tuple[Finding, ...]

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text
