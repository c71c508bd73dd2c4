"""vmrp, told only start, step and bounds."""

from functools import partial

import readings.product
from library import PLAIN, Build, Method, load
from numeric import Vector
from rig import Rig
from suite import AnySuite, Scores
from suites import CostSuite


class Product:
    """One build.

    With `one_number`, readings are summed into a cost before the optimizer hears them.
    """

    def __init__(
        self, build: Build = PLAIN, method: Method = "adaptive", one_number: bool = False
    ) -> None:
        self._new, self._one_number = load(build, method), one_number or method == "lean"

    def score(self, suite: AnySuite, seeds: int) -> list[Scores]:
        """The scores under each seed set."""
        solver = partial(readings.product.run, self._new, self._one_number)
        if isinstance(suite, CostSuite):
            solver = partial(self._run, "restart" if suite.restart else "stop")
        return [suite.score(solver, seed_set) for seed_set in range(seeds)]

    def _run(self, on_stall: str, rig: Rig, start: Vector) -> None:
        optimizer = self._new(rig.problem, start, seed=rig.rng.integers(2**63), on_stall=on_stall)
        rig.recommend = lambda: optimizer.solution().point.astype(float)
        while not optimizer.done:
            optimizer.tell(rig.measure(optimizer.ask().point.astype(float)))
