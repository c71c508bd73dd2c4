"""What the user declares about a run. Types are checked here, and values by the library."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, fields, replace
from typing import Any, Literal, NamedTuple, TypeAlias, TypedDict

import numpy as np

from ._checks import choice, flag, labelled, number, whole
from ._grid import is_multiple
from ._names import Names
from ._values import Vector

Stall: TypeAlias = Literal["stop", "restart", "track"]


@dataclass(frozen=True)
class Param:
    """One parameter to tune, in your own units. `Optimizer` checks it.

    Attributes:
        start: The first value asked. With two finite bounds it may be left out, for their middle.
        step: A change that should make a clear difference to the cost.
        bounds: No query or solution leaves them. None is an open end; equal ends fix the parameter.
        log_scale: Search by factors. The start and the lower bound must be positive.
        resolution: Keep to a grid of this spacing: its multiples, if the start is one, or else the
            lower bound plus its multiples. On a grid of whole numbers, named values are `int`.
        max_move: The furthest it may move from one experiment to the next.
    """

    start: float | None = None
    _: KW_ONLY
    step: float | None = None
    bounds: tuple[float | None, float | None] | None = None
    log_scale: bool = False
    resolution: float | None = None
    max_move: float | None = None

    @property
    def ends(self) -> tuple[float, float]:
        """The bounds, with an infinity for an open end."""
        lower, upper = self.bounds or (None, None)
        return -math.inf if lower is None else lower, math.inf if upper is None else upper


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


def checked_params(given: Any) -> tuple[Names, tuple[Param, ...]]:
    items = labelled(given)
    if items and (isinstance(given, Mapping) or any(isinstance(key, str) for key, _ in items)):
        names = Names.declared("parameter", [key for key, _ in items])
        params = [param for _, param in items]
    else:
        params = listed_params(given)
        names = Names.declared("parameter", len(params))
    if not params:
        raise ValueError("params is empty")
    return names, tuple(checked_param(param, names.label(i)) for i, param in enumerate(params))


def listed_params(given: Any) -> list[Any]:
    is_vector = isinstance(given, Iterable) and getattr(given, "ndim", 1) == 1
    if not is_vector or isinstance(given, str | bytes | set | frozenset):
        raise TypeError(f"params must be a sequence, or a mapping from names, not {given!r}")
    return list(given)


def checked_param(param: Param | float, label: str) -> Param:
    """With plain floats, and a start."""
    if not isinstance(param, Param):
        param = Param(number(param, f"{label}: the start"))
    param = Param(
        _optional(param.start, f"{label}: the start"),
        step=_optional(param.step, f"{label}: the step"),
        bounds=None if param.bounds is None else _bounds(param.bounds, label),
        log_scale=flag(param.log_scale, f"{label}: log_scale"),
        resolution=_optional(param.resolution, f"{label}: the resolution"),
        max_move=_optional(param.max_move, f"{label}: max_move"),
    )
    return param if param.start is not None else replace(param, start=_middle(param, label))


def _middle(param: Param, label: str) -> float:
    (lower, upper), cell = param.ends, param.resolution
    if not math.isfinite(lower) or not math.isfinite(upper):
        raise ValueError(f"{label} needs a start, or two finite bounds")
    middle = lower / 2 + upper / 2
    if param.log_scale and 0 < lower < upper:
        middle = math.sqrt(lower) * math.sqrt(upper)
    if cell is not None and 0 < cell < math.inf and math.isfinite((upper - lower) / cell):
        cells = round((middle - lower) / cell)
        is_plain = is_multiple(lower, cell)
        middle = (round(lower / cell) + cells) * cell if is_plain else lower + cells * cell
    return min(max(middle, lower), upper)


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
