"""Problems whose experiment gives one cost: simulated tuning jobs and COCO's bbob functions."""

import ctypes
import math
import subprocess
import tempfile
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cocoex
import numpy as np

from numeric import Vector, as_f32, digits_of

HERE = Path(__file__).resolve().parent


@dataclass(frozen=True)
class Problem:
    name: str
    seed: int
    start: Vector
    step: Vector
    lower: Vector
    upper: Vector
    measure: Callable[[Vector, np.random.Generator], float]
    digits: Callable[[Vector], float]  # the score of a recommended point
    noisy: bool = False
    single: bool = False  # parameters and measurements are f32
    restart_box: float | None = None  # restart anywhere in [-box, box]; None: from the best point
    solved_below: float = -math.inf  # a measurement under this is sure to score every digit


def jobs(seeds: int = 20) -> Iterator[Problem]:
    """Each job, from starts scattered by half a step. Up to 6 digits of the first gap."""
    with tempfile.TemporaryDirectory() as scratch:
        built = f"{scratch}/jobs.so"
        flags = ["-std=c11", "-O2", "-ffp-contract=off", "-shared", "-fPIC"]
        subprocess.run(["cc", *flags, HERE / "jobs.c", "-o", built, "-lm"], check=True)
        library = ctypes.CDLL(built)
    for name, spec in tomllib.loads((HERE / "jobs.toml").read_text()).items():
        job = getattr(library, name)
        job.argtypes, job.restype = [ctypes.c_void_p, ctypes.c_uint64], ctypes.c_double
        for seed in range(seeds):
            yield _job_problem(name, spec, job, seed)


def _job_problem(
    name: str, spec: dict[str, Any], job: Callable[[int, int], float], seed: int
) -> Problem:
    def cost(x: Vector, noise_seed: int = 0) -> float:
        point = as_f32(x)
        return job(point.ctypes.data, noise_seed)

    nominal, step, lower, upper = (as_f32(spec[key]) for key in ("start", "step", "lower", "upper"))
    rng = np.random.default_rng(seed)
    while True:
        start = as_f32(np.clip(nominal + step * rng.uniform(-0.5, 0.5, len(step)), lower, upper))
        first_gap = cost(start) - spec["best"]
        if math.isfinite(first_gap):
            break
    return Problem(
        name,
        seed,
        start,
        step,
        lower,
        upper,
        measure=lambda x, rng: float(np.float32(cost(x, rng.bit_generator.random_raw() | 1))),
        digits=lambda x: digits_of((cost(x) - spec["best"]) / first_gap, 6),
        noisy=spec["kind"] == "noisy",
        single=True,
    )


def bbob(n: int, instances: Sequence[int] = (1, 2, 3), noise: float = 0) -> Iterator[Problem]:
    """The 24 functions, unbounded, in f64. Up to 10 digits: a gap of 1e2 is 0 and 1e-8 is 10.

    With `noise`, an experiment reports the gap to the optimum with that relative error.
    """
    for index in range(1, 25):
        for instance in instances:
            yield _bbob_problem(n, index, instance, noise)


def _bbob_problem(n: int, index: int, instance: int, noise: float) -> Problem:
    f: Callable[[Vector], float]
    f = bare = cocoex.BareProblem("bbob", index, n, instance)
    optimum: float = bare.best_value()

    def exact(x: Vector, _rng: np.random.Generator) -> float:
        return f(x)

    def noisy(x: Vector, rng: np.random.Generator) -> float:
        return (f(x) - optimum) * (1 + noise * rng.standard_normal())

    return Problem(
        name=f"f{index}",
        seed=instance,
        start=np.random.default_rng([index, instance]).uniform(-4, 4, n),
        step=np.full(n, 2.0),
        lower=np.full(n, -np.inf),
        upper=np.full(n, np.inf),
        measure=noisy if noise else exact,
        digits=lambda x: digits_of((f(x) - optimum) / 100, 10),
        noisy=noise > 0,
        restart_box=4,
        solved_below=-math.inf if noise else optimum + 0.5e-8,
    )
