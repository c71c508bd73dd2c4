"""A picture of a run."""

import math
from collections.abc import Iterable
from os import PathLike
from typing import TYPE_CHECKING

import numpy as np
from scipy.optimize import OptimizeResult

from ._optimizer import Optimizer
from ._slice import Slice, slices
from ._values import Outcome

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

COLUMNS = 4
MOST_SLICES = 12
BAND_ERRORS = 2
# Totals that span this ratio are drawn on a log scale.
LOG_RATIO = 30
# A slice is at least this share of the tallest, so that one which is flat looks so.
LEAST_HEIGHT = 0.1


def plot(
    run: Optimizer | OptimizeResult,
    path: str | PathLike[str] | None = None,
    params: Iterable[str | int] | None = None,
) -> "Figure":
    """Draws the run's progress, and a slice through the model for each of `params`.

    By default those are the free parameters, or the first 12 of them. The figure is pyplot's, so
    `matplotlib.pyplot.show()` shows it. With `path`, it is saved there instead. The lean method has
    no model, so it gets only the progress. It needs `vmrp[plot]`.
    """
    optimizer = run.get("optimizer") if isinstance(run, OptimizeResult) else run
    if not isinstance(optimizer, Optimizer):
        raise TypeError(f"run must be an Optimizer or a result of vmrp.minimize, not {run!r}")
    try:
        from matplotlib import pyplot
    except ImportError as error:
        raise ImportError("plot needs Matplotlib: install vmrp[plot]") from error

    names = optimizer._space.names
    if params is None:
        declared = enumerate(optimizer.params.values())
        chosen = [index for index, param in declared if len(set(param.ends)) == 2]
    else:
        chosen = [names.index(key) for key in ([params] if isinstance(params, str) else params)]
    shown = chosen[: MOST_SLICES if params is None else None]
    cuts = slices(optimizer, shown) if optimizer.method == "adaptive" else []
    columns = min(len(cuts), COLUMNS) or 1
    rows = 1 + math.ceil(len(cuts) / columns)
    figure = pyplot.figure(figsize=(max(3 * columns, 7), 2.8 * rows), layout="constrained")
    grid = figure.add_gridspec(rows, columns)
    _draw_progress(figure.add_subplot(grid[0, :]), optimizer)
    least_height = LEAST_HEIGHT * max((np.ptp(_extent(cut)) for cut in cuts), default=0)
    for place, (index, cut) in enumerate(zip(shown, cuts, strict=False), start=columns):
        axes = figure.add_subplot(grid[place])
        axes.set_xlabel(names.title(index), loc="left")
        _draw_slice(axes, cut, optimizer.solution().value, least_height)
        if place % columns == 0:
            axes.set_ylabel(f"total ± {BAND_ERRORS} standard errors")
    if cuts and len(shown) < len(chosen):
        figure.supxlabel(f"The first {len(shown)} of {len(chosen)} parameters: see `params`")
    if path is not None:
        pyplot.close(figure)
        figure.savefig(path)
    return figure


def _draw_progress(axes: "Axes", optimizer: Optimizer) -> None:
    history = optimizer.history
    totals, _, values = np.array([tuple(entry) for entry in history], float).reshape(-1, 3).T
    outcomes = np.array([entry.outcome for entry in history], object)
    counts = np.arange(-len(totals), 0) + optimizer.evaluations + 1
    for label, style, shown in [
        ("experiment", "C0.", outcomes == Outcome.MEASURED),
        ("outside the limits", "C1x", outcomes == Outcome.OUTSIDE_LIMITS),
    ]:
        if shown.any():
            axes.plot(counts[shown], totals[shown], style, markersize=4, alpha=0.6, label=label)
    if (failed := np.isnan(totals)).any():
        top = axes.get_xaxis_transform()
        axes.plot(counts[failed], np.full(failed.sum(), 0.97), "C3|", transform=top, label="failed")
    axes.plot(counts, values, "k", drawstyle="steps-post", label="solution")
    _scale_totals(axes, totals[~failed])
    title = f"{optimizer.status} after {optimizer.evaluations} experiments"
    axes.set(xlabel="experiment", ylabel="total", title=title)
    axes.xaxis.get_major_locator().set_params(integer=True)  # type: ignore[call-arg]
    axes.legend(loc="upper left", bbox_to_anchor=(1, 1), frameon=False)


def _scale_totals(axes: "Axes", totals: np.ndarray) -> None:
    """So that a few wild probes do not flatten the rest."""
    sizes = np.abs(totals[totals != 0])
    if not sizes.size or sizes.max() < LOG_RATIO * sizes.min():
        return
    if totals.min() >= 0:
        axes.set_yscale("log")
    elif sizes.max() > LOG_RATIO * np.median(sizes):
        axes.set_yscale("symlog", linthresh=10.0 ** math.ceil(math.log10(np.median(sizes))))


def _extent(cut: Slice) -> tuple[float, float]:
    """Of the curve, and of the band where it is narrowest. Further out, the band may be cut off."""
    known = ~np.isnan(cut.totals)
    if not known.any():
        return 0, 0
    band = 0 if cut.errors is None else BAND_ERRORS * cut.errors[known].min()
    return cut.totals[known].min() - band, cut.totals[known].max() + band


def _draw_slice(axes: "Axes", cut: Slice, value: float | None, least_height: float) -> None:
    is_on_grid = bool(cut.param.resolution)
    if cut.errors is None:
        axes.plot(cut.settings, cut.totals, "--")
        axes.set_title("by the curvature alone", fontsize="medium")
    else:
        axes.plot(cut.settings, cut.totals, ".-" if is_on_grid else "-")
        band = BAND_ERRORS * cut.errors
        axes.fill_between(cut.settings, cut.totals - band, cut.totals + band, alpha=0.25)
    if value is not None:
        axes.errorbar(cut.centre, value, xerr=cut.bar, fmt="ko", capsize=3)
    if np.isnan(cut.totals).all():
        axes.set_title("no model here")
    elif value is not None:
        low, high = min(value, *_extent(cut)), max(value, *_extent(cut))
        if room := max(high - low, least_height) * 0.7:
            axes.set_ylim((low + high) / 2 - room, (low + high) / 2 + room)
    axes.locator_params("x", nbins=4, integer=is_on_grid)
    axes.ticklabel_format(axis="y", useOffset=False)
    if cut.param.log_scale and cut.settings[-1] > 3 * cut.settings[0]:
        axes.set_xscale("log")
        # The default labels overlap on less than a decade.
        ticks = np.geomspace(cut.settings[0], cut.settings[-1], 3)
        axes.set_xticks(ticks, [f"{float(f'{tick:.3g}'):g}" for tick in ticks])
        axes.tick_params("x", which="minor", labelbottom=False)
