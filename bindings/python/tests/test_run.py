import itertools
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from multiprocessing.pool import ThreadPool

import pytest
from numpy.testing import assert_allclose
from support import OPTIMUM, PARAMS, failing_at, valley

import vmrp
from vmrp import Optimizer, Param, Status

ACCIDENTS = [
    (lambda: signal.raise_signal(signal.SIGINT), KeyboardInterrupt),
    (lambda: 1 / 0, ZeroDivisionError),
]


@pytest.mark.parametrize(("accident", "error"), ACCIDENTS)
def test_an_interrupted_run_goes_on_as_if_unbroken(accident, error):
    broken, whole = Optimizer(PARAMS, budget=30), Optimizer(PARAMS, budget=30)
    with pytest.raises(error):
        broken.run(failing_at(9, accident))
    assert broken.evaluations == 8
    broken.run(valley), whole.run(valley)
    assert (broken.save(), broken.history) == (whole.save(), whole.history)


@pytest.mark.parametrize(("accident", "error"), ACCIDENTS)
@pytest.mark.parametrize("workers", [1, map])
def test_an_interrupted_batch_goes_on(accident, error, workers):
    optimizer = Optimizer(PARAMS, budget=100)
    with pytest.raises(error):
        optimizer.run(failing_at(11, accident), workers=map)
    assert optimizer.evaluations == 10
    assert_allclose(optimizer.run(valley, workers=workers).point, OPTIMUM, atol=1e-2)


def test_workers_run_at_once_and_keep_to_the_budget():
    meeting = threading.Barrier(2, timeout=60)

    def in_pairs(x):
        meeting.wait()
        return valley(x)

    optimizer = Optimizer(PARAMS, budget=12, on_stall="track")
    with ThreadPoolExecutor(2) as pool:
        optimizer.run(in_pairs, workers=pool.map)
    assert (optimizer.status, optimizer.evaluations) == (Status.BUDGET_SPENT, 12)


def test_a_batch_that_outlasts_the_run_is_still_counted():
    for seed in range(5):
        optimizer, counted = Optimizer(PARAMS, seed=seed, target=0.01), failing_at(0, None)
        optimizer.run(counted, workers=lambda f, points: [f(x) for x in points])
        assert (optimizer.status, optimizer.evaluations) == ("target reached", len(counted.calls))


def test_workers_keep_to_a_move_cap():
    counted = failing_at(0, None, lambda x: (x[0] - 3) ** 2)
    Optimizer([Param(0, max_move=0.5)], budget=40).run(counted, workers=map)
    assert (
        max(abs(a - b) for [a], [b] in zip(counted.calls, counted.calls[1:], strict=False)) <= 0.5
    )


@pytest.mark.parametrize(
    ("progress", "quiet_seconds", "is_shown"),
    [(True, 1e6, True), (None, 1e6, False), (None, 0, True), (False, 0, False)],
)
def test_progress_shows_on_long_runs(progress, quiet_seconds, is_shown, capsys, monkeypatch):
    monkeypatch.setattr(vmrp._loop, "QUIET_SECONDS", quiet_seconds)
    Optimizer(PARAMS, budget=6).run(valley, progress=progress)
    shown = capsys.readouterr().err
    assert "6/6" in shown and "best" in shown if is_shown else shown == ""


def eager_map(task, points):
    return [task(point) for point in points]


@pytest.mark.parametrize(
    ("make", "pick", "width", "expected"),
    [
        (ThreadPoolExecutor, lambda pool: pool, None, 3),
        (ThreadPoolExecutor, lambda pool: pool.map, None, 3),
        (ThreadPoolExecutor, lambda pool: pool, 2, 2),
        (ThreadPool, lambda pool: pool.map, None, 3),
        (ThreadPool, lambda pool: lambda task, points: pool.map(task, points), 2, 2),
    ],
)
def test_the_width_is_the_users_or_the_executors(make, pick, width, expected):
    optimizer, counts = Optimizer(PARAMS, budget=20), []
    ask_another = optimizer.ask_another

    def counting():
        query = ask_another()
        counts.append(len(optimizer.open_queries()))
        return query

    optimizer.ask_another = counting
    with make(3) as pool:
        optimizer.run(valley, workers=pick(pool), width=width)
    assert (max(counts), optimizer.evaluations) == (expected, 20)


def test_a_free_worker_does_not_wait_for_a_slow_one():
    calls, others_are_done = itertools.count(1), threading.Event()

    def experiment(x):
        call = next(calls)
        if call == 2:
            assert others_are_done.wait(60)
        if call == 12:
            others_are_done.set()
        return valley(x)

    optimizer = Optimizer(PARAMS, budget=12)
    with ThreadPoolExecutor(2) as pool:
        optimizer.run(experiment, workers=pool.map)
    assert optimizer.evaluations == 12


@pytest.mark.parametrize("accident", [lambda: 1 / 0, lambda: next(iter([])), lambda: "text"])
@pytest.mark.parametrize("pick", [lambda pool: pool.map, lambda pool: eager_map])
def test_one_exception_loses_no_other_result(accident, pick):
    calls, finished = itertools.count(), []

    def experiment(x):
        if next(calls) == 0:
            time.sleep(0.02)
            return accident()
        time.sleep(0.04)
        finished.append(x)
        return valley(x)

    run = Optimizer(PARAMS, budget=8)
    with ThreadPoolExecutor(8) as pool, pytest.raises((ArithmeticError, StopIteration, TypeError)):
        run.run(experiment, workers=pick(pool))
    assert run.evaluations == len(finished) > 0
    run.run(valley)
    assert run.evaluations == 8


def test_ctrl_c_waits_for_the_experiments_under_way():
    meeting = threading.Barrier(2, timeout=60)

    def experiment(x):
        if meeting.wait() == 0:
            time.sleep(0.1)
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        time.sleep(0.3)
        return valley(x)

    run = Optimizer(PARAMS, budget=2)
    with ThreadPoolExecutor(2) as pool, pytest.raises(KeyboardInterrupt):
        run.run(experiment, workers=pool)
    assert run.evaluations == 2


def test_a_map_that_drops_results_is_refused():
    run = Optimizer(PARAMS)
    with pytest.raises(ValueError, match="gave 1 results for 2 experiments"):
        run.run(valley, workers=lambda task, points: [task(points[1])], width=2)
    assert run.evaluations == 0
