"""SciPy's bounds and constraints, as bounds and limits."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, NonlinearConstraint

from ._checks import numbers
from ._values import Vector


def bound_pairs(bounds: Any, count: int) -> list[Any]:
    """One for each parameter. As in SciPy, a single pair serves for all."""
    if bounds is None:
        return [None] * count
    if isinstance(bounds, Bounds):
        bounds = zip(bounds.lb, bounds.ub, strict=True)
    if not isinstance(bounds, Iterable):
        raise TypeError(f"bounds must be pairs or a Bounds, not {bounds!r}")
    pairs = list(bounds)
    if len(pairs) not in (1, count):
        raise ValueError(f"there are {len(pairs)} bounds for {count} parameters")
    return pairs * (count // len(pairs))


@dataclass(frozen=True)
class Inequality:
    """lower ≤ function(x, *args) ≤ upper"""

    label: str
    function: Callable[..., Any]
    args: tuple[Any, ...]
    lower: Vector
    upper: Vector

    def limits(self, x: Vector) -> Vector:
        """One for each finite end."""
        values = numbers(self.function(x.copy(), *self.args), f"{self.label}'s values").ravel()
        if self.lower.size not in (1, values.size):
            raise ValueError(f"{self.label} gave {values.size} values for {self.lower.size} ends")
        values, lower, upper = np.broadcast_arrays(values, self.lower, self.upper)
        below, above = lower > -math.inf, upper < math.inf
        return np.concatenate([lower[below] - values[below], values[above] - upper[above]])


def inequalities(constraints: Any, count: int) -> list[Inequality]:
    if constraints is None:
        return []
    if isinstance(constraints, Mapping) or not isinstance(constraints, Iterable):
        constraints = [constraints]
    return [_inequality(given, f"constraint {i}", count) for i, given in enumerate(constraints)]


def _inequality(given: Any, label: str, count: int) -> Inequality:
    args: tuple[Any, ...] = ()
    if isinstance(given, Mapping):
        given, args = _from_dict(given, label), tuple(given.get("args", ()))
    if isinstance(given, LinearConstraint):
        if given.A.shape[1] != count:
            raise ValueError(f"{label} has {given.A.shape[1]} columns for {count} parameters")
        function = given.A.dot
    elif isinstance(given, NonlinearConstraint):
        function = given.fun
    else:
        raise TypeError(f"{label} must be a dict, a LinearConstraint or a NonlinearConstraint")
    if not callable(function):
        raise TypeError(f"{label}: fun must be a function, not {function!r}")
    ends = (numbers(end, f"{label}'s ends").ravel() for end in (given.lb, given.ub))
    lower, upper = np.broadcast_arrays(*ends)
    if (lower == upper).any():
        raise ValueError(f"{label} is an equality, and vmrp takes only inequalities")
    if not (lower < upper).all():
        raise ValueError(f"{label}: an end is NaN, or the lower end is above the upper")
    if np.any(given.keep_feasible):
        raise ValueError(f"{label}: keep_feasible cannot be kept, since experiments cross limits")
    return Inequality(label, function, args, lower, upper)


def _from_dict(given: Mapping[str, Any], label: str) -> Any:
    upper = {"ineq": math.inf, "eq": 0.0}.get(str(given.get("type")).lower())
    if upper is None:
        raise ValueError(f"{label}: the type must be 'ineq', not {given.get('type')!r}")
    return NonlinearConstraint(given.get("fun"), 0.0, upper)
