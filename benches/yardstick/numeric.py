"""The arithmetic that every kind of problem shares."""

import math

import numpy as np
from numpy.typing import ArrayLike, NDArray

Vector = NDArray[np.float64]


def digits_of(gap: float, most: float) -> float:
    """How many factors of ten `gap` lies below 1, from 0 to `most`."""
    return 0.0 if not gap < 1 else -math.log10(max(gap, 10**-most))


def as_f32(x: ArrayLike) -> Vector:
    """Rounded to the nearest f32."""
    return np.asarray(x, np.float32).astype(np.float64)
