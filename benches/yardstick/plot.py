"""Draws mean digits against evaluations, a panel for each suite."""

import math
from collections.abc import Sequence
from pathlib import Path
from textwrap import fill

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from comparison import Comparison
from report import omissions

# Okabe and Ito's colours, with a marker each so that the plot also reads in grey.
PEER_STYLES = {
    "bobyqa/newuoa": ("#0072B2", "s"),
    "nelder-mead": ("#009E73", "^"),
    "slsqp": ("#CC79A7", "v"),
    "pycma": ("#E69F00", "D"),
    "cobyqa": ("#56B4E9", "P"),
    "lq-cma-es": ("#D55E00", "X"),
    "py-bobyqa": ("#999999", "*"),
    "dfo-ls": ("#0072B2", "<"),
    "least_squares": ("#009E73", ">"),
    "cobyla": ("#E69F00", "h"),
}


def draw(results: Sequence[Comparison], path: Path) -> None:
    cells = len(results) + 1  # the last holds the legend
    columns = min(cells, 3)
    rows = math.ceil(cells / columns)
    figure = Figure(figsize=(3.6 * columns, 3.2 * rows), layout="constrained")
    entries: dict[object, Line2D] = {}
    for cell, result in enumerate(results, start=1):
        axes = figure.add_subplot(rows, columns, cell)
        _panel(axes, result)
        entries |= {line.get_label(): line for line in axes.get_lines()}
    legend = figure.add_subplot(rows, columns, cells)
    legend.axis("off")
    legend.legend(handles=list(entries.values()), loc="center", frameon=False)
    path.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(path, dpi=130)


def _panel(axes: Axes, result: Comparison) -> None:
    budgets = result.suite.budgets
    axes.plot(budgets, result.mean(), "o-", color="black", linewidth=2.2, label="vmrp", zorder=3)
    for peer, means in result.peer_means().items():
        colour, marker = PEER_STYLES.get(peer, (None, "."))
        axes.plot(budgets, means, color=colour, marker=marker, markersize=4, lw=1.2, label=peer)
    best = result.best_for_each().mean(axis=0)
    axes.plot(budgets, best, "--", color="grey", linewidth=1.2, label="best peer for each problem")
    axes.set(title=result.suite.name, xlabel="evaluations", ylabel="mean digits")
    note = fill(omissions(result), 36)
    axes.text(0.03, 0.97, note, transform=axes.transAxes, va="top", fontsize="x-small")
    axes.set_xscale("log")
    axes.set_xticks(budgets, result.suite.labels(), fontsize="small")
    axes.minorticks_off()
    axes.set_ylim(bottom=0)
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
