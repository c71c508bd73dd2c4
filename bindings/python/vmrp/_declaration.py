"""What the user declares about a run. Types are checked here, and values by the library."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict

import numpy as np

from ._checks import choice, flag, number, whole
from ._names import Names
from ._values import Vector

Stall: TypeAlias = Literal["stop", "restart", "track"]


@dataclass(frozen=True)
class Param:
    """One parameter to tune, in your own units. `Optimizer` checks it.

    Attributes:
        start: The first value asked.
        step: A change that should make a clear difference to the cost.
        bounds: No query or solution leaves them. None is an open end; equal ends fix the parameter.
        log_scale: Search by factors. The start and the lower bound must be positive.
        resolution: Keep to whole multiples of this.
        max_move: The furthest it may move from one experiment to the next.
    """

    start: float
    _: KW_ONLY
    step: float | None = None
    bounds: tuple[float | None, float | None] | None = None
    log_scale: bool = False
    resolution: float | None = None
    max_move: float | None = None


Params: TypeAlias = Mapping[str, Param | float] | Sequence[Param | float] | Vector


class Shape(NamedTuple):
    """What a run cannot change."""

    lean: bool
    single: bool
    parameters: int
    residuals: int
    limits: int


class GivenSettings(TypedDict, total=False):
    seed: int
    budget: int | None
    target: float | None
    maximize: bool
    noise: float
    tolerance: float | None
    on_stall: Stall


@dataclass(frozen=True)
class Settings:
    seed: int = 0
    budget: int | None = None
    target: float | None = None
    maximize: bool = False
    noise: float = 0.0
    tolerance: float | None = None
    on_stall: str = "stop"

    def updated(self, changes: Mapping[str, object]) -> "Settings":
        if unknown := changes.keys() - SETTINGS:
            raise TypeError(f"there is no setting {min(unknown)!r}; see {', '.join(SETTINGS)}")
        given = vars(self) | dict(changes)
        return Settings(
            seed=whole(given["seed"], "seed"),
            budget=None if given["budget"] is None else whole(given["budget"], "budget"),
            target=_optional(given["target"], "target"),
            maximize=flag(given["maximize"], "maximize"),
            noise=number(given["noise"], "noise"),
            tolerance=_optional(given["tolerance"], "tolerance"),
            on_stall=choice(given["on_stall"], "on_stall", ("stop", "restart", "track")),
        )


SETTINGS = tuple(field.name for field in fields(Settings))


def float_type(dtype: Any) -> type[np.float32 | np.float64]:
    for name, kind in ("f32", np.float32), ("f64", np.float64):
        if dtype in (name, kind.__name__, kind) or (dtype is float and kind is np.float64):
            return kind
    raise ValueError(f"dtype must be 'f32' or 'f64', or NumPy's type for one, not {dtype!r}")


def checked_params(given: Params) -> tuple[Names, tuple[Param, ...]]:
    items = given.tolist() if isinstance(given, np.ndarray) else given
    if isinstance(items, str | bytes | set | frozenset) or not isinstance(items, Iterable):
        raise TypeError(f"params must be a sequence, or a mapping from names, not {given!r}")
    params: list[Any] = list(items.values() if isinstance(items, Mapping) else items)
    if not params:
        raise ValueError("params is empty")
    names = Names.declared("parameter", items if isinstance(items, Mapping) else len(params))
    return names, tuple(_checked(param, names.label(i)) for i, param in enumerate(params))


def _checked(param: Param | float, label: str) -> Param:
    if not isinstance(param, Param):
        param = Param(param)
    return Param(
        number(param.start, f"{label}: the start"),
        step=_optional(param.step, f"{label}: the step"),
        bounds=None if param.bounds is None else _bounds(param.bounds, label),
        log_scale=flag(param.log_scale, f"{label}: log_scale"),
        resolution=_optional(param.resolution, f"{label}: the resolution"),
        max_move=_optional(param.max_move, f"{label}: max_move"),
    )


def _bounds(given: Any, label: str) -> tuple[float, float]:
    try:
        lower, upper = given
    except (TypeError, ValueError):
        raise TypeError(f"{label}: the bounds must be a pair, not {given!r}") from None
    return (
        -math.inf if lower is None else number(lower, f"{label}: the lower bound"),
        math.inf if upper is None else number(upper, f"{label}: the upper bound"),
    )


def _optional(value: object, what: str) -> float | None:
    return None if value is None else number(value, what)
