"""What runs several experiments at once: an executor, a pool, or a function like `map`."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from multiprocessing import get_context
from multiprocessing.pool import Pool
from typing import Any, TypeAlias

from ._checks import whole

Task: TypeAlias = Callable[[Any], Any]
Map: TypeAlias = Callable[[Task, Iterable[Any]], Iterable[Any]]
Workers: TypeAlias = int | Executor | Pool | Map | None
Start: TypeAlias = Callable[[list[Any]], list[Future[Any]]]
"""Starts the task for each argument."""

MOST_OPEN = 8  # the queries that the library can have open


def checked_width(workers: Workers, width: int | None, method: str) -> int:
    """How many experiments are to run at once."""
    own = _own_width(_owner(workers))
    if width is not None and whole(width, "width") == 0:
        raise ValueError("width must be 1 or more")
    if width is not None and (workers is None or not _runs_tasks(workers)):
        raise ValueError("width is for an executor or a function like map, given as workers")
    width = min(own if width is None else int(width), MOST_OPEN)
    if width > 1 and method == "lean":
        raise ValueError("workers needs the adaptive method, not the lean one")
    return width


@contextmanager
def starting(workers: Workers, width: int, task: Task) -> Iterator[Start]:
    owner = _owner(workers)
    if isinstance(owner, Pool):
        yield lambda arguments: [_applied(owner, task, each) for each in arguments]
    elif isinstance(owner, Executor):
        yield lambda arguments: [owner.submit(task, each) for each in arguments]
    elif callable(owner) or width == 1:
        yield lambda arguments: _mapped(owner if callable(owner) else map, task, arguments)
    else:
        # A fork can deadlock on a lock that another thread holds, and the bar has a thread. Each
        # process imports the task before it takes a query, which would wait meanwhile.
        with ProcessPoolExecutor(width, get_context("spawn"), callable, (task,)) as pool:
            yield lambda arguments: [pool.submit(task, each) for each in arguments]


def _owner(workers: Workers) -> Any:
    """A pool's `map` stands for the pool, which need not wait for a whole batch."""
    workers = getattr(workers, "_mapfunc", workers)  # SciPy wraps the workers that it passes on
    owner = getattr(workers, "__self__", None)
    return owner if isinstance(owner, Executor | Pool) else workers


def _runs_tasks(workers: Any) -> bool:
    return isinstance(workers, Executor | Pool) or callable(workers)


def _own_width(owner: Any) -> int:
    if owner is None or owner is map:
        return 1
    if _runs_tasks(owner):
        # The standard library has no public call for these.
        return getattr(owner, "_max_workers", None) or getattr(owner, "_processes", MOST_OPEN)
    width = (os.cpu_count() or 1) if owner == -1 else whole(owner, "workers")
    if width == 0:
        raise ValueError("workers must be 1 or more, -1 for every core, an executor or a map")
    return width


def _applied(pool: Pool, task: Task, argument: Any) -> Future[Any]:
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()
    pool.apply_async(task, (argument,), {}, future.set_result, future.set_exception)
    return future


@dataclass(frozen=True)
class _Caught:
    """Gives a task's result and its exception, since a map stops at the first that is raised."""

    task: Task

    def __call__(self, argument: Any) -> tuple[Any, Exception | None]:
        try:
            return self.task(argument), None
        except Exception as error:
            return None, error


def _mapped(apply: Map, task: Task, arguments: list[Any]) -> list[Future[Any]]:
    """The futures are done. If the map itself breaks off, the last has its exception."""
    replies: list[tuple[Any, BaseException | None]] = []
    try:
        for reply in apply(_Caught(task), arguments):
            replies.append(reply)
        if len(replies) != len(arguments):
            count, replies = len(replies), []
            raise ValueError(f"workers gave {count} results for {len(arguments)} experiments")
    except BaseException as error:
        replies[len(arguments) - 1 :] = [(None, error)]
    futures: list[Future[Any]] = [Future() for _ in replies]
    for future, (result, raised) in zip(futures, replies, strict=True):
        future.set_result(result) if raised is None else future.set_exception(raised)
    return futures
