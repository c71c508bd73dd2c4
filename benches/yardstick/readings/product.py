"""vmrp's default optimizer on a problem with readings."""

import numpy as np

from library import Call, Library, Shape
from numeric import Vector
from readings.problem import Problem, Readings
from readings.rig import Rig

# As in driver/src/readings.rs. Smaller problems are padded, so that few shapes are compiled.
PARAMETERS, RESIDUALS, LIMITS = 16, 256, 40
FIXED_PARAMETER, MET_LIMIT = [0.0, 1.0, 0.0, 0.0], -1.0
PENALTY = 1e3  # in gaps, for a limit exceeded by 1


def shape(problem: Problem, one_number: bool) -> Shape:
    if one_number:
        return Shape(PARAMETERS, problem.single)
    first = problem.truth(problem.start)
    return Shape(PARAMETERS, problem.single, len(first.residuals) > 0, len(first.limits) > 0)


def run(library: Library, one_number: bool, rig: Rig) -> None:
    problem, n = rig.problem, len(rig.problem.start)
    spec = np.tile(FIXED_PARAMETER, (PARAMETERS, 1))
    spec[:n] = np.column_stack([problem.start, problem.step, problem.lower, problem.upper])
    buffer = np.concatenate([np.zeros(RESIDUALS), np.full(LIMITS, MET_LIMIT)])
    residuals, limits = np.split(buffer, [RESIDUALS])

    def measure(point: Vector) -> float:
        # Rounding a bound to f32 can move it outward.
        read = rig.measure(problem.clip(point[:n]))
        residuals[: len(read.residuals)], limits[: len(read.limits)] = read.residuals, read.limits
        return _penalized(read, problem.gap) if one_number else read.cost

    call = Call(
        shape=shape(problem, one_number),
        spec=spec,
        seed=rig.solver_seed,
        advice=spec[:, 0].copy(),
        measure=measure,
        readings=None if one_number else buffer,
    )
    rig.recommend = lambda: problem.clip(call.advice[:n])
    library.solve(call)


def _penalized(readings: Readings, gap: float) -> float:
    return readings.total + PENALTY * gap * float(np.sum(np.maximum(readings.limits, 0) ** 2))
