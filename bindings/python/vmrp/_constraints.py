"""SciPy's bounds and constraints, as bounds and limits."""

import math
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, NonlinearConstraint

from ._checks import function, numbers
from ._names import Names
from ._values import Vector

# What a limit reads that is met by an infinity, which the library would take for a failure.
WELL_MET = -1.0


def bound_pairs(bounds: Any, names: Names) -> list[Any]:
    """One for each parameter. As in SciPy, a single pair serves for all."""
    if isinstance(bounds, Bounds):
        bounds = zip(*np.broadcast_arrays(np.atleast_1d(bounds.lb), bounds.ub), strict=True)
    elif hasattr(bounds, "columns"):
        bounds = bounds.apply(tuple, axis=1)
    bounds = names.ordered(bounds)
    if not isinstance(bounds, Iterable):
        raise TypeError(f"bounds must be pairs or a Bounds, not {bounds!r}")
    pairs = list(bounds)
    if len(pairs) not in (1, len(names)):
        raise ValueError(f"there are {len(pairs)} bounds for {len(names)} parameters")
    return pairs * (len(names) // len(pairs))


@dataclass(frozen=True)
class Constraint:
    """lower ≤ function(x, *args) ≤ upper"""

    label: str
    function: Callable[..., Any]
    args: tuple[Any, ...]
    lower: Vector
    upper: Vector

    @property
    def has_equality(self) -> bool:
        return bool((self.lower == self.upper).any())

    def limits(self, x: Vector) -> tuple[Vector, Vector]:
        """One for each finite end; and for each of them 1 if it is of an equality, or else 0."""
        values = numbers(self.function(x.copy(), *self.args), f"{self.label}'s values").ravel()
        if self.lower.size not in (1, values.size):
            raise ValueError(f"{self.label} gave {values.size} values for {self.lower.size} ends")
        values, lower, upper = np.broadcast_arrays(values, self.lower, self.upper)
        below, above = lower > -math.inf, upper < math.inf
        limits = np.concatenate([lower[below] - values[below], values[above] - upper[above]])
        is_equal = (lower == upper).astype(float)
        limits[limits == -math.inf] = WELL_MET
        return limits, np.concatenate([is_equal[below], is_equal[above]])


def checked_constraints(constraints: Any, count: int) -> list[Constraint]:
    if constraints is None:
        return []
    if isinstance(constraints, Mapping) or not isinstance(constraints, Iterable):
        constraints = [constraints]
    return [_constraint(given, f"constraint {i}", count) for i, given in enumerate(constraints)]


def _constraint(given: Any, label: str, count: int) -> Constraint:
    args: tuple[Any, ...] = ()
    if isinstance(given, Mapping):
        extra = given.get("args", ())
        given = _from_dict(given, label)
        args = tuple(extra) if isinstance(extra, Iterable) else (extra,)
    if isinstance(given, LinearConstraint):
        if given.A.shape[1] != count:
            raise ValueError(f"{label} has {given.A.shape[1]} columns for {count} parameters")
        fun = given.A.dot
    elif isinstance(given, NonlinearConstraint):
        fun = given.fun
    else:
        raise TypeError(f"{label} must be a dict, a LinearConstraint or a NonlinearConstraint")
    function(fun, f"{label}: fun")
    ends = (numbers(end, f"{label}'s ends").ravel() for end in (given.lb, given.ub))
    lower, upper = np.broadcast_arrays(*ends)
    if not ((lower <= upper) & (lower < math.inf) & (upper > -math.inf)).all():
        raise ValueError(f"{label}: an end is NaN, or the lower end is above the upper")
    # As in SciPy, it means nothing for an equality.
    if np.any(given.keep_feasible & (lower < upper)):
        raise ValueError(f"{label}: keep_feasible cannot be kept, since experiments cross limits")
    return Constraint(label, fun, args, lower, upper)


def _from_dict(given: Mapping[str, Any], label: str) -> Any:
    upper = {"ineq": math.inf, "eq": 0.0}.get(str(given.get("type")).lower())
    if upper is None:
        raise ValueError(f"{label}: the type must be 'ineq' or 'eq', not {given.get('type')!r}")
    return NonlinearConstraint(given.get("fun"), 0.0, upper)
