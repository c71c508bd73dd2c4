"""Ask and tell."""

import math
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, Literal, Unpack

import numpy as np
from numpy.typing import DTypeLike

from . import _loop
from ._checks import MOST_U64, choice, number, whole
from ._declaration import GivenSettings, Param, Params, Settings, Shape, checked_params, float_type
from ._names import Names
from ._native import Core
from ._values import (
    Experiment,
    Finding,
    Purpose,
    Query,
    Readings,
    Report,
    Solution,
    Status,
    Values,
    Vector,
)

HISTORY_LENGTH = 100_000  # a run that tracks has no end
Told = tuple[float, list[float], list[float]]


class Optimizer:
    """Tunes parameters: `ask` for a point, measure it and `tell` the cost, until `done`.

    Bad input raises ValueError or TypeError, and changes nothing. It can be pickled at any moment.

    Args:
        params: A `Param` or a plain start for each parameter, in a sequence or by name.
        residuals: How many residuals each experiment gives, or their names.
        limits: How many limits each experiment measures, or their names.
        method: "adaptive" fits a model. "lean" is for cheap experiments and many parameters; it
            takes one number, and has no open queries, model or error bars.
        dtype: "f64", or "f32" to compute as firmware does. NumPy's types are taken too.
        seed: The same seed and the same costs give the same queries.
        budget: Stop after this many experiments.
        target: Stop once the solution's value is this good.
        maximize: Seek the highest value.
        noise: A hint: the standard deviation of repeated measurements at the start.
        tolerance: A gain smaller than this is not worth an experiment.
        on_stall: "stop", "restart" to search elsewhere, or "track" to follow a drift.
    """

    def __init__(
        self,
        params: Params,
        *,
        residuals: int | Iterable[str] = 0,
        limits: int | Iterable[str] = 0,
        method: Literal["adaptive", "lean"] = "adaptive",
        dtype: DTypeLike = "f64",
        **settings: Unpack[GivenSettings],
    ) -> None:
        self._names, self._params = checked_params(params)
        self._residual_names = Names.declared("residual", residuals)
        self._limit_names = Names.declared("limit", limits)
        self._method = choice(method, "method", ("adaptive", "lean"))
        self._dtype = float_type(dtype)
        self._settings = Settings().updated(settings)
        self._history: deque[Experiment] = deque(maxlen=HISTORY_LENGTH)
        self._core = self._new_core()

    def ask(self) -> Query:
        """The oldest open query, the same until it is answered. Once done, it is the solution."""
        return self._query(*self._core.ask())

    def ask_another(self) -> Query | None:
        """One more open query. None if done, out of budget, 8 are open, or a move is capped."""
        fields = self._core.ask_another()
        return None if fields is None else self._query(*fields)

    def withdraw(self, query: Query | int) -> None:
        """Closes a query whose reply will never come. Raises `ReplyError` if it is not open."""
        self._core.withdraw(_id(query))

    def tell(
        self,
        cost: float | None = None,
        residuals: Values | None = None,
        limits: Values | None = None,
    ) -> Status:
        """Answers the query that `ask` gives. NaN or an infinity means that the experiment failed.

        With residuals, the cost may be left out. A failure needs no residuals or limits.
        """
        return self._told(self._core.tell, self._checked(cost, residuals, limits))

    def tell_for(
        self,
        query: Query | int,
        cost: float | None = None,
        residuals: Values | None = None,
        limits: Values | None = None,
    ) -> Status:
        """Answers any open query, or its id. Raises `ReplyError` for a late or repeated reply."""
        return self._told(self._core.tell_for, _id(query), self._checked(cost, residuals, limits))

    def tell_at(
        self,
        point: Values,
        cost: float | None = None,
        residuals: Values | None = None,
        limits: Values | None = None,
    ) -> Status:
        """Takes an experiment that was not asked for. The open queries stay open."""
        checked = self._names.values(point), self._checked(cost, residuals, limits)
        with self._naming():
            return self._told(self._core.tell_at, *checked)

    def run(
        self,
        experiment: Callable[[Vector], float | Readings],
        *,
        workers: _loop.Workers = 1,
        progress: bool | None = None,
    ) -> Solution:
        """Asks and tells until done. After an exception or Ctrl-C, call it again to go on.

        Args:
            experiment: Takes a point, and gives its cost or `Readings`.
            workers: How many processes run experiments at once, -1 for every core, or a function
                like `map`, such as a thread pool's.
            progress: Whether to show a bar on stderr. By default it appears after two seconds.
        """
        for _ in _loop.experiments(self, experiment, workers, progress):
            pass
        return self.solution()

    @property
    def status(self) -> Status:
        return Status(self._core.status())

    @property
    def done(self) -> bool:
        return self._core.status() != Status.RUNNING

    @property
    def evaluations(self) -> int:
        """Experiments told in this run or unit, failed ones included."""
        return self._core.evaluations()

    @property
    def failures(self) -> int:
        return self._core.failures()

    @property
    def restarts(self) -> int:
        return self._core.restarts()

    @property
    def params(self) -> dict[Any, Param]:
        """The declarations by name, or by position if they have no names."""
        return dict(zip(self._names.keys, self._params, strict=True))

    @property
    def method(self) -> str:
        return self._method

    @property
    def budget(self) -> int | None:
        """As last declared here. A restored snapshot runs to its own, until `set_budget`."""
        return self._settings.budget

    @property
    def history(self) -> list[Experiment]:
        """The last 100,000 experiments. A pickle holds them, and a snapshot does not."""
        return list(self._history)

    def solution(self) -> Solution:
        """The parameters to use, at any time."""
        return self._solution(*self._core.solution())

    def best_sample(self) -> Solution:
        """The best value told. Under noise it is lucky: prefer the `solution`."""
        return self._solution(*self._core.best_sample())

    def residuals(self) -> Vector | None:
        """The residuals at the solution; None while it has no value."""
        return self._array(self._core.residuals())

    def limits(self) -> Vector | None:
        """The limits' readings at the solution; None while it has no value."""
        return self._array(self._core.limits())

    def prices(self) -> Vector | None:
        """For each limit, the gain for each unit that it is eased; None until all are met."""
        return self._array(self._core.prices())

    def noise(self) -> float:
        """The standard deviation of a measurement; 0 if none has been noticed."""
        return self._core.noise()

    def uncertainty(self) -> Vector | None:
        """The standard error of each parameter of the solution; None until it is known."""
        return self._array(self._core.uncertainty())

    def sensitivity(self) -> Vector | None:
        """For each parameter, roughly what one step from the optimum costs."""
        return self._array(self._core.sensitivity())

    def metric(self) -> Vector | None:
        """An estimate of the inverse Hessian, in your units; None until a curvature is known."""
        return self._array(self._core.metric())

    def remaining_gain(self) -> float | None:
        """How much better the model expects the total to get."""
        return self._core.remaining_gain()

    def predict(self, point: Values) -> tuple[float, float] | None:
        """The total that the model expects there, and its standard error; None if it can't say."""
        values = self._names.values(point)
        for index, value in enumerate(values):
            if not math.isfinite(value):
                raise ValueError(f"{self._names.label(index)} is not finite")
        return self._core.predict(values)

    def report(self) -> Report:
        """A few lines for a log, and the findings in them."""
        text, findings = self._core.report()
        text = self._reword(self._names.reword_points(text))
        return Report(text, tuple(self._finding(*fields) for fields in findings))

    def set_budget(self, evaluations: int | None) -> None:
        """Counts from the start of the run. A spent run goes on as if it had never stopped."""
        budget = None if evaluations is None else whole(evaluations, "budget")
        self._core.set_budget(MOST_U64 if budget is None else budget)
        self._settings = replace(self._settings, budget=budget)

    def plant_changed(self) -> None:
        """Says that the values so far are stale. The search keeps its place and its metric."""
        self._core.plant_changed()

    def next_unit(self) -> None:
        """Goes on to another unit of the same design. The count and the history start again."""
        self._core.next_unit()
        self._history.clear()

    def reconfigure(self, params: Params | None = None, **changes: Unpack[GivenSettings]) -> None:
        """Goes on under other declarations. A change closes the open queries, so ask again.

        What is not given stays as last declared here. A mapping may name only some parameters.
        """
        new_params = self._params
        if params is not None:
            new_params = self._redeclared(params)
        settings = self._settings.updated(changes)
        with self._naming():
            self._core.reconfigure(new_params, settings)
        self._params, self._settings = new_params, settings

    def save(self) -> bytes:
        """The whole run as a snapshot, which Rust and C open too."""
        return self._core.save()

    def restore(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Goes on bit for bit with a run saved by Python, Rust or C, or raises `SnapshotError`.

        The parameters, the goal, the method and the dtype must be declared as they were. The other
        settings come from the snapshot.
        """
        self._open(self._core.restore, snapshot)

    def carry_over(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Goes on with a run that was saved under other declarations, matched by position."""
        self._open(self._core.carry_over, snapshot)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_core": self.save(), "_history": self._history.copy()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._core = self._new_core()
        self._core.restore(state["_core"])

    def __repr__(self) -> str:
        best = self.solution()
        return f"<Optimizer: {self.status} after {self.evaluations}, {best.value} at {best.named}>"

    def _new_core(self) -> Core:
        counts = len(self._names), len(self._residual_names), len(self._limit_names)
        shape = Shape(self._method == "lean", self._dtype is np.float32, *counts)
        with self._naming():
            return Core(shape, self._params, self._settings)

    def _redeclared(self, params: Params) -> tuple[Param, ...]:
        if not isinstance(params, Mapping):
            given = params.tolist() if isinstance(params, np.ndarray) else params
            if not isinstance(given, list | tuple) or len(given) != len(self._names):
                raise ValueError(f"params must be {len(self._names)} parameters, or some by name")
            params = dict(zip(self.params, given, strict=True))
        for key in params.keys() - self.params.keys():
            raise ValueError(f"there is no parameter {key!r}")
        merged = self.params | dict(params)
        is_named = not isinstance(self._names.keys, range)
        return checked_params(merged if is_named else list(merged.values()))[1]

    def _open(self, read: Callable[[bytes], None], snapshot: object) -> None:
        if not isinstance(snapshot, bytes | bytearray | memoryview):
            raise TypeError(f"a snapshot must be bytes, not {type(snapshot).__name__}")
        with self._naming():
            read(bytes(snapshot))
        self._history.clear()

    def _checked(self, cost: object, residuals: object, limits: object) -> Told:
        value = 0.0 if cost is None and self._residual_names else number(cost, "the cost")
        if not math.isfinite(value) and residuals is None and limits is None:
            return value, [], []
        return value, self._residual_names.values(residuals), self._limit_names.values(limits)

    def _told(self, tell: Callable[..., None], *arguments: Any) -> Status:
        core = self._core
        evaluations, failures = core.evaluations(), core.failures()
        tell(*arguments)
        if core.evaluations() > evaluations:
            cost, residuals, limits = arguments[-1]
            squares = sum(r * r for r in residuals)
            total = math.nan if core.failures() > failures else cost + squares
            self._history.append(Experiment(total, max(limits, default=0) <= 0, core.solution()[1]))
        return self.status

    def _query(self, query_id: int, point: list[float], purpose: str) -> Query:
        return Query(np.array(point, self._dtype), self._names.keys, query_id, Purpose(purpose))

    def _solution(self, point: list[float], value: float | None, error: float | None) -> Solution:
        return Solution(np.array(point, self._dtype), self._names.keys, value, error)

    def _array(self, values: list[float] | list[list[float]] | None) -> Vector | None:
        return None if values is None else np.array(values, self._dtype)

    def _finding(self, kind: str, index: int | None, text: str) -> Finding:
        names = self._limit_names if kind == "limit in the way" else self._names
        return Finding(kind, None if index is None else names.keys[index], self._reword(text))

    def _reword(self, text: str) -> str:
        return self._limit_names.reword(self._names.reword(text))

    @contextmanager
    def _naming(self) -> Iterator[None]:
        try:
            yield
        except ValueError as error:
            error.args = (self._reword(str(error)),)
            raise


def _id(query: Query | int) -> int:
    return query.id if isinstance(query, Query) else whole(query, "a query's id")
