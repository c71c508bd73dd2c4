"""CUTEst problems, in Gratton and Toint's S2MPJ translation, which OptiProfiler ships."""

import tomllib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import numpy as np
from optiprofiler.problem_libs.s2mpj import s2mpj_load

from numeric import Vector
from readings.problem import Problem, Readings

BEST = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())


def fits() -> Iterator[Problem]:
    return (_fit(name, best) for name, best in BEST["fits"].items())


def limits() -> Iterator[Problem]:
    return (_limited(name, best) for name, best in BEST["limits"].items())


class _Source:
    """A problem as S2MPJ gives it. Its fixed variables are no parameters."""

    def __init__(self, name: str) -> None:
        self.given = s2mpj_load(name)
        self.free = self.given.xl < self.given.xu
        self.origin: Vector = np.clip(self.given.x0, self.given.xl, self.given.xu)
        self.start: Vector = self.origin[self.free]
        self.lower: Vector = self.given.xl[self.free]
        self.upper: Vector = self.given.xu[self.free]

    def whole(self, x: Vector) -> Vector:
        variables = self.origin.copy()
        variables[self.free] = x
        return variables


@cache
def _fit(name: str, best: float) -> Problem:
    """The equations are the residuals, and a step is a fifth of the start."""
    source = _Source(name)
    given, start = source.given, source.start

    def truth(x: Vector) -> Readings:
        whole = source.whole(x)
        return Readings(residuals=np.concatenate([given.ceq(whole), given.aeq @ whole - given.beq]))

    return Problem(
        name=name,
        start=start,
        step=0.2 * np.where(start == 0, 1, abs(start)),
        lower=source.lower,
        upper=source.upper,
        truth=truth,
        best=best,
        gap=truth(start).total - best,
        most=8,
    )


@cache
def _limited(name: str, best: float) -> Problem:
    """A limit's unit is its size at the start or its change over a step, whichever is larger."""
    source = _Source(name)
    given, start = source.given, source.start
    step = np.minimum(0.5 * np.maximum(abs(start), 1), 0.2 * (source.upper - source.lower))

    def unscaled(x: Vector) -> tuple[float, Vector]:
        whole = source.whole(x)
        return given.fun(whole), np.concatenate([given.aub @ whole - given.bub, given.cub(whole)])

    first_cost, first_limits = unscaled(start)
    slopes = np.vstack([given.aub, given.jcub(source.origin).reshape(-1, given.n)])
    units = np.maximum(abs(first_limits), np.linalg.norm(slopes[:, source.free] * step, axis=1))
    units[units == 0] = 1

    def truth(x: Vector) -> Readings:
        cost, values = unscaled(x)
        return Readings(cost, limits=values / units)

    gap = abs(first_cost - best)
    if (first_limits > 0).any():
        # A start beyond a limit may cost about as little as the solution does.
        gap = max(gap, float(np.linalg.norm(given.grad(source.origin)[source.free] * step)))
    return Problem(
        name=name,
        start=start,
        step=step,
        lower=source.lower,
        upper=source.upper,
        truth=truth,
        best=best,
        gap=gap,
        tolerance=1e-6,
    )
