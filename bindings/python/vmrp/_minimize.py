"""The optimizer behind the interface of `scipy.optimize.minimize`."""

import inspect
import math
import warnings
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import OptimizeResult, OptimizeWarning

from ._checks import function, labelled, number, numbers
from ._constraints import Constraint, bound_pairs, checked_constraints
from ._declaration import Param, checked_param, checked_params
from ._grid import is_multiple
from ._loop import Plan
from ._names import Names
from ._objective import Objective, is_wide, violation
from ._optimizer import Optimizer
from ._values import Status
from ._workers import Workers, checked_width

PARAM_OPTIONS = ("step", "log_scale", "resolution", "max_move")
RUN_OPTIONS = ("seed", "target", "noise", "on_stall")
BUDGET_OPTIONS = ("budget", "maxfev", "maxfun", "maxiter")
OWN_OPTIONS = ("method", "tol", "equality_tol", "workers", "width", "disp", "resume")
OPTIONS = (*PARAM_OPTIONS, *RUN_OPTIONS, *BUDGET_OPTIONS, *OWN_OPTIONS)

EQUALITY_TOL = 1e-8  # about COBYQA's
UNLIMITED = 2.0**53  # a budget that no run spends

STATUS_CODES = {
    Status.CONVERGED: 0,
    Status.TARGET_REACHED: 0,
    Status.BUDGET_SPENT: 1,
    Status.FLAT: 2,
    Status.DIVERGING: 3,
    Status.NOTHING_MEASURED: 4,
    Status.LIMITS_NOT_MET: 5,
}
STOPPED_BY_CALLBACK = 99  # as in SciPy


def minimize(
    fun: Callable[..., Any],
    x0: ArrayLike,
    args: Any = (),
    method: Literal["adaptive", "lean"] | None = None,
    jac: Any = None,
    hess: Any = None,
    hessp: Any = None,
    bounds: Any = None,
    constraints: Any = (),
    tol: float | None = None,
    callback: Callable[..., object] | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    workers: Workers = 1,
    **more_options: Any,
) -> OptimizeResult:
    """Minimizes `fun(x, *args)`, as `scipy.optimize.minimize` does. It is a `method=` for that too.

    Some experiments on the way cross the constraints. `tol` is a gain that is not worth an
    experiment. `callback` follows each experiment. Derivatives are not used.

    An exception from `fun`, or Ctrl-C, carries the run as its attribute `optimizer`.

    Options, in `options` or as keywords:
        maxfev, maxfun, budget: The most experiments.
        maxiter: The most iterations, each of 2n + 1 experiments for n parameters.
        equality_tol: How far an equality may be missed, to either side. By default, 1e-8.
        workers, width: As for `Optimizer.run`.
        disp: True shows progress at once and prints the report; False shows nothing. By default,
            progress appears after two seconds.
        resume: The `optimizer` of an earlier result or exception, to go on with. What this call
            does not give stays as it was declared, but for the budget.
        step, log_scale, resolution, max_move: As for `Param`; one for all, or one for each.
        method, seed, target, noise, on_stall: As for `Optimizer`.

    Returns:
        x, fun, success, status, message, nfev, nit, maxcv, and the run as `optimizer`.
    """
    given = {"method": method, "tol": tol, "workers": workers, **(options or {}), **more_options}
    if unknown := sorted(given.keys() - OPTIONS):
        # SciPy asks a custom method to accept arguments that it does not know.
        warnings.warn(f"Unknown solver options: {', '.join(unknown)}", OptimizeWarning, 2)
    if jac or hess is not None or hessp is not None:
        warnings.warn("vmrp does not use derivatives (jac, hess, hessp).", RuntimeWarning, 2)
    function(fun, "fun")
    given = {name: value for name, value in given.items() if value is not None}
    params, notify = _params(x0, bounds, given), _notifier(callback)
    limited, band = checked_constraints(constraints, len(params)), _band(given)
    objective = Objective(fun, args if isinstance(args, tuple) else (args,), jac is True, limited)
    disp = bool(given["disp"]) if "disp" in given else None
    plan = Plan(given.get("workers"), given.get("width"), disp)
    optimizer = _optimizer(params, limited, plan, given)
    try:
        stopped = False
        if limited and optimizer.evaluations == 0 and not optimizer.done:
            optimizer = objective.begin(optimizer, band)
            stopped = notify(optimizer)
        stopped = stopped or objective.solve(optimizer, band, plan, lambda: notify(optimizer))
    except BaseException as error:
        vars(error)["optimizer"] = optimizer
        error.add_note("To go on, pass this exception's `optimizer` as the option `resume`.")
        raise
    if disp:
        print(optimizer.report())
    return _result(optimizer, stopped, band)


def _params(x0: Any, bounds: Any, options: Mapping[str, Any]) -> dict[Any, Param]:
    """By name or by position. They are those of a run that is resumed, as far as not given."""
    names, earlier = _earlier(x0, options.get("resume"))
    starts = np.array(names.values(x0))
    columns = {"start": starts.tolist()}
    if bounds is not None:
        columns["bounds"] = bound_pairs(bounds, names)
    for name in options.keys() & PARAM_OPTIONS:
        values = np.asarray(names.ordered(options[name]), object)
        if values.shape not in ((), starts.shape):
            raise ValueError(f"{name} must be one value, or one for each of {len(starts)}")
        columns[name] = np.broadcast_to(values, starts.shape).tolist()
    params = {}
    for index, (key, param) in enumerate(zip(names.keys, earlier, strict=True)):
        param = replace(param, **{name: column[index] for name, column in columns.items()})
        params[key] = _clipped(checked_param(param, names.label(index)))
    return params


