"""Builds the Rust crate in `driver/` against a checkout of vmrp, and calls it."""

import ctypes
import fcntl
import json
import os
import subprocess
import sys
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from numeric import Vector

HERE = Path(__file__).resolve().parent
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


@dataclass(frozen=True)
class Shape:
    """One instance of the optimizer. Each adds to the build, so only those in use are compiled."""

    n: int
    single: bool
    residuals: bool = False
    limits: bool = False

    @property
    def has_readings(self) -> bool:
        return self.residuals or self.limits


@dataclass(frozen=True, kw_only=True)
class Call:
    """One run of the optimizer."""

    shape: Shape
    spec: Vector  # a row of start, step, lower and upper for each parameter
    seed: int
    restart: bool = False
    advice: Vector  # takes the point that the optimizer recommends so far
    measure: Callable[[Vector], float]
    readings: Vector | None = None  # `Readings` in driver/src/readings.rs; `measure` fills it


@dataclass(frozen=True, kw_only=True)
class Build:
    """Which vmrp to compile, and how."""

    checkout: Path = ROOT
    without: str | None = None  # a mechanism to switch off
    micromath: bool = False


PLAIN = Build()


class Library:
    """One build, for `shapes`."""

    def __init__(self, shapes: Collection[Shape], build: Build) -> None:
        self._loaded = _build(shapes, build)

    def solve(self, call: Call) -> None:
        shape, point, cost = call.shape, call.advice.copy(), ctypes.c_double()
        raised: list[BaseException] = []  # an exception can't cross the C call

        def measure() -> bool:
            try:
                cost.value = call.measure(point)
            except BaseException as error:
                raised.append(error)
                return False
            return True

        run = Run(
            n=shape.n,
            single=shape.single,
            restart=call.restart,
            seed=call.seed,
            spec=call.spec.ctypes.data,
            point=point.ctypes.data,
            advice=call.advice.ctypes.data,
            measure=Measure(measure),
            cost=ctypes.addressof(cost),
        )
        arguments: list[object] = [ctypes.byref(run)]
        if call.readings is not None:
            flags = map(ctypes.c_bool, (shape.residuals, shape.limits))
            arguments += [*flags, ctypes.c_void_p(call.readings.ctypes.data)]
        solve = self._loaded["solve" if call.readings is None else "solve_readings"]
        solve.restype = ctypes.c_bool
        if not solve(*arguments):
            raise ValueError(f"add {shape} to driver/src")
        if raised:
            raise raised[0]


def _build(shapes: Collection[Shape], build: Build) -> ctypes.CDLL:
    plain = {2 * s.n + s.single for s in shapes if not s.has_readings}
    with_readings = {4 * s.limits + 2 * s.residuals + s.single for s in shapes if s.has_readings}
    env = os.environ | {
        "YARDSTICK_SHAPES": str(sum(1 << bit for bit in plain)),
        "YARDSTICK_READINGS": str(sum(1 << bit for bit in with_readings)),
    }
    if without := build.without:
        env["RUSTFLAGS"] = f'{env.get("RUSTFLAGS", "")} --cfg vmrp_without="{without}"'
    # A folder for each variant, because the loader gives one path the same library every time.
    target = ROOT / "target/yardstick" / (f"without-{without}" if without else "whole")
    target.mkdir(parents=True, exist_ok=True)
    command = ["cargo", "build", "--release", "--quiet", f"--target-dir={target}"]
    if build.micromath:
        command.append("--features=vmrp/micromath")
    if build.checkout != ROOT:
        command += ["--config", f"paths=[{json.dumps(str(build.checkout))}]"]
    extension = "dylib" if sys.platform == "darwin" else "so"
    with (target / "lock").open("w") as lock:
        # Another run could replace the library between the build and the load.
        fcntl.flock(lock, fcntl.LOCK_EX)
        if subprocess.run(command, cwd=HERE / "driver", env=env, check=False).returncode:
            raise RuntimeError("the driver did not build; see cargo's errors above")
        return ctypes.CDLL(f"{target}/release/libyardstick_driver.{extension}")
