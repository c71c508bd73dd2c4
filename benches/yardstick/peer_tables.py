"""The peers' scores, kept in `peer_scores/` because they take minutes to measure."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from peers import PEERS, SLOW
from problems import HERE
from suites import Scores, Suite


def peer_scores(suite: Suite) -> dict[str, Scores]:
    """Each peer's scores, NaN at a budget it skips. A peer runs only if the table lacks it."""
    table = HERE / "peer_scores" / f"{suite.name}.csv"
    if not table.exists():
        _append(table, [["solver", "problem", *(f"{budget}n" for budget in suite.budgets)]])
    present = {row[0] for row in _rows(table)}
    for peer in PEERS:
        if peer not in present and (suite.slow_peers or peer not in SLOW):
            _append(table, _measure(suite, peer))
    found: dict[str, Scores] = {}
    for peer, name, *scores in _rows(table):
        found.setdefault(peer, {})[name] = np.array(scores, dtype=np.float64)
    return found


def _measure(suite: Suite, peer: str) -> list[list[str]]:
    budgets = suite.budgets[:2] if peer in SLOW else suite.budgets
    skipped = ["nan"] * (len(suite.budgets) - len(budgets))
    return [
        [peer, name, *(f"{digits:.3f}" for digits in scores), *skipped]
        for name, scores in replace(suite, budgets=budgets).score(PEERS[peer]).items()
    ]


def _rows(table: Path) -> list[list[str]]:
    return list(csv.reader(table.read_text().splitlines()))[1:]


def _append(table: Path, rows: list[list[str]]) -> None:
    with table.open("a", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
