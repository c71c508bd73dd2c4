"""Ask and tell."""

import copy
import math
import zlib
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, Literal, NamedTuple, Unpack

import numpy as np
from numpy.typing import DTypeLike

from . import _loop, _report
from ._checks import MOST_U64, choice, flag, number, whole
from ._declaration import GivenSettings, Params, Settings, Shape
from ._history import Columns, History, Row
from ._names import Names
from ._native import Core
from ._space import Space, snapshot_bytes
from ._tuner import Tuner
from ._values import (
    Experiment,
    Finding,
    Point,
    Purpose,
    Query,
    Readings,
    Report,
    Solution,
    Status,
    Values,
    Vector,
)
from ._workers import Workers

NO_READINGS = np.empty(0)


class Told(NamedTuple):
    cost: float
    residuals: list[float]
    limits: list[float]


class Optimizer(Tuner):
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

    _core: Core
    _margins: Vector | None = None  # how far `minimize` has eased each limit, for its equalities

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
        self._space = Space.declared(params, dtype)
        self._residual_names = Names.declared("residual", residuals)
        self._limit_names = Names.declared("limit", limits)
        self._method = choice(method, "method", ("adaptive", "lean"))
        self._settings = Settings().updated(settings)
        self._history: list[Experiment] = []
        self._core = self._new_core()

    def ask(self) -> Query:
        """The oldest open query, the same until it is answered. Once done, it is the solution."""
        return self._query(*self._core.ask())

    def ask_another(self) -> Query | None:
        """One more open query. None if done, out of budget, 8 are open, or a move is capped."""
        fields = self._core.ask_another()
        return None if fields is None else self._query(*fields)

    def open_queries(self) -> list[Query]:
        """Those that wait for a reply, the oldest first. A pickle and a snapshot keep them."""
        return [self._query(*fields) for fields in self._core.open_queries()]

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

        So does a value that is masked or `pandas.NA`. A failure needs no other readings. With
        residuals, the cost may be left out.
        """
        return self._reply(None, self._checked(cost, residuals, limits))

    def tell_for(
        self,
        query: Query | int,
        cost: float | None = None,
        residuals: Values | None = None,
        limits: Values | None = None,
    ) -> Status:
        """Answers any open query, or its id. Raises `ReplyError` for a late or repeated reply."""
        return self._reply(_id(query), self._checked(cost, residuals, limits))

    def tell_at(
        self,
        point: Values | Point,
        cost: float | None = None,
        residuals: Values | None = None,
        limits: Values | None = None,
    ) -> Status:
        """Takes an experiment that was not asked for. The open queries stay open."""
        purpose = point.purpose if isinstance(point, Query) else None
        values, told = self._space.values(point), self._checked(cost, residuals, limits)
        return self._tell_unasked(values, told, purpose)

    def tell_rows(self, rows: Any) -> Status:
        """Takes earlier experiments: a history, or its dicts or DataFrame. They use up the budget.

        A row needs a column for each parameter, residual and limit, and "cost". Others are ignored.
        A blank reading is a failure. If any row is refused, none is taken.
        """
        checked = list(Columns(*self._all_names).rows(rows))
        snapshot, length = self._core.save(), len(self._history)
        try:
            for row in checked:
                self._tell_row(row)
        except BaseException:
            self._core.restore(snapshot)
            del self._history[length:]
            raise
        return self.status

    def run(
        self,
        experiment: Callable[..., float | Readings],
        *,
        by_name: bool = False,
        workers: Workers = 1,
        width: int | None = None,
        progress: bool | None = None,
    ) -> Solution:
        """Asks and tells until done. After an exception or Ctrl-C, call it again to go on.

        Args:
            experiment: Takes a point as an array, and gives its cost or `Readings`.
            by_name: Give it the point as keywords instead, with whole numbers as `int`.
            workers: How many processes run experiments at once, or -1 for every core. Or an
                executor, a `multiprocessing` pool, or a function like `map`.
            width: How many experiments the executor or function gets at once. By default, as many
                as it has workers, or 8 if it does not say. No more than 8 ever run.
            progress: Whether to show a bar on stderr. By default it appears after two seconds.
        """
        if flag(by_name, "by_name") and not self._space.names.are_given:
            raise ValueError("by_name needs parameters that are declared by name")
        _loop.drive(self, experiment, _loop.Plan(workers, width, progress, by_name))
        return self.solution()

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
    def method(self) -> str:
        return self._method

    @property
    def budget(self) -> int | None:
        """As last declared here. A restored snapshot runs to its own, until `set_budget`."""
        return self._settings.budget

    @property
    def history(self) -> History:
        """A list of every experiment, with `to_dicts` and `to_frame`. It is not in a snapshot."""
        return History(self._history, self._all_names)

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

    def predict(self, point: Values | Point) -> tuple[float, float] | None:
        """The total that the model expects there, and its standard error; None if it can't say."""
        values = self._space.values(point)
        for index, value in enumerate(values):
            if not math.isfinite(value):
                raise ValueError(f"{self._space.names.label(index)} is not finite")
        return self._core.predict(self._space.inward(values))

    def report(self) -> Report:
        """The answer with its error bars, the limits with their prices, and what looks wrong."""
        start, found = self._core.report()
        findings = tuple(self._finding(*fields) for fields in found)
        text = _report.written(self, self._solution(*start), self._limit_names, findings)
        return Report(text, findings)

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
        space = self._space if params is None else self._space.redeclared(params)
        settings = self._settings.updated(changes)
        is_shifted = not space.shifts_like(self._space)
        self._core.reconfigure(space.inner_params, settings)
        self._space, self._settings = space, settings
        if is_shifted:
            self._forget_values()

    def carry_over(self, snapshot: bytes | bytearray | memoryview) -> None:
        """Goes on with a run that was saved under other declarations, matched by position."""
        snapshot = snapshot_bytes(snapshot)
        is_shifted = not self._space.shifts_as_in(snapshot)
        self._core.carry_over(snapshot)
        self._history.clear()
        if is_shifted:
            self._forget_values()

    def __setstate__(self, state: dict[str, Any]) -> None:
        own = vars(self)
        own.update(state, _history=list(state["_history"]))
        if "_space" in state:
            snapshot = zlib.decompress(state["_core"])
        else:  # as 0.2.0 wrote it
            self._space = Space(own.pop("_names"), own.pop("_params"), own.pop("_dtype"))
            snapshot = state["_core"]
        self._core = self._new_core()
        self._core.restore(snapshot)

    def __repr__(self) -> str:
        best = self.solution()
        return f"<Optimizer: {self.status} after {self.evaluations}, {best.value} at {best.named}>"

    @property
    def _all_names(self) -> tuple[Names, Names, Names]:
        return self._space.names, self._residual_names, self._limit_names

    def _new_core(self) -> Core:
        space = self._space
        shape = Shape(self._method == "lean", space.is_single, *map(len, self._all_names))
        return Core(shape, space.labels, space.inner_params, self._settings)

    def _with_limits(self, count: int) -> "Optimizer":
        """This run, which has not begun; or, if it has another number of limits, a like one."""
        if count == len(self._limit_names):
            return self
        like = copy.copy(self)
        like._limit_names = Names.declared("limit", count)
        like._core = like._new_core()
        return like

    def _forget_values(self) -> None:
        """A grid has moved, so the library's points are no longer those that were run."""
        self._core.plant_changed()

    def _checked(self, cost: object, residuals: object, limits: object) -> Told:
        value = 0.0 if cost is None and self._residual_names else number(cost, "the cost")
        groups = (self._residual_names, residuals), (self._limit_names, limits)
        read = [None if given is None else names.values(given) for names, given in groups]
        if None in read:
            has_failed = not np.isfinite([value, *(read[0] or ()), *(read[1] or ())]).all()
            for place, (names, given) in enumerate(groups):
                if given is None:
                    read[place] = [math.nan] * len(names) if has_failed else names.values(None)
        return Told(value, read[0] or [], read[1] or [])

    def _reply(self, query_id: int | None, told: Told) -> Status:
        if answered := self._core.tell(query_id, told):
            query = self._query(*answered[0])
            self._log(query, query.purpose, told, *answered[1])
        return self.status

    def _tell_unasked(self, values: list[float], told: Told, purpose: Purpose | None) -> Status:
        inner = self._space.inward(values)
        outcome = self._core.tell_at(inner, told)
        self._log(self._space.outward(Point, inner), purpose, told, *outcome)
        return self.status

    def _tell_row(self, row: Row) -> None:
        """A row that answers an open query is its reply, so a run's own log replays."""
        values, told = self._space.mended(row.point), Told(row.cost, row.residuals, row.limits)
        # A reply would tell the move caps that the actuator stands there.
        if all(param.max_move is None for param in self._space.params):
            points = self._space.array([row.point, values])
            for query in self.open_queries():
                if (points == query.point).all(axis=1).any():
                    self._reply(query.id, told)
                    return
        try:
            self._tell_unasked(values, told, None)
        except ValueError as error:
            raise ValueError(f"{row.label}: {error}") from None

    def _log(
        self, at: Point, purpose: Purpose | None, told: Told, has_failed: bool, best: float | None
    ) -> None:
        cost, residuals, limits = told
        total = math.nan if has_failed else cost + sum(r * r for r in residuals)
        entry = Experiment(total, not any(limit > 0 for limit in limits), best)
        entry.named, entry.purpose, entry.time = at.named, purpose, datetime.now(UTC)
        entry.cost, entry.residuals, entry.limits = cost, _kept(residuals), _kept(limits)
        self._history.append(entry)

    def _query(self, query_id: int, point: list[float], purpose: str) -> Query:
        return self._space.outward(Query, point, query_id, Purpose(purpose))

    def _solution(self, point: list[float], value: float | None, error: float | None) -> Solution:
        return self._space.outward(Solution, point, value, error)

    def _array(self, values: list[float] | list[list[float]] | None) -> Vector | None:
        return None if values is None else self._space.array(values)

    def _finding(self, kind: str, subject: tuple[str, int] | None, text: str) -> Finding:
        if subject is None:
            return Finding(kind, None, text)
        noun, index = subject
        names = next(names for names in self._all_names if names.noun == noun)
        return Finding(kind, names.keys[index], text.replace(f"{noun} {index}", names.label(index)))


def _kept(readings: list[float]) -> Vector:
    return np.array(readings) if readings else NO_READINGS


def _id(query: Query | int) -> int:
    return query.id if isinstance(query, Query) else whole(query, "a query's id")
