"""The time of each call through Python, midway through a noisy run. Run `python calls.py`."""

import copy
import pickle
import time
from collections.abc import Callable
from typing import Literal

import numpy as np
from numpy.typing import NDArray

import vmrp

SIZES = (2, 8, 32)
ATTEMPTS = 9
PARAM = vmrp.Param(1.0, bounds=(0, 10))
READS = ["ask", "solution", "save"]
OPTIMIZER_READS = ["open_queries", "best_sample", "noise", "report", "metric", "sensitivity"]
ADAPTIVE_CALLS = ["ask_another", "next_unit", "remaining_gain", "uncertainty"]

# The arguments of each call, by its name.
Calls = dict[str, tuple[object, ...]]
rng = np.random.default_rng(0)


def measure(x: NDArray[np.floating]) -> float:
    return float(np.arange(1, len(x) + 1) @ (x - 3) ** 2 + rng.uniform(0, 0.01))


def optimizer(size: int, method: Literal["adaptive", "lean"]) -> tuple[object, Calls]:
    run = vmrp.Optimizer([PARAM] * size, method=method, dtype="f32", budget=10_000)
    for _ in range(8 * size + 20):
        run.tell(measure(run.ask().point))
    query, snapshot, rows = run.ask(), run.save(), run.history[-1:]
    value, wider = measure(query.point), [vmrp.Param(1.0, bounds=(0, 20))] * size
    calls: Calls = dict.fromkeys([*READS, *OPTIMIZER_READS, "plant_changed"], ())
    calls |= {"tell": (value,), "tell_for": (query, value), "tell_at": (query.point, value)}
    calls |= {"tell_rows": (rows,), "reconfigure": (wider,)}
    calls |= {"restore": (snapshot,), "carry_over": (snapshot,)}
    if method == "adaptive":
        calls |= dict.fromkeys(ADAPTIVE_CALLS, ())
        calls |= {"withdraw": (query,), "predict": (query.point,)}
    return run, calls


def duel(size: int) -> tuple[object, Calls]:
    run = vmrp.Duel([PARAM] * size, dtype="f32", budget=8 * size)
    run.run(lambda first, second: "first" if measure(first) < measure(second) else "second")
    run.set_budget(None)
    calls: Calls = dict.fromkeys(READS, ())
    calls |= {"tell": ("first",), "tell_for": (run.ask(), "first"), "restore": (run.save(),)}
    return run, calls


def microseconds(call: Callable[..., object], arguments: tuple[object, ...]) -> float:
    start = time.perf_counter()
    call(*arguments)
    return 1e6 * (time.perf_counter() - start)


def times(run: object, calls: Calls) -> dict[str, float]:
    """The fastest of a few attempts, each on a copy of the run."""
    copies = range(ATTEMPTS)
    return {
        name: min(microseconds(getattr(copy.copy(run), name), arguments) for _ in copies)
        for name, arguments in calls.items()
    } | {"pickle": min(microseconds(pickle.dumps, (run,)) for _ in copies)}


if __name__ == "__main__":
    for title, columns in [
        ("Adaptive", [times(*optimizer(size, "adaptive")) for size in SIZES]),
        ("Lean", [times(*optimizer(size, "lean")) for size in SIZES]),
        ("Duel", [times(*duel(size)) for size in SIZES]),
    ]:
        print(f"\n| {title}, µs at N = |", " | ".join(map(str, SIZES)), "|\n|---|--:|--:|--:|")
        for name in columns[0]:
            print(f"| {name} |", " | ".join(f"{column[name]:.1f}" for column in columns), "|")
