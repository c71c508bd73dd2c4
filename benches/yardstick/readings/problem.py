"""What an experiment reads, and how a recommended point is scored."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from numeric import Vector, digits_of

Model = Callable[[Vector], Vector]  # parameters -> residuals


@dataclass(frozen=True)
class Readings:
    """The total is cost + Σ residual². A limit is met at 0 or below. Any NaN is a failure."""

    cost: float = 0.0
    residuals: Vector = field(default_factory=lambda: np.zeros(0))
    limits: Vector = field(default_factory=lambda: np.zeros(0))

    @property
    def total(self) -> float:
        return float(self.cost + self.residuals @ self.residuals)

    @property
    def excess(self) -> float:
        return float(np.max(self.limits, initial=0.0))

    @property
    def failed(self) -> bool:
        return not (math.isfinite(self.total) and np.isfinite(self.limits).all())


@dataclass(frozen=True, kw_only=True)
class Problem:
    name: str
    seed: int = 0
    start: Vector
    step: Vector
    lower: Vector
    upper: Vector
    truth: Callable[[Vector], Readings]  # without noise
    sensor: Callable[[Vector, np.random.Generator], Readings] | None = None  # None: the truth
    best: float  # the lowest total known within the limits
    gap: float  # the distance from `best` that scores no digit
    most: float = 6  # digits
    tolerance: float = 0.0  # the excess that still counts as within the limits
    margin: float = 0.0  # a peer keeps this far inside noisy limits, as its user would have it do
    noisy: bool = False
    single: bool = False  # vmrp runs in f32

    def measure(self, x: Vector, rng: np.random.Generator) -> Readings:
        return self.sensor(x, rng) if self.sensor else self.truth(x)

    def digits(self, x: Vector) -> float:
        truth = self.truth(x)
        if truth.failed or truth.excess > self.tolerance:
            return 0.0
        return digits_of((truth.total - self.best) / self.gap, self.most)

    def clip(self, x: Vector) -> Vector:
        return np.clip(x, self.lower, self.upper)
