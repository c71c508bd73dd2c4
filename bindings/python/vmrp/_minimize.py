"""The optimizer behind the interface of `scipy.optimize.minimize`."""

import inspect
import math
import warnings
from collections.abc import Callable, Mapping
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import OptimizeResult, OptimizeWarning

from ._checks import numbers, whole
from ._constraints import Inequality, bound_pairs, inequalities
from ._declaration import Param
from ._loop import Workers, batch_width, experiments
from ._optimizer import Optimizer
from ._values import Readings, Status, Vector

PARAM_OPTIONS = ("step", "log_scale", "resolution", "max_move")
RUN_OPTIONS = ("seed", "target", "noise", "on_stall")
BUDGET_OPTIONS = ("budget", "maxfev", "maxiter")
OPTIONS = (*PARAM_OPTIONS, *RUN_OPTIONS, *BUDGET_OPTIONS, "tol", "workers", "disp", "resume")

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


@dataclass(frozen=True)
class Objective:
    """One experiment. A class, so that it can be pickled for the workers."""

    fun: Callable[..., Any]
    args: tuple[Any, ...]
    gives_gradient: bool
    constraints: list[Inequality]

    def __call__(self, x: Vector) -> Readings:
        value = self.fun(x.copy(), *self.args)
        limits = np.concatenate([[], *(constraint.limits(x) for constraint in self.constraints)])
        return Readings(value[0] if self.gives_gradient else value, limits=limits)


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

    Constraints must be inequalities, and some experiments on the way cross them. `tol` is a gain
    that is not worth an experiment. `callback` follows each experiment. Derivatives are not used.

    An exception from `fun`, or Ctrl-C, carries the run as its attribute `optimizer`.

    Options, in `options` or as keywords:
        maxfev, maxiter, budget: The most experiments.
        workers: As for `Optimizer.run`.
        disp: True shows progress at once and prints the report; False shows nothing. By default,
            progress appears after two seconds.
        resume: The `optimizer` of an earlier result or exception, to go on with.
        step, log_scale, resolution, max_move: As for `Param`; one for all, or one for each.
        seed, target, noise, on_stall: As for `Optimizer`.

    Returns:
        x, fun, success, status, message, nfev, nit, maxcv, and the run as `optimizer`.
    """
    given = {"tol": tol, "workers": workers, **(options or {}), **more_options}
    if unknown := sorted(given.keys() - OPTIONS):
        # SciPy asks a custom method to accept arguments that it does not know.
        warnings.warn(f"Unknown solver options: {', '.join(unknown)}", OptimizeWarning, 2)
    if jac or hess is not None or hessp is not None:
        warnings.warn("vmrp does not use derivatives (jac, hess, hessp).", RuntimeWarning, 2)
    if not callable(fun):
        raise TypeError(f"fun must be a function, not {fun!r}")
    params, notify = _params(x0, bounds, given), _notifier(callback)
    disp = None if given.get("disp") is None else bool(given["disp"])
    args = args if isinstance(args, tuple) else (args,)
    objective = Objective(fun, args, jac is True, inequalities(constraints, len(params)))
    optimizer = _optimizer(objective, params, "adaptive" if method is None else method, given)
    try:
        with closing(experiments(optimizer, objective, given["workers"], disp)) as steps:
            stopped = any(notify(optimizer) for _ in steps)
    except BaseException as error:
        vars(error)["optimizer"] = optimizer
        error.add_note("To go on, pass this exception's `optimizer` as the option `resume`.")
        raise
    if disp:
        print(optimizer.report())
    return _result(optimizer, stopped)


def _params(x0: ArrayLike, bounds: Any, options: Mapping[str, Any]) -> list[Param]:
    starts = np.atleast_1d(numbers(x0, "x0"))
    if starts.ndim != 1 or not starts.size:
        raise ValueError(f"x0 must be a vector of one number or more, not of shape {starts.shape}")
    columns = {"bounds": bound_pairs(bounds, len(starts))}
    for name in options.keys() & PARAM_OPTIONS:
        values = np.asarray(options[name], object)
        if values.shape not in ((), starts.shape):
            raise ValueError(f"{name} must be one value, or one for each of {len(starts)}")
        columns[name] = np.broadcast_to(values, starts.shape).tolist()
    return [
        Param(start, **{name: column[i] for name, column in columns.items()})
        for i, start in enumerate(starts)
    ]


def _optimizer(
    objective: Objective, params: list[Param], method: Any, options: Mapping[str, Any]
) -> Optimizer:
    budgets = [whole(options[key], key) for key in BUDGET_OPTIONS if options.get(key) is not None]
    settings: Any = {key: options[key] for key in RUN_OPTIONS if key in options}
    settings["tolerance"] = options["tol"]
    budget = min(budgets, default=None)
    # Everything is checked before the first experiment is spent.
    batch_width(options["workers"], method)
    some_limits = min(len(objective.constraints), 1)
    optimizer = Optimizer(params, method=method, limits=some_limits, budget=budget, **settings)
    if (resumed := options.get("resume")) is not None:
        if not isinstance(resumed, Optimizer):
            raise TypeError(f"resume must be an Optimizer, not {resumed!r}")
        # The budget is set apart, since `reconfigure` would close the open queries for it.
        resumed.reconfigure(params, **settings)
        resumed.set_budget(budget)
        return resumed
    if objective.constraints and not optimizer.done:
        # Only an experiment says how many limits there are.
        first = objective(optimizer.ask().point)
        count = np.size(np.asarray(first.limits))
        optimizer = Optimizer(params, method=method, limits=count, budget=budget, **settings)
        optimizer.tell(*first)
    return optimizer


def _notifier(callback: Callable[..., object] | None) -> Callable[[Optimizer], bool]:
    """Calls `callback` in the way that its signature asks. True if it wants the run stopped."""
    if callback is None:
        return lambda _: False
    if not callable(callback):
        raise TypeError(f"callback must be a function, not {callback!r}")
    takes_result = set(inspect.signature(callback).parameters) == {"intermediate_result"}

    def notify(optimizer: Optimizer) -> bool:
        result = _so_far(optimizer)
        try:
            _ = callback(intermediate_result=result) if takes_result else callback(result.x)
        except StopIteration:
            return True
        return False

    return notify


def _so_far(optimizer: Optimizer) -> OptimizeResult:
    solution, limits = optimizer.solution(), optimizer.limits()
    return OptimizeResult(
        x=solution.point,
        fun=math.nan if solution.value is None else solution.value,
        nfev=optimizer.evaluations,
        nit=optimizer.evaluations,
        maxcv=math.nan if limits is None else float(limits.max(initial=0)),
    )


def _result(optimizer: Optimizer, stopped: bool) -> OptimizeResult:
    code = STOPPED_BY_CALLBACK if stopped else STATUS_CODES[optimizer.status]
    message = "`callback` raised `StopIteration`." if stopped else optimizer.status.value
    return OptimizeResult(
        _so_far(optimizer), success=code == 0, status=code, message=message, optimizer=optimizer
    )
