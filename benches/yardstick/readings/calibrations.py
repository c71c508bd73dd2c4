"""Simulated calibrations in f32, whose experiment gives residuals."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np
from scipy.optimize import least_squares

from numeric import Vector, as_f32
from readings.problem import Model, Problem, Readings

Noise = Callable[[Vector, np.random.Generator], Vector]  # exact residuals -> measured ones


@dataclass(frozen=True)
class Job:
    """Made from `unit`: twelve numbers in [-1, 1] that say how one device is off."""

    residuals: Model
    start: Sequence[float]
    step: Sequence[float]
    reach: Sequence[float]  # from the start to either bound
    noise: Noise | None = None


def _gaussian(deviation: float) -> Noise:
    return lambda exact, rng: rng.normal(exact, deviation)


def sensor_trim(unit: Vector) -> Job:
    """Offset, gain, bow and three temperature terms, at five pressures and three temperatures."""
    load, heat = np.array(list(product(np.linspace(0, 1, 5), (-0.6, 0.1, 1.0)))).T
    bowed = load + 0.04 * unit[0] * load**2 + 0.02 * load**3
    raw = bowed * (1 + 0.1 * unit[1] + 0.04 * unit[2] * heat)
    raw += 0.06 * unit[3] + 0.03 * unit[4] * heat + 0.01 * unit[5] * heat**2

    def residuals(x: Vector) -> Vector:
        level = (raw + x[0] + x[1] * heat + x[2] * heat**2) * (x[3] + x[4] * heat)
        return np.asarray(level + x[5] * level**2 - load)

    step, reach = [0.02, 0.02, 0.02, 0.05, 0.02, 0.02], [0.2, 0.2, 0.2, 0.5, 0.2, 0.2]
    return Job(residuals, [0, 0, 0, 1, 0, 0], step, reach, _gaussian(5e-4))


def accelerometer(unit: Vector) -> Job:
    """Biases, gains and skews, from the length of gravity on six faces and eight corners."""
    corners = np.array(list(product((-1, 1), repeat=3))) / 3**0.5
    poses = np.vstack([np.eye(3), -np.eye(3), corners])
    raw = poses @ (np.eye(3) + 0.08 * unit[:9].reshape(3, 3)) + 0.1 * unit[9:12]

    def residuals(x: Vector) -> Vector:
        correction = np.array([[x[3], x[6], x[7]], [0, x[4], x[8]], [0, 0, x[5]]])
        return np.asarray(np.linalg.norm((raw - x[:3]) @ correction, axis=1) - 1)

    return Job(residuals, [0, 0, 0, 1, 1, 1, 0, 0, 0], [0.05] * 9, [0.4] * 9, _gaussian(2e-3))


def delta_printer(unit: Vector) -> Job:
    """Three end stops, two tower angles, radius and rod length, from 13 spots' heights (mm)."""
    rings = (radius * np.exp(1j * np.pi * k / 3) for radius in (45j, 85) for k in range(6))
    spots = np.array([0, *rings])
    nominal = [0, 0, 0, 0, 0, 105, 215]
    real = nominal + unit[:7] * [1.5, 1.5, 1.5, 1, 1, 2, 3]

    def residuals(x: Vector) -> Vector:
        towers, real_towers = (
            geometry[5] * np.exp(1j * np.radians([210 + geometry[3], 330 + geometry[4], 90]))
            for geometry in (x, real)
        )
        carriages = np.sqrt(x[6] ** 2 - abs(spots[:, None] - towers) ** 2) + x[:3] - real[:3]
        a, b, c = (
            np.column_stack([[tower.real] * len(spots), [tower.imag] * len(spots), heights])
            for tower, heights in zip(real_towers, carriages.T, strict=True)
        )
        return _hanging_point(a, b, c, real[6])[:, 2]

    step, reach = [0.5, 0.5, 0.5, 0.5, 0.5, 1, 1], [4, 4, 4, 3, 3, 6, 8]
    return Job(residuals, nominal, step, reach, _gaussian(0.015))


def _hanging_point(a: Vector, b: Vector, c: Vector, rod: float) -> Vector:
    """For each row, the lower point that is `rod` away from all of `a`, `b` and `c`."""
    u, v, normal = b - a, c - a, np.cross(b - a, c - a)
    uu, vv, nn = (np.sum(w * w, axis=1, keepdims=True) for w in (u, v, normal))
    centre = np.cross(uu * v - vv * u, normal) / (2 * nn)
    drop = np.sqrt((rod**2 - np.sum(centre**2, axis=1, keepdims=True)) / nn)
    return np.asarray(a + centre - normal * drop)


