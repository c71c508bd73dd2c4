"""SciPy's function and constraints as one experiment, and the run of them.

An equality is two limits, which leave a band to either side of it. A search crawls along a band
that is narrow and curved, so it first finds the optimum within a wide one.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ._constraints import Constraint
from ._loop import Plan, drive
from ._optimizer import Optimizer
from ._values import Readings, Status, Vector

WIDE_BAND = 1e-3
# The wide band takes at most this share of a budget, and needs one of this many for each parameter.
WIDE_SHARE = 2 / 3
WIDE_BUDGET = 10
# A change of the band voids the open query, and the answer is then measured again.
NARROWING_EXPERIMENTS = 2
HOPELESS = (Status.DIVERGING, Status.NOTHING_MEASURED, Status.LIMITS_NOT_MET)


@dataclass(frozen=True)
class Objective:
    """One experiment. A class, so that it can be pickled for the workers."""

    fun: Callable[..., Any]
    args: tuple[Any, ...]
    gives_gradient: bool
    constraints: list[Constraint]
    margins: Vector | float = 0.0  # how far each limit is eased

    def __call__(self, x: Vector) -> Readings:
        value, limits, _ = self._measure(x)
        return Readings(value, limits=limits - self.margins)

    def begin(self, optimizer: Optimizer, band: float) -> Optimizer:
        """The run after its first experiment, which alone says how many limits there are."""
        value, limits, equalities = self._measure(optimizer.ask().point)
        optimizer = optimizer._with_limits(len(limits))
        is_roomy = _budget(optimizer) >= WIDE_BUDGET * (len(optimizer.params) + 1)
        is_staged = is_roomy and optimizer._settings.on_stall == "stop"
        margins = equalities * (max(band, WIDE_BAND) if is_staged else band)
        optimizer.tell(value, limits=limits - margins)
        optimizer._margins = margins if margins.any() else None
        return optimizer

    def solve(
        self, optimizer: Optimizer, band: float, plan: Plan, wants_stop: Callable[[], bool]
    ) -> bool:
        """Goes on until the run is done, or `wants_stop` after an experiment. True if it did."""
        margins = optimizer._margins
        if margins is None:
            return drive(optimizer, self, plan, wants_stop)
        if is_wide(optimizer, band):
            if replace(self, margins=margins)._solve_roughly(optimizer, plan, wants_stop):
                return True
            has_room = optimizer.evaluations + NARROWING_EXPERIMENTS <= _budget(optimizer)
            if optimizer.status in HOPELESS or not has_room:
                return drive(optimizer, replace(self, margins=margins), plan, wants_stop)
            optimizer._margins = margins = np.minimum(margins, band)
            optimizer.plant_changed()
        return drive(optimizer, replace(self, margins=margins), plan, wants_stop)

    def _solve_roughly(
        self, optimizer: Optimizer, plan: Plan, wants_stop: Callable[[], bool]
    ) -> bool:
        is_stopped = False

        def ends() -> bool:
            nonlocal is_stopped
            is_stopped = wants_stop()
            return is_stopped or optimizer.evaluations >= WIDE_SHARE * _budget(optimizer)

        drive(optimizer, self, plan, ends)
        return is_stopped

    def _measure(self, x: Vector) -> tuple[Any, Vector, Vector]:
        value = self.fun(x.copy(), *self.args)
        pairs = [constraint.limits(x) for constraint in self.constraints]
        limits, equalities = np.concatenate([np.empty((2, 0)), *pairs], axis=1)
        return value[0] if self.gives_gradient else value, limits, equalities


def is_wide(optimizer: Optimizer, band: float) -> bool:
    return optimizer._margins is not None and bool(optimizer._margins.max() > band)


def violation(optimizer: Optimizer) -> float:
    """How far the solution is from meeting the constraints as they were given."""
    limits, margins = optimizer.limits(), optimizer._margins
    if limits is None:
        return math.nan
    return float((limits if margins is None else limits + margins).max(initial=0))


def _budget(optimizer: Optimizer) -> float:
    return math.inf if optimizer.budget is None else optimizer.budget
