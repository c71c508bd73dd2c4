"""Fits of two hard kinds: noise that shrinks with the residuals, and bad conditioning.

The data are simulated. The curves follow forms in NIST's Statistical Reference Datasets for
nonlinear regression, whose names are in brackets.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.polynomial.polynomial import polyval
from numpy.typing import ArrayLike
from scipy.optimize import least_squares

from numeric import Vector
from readings.problem import Model, Problem, Readings


@dataclass(frozen=True)
class Fit:
    residuals: Model
    start: ArrayLike
    near_best: ArrayLike  # the reference solver starts here
    step: float | None = None  # None: a fifth of each parameter's start
    bounds: tuple[float, float] = (-np.inf, np.inf)
    noise: float = 0.0  # relative to each residual


def _against_data(curve: Model, actual: ArrayLike, scatter: float) -> Model:
    """The curve's misses on one fixed set of data, scattered by a share of its largest value."""
    exact = curve(np.asarray(actual, float))
    data = exact + scatter * abs(exact).max() * np.random.default_rng(0).normal(size=len(exact))
    return lambda x: curve(x) - data


def bent_chain() -> Fit:
    """Rosenbrock's valley in six parameters."""

    def residuals(x: Vector) -> Vector:
        return np.concatenate([10 * (x[1:] - x[:-1] ** 2), 1 - x[:-1]])

    return Fit(residuals, [-0.5] * 6, [1] * 6, step=0.3, noise=0.01)


def bridge_null() -> Fit:
    """Resistance and capacitance (kΩ, nF) that null an AC bridge at three frequencies."""
    omega = np.array([0.003, 0.01, 0.03])

    def output(x: Vector) -> Vector:
        divided = 1 / (2 + 1 / x[0] + 1j * omega * x[1])
        return np.concatenate([divided.real, divided.imag])

    actual = [2.2, 68]
    return Fit(_against_data(output, actual, 0), [1, 150], actual, bounds=(0.1, 1e3), noise=0.1)


def colour_match() -> Fit:
    """Five dyes against a reflectance at 31 wavelengths, by Kubelka and Munk. One is not needed."""
    bands = np.linspace(400, 700, 31)[:, None]
    absorption = 4 * np.exp(-(((bands - [420, 480, 540, 600, 670]) / 55) ** 2))

    def reflectance(x: Vector) -> Vector:
        ratio = 0.02 + absorption @ x
        return np.asarray(1 + ratio - np.sqrt(ratio**2 + 2 * ratio))

    actual = [0.6, 0.05, 0, 0.12, 0.35]
    residuals = _against_data(reflectance, actual, 0)
    return Fit(residuals, [0.25] * 5, actual, step=0.08, bounds=(0, 1), noise=0.05)


def beacons() -> Fit:
    """Four radios on a floor, from their ranges to each other and to three anchors (m)."""
    one, other = np.array([pair for pair in combinations(range(7), 2) if pair[0] < 4]).T

    def ranges(x: Vector) -> Vector:
        places = np.append(x[:4] + 1j * x[4:], [0, 10, 4 + 9j])
        return np.asarray(abs(places[one] - places[other]))

    actual = [1, 8.5, 7, 2.5, 3, 1.5, 7, 6]
    residuals = _against_data(ranges, actual, 0)
    return Fit(residuals, [4, 6, 6, 4, 3, 3, 5, 5], actual, step=1, noise=0.02)


def glowing_rod() -> Fit:
    """Twelve temperatures along a heated rod that conducts and radiates, from its heat balance."""

    def residuals(x: Vector) -> Vector:
        return np.asarray(np.diff(np.r_[1, x, 2], 2) - 0.02 * (x**4 - 1) + 0.5)

    return Fit(residuals, [1] * 12, [2] * 12, step=0.3, noise=0.03)


def resonance() -> Fit:
    """Height, centre, width and floor of a peak. The data scatter, so some noise remains."""
    hertz = np.linspace(900, 1100, 60)

    def curve(x: Vector) -> Vector:
        return np.asarray(x[0] / (1 + ((hertz - 1000 - x[1]) / x[2]) ** 2) + x[3])

    actual = [3, 12, 15, 0.2]
    return Fit(_against_data(curve, actual, 0.002), [1.5, 30, 40, 0.5], actual, noise=0.03)


def three_decays() -> Fit:
    """A sum of three exponentials (Lanczos)."""
    seconds = np.geomspace(1e-4, 0.5, 48)[:, None]

    def curve(x: Vector) -> Vector:
        return np.asarray(np.exp(-seconds * x[3:]) @ x[:3])

    actual = [0.04, 0.9, 6, 8, 45, 160]
    return Fit(_against_data(curve, actual, 1e-5), [0.5, 3, 3, 3, 100, 500], actual)


