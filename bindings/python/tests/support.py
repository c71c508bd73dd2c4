"""Costs and helpers that the tests share."""

import numpy as np

from vmrp import Param, Readings

OPTIMUM = np.array([3.0, 0.6])
PARAMS = {"gain": Param(1.0, bounds=(0, 10)), "damping": Param(0.1, bounds=(0, 1))}


def valley(x):
    return (x[0] - 3) ** 2 + 10 * (x[1] - 0.2 * x[0]) ** 2


def line_fit(x):
    """Through three points, with a slope of at most 1: the best is (2, 1), at a price of 4."""
    return Readings(residuals=x[0] + x[1] * np.arange(3) - [1, 3, 5], limits=[x[1] - 1])


def advance(optimizer, count, cost=valley):
    """The points asked in `count` experiments."""
    points = []
    for _ in range(count):
        points.append(optimizer.ask().point.tolist())
        reply = cost(np.array(points[-1]))
        optimizer.tell(*reply if isinstance(reply, Readings) else [reply])
    return points


def failing_at(count, error, cost=valley):
    """`cost`, but its call number `count` runs `error`."""
    calls = []

    def experiment(x):
        calls.append(x.tolist())
        if len(calls) == count:
            error()
        return cost(x)

    experiment.calls = calls
    return experiment
