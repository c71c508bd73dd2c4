"""vmrp's scores on a suite, lined up with the peers'."""

from dataclasses import dataclass

import numpy as np

from peer_tables import peer_scores
from problems import Vector
from product import Product
from suites import Suite


@dataclass(frozen=True)
class Comparison:
    suite: Suite
    problems: list[str]
    peers: list[str]
    theirs: Vector  # peer, problem, budget; NaN where a peer was not run
    ours: Vector  # seed set, problem, budget

    def peer_means(self) -> dict[str, Vector]:
        return dict(zip(self.peers, self.theirs.mean(axis=1), strict=True))

    def best_for_each(self) -> Vector:
        """The best peer's digits, by problem and budget."""
        return np.asarray(np.nanmax(self.theirs, axis=0))

    def mean(self) -> Vector:
        """vmrp's digits at each budget."""
        return np.asarray(self.ours.mean(axis=(0, 1)))

    def lead(self) -> Vector:
        """How far vmrp is ahead of the best one peer at each budget."""
        return np.asarray(self.mean() - np.nanmax(self.theirs.mean(axis=1), axis=0))


def compare(suite: Suite, product: Product, seeds: int) -> Comparison:
    peers, runs = peer_scores(suite), product.score(suite, seeds)
    names = list(runs[0])
    theirs = np.array([[scores[name] for name in names] for scores in peers.values()])
    ours = np.array([[scores[name] for name in names] for scores in runs])
    return Comparison(suite, names, list(peers), theirs, ours)


def standard_error(samples: Vector) -> Vector:
    """Of the mean over the first axis."""
    return np.asarray(samples.std(axis=0, ddof=1) / np.sqrt(len(samples)))
