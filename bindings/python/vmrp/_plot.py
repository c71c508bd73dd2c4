"""A picture of a run."""

import math
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np
from scipy.optimize import OptimizeResult

from ._declaration import Param
from ._optimizer import Optimizer
from ._values import Vector

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

COLUMNS = 4
SLICE_POINTS = 41
BAND_ERRORS = 2
MOST_HALVINGS = 50


def plot(run: Optimizer | OptimizeResult, path: str | PathLike[str] | None = None) -> "Figure":
    """Draws the run's progress, and a slice through the model for each free parameter.

    The figure is pyplot's, so `matplotlib.pyplot.show()` shows it. With `path`, it is saved there
    instead. The lean method has no model, so it gets only the progress. It needs `vmrp[plot]`.
    """
    optimizer = run.get("optimizer") if isinstance(run, OptimizeResult) else run
    if not isinstance(optimizer, Optimizer):
        raise TypeError(f"run must be an Optimizer or a result of vmrp.minimize, not {run!r}")
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise ImportError("plot needs Matplotlib: install vmrp[plot]") from error

    params = list(optimizer.params.items()) if optimizer.method == "adaptive" else []
    free = [i for i, (_, param) in enumerate(params) if len(set(_ends(param))) == 2]
    columns = min(len(free), COLUMNS) or 1
    rows = 1 + math.ceil(len(free) / columns)
    figure = pyplot.figure(figsize=(max(3 * columns, 7), 2.8 * rows), layout="constrained")
    grid = figure.add_gridspec(rows, columns)
    _draw_progress(figure.add_subplot(grid[0, :]), optimizer)
    for place, index in enumerate(free, start=columns):
        axes = figure.add_subplot(grid[place])
        name, param = params[index]
        axes.set_xlabel(name if isinstance(name, str) else f"parameter {name}", loc="left")
        _draw_slice(axes, optimizer, index, param)
        if place % columns == 0:
            axes.set_ylabel(f"model ± {BAND_ERRORS} standard errors")
    if path is not None:
        pyplot.close(figure)
        figure.savefig(path)
    return figure


def _draw_progress(axes: "Axes", optimizer: Optimizer) -> None:
    totals, meets_limits, values = np.array(optimizer.history, float).reshape(-1, 3).T
    counts = np.arange(-len(totals), 0) + optimizer.evaluations + 1
    failed = np.isnan(totals)
    for label, style, shown in [
        ("experiment", "C0.", ~failed & (meets_limits == 1)),
        ("outside the limits", "C1x", ~failed & (meets_limits == 0)),
    ]:
        if shown.any():
            axes.plot(counts[shown], totals[shown], style, markersize=4, alpha=0.6, label=label)
    if failed.any():
        top = axes.get_xaxis_transform()
        axes.plot(counts[failed], np.full(failed.sum(), 0.97), "C3|", transform=top, label="failed")
    axes.plot(counts, values, "k", drawstyle="steps-post", label="solution")
    measured = totals[~failed]
    if measured.size and 0 < measured.min() < measured.max() / 30:
        axes.set_yscale("log")
    title = f"{optimizer.status} after {optimizer.evaluations} experiments"
    axes.set(xlabel="experiment", ylabel="total", title=title)
    axes.legend(loc="upper right")


def _draw_slice(axes: "Axes", optimizer: Optimizer, index: int, param: Param) -> None:
    solution = optimizer.solution()
    point, centre = solution.point.astype(float), float(solution.point[index])

    def predict(setting: float) -> tuple[float, float] | None:
        point[index] = setting
        return optimizer.predict(point)

    # The model speaks only near the points that it remembers, which close in as a run converges.
    spans = (_span(param, centre, 0.5**halvings) for halvings in range(MOST_HALVINGS))
    covered = (span for span in spans if predict(span[0]) and predict(span[-1]))
    settings = next(covered, _span(param, centre, 1))
    totals, errors = np.array([predict(x) or (math.nan, math.nan) for x in settings]).T
    axes.plot(settings, totals)
    band = BAND_ERRORS * errors
    axes.fill_between(settings, totals - band, totals + band, alpha=0.25)
    if solution.value is not None:
        axes.plot(solution.point[index], solution.value, "ko")
    if np.isnan(totals).all():
        axes.set_title("no model here")
    axes.locator_params("x", nbins=3)
    if param.log_scale and settings[-1] > 3 * settings[0]:
        axes.set_xscale("log")
        # The default labels overlap on less than a decade.
        ticks = np.geomspace(settings[0], settings[-1], 3)
        axes.set_xticks(ticks, [f"{tick:.3g}" for tick in ticks])
        axes.tick_params("x", which="minor", labelbottom=False)


def _span(param: Param, centre: float, steps: float) -> Vector:
    """About this many steps to either side, within the bounds and on the grid."""
    lower, upper = _ends(param)
    cell = param.resolution or 0
    if param.log_scale:
        factor = (2 if param.step is None else 1 + param.step / param.start) ** steps
        span = np.geomspace(max(centre / factor, lower), min(centre * factor, upper), SLICE_POINTS)
    else:
        step = param.step or min((upper - lower) / 5, max(abs(param.start), 1) / 2)
        reach = steps * max(step, 2 * cell)
        span = np.linspace(max(centre - reach, lower), min(centre + reach, upper), SLICE_POINTS)
    return np.unique(centre + np.trunc((span - centre) / cell) * cell) if cell else span


def _ends(param: Param) -> tuple[float, float]:
    lower, upper = param.bounds or (None, None)
    return -math.inf if lower is None else lower, math.inf if upper is None else upper
