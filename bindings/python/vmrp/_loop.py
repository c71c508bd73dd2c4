"""Runs the experiments that an optimizer asks for, one by one or in batches."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context
from typing import TYPE_CHECKING, Any, TypeAlias

from tqdm import tqdm

from ._checks import flag, whole
from ._native import ReplyError
from ._values import Query, Readings, Vector

if TYPE_CHECKING:
    from ._optimizer import Optimizer

Measure: TypeAlias = Callable[[Vector], float | Readings]
Map: TypeAlias = Callable[[Measure, Iterable[Vector]], Iterable[Any]]
Workers: TypeAlias = int | Map

MOST_OPEN = 8
QUIET_SECONDS = 2.0


def experiments(
    optimizer: "Optimizer", measure: Measure, workers: Workers, progress: bool | None
) -> Generator[None, None, None]:
    """Yields after each experiment is told. Queries that an exception leaves open come up again."""
    if not callable(measure):
        raise TypeError(f"the experiment must be a function, not {measure!r}")
    width = batch_width(workers, optimizer.method)
    with _bar(optimizer, progress) as bar, _mapping(workers, width) as apply:
        while not optimizer.done:
            batch = _batch(optimizer, width)
            # Copies, since an experiment may write to its argument.
            replies = apply(measure, [query.point.copy() for query in batch])
            for query, reply in zip(batch, replies, strict=True):
                _tell(optimizer, query, reply if isinstance(reply, Readings) else Readings(reply))
                if not bar.disable:
                    _advance(bar, optimizer.solution().value)
                yield


def batch_width(workers: Workers, method: str) -> int:
    if callable(workers):
        width = MOST_OPEN
    elif workers == -1:
        width = os.cpu_count() or 1
    else:
        width = whole(workers, "workers")
    if width == 0:
        raise ValueError("workers must be 1 or more, -1 for every core, or a function like map")
    if workers != 1 and method == "lean":
        raise ValueError("workers needs the adaptive method, not the lean one")
    return min(width, MOST_OPEN)


def _batch(optimizer: "Optimizer", width: int) -> list[Query]:
    batch = [optimizer.ask()]
    while len(batch) < width and (query := optimizer.ask_another()):
        batch.append(query)
    return batch


def _tell(optimizer: "Optimizer", query: Query, readings: Readings) -> None:
    try:
        optimizer.tell_for(query, *readings)
    except ReplyError:
        # An earlier reply of the batch ended the run, but this experiment was paid for.
        optimizer.tell_at(query.point, *readings)


@contextmanager
def _mapping(workers: Workers, width: int) -> Iterator[Map]:
    if callable(workers):
        yield workers
    elif width == 1:
        # `map` would take a StopIteration from the experiment for the end of the batch.
        yield lambda measure, points: (measure(point) for point in points)
    else:
        # A fork can deadlock on a lock that another thread holds, and the bar has a thread.
        with ProcessPoolExecutor(width, get_context("spawn")) as pool:
            yield pool.map


def _bar(optimizer: "Optimizer", progress: bool | None) -> Any:
    return tqdm(
        initial=optimizer.evaluations,
        total=optimizer.budget,
        unit=" experiments",
        mininterval=0.5,
        delay=QUIET_SECONDS if progress is None else 0,
        disable=progress is not None and not flag(progress, "progress"),
    )


def _advance(bar: Any, value: float | None) -> None:
    bar.set_postfix_str("" if value is None else f"best {value:.6g}", refresh=False)
    bar.update()
