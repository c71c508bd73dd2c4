"""What the model expects as one parameter alone moves from the solution."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from ._declaration import Param
from ._optimizer import Optimizer
from ._values import Status, Vector

POINTS = 21
# A slice reaches this many error bars, or until the total has risen by this many times the noise.
SPAN_IN_BARS = 3
RISE_IN_NOISE = 3
MOST_HALVINGS = 40


class Slice(NamedTuple):
    settings: Vector
    totals: Vector  # NaN where the model cannot say
    errors: Vector | None  # None for a parabola of the learned curvature, in place of the model
    centre: float
    bar: float | None  # the centre's standard error, if the slice spans it
    param: Param


def slices(optimizer: Optimizer, indices: Iterable[int]) -> list[Slice]:
    bars, params = optimizer.uncertainty(), list(optimizer.params.values())
    bars = np.zeros(len(params)) if bars is None else bars
    bends = _bends(optimizer)
    return [_slice(optimizer, i, params[i], float(bars[i]), float(bends[i])) for i in indices]


def _bends(optimizer: Optimizer) -> Vector:
    """The Hessian's diagonal; 0 where it is not known."""
    metric, bends = optimizer.metric(), np.zeros(len(optimizer.params))
    if metric is not None:
        sizes = np.sqrt(np.diag(metric).astype(float))
        free = sizes > 0
        correlations = metric[np.ix_(free, free)] / np.outer(sizes[free], sizes[free])
        bends[free] = np.diag(np.linalg.pinv(correlations, hermitian=True)) / sizes[free] ** 2
    return bends


def _slice(optimizer: Optimizer, index: int, param: Param, bar: float, bend: float) -> Slice:
    solution = optimizer.solution()
    point, centre = solution.point.astype(float), float(solution.point[index])

    def predict(setting: float) -> tuple[float, float]:
        point[index] = setting
        return optimizer.predict(point) or (math.nan, math.nan)

    reach = _step(param, centre)
    # The bar of a perfect fit is rounding, and says nothing of the scale.
    is_telling = bar > math.sqrt(np.finfo(solution.point.dtype).eps) * reach
    if is_telling:
        above_noise = math.sqrt(2 * RISE_IN_NOISE * optimizer.noise() / bend) if bend > 0 else 0
        reach = min(max(SPAN_IN_BARS * bar, above_noise), reach)
    spans = [_span(param, centre, reach * 0.5**halvings) for halvings in range(MOST_HALVINGS)]
    # The model speaks only near the points that it remembers, which close in as a run converges.
    covered = (span for span in spans if not math.isnan(predict(span[0])[0] + predict(span[-1])[0]))
    settings = spans[0] if solution.value is None else next(covered, spans[0])
    totals, errors = np.array([predict(setting) for setting in settings]).T
    shown_bar = bar if is_telling and bar < np.ptp(settings) else None
    is_swamped = not errors.max() < np.ptp(totals)
    if is_swamped and bend > 0 and solution.value is not None and _is_at_rest(optimizer, index):
        bend = -bend if optimizer._settings.maximize else bend
        parabola = solution.value + bend / 2 * (spans[0] - centre) ** 2
        return Slice(spans[0], parabola, None, centre, shown_bar, param)
    return Slice(settings, totals, errors, centre, shown_bar, param)


def _is_at_rest(optimizer: Optimizer, index: int) -> bool:
    """Whether an exact run has ended where the total has no slope along this parameter."""
    prices, param = optimizer.prices(), list(optimizer.params.values())[index]
    is_held = prices is None or prices.any() or optimizer.solution().point[index] in param.ends
    is_exact = optimizer.status == Status.CONVERGED and optimizer.noise() == 0
    return is_exact and not is_held and not param.resolution


def _step(param: Param, centre: float) -> float:
    """About the library's, at `centre`."""
    (lower, upper), start = param.ends, param.start or 0
    if param.log_scale:
        return centre * (1 if param.step is None else param.step / start)
    return param.step or min((upper - lower) / 5, max(abs(start), abs(centre), 1) / 2)


def _span(param: Param, centre: float, reach: float) -> Vector:
    """This far to either side, within the bounds and on the grid."""
    (lower, upper), cell = param.ends, param.resolution or 0
    if param.log_scale:
        factor = 1 + reach / centre
        below, above = centre / factor, centre * factor
    else:
        below, above = centre - reach, centre + reach
    spaced = np.geomspace if param.log_scale else np.linspace
    ends = max(min(below, centre - 2 * cell), lower), min(max(above, centre + 2 * cell), upper)
    settings: Vector = spaced(*ends, POINTS)
    if cell:
        settings = centre + np.unique(np.trunc(np.round((settings - centre) / cell, 6))) * cell
    return settings.clip(lower, upper)
