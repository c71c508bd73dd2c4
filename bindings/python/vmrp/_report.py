"""A run on one page, in the digits that mean something."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ._declaration import Param
from ._names import Names
from ._values import Finding, Solution

if TYPE_CHECKING:
    from ._optimizer import Optimizer

DIGITS = 6  # of a value with no error bar
ROUGH_DIGITS = 3  # of a reading, a price, or a value that its error bar swamps
ERROR_DIGITS = 2
MOST_LIMITS = 20  # beyond this many, only those in the way are listed


def written(run: "Optimizer", start: Solution, limits: Names, findings: Sequence[Finding]) -> str:
    solution = run.solution()
    failed = f", of which {run.failures} failed" if run.failures else ""
    count = f"{run.evaluations} experiment{'' if run.evaluations == 1 else 's'}"
    lines = [f"{run.status} after {count}{failed}", *_totals(run, solution, start)]
    blocks = [
        "\n".join(lines),
        _parameters(run, solution, start),
        _limits(run, limits),
        "\n".join(finding.text for finding in findings),
    ]
    return "\n\n".join(filter(None, blocks))


def measured(value: float, error: float | None, digits: int = DIGITS) -> str:
    """To the second digit of its error, or else to these `digits`."""
    if not error or not math.isfinite(error):
        return _plain(value, digits)
    if value and error > 1000 * abs(value) and error > 1:
        return f"{_plain(value, ROUGH_DIGITS)} ± {_plain(error, ERROR_DIGITS)}"
    place = _exponent(error, ERROR_DIGITS) + 1 - ERROR_DIGITS
    value, size = round(value, -place) + 0.0, max(abs(value), error)
    if place <= 0 and (size >= 1e-3 or place >= -4):
        return f"{value:.{-place}f} ± {error:.{-place}f}"
    if place > 0 and size < 10**DIGITS:
        return f"{value:.0f} ± {round(error, -place):.0f}"
    power = _exponent(size, 17)
    decimals = max(power - place, 0)
    return f"({value / 10.0**power:.{decimals}f} ± {error / 10.0**power:.{decimals}f})e{power}"


def _totals(run: "Optimizer", solution: Solution, start: Solution) -> list[str]:
    if solution.value is None:
        return ["total: not measured"]
    noise = run.noise()
    total = f"total: {measured(solution.value, solution.std_error, _digits(solution.value, noise))}"
    if start.value is not None:
        total += f", from {_plain(start.value, _digits(start.value, noise))} at the start"
    notes = [f"noise: {_plain(noise, ERROR_DIGITS)}" if noise else "noise: none seen"]
    if run.method == "adaptive" and (gain := run.remaining_gain()) is not None:
        notes.append(f"left to gain: about {_plain(gain, 1)}")
    return [total, "; ".join(notes)]


def _parameters(run: "Optimizer", solution: Solution, start: Solution) -> str:
    errors = run.uncertainty() if run.method == "adaptive" else None
    rows = [["parameter", "value", "start"]]
    for index, (key, param) in enumerate(run.params.items()):
        error = None if errors is None else float(errors[index])
        value, first = solution.point[index], start.point[index]
        rows.append([str(key), _setting(value, error, param), _setting(first, None, param)])
    return _table(rows)


def _setting(value: float, error: float | None, param: Param) -> str:
    """A setting far from 0 keeps the digits that tell its steps and its cells apart."""
    (lower, upper), most = param.ends, 15 if isinstance(value, float) else 7
    digits, value = DIGITS, float(value)
    for detail in (
        param.resolution,
        param.step,
        (upper - lower) / 5,
        abs(value - (param.start or 0)),
    ):
        if value and detail and math.isfinite(detail):
            digits = max(digits, _exponent(value, 17) - _exponent(detail, 1) + ROUGH_DIGITS + 1)
    if value == param.start:
        digits = most
    plain = _plain(value, min(digits, most))
    if param.resolution or value in (lower, upper):
        is_unsure = error and error > (param.resolution or 0) / 2
        return f"{plain} ± {_plain(error, ERROR_DIGITS)}" if error and is_unsure else plain
    is_rounding = not error or error < abs(value) * 10.0 ** (2 - most)
    return plain if is_rounding else measured(value, error)


def _limits(run: "Optimizer", names: Names) -> str:
    readings, prices = run.limits(), run.prices()
    if readings is None or not names:
        return ""
    rows = [["limit", "reading", "price", ""]]
    for index, reading in enumerate(readings.tolist()):
        price = None if prices is None else float(prices[index])
        if len(names) <= MOST_LIMITS or reading > 0 or price:
            price_text = "" if price is None else _plain(price, ROUGH_DIGITS)
            note = "not met" if reading > 0 else ""
            rows.append([str(names.keys[index]), _plain(reading, ROUGH_DIGITS), price_text, note])
    others = len(names) + 1 - len(rows)
    return _table(rows) + (f"\n{others} more are met, and not in the way" if others else "")


def _digits(value: float, noise: float) -> int:
    if not noise or not value:
        return DIGITS
    return min(max(_exponent(value, 17) - _exponent(noise, 1) + ERROR_DIGITS, 1), 15)


def _plain(value: float, digits: int) -> str:
    rounded = float(f"{value:.{digits}g}") + 0.0
    return f"{rounded:.{max(digits, DIGITS)}g}"


def _exponent(value: float, digits: int) -> int:
    """The power of ten of its first digit, once it is rounded to these `digits`."""
    return int(f"{value:.{digits - 1}e}".partition("e")[2])


def _table(rows: list[list[str]]) -> str:
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
