"""The tables of a comparison, as rows of text."""

import math

import numpy as np

from comparison import Comparison, standard_error
from numeric import Vector

CLEAR_WIN = 0.5  # digits
NOT_RUN = "not run"
Rows = list[list[str]]


def summary(result: Comparison) -> Rows:
    """Mean digits for each solver."""
    rows = [_header(result, f"{result.suite.name}: mean digits")]
    means, absent = result.peer_means(), np.full(len(result.suite.budgets), np.nan)
    rows += [_row(peer, means.get(peer, absent)) for peer in result.suite.peers]
    rows.append(_row("best peer for each problem", result.best_for_each().mean(axis=0)))
    rows.append(_row("vmrp", result.mean()))
    if (seeds := len(result.ours)) > 1:
        error = standard_error(result.ours.mean(axis=1))
        rows.append(_row(f"standard error, {seeds} seeds", error))
    rows.append(_row("lead over the best one peer", result.lead(), "+.2f"))
    if result.breaches:
        shares = {solver: f"{share:.0%}" for solver, share in result.breaches.items()}
        return [[*rows[0], "breaches"], *([*row, shares.get(row[0], "")] for row in rows[1:])]
    return rows


def detail(result: Comparison) -> Rows:
    """vmrp's digits on each problem, with its lead over the best peer there."""
    rows = [_header(result, f"{result.suite.name}: vmrp (vmrp - best peer)")]
    ours = result.ours.mean(axis=0)
    for name, digits, best in zip(result.problems, ours, result.best_for_each(), strict=True):
        rows.append([name, *(f"{d:.2f} ({d - b:+.2f})" for d, b in zip(digits, best, strict=True))])
    return rows


def losses(result: Comparison) -> Rows:
    """The problems on which a peer clearly wins at some budget: which peer, and by how much."""
    rows = [_header(result, f"{result.suite.name}: a peer leads by over {CLEAR_WIN}")]
    margins = result.best_for_each() - result.ours.mean(axis=0)
    winners = np.nanargmax(result.theirs, axis=0)
    for name, margin, winner in zip(result.problems, margins, winners, strict=True):
        cells = [
            f"{result.peers[peer]} {digits:+.1f}" if digits > CLEAR_WIN else ""
            for peer, digits in zip(winner, margin, strict=True)
        ]
        if any(cells):
            rows.append([name, *cells])
    return rows


def omissions(result: Comparison) -> str:
    """Which peers the tables lack, and where. Empty if none."""
    suite, notes = result.suite, []
    for peer in suite.slow_peers:
        run = len(suite.budgets_of(peer))
        if run < len(suite.budgets):
            notes.append(f"{peer} past {suite.labels()[run - 1]}" if run else peer)
    return f"Not run: {', '.join(notes)}." if notes else ""


def _header(result: Comparison, title: str) -> list[str]:
    return [title, *result.suite.labels()]


def _row(label: str, values: Vector, style: str = ".2f") -> list[str]:
    return [label, *(NOT_RUN if math.isnan(value) else format(value, style) for value in values)]
