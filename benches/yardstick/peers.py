"""The solvers a user would pick instead. All search in units of the given steps, in f64."""

import math
from collections.abc import Callable
from contextlib import suppress
from functools import partial

import cma
import nlopt
import numpy as np
import pybobyqa
import scipy.optimize

from numeric import Vector
from rig import Rig, Solver
from suite import Spent


def _in_steps(rig: Rig, start: Vector) -> tuple[Callable[[Vector], float], Vector, Vector]:
    """The cost and its bounds around `start`. A failed experiment costs ten times the start."""
    problem = rig.problem
    penalty = 10 * abs(problem.measure(problem.start, np.random.default_rng(0)))

    def cost(z: Vector) -> float:
        x = start + problem.step * np.nan_to_num(z)
        value = rig.measure(np.clip(x, problem.lower, problem.upper))
        return penalty if math.isnan(value) else min(value, 1e150)

    return cost, (problem.lower - start) / problem.step, (problem.upper - start) / problem.step


def _nlopt(bounded: int, unbounded: int, rig: Rig, start: Vector) -> None:
    cost, lower, upper = _in_steps(rig, start)
    solver = nlopt.opt(bounded if np.isfinite([lower, upper]).any() else unbounded, len(start))
    spent = False

    def objective(z: Vector, _gradient: Vector) -> float:
        nonlocal spent
        try:
            return 0.0 if spent else cost(z)
        except Spent:
            spent = True
            solver.force_stop()
            return 0.0

    solver.set_min_objective(objective)
    solver.set_lower_bounds(lower)
    solver.set_upper_bounds(upper)
    solver.set_initial_step(1.0)
    solver.set_xtol_abs(1e-5 if rig.problem.single else 1e-11)
    with suppress(nlopt.ForcedStop, nlopt.RoundoffLimited, nlopt.runtime_error):
        solver.optimize(np.zeros(len(start)))
    if spent:
        raise Spent


def _slsqp(rig: Rig, start: Vector) -> None:
    cost, lower, upper = _in_steps(rig, start)
    options = {"ftol": 1e-14, "maxiter": 10**5, "eps": 3e-4 if rig.problem.single else 1e-8}
    bounds = scipy.optimize.Bounds(lower, upper)
    scipy.optimize.minimize(
        cost, np.zeros(len(start)), method="SLSQP", bounds=bounds, options=options
    )


def _cobyqa(rig: Rig, start: Vector) -> None:
    cost, lower, upper = _in_steps(rig, start)
    final = 1e-5 if rig.problem.single else 1e-11
    options = {
        "initial_tr_radius": 1.0,
        "final_tr_radius": final,
        "maxfev": 10**5,
        "maxiter": 10**5,
    }
    bounds = scipy.optimize.Bounds(lower, upper)
    scipy.optimize.minimize(
        cost, np.zeros(len(start)), method="COBYQA", bounds=bounds, options=options
    )


def _py_bobyqa(rig: Rig, start: Vector) -> None:
    """In its noisy mode, which fits a full quadratic and restarts by itself."""
    cost, lower, upper = _in_steps(rig, start)
    np.random.seed(rig.rng.integers(2**32))  # noqa: NPY002 (it draws from the global generator)
    pybobyqa.solve(
        cost,
        np.zeros(len(start)),
        bounds=(np.maximum(lower, -1e20), np.minimum(upper, 1e20)),
        rhobeg=min(1.0, 0.49 * min(upper - lower)),
        rhoend=1e-5 if rig.problem.single else 1e-11,
        maxfun=rig.marks[-1] + 1,
        objfun_has_noise=True,
        do_logging=False,
    )


class _Favourite:
    """Over all of pycma's restarts, the last mean of the run whose last samples were lowest.

    A restart begins far away, so its own mean would throw away what the runs before it found.
    """

    def __init__(self, start: Vector) -> None:
        self._runs: dict[int, tuple[float, Vector]] = {-1: (math.inf, start)}

    def update(self, run: int, values: list[float], mean: Vector) -> None:
        self._runs[run] = float(np.median(values)), mean

    def __call__(self) -> Vector:
        return min(self._runs.values(), key=lambda run: run[0])[1]


def _strategy(rig: Rig, lower: Vector, upper: Vector) -> cma.CMAEvolutionStrategy:
    """IPOP: the population doubles at each restart."""
    options = {
        "popsize": int(4 + 3 * math.log(len(lower))) * 2 ** min(rig.restarts, 8),
        "seed": int(rig.rng.integers(1, 2**31)),
        "verbose": -9,
    }
    if np.isfinite([lower, upper]).any():
        options["bounds"] = [list(lower), list(upper)]
    return cma.CMAEvolutionStrategy(np.zeros(len(lower)), 1.0, options)


def _pycma(rig: Rig, start: Vector) -> None:
    cost, lower, upper = _in_steps(rig, start)
    strategy = _strategy(rig, lower, upper)
    if not isinstance(rig.recommend, _Favourite):
        rig.recommend = _Favourite(start)
    while not strategy.stop():
        points = strategy.ask()
        values = [cost(z) for z in points]
        strategy.tell(points, values)
        mean = start + rig.problem.step * strategy.result.xfavorite
        rig.recommend.update(rig.restarts, values, mean)


def _lq_cma_es(rig: Rig, start: Vector) -> None:
    """The loop of `cma.fmin_lq_surr2`, whose answer is its lowest sample."""
    cost, lower, upper = _in_steps(rig, start)
    strategy = _strategy(rig, lower, upper)
    surrogate = cma.fitness_models.SurrogatePopulation(cost)
    while not strategy.stop():
        points = strategy.ask()
        strategy.tell(points, surrogate(points))
        strategy.inject([surrogate.model.xopt])


PEERS: dict[str, Solver] = {
    "bobyqa/newuoa": partial(_nlopt, nlopt.LN_BOBYQA, nlopt.LN_NEWUOA),
    "nelder-mead": partial(_nlopt, nlopt.LN_NELDERMEAD, nlopt.LN_NELDERMEAD),
    "slsqp": _slsqp,
    "pycma": _pycma,
    "cobyqa": _cobyqa,
    "lq-cma-es": _lq_cma_es,
    "py-bobyqa": _py_bobyqa,
}
