"""Stands in for the device: counts evaluations, restarts a solver that stops, keeps the score."""

import math
from collections.abc import Callable, Sequence
from operator import le

import numpy as np

from numeric import Vector
from problems import Problem
from suite import Spent


class Rig:
    def __init__(self, problem: Problem, budgets: Sequence[int], seed_set: int = 0) -> None:
        self.problem = problem
        self.rng = np.random.default_rng([problem.seed, 1, seed_set])
        self.marks = [budget * len(problem.start) for budget in budgets]
        self.scores: list[float] = []
        self.evaluations = self.restarts = 0
        self.best, self.best_point = math.inf, problem.start
        # A solver may set this; it counts on noisy problems, where the lowest sample misleads.
        self.recommend: Callable[[], Vector] | None = None
        self._bounded = bool(np.isfinite([problem.lower, problem.upper]).any())
        self._lower, self._upper = problem.lower.tolist(), problem.upper.tolist()

    def measure(self, x: Vector) -> float:
        """One experiment; NaN if it failed."""
        # On vectors this short, NumPy's comparisons cost more than most experiments.
        point = x.tolist()
        if self._bounded:
            inside = all(map(le, self._lower, point)) and all(map(le, point, self._upper))
        else:
            inside = not any(map(math.isnan, point))
        if not inside:
            raise ValueError(f"{self.problem.name}: asked for {x}, which is out of bounds")
        if self.evaluations == self.marks[len(self.scores)]:
            trusted = self.recommend if self.problem.noisy else None
            self.scores.append(self.problem.digits(trusted() if trusted else self.best_point))
            if self.scores[-1] == 10 or len(self.scores) == len(self.marks):
                raise Spent
        value = self.problem.measure(x, self.rng)
        self.evaluations += 1
        if value < self.best:
            self.best, self.best_point = value, x.copy()
            if value < self.problem.solved_below:
                self.scores.append(self.problem.digits(x))
                raise Spent
        return value

    def run(self, solver: "Solver") -> list[float]:
        """The digits reached at each budget."""
        start, box = self.problem.start, self.problem.restart_box
        try:
            while True:
                before = self.evaluations
                solver(self, start)
                if self.evaluations == before:
                    self.measure(start)
                self.restarts += 1
                start = self.best_point if box is None else self.rng.uniform(-box, box, len(start))
        except Spent:
            return self.scores + self.scores[-1:] * (len(self.marks) - len(self.scores))


Solver = Callable[[Rig, Vector], None]
