"""A rig of the Rust program, so that the peers meet the same landscapes and sensors as vmrp."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
PROGRAM = Path(__file__).resolve().parents[3] / "target/release/rigs"


class ServedRig:
    """Speaks the lines of src/serve.rs."""

    def __init__(self, requests: IO[str], replies: IO[str]) -> None:
        self._requests, self._replies = requests, replies
        self.step, self.lower, self.upper, self.spread, *start = self._reply()
        self.start = np.array(start)

    def measure(self, point: Vector) -> float:
        return self._exchange(point)[0]

    def true_cost(self, point: Vector) -> float:
        return self._exchange(point)[1]

    def _exchange(self, point: Vector) -> list[float]:
        print(*point, file=self._requests, flush=True)
        return self._reply()

    def _reply(self) -> list[float]:
        return [float(word) for word in self._replies.readline().split()]


@contextmanager
def served(landscape: str, sensor: str, n: int, seed: int) -> Iterator[ServedRig]:
    command = [str(PROGRAM), "serve", landscape, sensor, str(n), str(seed)]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as rig:
        assert rig.stdin and rig.stdout
        yield ServedRig(rig.stdin, rig.stdout)
