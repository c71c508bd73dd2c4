"""Plain numbers from what the user gave, or an error that says what was wrong and where."""

import operator
from collections.abc import Collection
from typing import Any

import numpy as np

REAL_KINDS = "biuf"
MOST_U64 = 2**64 - 1


def number(value: object, what: str) -> float:
    """As in SciPy, an array of one element is a number too."""
    if isinstance(value, float):
        return float(value)
    values = numbers(value, what, expected="a real number")
    if values.size != 1:
        raise ValueError(f"{what} must be one number, not {values.size}")
    return float(values.item())


def numbers(
    value: object, what: str, expected: str = "real numbers"
) -> np.ndarray[Any, np.dtype[np.float64]]:
    # A cast alone would read text as a number and None as NaN, and drop an imaginary part.
    try:
        array = np.asarray(value)
        if array.dtype.kind in REAL_KINDS or all(map(_is_real, array.flat)):
            return array.astype(np.float64, copy=False)
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{what} must be {expected}: {error}") from None
    raise TypeError(f"{what} must be {expected}, not {value!r}")


def whole(value: Any, what: str, most: int = MOST_U64) -> int:
    """From 0 to `most`. A float such as 1e4 counts."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int | np.integer):
        raise TypeError(f"{what} must be a whole number, not {value!r}")
    if not 0 <= value <= most:
        raise ValueError(f"{what} must be from 0 to {most}, not {value}")
    return operator.index(value)


def flag(value: object, what: str) -> bool:
    if not isinstance(value, bool | np.bool_):
        raise TypeError(f"{what} must be True or False, not {value!r}")
    return bool(value)


def choice(value: object, what: str, choices: Collection[str]) -> str:
    if not isinstance(value, str) or value not in choices:
        raise ValueError(f"{what} must be one of {', '.join(map(repr, choices))}, not {value!r}")
    return value


def _is_real(item: object) -> bool:
    """True of a Fraction or a Decimal. NumPy's text and complex scalars have `__float__` too."""
    if isinstance(item, np.generic):
        return item.dtype.kind in REAL_KINDS
    return hasattr(item, "__float__")
