"""A set of problems with its budgets and peers, and a solver's scores on it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, ClassVar, Generic, Protocol, TypeVar

import numpy as np
from tqdm import tqdm

from numeric import Vector

# Problem name -> mean digits at each budget, then the share of breaches if the suite counts them.
Scores = dict[str, Vector]


class Spent(Exception):
    """Ends a run: the budget is used up, or the problem is solved to the last digit."""


class Named(Protocol):
    @property
    def name(self) -> str: ...


Problem = TypeVar("Problem", bound=Named)
Solver = TypeVar("Solver")


@dataclass(frozen=True)
class Suite(ABC, Generic[Problem, Solver]):
    name: str
    problems: Callable[[], Iterable[Problem]]  # runs of one name are adjacent
    peers: Mapping[str, Solver]
    budgets: tuple[int, ...]  # in units of `unit` evaluations
    # The last budget to which each slow peer runs. At 0 it is not run.
    slow_peers: Mapping[str, int] = field(default_factory=dict)

    unit: ClassVar[str]
    counts_breaches: ClassVar[bool]
    tie: ClassVar[float]  # the digits by which a peer may lead before the exit status is 1

    @abstractmethod
    def run(self, problem: Problem, solver: Solver, seed_set: int) -> list[float]:
        """One run's row of `Scores`."""

    def score(self, solver: Solver, seed_set: int = 0) -> Scores:
        problems = tqdm(list(self.problems()), desc=self.name, leave=False, disable=None)
        return {
            name: np.mean([self.run(problem, solver, seed_set) for problem in group], axis=0)
            for name, group in groupby(problems, lambda problem: problem.name)
        }

    def budgets_of(self, peer: str) -> tuple[int, ...]:
        last = self.slow_peers.get(peer, self.budgets[-1])
        return tuple(budget for budget in self.budgets if budget <= last)

    def labels(self) -> list[str]:
        return [f"{budget}{self.unit}" for budget in self.budgets]


AnySuite = Suite[Any, Any]
