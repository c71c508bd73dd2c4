"""The suites, of two kinds: an experiment gives one cost, or several readings."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import readings.problem
import readings.rig
from peers import PEERS
from problems import Problem, bbob, jobs
from readings import cutest
from readings.calibrations import calibrations
from readings.fit_peers import FIT_PEERS
from readings.guarded_rigs import guarded_rigs
from readings.limit_peers import LIMIT_PEERS
from rig import Rig, Solver
from suite import AnySuite, Suite


@dataclass(frozen=True)
class CostSuite(Suite[Problem, Solver]):
    restart: bool = True  # vmrp may use its restart policy, as pycma uses its own

    unit = "n"
    counts_breaches = False
    tie = 0.0

    def run(self, problem: Problem, solver: Solver, seed_set: int) -> list[float]:
        return Rig(problem, self.budgets, seed_set).run(solver)


@dataclass(frozen=True)
class ReadingsSuite(Suite[readings.problem.Problem, readings.rig.Solver]):
    unit = "(n+1)"
    counts_breaches = True
    tie = 0.1

    def run(
        self, problem: readings.problem.Problem, solver: readings.rig.Solver, seed_set: int
    ) -> list[float]:
        return readings.rig.Rig(problem, self.budgets, seed_set).run(solver)


HELD_OUT = (101, 102, 103)
BUDGETS = (20, 50, 200)
FIT_BUDGETS, LIMIT_BUDGETS = (2, 5, 10, 20, 50), (5, 10, 20, 50)

# How far the slow peers run. The time goes where they are meant to be strong.
NOISY = {"cobyqa": 50, "py-bobyqa": 50}
EXACT = NOISY | {"py-bobyqa": 0}

_ALL: Sequence[AnySuite] = (
    CostSuite("jobs", jobs, PEERS, BUDGETS, NOISY | {"py-bobyqa": 20}, restart=False),
    CostSuite("bbob5", partial(bbob, 5), PEERS, BUDGETS, EXACT),
    CostSuite("bbob10", partial(bbob, 10), PEERS, BUDGETS, EXACT),
    CostSuite("noisy5", partial(bbob, 5, noise=0.01), PEERS, BUDGETS, NOISY),
    CostSuite("noisy10", partial(bbob, 10, noise=0.01), PEERS, BUDGETS, NOISY),
    CostSuite("fresh5", partial(bbob, 5, HELD_OUT), PEERS, BUDGETS, EXACT),
    CostSuite("fresh10", partial(bbob, 10, HELD_OUT), PEERS, BUDGETS, EXACT),
    ReadingsSuite("fits", cutest.fits, FIT_PEERS, FIT_BUDGETS),
    ReadingsSuite("calibrations", calibrations, FIT_PEERS, FIT_BUDGETS),
    ReadingsSuite("limits", cutest.limits, LIMIT_PEERS, LIMIT_BUDGETS),
    ReadingsSuite("guarded-rigs", guarded_rigs, LIMIT_PEERS, LIMIT_BUDGETS),
)
SUITES = {suite.name: suite for suite in _ALL}
