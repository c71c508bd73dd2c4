"""vmrp's default optimizer, built from this checkout and told only start, step and bounds."""

import ctypes
import fcntl
import os
import subprocess
import sys
from collections.abc import Iterable
from functools import partial

import numpy as np

from problems import HERE, Vector
from rig import Rig
from suites import Scores, Suite

ROOT = HERE.parents[1]
Measure = ctypes.CFUNCTYPE(ctypes.c_bool)


class Run(ctypes.Structure):
    """Mirrors `Run` in driver/src/lib.rs."""

    _fields_ = (
        ("n", ctypes.c_size_t),
        ("single", ctypes.c_bool),
        ("restart", ctypes.c_bool),
        ("seed", ctypes.c_uint64),
        ("spec", ctypes.c_void_p),
        ("point", ctypes.c_void_p),
        ("advice", ctypes.c_void_p),
        ("measure", Measure),
        ("cost", ctypes.c_void_p),
    )


class Product:
    """One build of the driver, for `suites`, with the mechanism `without` switched off."""

    def __init__(
        self, suites: Iterable[Suite], without: str | None = None, micromath: bool = False
    ) -> None:
        self._solve = _build(suites, without, micromath).solve
        self._solve.argtypes, self._solve.restype = [ctypes.POINTER(Run)], ctypes.c_bool

    def score(self, suite: Suite, seeds: int) -> list[Scores]:
        """The scores under each seed set."""
        solver = partial(self._run, suite.restart)
        return [suite.score(solver, seed_set) for seed_set in range(seeds)]

    def _run(self, restart: bool, rig: Rig, start: Vector) -> None:
        problem = rig.problem
        spec = np.column_stack([start, problem.step, problem.lower, problem.upper])
        point, advice, cost = start.copy(), start.copy(), ctypes.c_double()
        rig.recommend = advice.copy
        raised: list[BaseException] = []  # an exception can't cross the C call

        def measure() -> bool:
            try:
                cost.value = rig.measure(point)
            except BaseException as error:
                raised.append(error)
                return False
            return True

        run = Run(
            n=len(start),
            single=problem.single,
            restart=restart,
            seed=int(rig.rng.integers(2**63)),
            spec=spec.ctypes.data,
            point=point.ctypes.data,
            advice=advice.ctypes.data,
            measure=Measure(measure),
            cost=ctypes.addressof(cost),
        )
        if not self._solve(run):
            raise ValueError(f"add dimension {len(start)} to driver/src/lib.rs")
        if raised:
            raise raised[0]


def _build(suites: Iterable[Suite], without: str | None, micromath: bool) -> ctypes.CDLL:
    shapes = {2 * len(p.start) + p.single for suite in suites for p in suite.problems()}
    env = os.environ | {"YARDSTICK_SHAPES": str(sum(1 << shape for shape in shapes))}
    if without:
        env["RUSTFLAGS"] = f'{env.get("RUSTFLAGS", "")} --cfg vmrp_without="{without}"'
    # A folder for each variant, because the loader gives one path the same library every time.
    target = ROOT / "target/yardstick" / (f"without-{without}" if without else "whole")
    target.mkdir(parents=True, exist_ok=True)
    command = ["cargo", "build", "--release", "--quiet", f"--target-dir={target}"]
    if micromath:
        command.append("--features=vmrp/micromath")
    extension = "dylib" if sys.platform == "darwin" else "so"
    with (target / "lock").open("w") as lock:
        # Another run could replace the library between the build and the load.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if subprocess.run(command, cwd=HERE / "driver", env=env, check=False).returncode:
            raise RuntimeError("the driver did not build; see cargo's errors above")
        return ctypes.CDLL(f"{target}/release/libyardstick_driver.{extension}")
