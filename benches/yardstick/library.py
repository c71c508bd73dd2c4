"""Builds the Python package of a checkout of vmrp, and imports it."""

import fcntl
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias

from numeric import Vector

if TYPE_CHECKING:
    from vmrp import Optimizer

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TARGET = ROOT / "target/yardstick"

Method: TypeAlias = Literal["adaptive", "lean"]
# Takes a problem, a start, and the other arguments of `vmrp.Optimizer`.
NewOptimizer: TypeAlias = Callable[..., "Optimizer"]


class Declared(Protocol):
    @property
    def step(self) -> Vector: ...
    @property
    def lower(self) -> Vector: ...
    @property
    def upper(self) -> Vector: ...
    @property
    def single(self) -> bool: ...


@dataclass(frozen=True, kw_only=True)
class Build:
    """Which vmrp to compile, and how."""

    checkout: Path = ROOT
    micromath: bool = False


PLAIN = Build()


def load(build: Build, method: Method) -> NewOptimizer:
    if "vmrp" in sys.modules:
        raise RuntimeError("this process has imported another build of vmrp")
    with TemporaryDirectory() as scratch:
        shutil.unpack_archive(_wheel(build, Path(scratch)), scratch, "zip")
        sys.path.insert(0, scratch)
        import vmrp

        sys.path.remove(scratch)

    def new(problem: Declared, start: Vector, **settings: Any) -> "Optimizer":  # noqa: ANN401
        rows = zip(start, problem.step, problem.lower, problem.upper, strict=True)
        params = [vmrp.Param(x, step=step, bounds=(low, high)) for x, step, low, high in rows]
        dtype = "f32" if problem.single else "f64"
        return vmrp.Optimizer(params, method=method, dtype=dtype, **settings)

    return new


def _wheel(build: Build, folder: Path) -> Path:
    command = [sys.executable, "-m", "maturin", "build", "--release", "--quiet", f"--out={folder}"]
    command += [f"--target-dir={TARGET}", f"--interpreter={sys.executable}"]
    if build.micromath:
        command.append("--features=vmrp/micromath")
    TARGET.mkdir(parents=True, exist_ok=True)
    with (TARGET / "lock").open("w") as lock:
        # Another run could replace the library between the build and the packing.
        fcntl.flock(lock, fcntl.LOCK_EX)
        built = subprocess.run(command, cwd=build.checkout, capture_output=True, text=True)
    if built.returncode:
        raise RuntimeError(f"vmrp did not build:\n{built.stderr}")
    return next(folder.glob("*.whl"))
