"""Sizes an op-amp in ngspice: the least supply current, within limits on gain, speed and stability.

Run `python amplifier.py [PLOT.png]`, with ngspice on the PATH.
"""

import math
import re
import subprocess
import sys
from pathlib import Path

import vmrp

NETLIST = Path(__file__).with_suffix(".cir").read_text()
SIZES = {
    "bias_ua": vmrp.Param(10, bounds=(1, 100), log_scale=True),
    "tail_um": vmrp.Param(10, bounds=(1, 200), log_scale=True),
    "input_um": vmrp.Param(10, bounds=(1, 200), log_scale=True),
    "load_um": vmrp.Param(10, bounds=(1, 200), log_scale=True),
    "drive_um": vmrp.Param(60, bounds=(1, 500), log_scale=True),
    "sink_um": vmrp.Param(40, bounds=(1, 500), log_scale=True),
    "miller_pf": vmrp.Param(1, bounds=(0.1, 10), log_scale=True),
}
AT_LEAST = {"gain": 80.0, "bandwidth": 10e6, "margin": 60.0}  # dB, Hz and degrees of phase


def simulate(sizes: dict[str, float]) -> dict[str, float]:
    """A figure is NaN if ngspice could not measure it."""
    circuit = NETLIST.format(**sizes)
    output = subprocess.run(["ngspice", "-b"], input=circuit, capture_output=True, text=True).stdout
    printed = dict(re.findall(r"^(\w+) *= *(\S+)$", output, re.MULTILINE))
    return {name: float(printed.get(name, math.nan)) for name in ("current", *AT_LEAST)}


def describe(figures: dict[str, float]) -> str:
    return (
        f"{figures['current'] * 1e6:.1f} µA, {figures['gain']:.1f} dB, "
        f"{figures['bandwidth'] / 1e6:.2f} MHz, {figures['margin']:.1f}° of phase margin"
    )


def size() -> vmrp.Optimizer:
    optimizer = vmrp.Optimizer(SIZES, limits=list(AT_LEAST), budget=150, tolerance=0.01)
    while not optimizer.done:
        figures = simulate(optimizer.ask().named)
        shortfalls = {name: 1 - figures[name] / least for name, least in AT_LEAST.items()}
        optimizer.tell(figures["current"] * 1e6, limits=shortfalls)
    return optimizer


if __name__ == "__main__":
    print("Before:", describe(simulate(vmrp.Optimizer(SIZES).ask().named)))
    run = size()
    print("After: ", describe(simulate(run.solution().named)))
    print(run.report())
    for path in sys.argv[1:]:
        vmrp.plot(run, path)
