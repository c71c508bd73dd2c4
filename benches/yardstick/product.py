"""vmrp's default optimizer, told only start, step and bounds."""

from collections.abc import Iterable
from functools import partial

import numpy as np

import readings.product
from library import PLAIN, Build, Call, Library, Shape
from numeric import Vector
from problems import Problem
from rig import Rig
from suite import AnySuite, Scores
from suites import CostSuite


class Product:
    """One build, for `suites`.

    With `one_number`, readings are summed into a cost before the optimizer hears them.
    """

    def __init__(
        self, suites: Iterable[AnySuite], build: Build = PLAIN, one_number: bool = False
    ) -> None:
        shapes = {
            _shape(p) if isinstance(p, Problem) else readings.product.shape(p, one_number)
            for suite in suites
            for p in suite.problems()
        }
        self._library, self._one_number = Library(shapes, build), one_number

    def score(self, suite: AnySuite, seeds: int) -> list[Scores]:
        """The scores under each seed set."""
        solver = partial(readings.product.run, self._library, self._one_number)
        if isinstance(suite, CostSuite):
            solver = partial(self._run, suite.restart)
        return [suite.score(solver, seed_set) for seed_set in range(seeds)]

    def _run(self, restart: bool, rig: Rig, start: Vector) -> None:
        problem = rig.problem
        call = Call(
            shape=_shape(problem),
            spec=np.column_stack([start, problem.step, problem.lower, problem.upper]),
            seed=int(rig.rng.integers(2**63)),
            restart=restart,
            advice=start.copy(),
            measure=rig.measure,
        )
        rig.recommend = call.advice.copy
        self._library.solve(call)


def _shape(problem: Problem) -> Shape:
    return Shape(len(problem.start), problem.single)
