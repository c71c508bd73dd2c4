"""The suites, and a solver's scores on one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import groupby

import numpy as np
from tqdm import tqdm

from problems import Problem, Vector, bbob, jobs
from rig import Rig, Solver

Scores = dict[str, Vector]  # problem name -> mean digits at each budget


@dataclass(frozen=True)
class Suite:
    name: str
    problems: Callable[[], Iterable[Problem]]
    budgets: tuple[int, ...] = (20, 50, 200, 1000)  # evaluations for each parameter
    restart: bool = True  # vmrp may use its restart policy, as pycma uses its own
    slow_peers: bool = True

    def score(self, solver: Solver, seed_set: int = 0) -> Scores:
        problems = tqdm(list(self.problems()), desc=self.name, leave=False, disable=None)
        return {
            name: np.mean([Rig(p, self.budgets, seed_set).run(solver) for p in group], axis=0)
            for name, group in groupby(problems, lambda problem: problem.name)
        }


HELD_OUT = (101, 102, 103)
SHORT = (20, 50, 200)
SUITES = {
    suite.name: suite
    for suite in (
        Suite("jobs", jobs, SHORT, restart=False),
        Suite("bbob5", partial(bbob, 5)),
        Suite("bbob10", partial(bbob, 10)),
        Suite("noisy5", partial(bbob, 5, noise=0.01)),
        Suite("noisy10", partial(bbob, 10, noise=0.01)),
        Suite("fresh2", partial(bbob, 2, HELD_OUT)),
        Suite("fresh3", partial(bbob, 3, HELD_OUT)),
        Suite("fresh5", partial(bbob, 5, HELD_OUT)),
        Suite("fresh10", partial(bbob, 10, HELD_OUT)),
        Suite("fresh16", partial(bbob, 16, HELD_OUT), SHORT, slow_peers=False),
        Suite("fresh32", partial(bbob, 32, HELD_OUT[:1]), SHORT, slow_peers=False),
    )
}
