"""The least-squares solvers a user would pick instead."""

import dfols
import numpy as np
from scipy.optimize import least_squares

from numeric import Vector
from readings.rig import Rig, Solver


class _Residuals:
    """Neither peer takes a failure, so they get three times the first residuals in its place."""

    def __init__(self, rig: Rig) -> None:
        self._rig = rig
        self._first: Vector | None = None

    def __call__(self, x: Vector) -> Vector:
        read = self._rig.measure(self._rig.problem.clip(x))
        if self._first is None:
            self._first = read.residuals
        return 3 * self._first if read.failed or read.total > 1e100 else read.residuals


def _dfo_ls(rig: Rig) -> None:
    problem, residuals = rig.problem, _Residuals(rig)
    lower, upper = (
        np.clip((bound - problem.start) / problem.step, -1e20, 1e20)
        for bound in (problem.lower, problem.upper)
    )
    np.random.seed(rig.solver_seed)  # noqa: NPY002 (it draws from the global generator)
    dfols.solve(
        lambda z: residuals(problem.start + problem.step * z),
        np.zeros(len(problem.start)),
        bounds=(lower, upper),
        rhobeg=min(1.0, 0.49 * min(upper - lower)),
        rhoend=1e-10,
        maxfun=rig.marks[-1] + 1,
        objfun_has_noise=problem.noisy,
        user_params={"model.abs_tol": 0.0},
        do_logging=False,
    )


def _scipy(rig: Rig) -> None:
    """Forward differences: a whole step under noise, 1% of one in f32. Restarted when it stops."""
    problem, residuals = rig.problem, _Residuals(rig)
    size = problem.step * (1.0 if problem.noisy else 1e-2 if problem.single else 1e-7)
    last = np.zeros(0)

    def remembered(x: Vector) -> Vector:
        nonlocal last
        last = residuals(x)
        return last

    def jacobian(x: Vector) -> Vector:
        moves = np.where(x + size <= problem.upper, size, -size)
        changes = np.column_stack([residuals(x + move) - last for move in np.diag(moves)])
        return np.asarray(changes / moves)

    x, bounds = problem.start, (problem.lower, problem.upper)
    while True:
        x = least_squares(
            remembered, x, jacobian, bounds, x_scale=problem.step, ftol=1e-14, gtol=None
        ).x


FIT_PEERS: dict[str, Solver] = {"dfo-ls": _dfo_ls, "least_squares": _scipy}
