"""The CPU time of each call through Python, and the memory of a run. Run `python costs.py`."""

import multiprocessing
import resource
import time
from collections.abc import Callable

import numpy as np

import vmrp

# Parameters, residuals, limits, and the experiments that are run. The last three are a usual job,
# ten times its size, and ten times its length.
JOBS = [
    (2, 0, 0, 60),
    (8, 0, 0, 200),
    (32, 0, 0, 200),
    (100, 0, 0, 230),
    (3, 1000, 0, 30),
    (10, 500, 20, 100),
    (100, 5000, 200, 120),
    (10, 500, 20, 1000),
]
TIMED_TELLS = 20  # the last ones, when the model is fullest
REPEATS = 3


def milliseconds(call: Callable[[], object]) -> float:
    start = time.process_time()
    call()
    return 1000 * (time.process_time() - start)


def megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def row(job: tuple[int, int, int, int]) -> str:
    parameters, residuals, limits, length = job
    rng = np.random.default_rng(0)
    mixes = [rng.normal(size=(count, parameters)) / parameters for count in (residuals, limits)]
    before = megabytes()
    run = vmrp.Optimizer(
        np.zeros(parameters), residuals=residuals, limits=limits, on_stall="restart"
    )

    def ask_and_tell() -> float:
        x = run.ask().point - 1
        readings = float(x @ x + np.sum(x**4)), np.tanh(mixes[0] @ x), mixes[1] @ x - 1
        return milliseconds(lambda: (run.ask(), run.tell(*readings)))

    tells = [ask_and_tell() for _ in range(length)]
    snapshot, point = run.save(), run.solution().point
    calls: list[Callable[[], object]]
    calls = [run.save, run.report, lambda: run.predict(point), lambda: run.restore(snapshot)]
    times = [sum(tells[-TIMED_TELLS:]) / TIMED_TELLS]
    times += [min(milliseconds(call) for _ in range(REPEATS)) for call in calls]
    cells = [*map(str, job), *(f"{float(f'{each:.2g}'):g}" for each in times)]
    return " | ".join(["", *cells, f"{len(snapshot) // 1000}", f"{megabytes() - before:.0f}", ""])


if __name__ == "__main__":
    titles = ["Parameters", "Residuals", "Limits", "Experiments", "`ask` and `tell`", "`save`"]
    titles += ["`report`", "`predict`", "`restore`", "Snapshot, KB", "Memory, MB"]
    print("|", " | ".join(titles), "|\n|" + "--:|" * len(titles))
    # A process for each, so that each has its own peak of memory.
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        for line in pool.imap(row, JOBS):
            print(line.strip(), flush=True)
