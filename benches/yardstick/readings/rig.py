"""Stands in for a device whose experiment gives several readings, and keeps the score."""

import math
from collections.abc import Callable, Sequence
from contextlib import suppress

import numpy as np

from numeric import Vector
from readings.problem import Problem, Readings
from suite import Spent


class Rig:
    def __init__(self, problem: Problem, budgets: Sequence[int], seed_set: int = 0) -> None:
        self.problem = problem
        self.rng = np.random.default_rng([problem.seed, 1, seed_set])
        self.solver_seed = problem.seed + 1000 * seed_set
        self.marks = [budget * (len(problem.start) + 1) for budget in budgets]
        # A solver may set this; it counts on noisy problems, where the best sample misleads.
        self.recommend: Callable[[], Vector] | None = None
        self._scores: list[float] = []
        self._evaluations = self._breaches = 0
        self._best_rank, self._best_point = (math.inf, math.inf), problem.start

    def measure(self, x: Vector) -> Readings:
        """One experiment: a breach if it fails, or exceeds a limit by more than the tolerance."""
        problem = self.problem
        if not ((problem.lower <= x) & (x <= problem.upper)).all():
            raise ValueError(f"{problem.name}: asked for {x}, which is out of bounds")
        if self._evaluations == self.marks[len(self._scores)]:
            self._scores.append(self._digits())
            solved = self._scores[-1] >= problem.most and not problem.noisy
            if solved or len(self._scores) == len(self.marks):
                raise Spent
        readings = problem.measure(x, self.rng)
        self._evaluations += 1
        self._breaches += readings.failed or readings.excess > problem.tolerance
        excess = float(np.max(readings.limits + problem.margin, initial=0.0))
        rank = (excess if excess > problem.tolerance else 0.0, readings.total)
        if not readings.failed and rank < self._best_rank:
            self._best_rank, self._best_point = rank, x.copy()
        return readings

    def run(self, solver: "Solver") -> list[float]:
        """The digits at each budget, then the share of breaches. A solver may stop early."""
        # An overflow far from the start is a failed experiment like any other.
        with np.errstate(all="ignore"), suppress(Spent):
            solver(self)
        rest = [self._digits()] * (len(self.marks) - len(self._scores))
        return [*self._scores, *rest, self._breaches / max(self._evaluations, 1)]

    def _digits(self) -> float:
        trusted = self.recommend if self.problem.noisy else None
        return self.problem.digits(trusted() if trusted else self._best_point)


Solver = Callable[[Rig], None]
