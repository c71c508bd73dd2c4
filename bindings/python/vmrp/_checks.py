"""Plain numbers from what the user gave, or an error that says what was wrong and where."""

import math
import operator
import sys
from collections.abc import Collection, Mapping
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
    """What NumPy masks, or pandas marks as missing, is NaN."""
    # A cast alone would read text as a number and None as NaN, and drop masks and imaginary parts.
    try:
        array = np.asarray(_unmasked(value))
        if array.dtype.kind in REAL_KINDS:
            return array.astype(np.float64, copy=False)
        items = [math.nan if is_missing(item) else item for item in array.flat]
        if all(map(_is_real, items)):
            return np.array(items, np.float64).reshape(array.shape)
    except (ValueError, OverflowError) as error:
        raise ValueError(f"{what} must be {expected}: {error}") from None
    raise TypeError(f"{what} must be {expected}, not {value!r}")


def is_missing(item: object) -> bool:
    pandas = sys.modules.get("pandas")
    return item is np.ma.masked or (pandas is not None and item is pandas.NA)


def labelled(value: Any) -> list[tuple[Any, Any]] | None:
    """The items of a mapping, a Series, a named tuple or a record. None if it has no labels."""
    if isinstance(value, Mapping) or (hasattr(value, "items") and np.ndim(value) == 1):
        return list(value.items())
    if isinstance(value, tuple) and hasattr(value, "_fields"):
        return list(zip(value._fields, value, strict=True))
    if isinstance(value, np.void) and value.dtype.names:
        return [(name, value[name]) for name in value.dtype.names]
    return None


def whole(value: Any, what: str, most: int = MOST_U64) -> int:
    """From 0 to `most`. A float such as 1e4 counts."""
    if isinstance(value, float | np.floating) and value.is_integer():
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


def function(value: object, what: str) -> None:
    if not callable(value):
        raise TypeError(f"{what} must be a function, not {value!r}")


def _unmasked(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [item if isinstance(item, float) else _unmasked(item) for item in value]
    if isinstance(value, np.ma.MaskedArray) and value.dtype.kind in REAL_KINDS + "O":
        return np.where(np.ma.getmaskarray(value), math.nan, value.data)
    return value


def _is_real(item: object) -> bool:
    """True of a Fraction or a Decimal. NumPy's text and complex scalars have `__float__` too."""
    if isinstance(item, np.generic):
        return item.dtype.kind in REAL_KINDS
    return hasattr(item, "__float__")
