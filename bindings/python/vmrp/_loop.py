"""Runs the experiments that an optimizer asks for. A worker that is free gets the next at once."""

from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from ._checks import flag, function
from ._native import ReplyError
from ._values import Query, Readings
from ._workers import Start, Workers, checked_width, starting

if TYPE_CHECKING:
    from ._optimizer import Optimizer

QUIET_SECONDS = 2.0


@dataclass(frozen=True)
class Plan:
    """How experiments are run."""

    workers: Workers = 1
    width: int | None = None
    progress: bool | None = None
    by_name: bool = False


@dataclass(frozen=True)
class _WithKeywords:
    experiment: Callable[..., Any]

    def __call__(self, named: dict[str, Any]) -> Any:
        return self.experiment(**named)


def drive(
    optimizer: "Optimizer",
    experiment: Callable[..., Any],
    plan: Plan,
    wants_stop: Callable[[], bool] = lambda: False,
) -> bool:
    """Goes on until the run is done, or `wants_stop` after an experiment. True if it did.

    Whatever ends it, the experiments under way are awaited and told; a second Ctrl-C gives them up.
    The query of one that raised stays open.
    """
    function(experiment, "the experiment")
    width = checked_width(plan.workers, plan.width, optimizer.method)
    task = _WithKeywords(experiment) if plan.by_name else experiment
    with _bar(optimizer, plan.progress) as bar, starting(plan.workers, width, task) as start:
        bench, is_stopped = _Bench(optimizer, start, plan.by_name), False
        try:
            while not is_stopped and bench.fill(width):
                for future in bench.finished():
                    bench.tell(future)
                    _advance(bar, optimizer)
                    if is_stopped := wants_stop():
                        break
        except BaseException as error:
            for other in bench.drain():
                error.add_note(f"Another experiment raised {other!r}.")
            raise
        for other in bench.drain():
            raise other
    return is_stopped


class _Bench:
    """The experiments that are under way."""

    def __init__(self, optimizer: "Optimizer", start: Start, by_name: bool) -> None:
        self._optimizer, self._start, self._by_name = optimizer, start, by_name
        self._running: dict[Future[Any], Query] = {}

    def fill(self, width: int) -> bool:
        """Starts experiments until `width` are under way. False if none is."""
        optimizer, taken = self._optimizer, {query.id for query in self._running.values()}
        opened = optimizer.open_queries()
        # The budget does not allow for an experiment whose query has been closed, until it is told.
        if opened and taken <= {query.id for query in opened}:
            room = width - len(taken)
            queries = [query for query in opened if query.id not in taken][:room]
            while len(queries) < room and (query := optimizer.ask_another()):
                queries.append(query)
            if queries:
                futures = self._start(list(map(self._argument, queries)))
                self._running.update(zip(futures, queries, strict=False))
        return bool(self._running)

    def finished(self) -> list[Future[Any]]:
        """Waits for one, and gives all that are done in the order that they were started."""
        if not any(future.done() for future in self._running):
            wait(self._running, return_when=FIRST_COMPLETED)
        return [future for future in self._running if future.done()]

    def tell(self, future: Future[Any]) -> None:
        query, reply = self._running.pop(future), future.result()
        readings = reply if isinstance(reply, Readings) else Readings(reply)
        try:
            self._optimizer.tell_for(query, *readings)
        except ReplyError:
            # Another reply has ended the run, but this experiment was paid for.
            self._optimizer.tell_at(query, *readings)

    def drain(self) -> list[BaseException]:
        """Cancels what has not begun, tells the rest, and gives their exceptions."""
        self._running = {own: query for own, query in self._running.items() if not own.cancel()}
        errors = []
        while self._running:
            for future in self.finished():
                try:
                    self.tell(future)
                except BaseException as error:
                    if isinstance(error, KeyboardInterrupt) and error is not future.exception():
                        raise
                    errors.append(error)
        return errors

    def _argument(self, query: Query) -> Any:
        # A copy, since an experiment may write to its argument.
        return query.named if self._by_name else query.point.copy()


def _bar(optimizer: "Optimizer", progress: bool | None) -> Any:
    return tqdm(
        initial=optimizer.evaluations,
        total=optimizer.budget,
        unit=" experiments",
        mininterval=0.5,
        delay=QUIET_SECONDS if progress is None else 0,
        disable=progress is not None and not flag(progress, "progress"),
    )


def _advance(bar: Any, optimizer: "Optimizer") -> None:
    if not bar.disable:
        value = optimizer.solution().value
        bar.set_postfix_str("" if value is None else f"best {value:.6g}", refresh=False)
        bar.update()