def thermistor() -> Fit:
    """Resistance against temperature (MGH10)."""
    celsius = np.linspace(0, 100, 21)

    def curve(x: Vector) -> Vector:
        return np.asarray(x[0] * np.exp(x[1] / (celsius + x[2])))

    actual = [0.004, 4800, 301]
    return Fit(_against_data(curve, actual, 1e-4), [0.05, 3000, 230], actual)


def expansion() -> Fit:
    """A metal's thermal expansion, as a ratio of cubics in the temperature (Hahn1)."""
    kelvin = np.linspace(15, 800, 120)

    def curve(x: Vector) -> Vector:
        return np.asarray(polyval(kelvin, x[:4]) / polyval(kelvin, np.r_[1, x[4:]]))

    actual = [0.8, -0.09, 5e-3, 2e-6, -4e-3, 3e-4, 4e-8]
    start = [5, -0.5, 2e-2, 1e-5, 1e-2, 1e-3, 5e-7]
    return Fit(_against_data(curve, actual, 1e-3), start, actual)


def adsorption() -> Fit:
    """A saturating curve of which only the nearly straight foot is seen (Misra1a)."""
    pascals = np.linspace(500, 9000, 18)

    def curve(x: Vector) -> Vector:
        return np.asarray(-x[0] * np.expm1(-x[1] * pascals))

    actual = [3200, 3e-5]
    return Fit(_against_data(curve, actual, 3e-4), [20000, 2e-6], actual)


def twin_peaks() -> Fit:
    """Two blended lines on a decaying background (Gauss3)."""
    channel = np.arange(200.0)

    def curve(x: Vector) -> Vector:
        lines = np.exp(-(((channel[:, None] - x[4:6]) / x[6:]) ** 2)) @ x[2:4]
        return np.asarray(x[0] * np.exp(-x[1] * channel) + lines)

    actual = [5000, 0.015, 900, 250, 90, 112, 14, 11]
    start = [3000, 0.008, 500, 500, 82, 122, 20, 20]
    return Fit(_against_data(curve, actual, 1e-3), start, actual)


def creep() -> Fit:
    """A shifted power law, whose three parameters all but stand in for each other (Bennett5)."""
    hours = np.linspace(5, 30, 80)

    def curve(x: Vector) -> Vector:
        return np.asarray(x[0] * (x[1] + hours) ** (-1 / x[2]))

    actual = [9000, 35, 0.7]
    return Fit(_against_data(curve, actual, 2e-5), [2500, 20, 0.9], actual)


NOISY = (bent_chain, bridge_null, colour_match, beacons, glowing_rod, resonance)
ILL_CONDITIONED = (three_decays, thermistor, expansion, adsorption, twin_peaks, creep)


def regressions(seeds: int = 4) -> Iterator[Problem]:
    """Each fit, from starts scattered by a fifth of a step. Up to 8 digits of the first gap."""
    return (_problem(make, seed) for make in NOISY + ILL_CONDITIONED for seed in range(seeds))


@cache
def _problem(make: Callable[[], Fit], seed: int) -> Problem:
    fit = make()
    nominal = np.asarray(fit.start, float)
    step = 0.2 * abs(nominal) if fit.step is None else np.full_like(nominal, fit.step)
    start = nominal + step * np.random.default_rng([seed, 0]).uniform(-0.2, 0.2, len(step))
    tight = {"ftol": 1e-15, "xtol": 1e-15, "gtol": 1e-15}
    # In steps, so that the finite differences suit parameters of every size.
    reference = least_squares(
        lambda z: fit.residuals(step * z),
        np.asarray(fit.near_best) / step,
        jac="3-point",
        bounds=(fit.bounds[0] / step, fit.bounds[1] / step),
        **tight,
    )
    best = 2 * float(reference.cost)

    def truth(x: Vector) -> Readings:
        return Readings(residuals=fit.residuals(x))

    def sensor(x: Vector, rng: np.random.Generator) -> Readings:
        exact = fit.residuals(x)
        return Readings(residuals=exact * (1 + fit.noise * rng.normal(size=len(exact))))

    return Problem(
        name=make.__name__,
        seed=seed,
        start=start,
        step=step,
        lower=np.full_like(start, fit.bounds[0]),
        upper=np.full_like(start, fit.bounds[1]),
        truth=truth,
        sensor=sensor if fit.noise else None,
        best=best,
        gap=truth(start).total - best,
        most=8,
        noisy=fit.noise > 0,
    )
