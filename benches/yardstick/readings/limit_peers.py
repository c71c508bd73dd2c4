"""The constrained solvers a user would pick instead. All search in units of the given steps."""

from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial

import nlopt
import numpy as np
from scipy.optimize import Bounds, minimize

from numeric import Vector
from readings.rig import Rig, Solver


def _in_steps(rig: Rig) -> tuple[Callable[[Vector], float], Callable[[Vector], Vector], Bounds]:
    """The cost in gaps, the limits with their margin, and the bounds, around the start.

    A point is measured once, though the peers ask for its cost and limits apart. A failure reads
    as very bad.
    """
    problem = rig.problem
    first = problem.truth(problem.start)

    @cache
    def read(*z: float) -> tuple[float, Vector]:
        got = rig.measure(problem.clip(problem.start + problem.step * np.nan_to_num(z)))
        if got.failed:
            return 10.0, np.full(len(first.limits), 3.0)
        return (got.total - first.total) / problem.gap, got.limits + problem.margin

    bounds = Bounds(*((np.array([problem.lower, problem.upper]) - problem.start) / problem.step))
    return lambda z: read(*z)[0], lambda z: read(*z)[1], bounds


def _cobyla(rig: Rig) -> None:
    cost, limits, bounds = _in_steps(rig)
    origin = np.zeros(len(bounds.lb))
    solver = nlopt.opt(nlopt.LN_COBYLA, len(origin))
    solver.set_min_objective(lambda z, _: cost(z))
    for index in range(len(limits(origin))):
        solver.add_inequality_constraint(lambda z, _, index=index: limits(z)[index])
    solver.set_lower_bounds(bounds.lb)
    solver.set_upper_bounds(bounds.ub)
    solver.set_initial_step(1.0)
    solver.set_xtol_abs(1e-5 if rig.problem.single else 1e-11)
    solver.set_maxeval(2 * rig.marks[-1])
    with suppress(nlopt.RoundoffLimited, nlopt.runtime_error):
        solver.optimize(origin)


def _scipy(method: str, rig: Rig) -> None:
    cost, limits, bounds = _in_steps(rig)
    origin, noisy, single = np.zeros(len(bounds.lb)), rig.problem.noisy, rig.problem.single
    options = {
        "SLSQP": {"ftol": 1e-14, "eps": 0.2 if noisy else 1e-3 if single else 1e-7},
        "COBYQA": {"final_tr_radius": 1e-5 if single else 1e-11, "maxfev": 2 * rig.marks[-1]},
    }[method] | {"maxiter": 10**4}
    kept = [{"type": "ineq", "fun": lambda z: -limits(z)}] if len(limits(origin)) else []
    minimize(cost, origin, method=method, bounds=bounds, constraints=kept, options=options)


LIMIT_PEERS: dict[str, Solver] = {
    "cobyla": _cobyla,
    "slsqp": partial(_scipy, "SLSQP"),
    "cobyqa": partial(_scipy, "COBYQA"),
}
