"""Simulated rigs in f32, whose experiment measures limits beside a cost."""

import tomllib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np
from scipy.signal import lfilter

from numeric import Vector, as_f32
from readings.problem import Problem, Readings

MARGIN = 2.5  # deviations of a limit's noise


def _servo(x: Vector) -> Readings:
    """PID gains on a lagging, delayed motor: least error, within 2% overshoot and a current."""
    control = x[0] * np.poly([1, 0.7]) + 0.02 * x[1] * np.poly([0, 0.7])
    control += 15 * x[2] * np.poly([1, 1])
    lags, drive = np.poly([0.98, 0.93, 0.8]), np.array([0, 0, 0, 0.02 * 0.07 * 0.2])
    loop = np.convolve(np.poly([1, 0.7]), lags) + np.convolve(control, drive)
    position, current = (
        lfilter(np.convolve(control, top), loop, np.ones(300)) for top in (drive, lags)
    )
    limits = np.array([(position.max() - 1.02) / 0.2, current.max() / 9 - 1])
    return Readings(np.log(np.mean(abs(1 - position))), limits=limits)


def _beam_line(x: Vector) -> Readings:
    """Six quadrupoles: the smallest spot, within a loss on the pipe. Four times that trips it."""
    rays = np.array([[[1.0, 0.0], [0.0, 0.25]]] * 2)  # plane, position or angle, ray
    sizes = []
    for index, strength in enumerate(x):
        rays[:, 1] += np.array([[-1], [1]]) * (-1) ** index * strength * rays[:, 0]
        rays[:, 0] += rays[:, 1]
        sizes.append(np.linalg.norm(rays[:, 0], axis=1))
    loss = np.sum(np.exp(-0.5 * (5 / np.array(sizes)) ** 2)) / 0.1
    cost = np.log(np.linalg.norm(sizes[-1])) if loss < 4 else np.nan
    return Readings(cost, limits=np.array([loss - 1]))


def _converter(x: Vector) -> Readings:
    """Frequency, dead time, gate drive and fan of a buck stage: least loss, cool and smooth."""
    rate, dead, gate, fan = x
    switch = 9 / (gate - 2.5) + rate * (6 / gate + 0.02 * dead + 4 * np.exp(-dead * gate / 40))
    loss = switch + 0.012 * rate * gate**2 + 0.5 / rate**2 + 3 * fan**3
    heat, ripple = switch * 22 / (1 + 2 * fan), (1 + 0.004 * dead) / rate
    return Readings(loss, limits=np.array([heat / 42 - 1, ripple / 0.95 - 1]))


def _filter(x: Vector) -> Readings:
    """Eight taps of a symmetric low-pass: flat, within a gain in each quarter of the stop band."""
    passed, stopped = (
        2 * np.cos(np.outer(np.linspace(low, high, 40), np.arange(8) + 0.5)) @ x
        for low, high in ((0, 0.9), (1.4, np.pi))
    )
    peaks = abs(stopped).reshape(4, -1).max(axis=1)
    return Readings(np.mean((passed - 1) ** 2), limits=(peaks - 0.01) / 0.1)


def _oven(x: Vector) -> Readings:
    """Ten heaters that start off: match a profile, within the supply's power and a seal's heat."""
    zones = np.arange(10)
    heat = 0.6 * np.exp(-abs(zones[:, None] - zones) / 1.2) @ x
    wanted = np.array([0.9, 1.1, 1.0, 0.5, 0.1, 0.1, 0.6, 1.2, 1.0, 0.4])
    limits = np.array([x.sum() / 4.2 - 1, heat[8] / 0.75 - 1])
    return Readings(float(np.linalg.norm(heat - wanted)), limits=limits)


RIGS: dict[str, Callable[[Vector], Readings]] = {
    "servo": _servo,
    "beam-line": _beam_line,
    "converter": _converter,
    "filter": _filter,
    "oven": _oven,
}


def guarded_rigs(seeds: int = 8) -> Iterator[Problem]:
    """Each rig, from starts scattered by a fifth of a step. Up to 4 digits of the first gap."""
    specs = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
    return (_problem(name, spec, seed) for name, spec in specs.items() for seed in range(seeds))


def _problem(name: str, spec: dict[str, Any], seed: int) -> Problem:
    truth = RIGS[name]
    nominal, step, lower, upper = (
        np.array(spec[key], float) for key in ("start", "step", "lower", "upper")
    )
    scatter = np.random.default_rng(seed).uniform(-0.2, 0.2, len(step))
    start = nominal + step * (nominal > lower) * scatter  # a start on a bound stays there

    def sensor(x: Vector, rng: np.random.Generator) -> Readings:
        exact = truth(as_f32(x))
        limits = exact.limits + spec["limit_noise"] * rng.normal(size=len(exact.limits))
        cost = exact.cost + spec["cost_noise"] * rng.normal()
        return Readings(float(as_f32(cost)), limits=as_f32(limits))

    return Problem(
        name=name,
        seed=seed,
        start=start,
        step=step,
        lower=lower,
        upper=upper,
        truth=truth,
        sensor=sensor,
        best=spec["best"],
        gap=abs(truth(start).total - spec["best"]),
        most=4,
        tolerance=1e-5,
        margin=MARGIN * spec["limit_noise"],
        noisy=spec["cost_noise"] > 0,
        single=True,
    )
