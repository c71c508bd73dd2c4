"""The peers' scores, kept in `peer_scores/` because they take minutes to measure."""

import csv
from dataclasses import replace
from pathlib import Path

import numpy as np

from suite import AnySuite, Scores


def peer_scores(suite: AnySuite) -> dict[str, Scores]:
    """Each peer's scores, NaN at a budget it skips. A peer runs only if the table lacks it."""
    table = Path(__file__).with_name("peer_scores") / f"{suite.name}.csv"
    if not table.exists():
        breaches = ["breaches"] if suite.counts_breaches else []
        _append(table, [["solver", "problem", *suite.labels(), *breaches]])
    present = {row[0] for row in _rows(table)}
    for peer in suite.peers:
        if peer not in present and suite.budgets_of(peer):
            _append(table, _measure(suite, peer))
    found: dict[str, Scores] = {}
    for peer, name, *scores in _rows(table):
        found.setdefault(peer, {})[name] = np.array(scores, dtype=np.float64)
    return {peer: found[peer] for peer in suite.peers if peer in found}


def _measure(suite: AnySuite, peer: str) -> list[list[str]]:
    budgets = suite.budgets_of(peer)
    skipped = [np.nan] * (len(suite.budgets) - len(budgets))
    return [
        [peer, name, *(f"{cell:.3f}" for cell in np.insert(scores, len(budgets), skipped))]
        for name, scores in replace(suite, budgets=budgets).score(suite.peers[peer]).items()
    ]


def _rows(table: Path) -> list[list[str]]:
    return list(csv.reader(table.read_text().splitlines()))[1:]


def _append(table: Path, rows: list[list[str]]) -> None:
    with table.open("a", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows(rows)
