"""vmrp on a problem with readings."""

import numpy as np

from library import NewOptimizer
from readings.problem import Readings
from readings.rig import Rig

PENALTY = 1e3  # in gaps, for a limit exceeded by 1


def run(new: NewOptimizer, one_number: bool, rig: Rig) -> None:
    problem = rig.problem
    told = Readings() if one_number else problem.truth(problem.start)
    counts = {"residuals": len(told.residuals), "limits": len(told.limits)}
    optimizer = new(problem, problem.start, seed=rig.solver_seed, **counts)
    # Rounding a bound to f32 can move it outward.
    rig.recommend = lambda: problem.clip(optimizer.solution().point.astype(float))
    while not optimizer.done:
        read = rig.measure(problem.clip(optimizer.ask().point.astype(float)))
        if one_number:
            optimizer.tell(_penalized(read, problem.gap))
        else:
            optimizer.tell(read.cost, read.residuals, read.limits)


def _penalized(readings: Readings, gap: float) -> float:
    return readings.total + PENALTY * gap * float(np.sum(np.maximum(readings.limits, 0) ** 2))