def arm(unit: Vector) -> Job:
    """Inverse kinematics: six joints in a plane, and only three residuals."""

    def pose(x: Vector) -> Vector:
        tip = np.array([0.3, 0.25, 0.2, 0.15, 0.1, 0.1]) @ np.exp(1j * np.cumsum(x))
        return np.array([tip.real, tip.imag, 0.2 * x.sum()])

    wanted = pose(0.2 + 1.1 * unit[:6])
    return Job(lambda x: pose(x) - wanted, [0.2] * 6, [0.2] * 6, [1.1] * 6)


def step_response(unit: Vector) -> Job:
    """PID gains and setpoint weight for a lagging, saturating plant. 25% overshoot trips it."""
    gain, lag = (1 + 0.3 * unit[:2]).tolist()
    time = np.maximum(np.arange(0, 80, 2) - 2, 0) / 4

    def residuals(x: Vector) -> Vector:
        p, i, d, weight = x.tolist()
        inner = out = integral = 0.0
        drives, trace = [0.0] * 3, []
        for _ in range(80):
            integral += 0.1 * (1 - out)
            drive = p * (weight - out) + i * integral - d * (inner - out) / lag
            drives.append(max(-3, min(3, drive)))
            inner += 0.2 * (gain * drives[-4] - inner)
            out += 0.1 * (inner - out) / lag
            trace.append(out)
        if max(trace) > 1.25:
            return np.full(len(time), np.nan)
        return np.asarray(np.array(trace[::2]) - 1 + (1 + time) * np.exp(-time))

    return Job(residuals, [1.5, 1, 1, 0.5], [0.5, 0.4, 0.3, 0.2], [1.5, 1, 1, 0.5], _gaussian(0.01))


def equalizer(unit: Vector) -> Job:
    """Gain, centre and width of three bands against a room that they cannot quite flatten (dB)."""

    def bands(x: Vector) -> Vector:
        gain, centre, width = x.reshape(3, -1, 1)
        each = gain / (1 + ((np.linspace(0, 9, 28) - centre) / width) ** 2)
        return np.asarray(np.sum(each, axis=0))

    usual = np.array([-7, 5, -5, 2, 2, 4.5, 7, 8.5, 0.8, 0.8, 0.8, 0.8])
    room = bands(usual + np.repeat([2, 0.8, 0.4], 4) * unit)
    step, reach = [2] * 3 + [0.5] * 3 + [0.3] * 3, [6] * 3 + [2] * 3 + [0.8] * 3
    return Job(lambda x: room + bands(x), [0, 0, 0, 2, 4.5, 7, 1, 1, 1], step, reach)


def win_rates(unit: Vector) -> Job:
    """Damage and health of four classes against a fixed fifth: each pairing should be even."""
    one, other = np.array(list(combinations(range(5), 2))).T

    def residuals(x: Vector) -> Vector:
        damage = np.append(x[:4], 1) * np.exp(0.4 * unit[:5]) - 0.1
        health = np.append(x[4:], 1) * np.exp(0.4 * unit[5:10])
        edge = np.log(damage[one] * health[one] / damage[other] / health[other])
        return np.asarray(0.5 * np.tanh(1.5 * edge + 0.1 * unit[2:12]))

    def matches(exact: Vector, rng: np.random.Generator) -> Vector:
        return np.asarray(rng.binomial(200, exact + 0.5) / 200 - 0.5)

    return Job(residuals, [1] * 8, [0.15] * 8, [0.7] * 8, matches)


JOBS = (sensor_trim, accelerometer, delta_printer, arm, step_response, equalizer, win_rates)


def calibrations(seeds: int = 8) -> Iterator[Problem]:
    """Each job, on a device for each seed. Up to 6 digits of the first gap."""
    return (_problem(make, seed) for make in JOBS for seed in range(seeds))


@cache
def _problem(make: Callable[[Vector], Job], seed: int) -> Problem:
    job = make(np.random.default_rng([seed, 0]).uniform(-1, 1, 12))
    start, step, reach = np.array([job.start, job.step, job.reach], dtype=float)
    reference = least_squares(
        lambda x: np.nan_to_num(job.residuals(x), nan=1),
        start,
        bounds=(start - reach, start + reach),
        x_scale=step,
        ftol=1e-13,
        gtol=1e-13,
    )
    best = 2 * float(reference.cost)

    def truth(x: Vector) -> Readings:
        return Readings(residuals=job.residuals(x))

    def sensor(x: Vector, rng: np.random.Generator) -> Readings:
        exact = job.residuals(as_f32(x))
        return Readings(residuals=as_f32(job.noise(exact, rng) if job.noise else exact))

    return Problem(
        name=make.__name__,
        seed=seed,
        start=start,
        step=step,
        lower=start - reach,
        upper=start + reach,
        truth=truth,
        sensor=sensor,
        best=best,
        gap=truth(start).total - best,
        noisy=job.noise is not None,
        single=True,
    )