def _earlier(x0: Any, resumed: object) -> tuple[Names, tuple[Param, ...]]:
    if isinstance(resumed, Optimizer):
        return resumed._space.names, resumed._space.params
    if resumed is not None:
        raise TypeError(f"resume must be an Optimizer, not {resumed!r}")
    if labelled(x0):
        return checked_params(x0)
    starts = np.atleast_1d(numbers(x0, "x0"))
    if starts.ndim != 1 or not starts.size:
        raise ValueError(f"x0 must be a vector of one number or more, not of shape {starts.shape}")
    return checked_params(starts)


def _clipped(param: Param) -> Param:
    """With a start that is outside the bounds moved to the nearest setting within them."""
    (lower, upper), start, cell = param.ends, param.start, param.resolution
    if start is None or not math.isfinite(start) or lower <= start <= upper or not lower <= upper:
        return param
    nearest = min(max(start, lower), upper)
    if cell and 0 < cell < math.inf and math.isfinite(nearest) and not is_multiple(nearest, cell):
        nearest = (math.ceil if start < lower else math.floor)(nearest / cell) * cell
    return replace(param, start=nearest)


def _band(options: Mapping[str, Any]) -> float:
    band = number(options.get("equality_tol", EQUALITY_TOL), "equality_tol")
    if not 0 < band < math.inf:
        raise ValueError(f"equality_tol must be positive and finite, not {band}")
    return band


def _budget(options: Mapping[str, Any], count: int) -> int | None:
    """SciPy takes any real number for these, and an infinity for none."""
    budgets = []
    for name in options.keys() & BUDGET_OPTIONS:
        most = number(options[name], name)
        if not most >= 0:
            raise ValueError(f"{name} must be 0 or more, not {options[name]}")
        if most < UNLIMITED:
            budgets.append(int(most) * (_iteration(count) if name == "maxiter" else 1))
    return min(budgets, default=None)


def _iteration(count: int) -> int:
    """The experiments that give a slope and a curvature along each of these parameters."""
    return 2 * count + 1


def _optimizer(
    params: dict[Any, Param], constraints: list[Constraint], plan: Plan, options: Mapping[str, Any]
) -> Optimizer:
    """Checks everything before the first experiment is spent."""
    settings: Any = {key: options[key] for key in RUN_OPTIONS if key in options}
    if "tol" in options:
        settings["tolerance"] = options["tol"]
    budget = _budget(options, len(params))
    resumed: Optimizer | None = options.get("resume")
    method = options.get("method", "adaptive" if resumed is None else resumed.method)
    checked_width(plan.workers, plan.width, method)
    if resumed is None:
        declared = params if 0 not in params else list(params.values())
        return Optimizer(
            declared, method=method, limits=len(constraints[:1]), budget=budget, **settings
        )
    _check_resumable(resumed, method, constraints)
    # The budget is set apart, since `reconfigure` would close the open queries for it.
    resumed.reconfigure(params, **settings)
    resumed.set_budget(budget)
    return resumed


def _check_resumable(run: Optimizer, method: str, constraints: list[Constraint]) -> None:
    _, residuals, limits = run._all_names
    has_limits, has_equalities = bool(constraints), any(own.has_equality for own in constraints)
    for differs, cause in [
        (run._settings.maximize, "maximizes"),
        (run.method != method, f"is of the {run.method} method"),
        (bool(residuals), "has residuals, which `fun` cannot give"),
        (bool(limits) and not has_limits, "has limits, and there are no constraints"),
        (has_limits and not limits, "has no limits, and there are constraints"),
        (run.evaluations and has_equalities == (run._margins is None), "has other equalities"),
    ]:
        if differs:
            raise ValueError(f"resume: the run {cause}")


def _notifier(callback: Callable[..., object] | None) -> Callable[[Optimizer], bool]:
    """Calls `callback` in the way that its signature asks. True if it wants the run stopped."""
    if callback is None:
        return lambda _: False
    function(callback, "callback")
    try:
        parameters = dict(inspect.signature(callback).parameters)
    except ValueError:  # some built-in functions have no signature
        parameters = {}
    needed = [
        each
        for each in parameters.values()
        if each.default is each.empty and each.kind <= each.POSITIONAL_OR_KEYWORD
    ]

    def notify(optimizer: Optimizer) -> bool:
        result = _so_far(optimizer)
        try:
            if parameters.keys() == {"intermediate_result"}:
                callback(intermediate_result=result)
            elif len(needed) == 2:
                return bool(callback(result.x, result))  # as for trust-constr
            else:
                callback(result.x)
        except StopIteration:
            return True
        return False

    return notify


def _so_far(optimizer: Optimizer) -> OptimizeResult:
    solution = optimizer.solution()
    return OptimizeResult(
        x=solution.point,
        fun=math.nan if solution.value is None else solution.value,
        nfev=optimizer.evaluations,
        nit=math.ceil(optimizer.evaluations / _iteration(len(solution.point))),
        maxcv=violation(optimizer),
    )


def _result(optimizer: Optimizer, stopped: bool, band: float) -> OptimizeResult:
    status = optimizer.status
    if STATUS_CODES.get(status) == 0 and is_wide(optimizer, band):
        status = Status.BUDGET_SPENT  # before the equalities' band could be narrowed
    code = STOPPED_BY_CALLBACK if stopped else STATUS_CODES[status]
    message = "`callback` raised `StopIteration`." if stopped else status.value
    return OptimizeResult(
        _so_far(optimizer), success=code == 0, status=code, message=message, optimizer=optimizer
    )
