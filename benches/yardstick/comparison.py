"""vmrp's scores on a suite, lined up with the peers'."""

from dataclasses import dataclass

import numpy as np

from numeric import Vector
from peer_tables import peer_scores
from product import Product
from suite import AnySuite


@dataclass(frozen=True)
class Comparison:
    suite: AnySuite
    problems: list[str]
    peers: list[str]
    theirs: Vector  # peer, problem, budget; NaN where a peer was not run
    ours: Vector  # seed set, problem, budget
    breaches: dict[str, float]  # by solver; empty if the suite does not count them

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


def compare(suite: AnySuite, product: Product, seeds: int) -> Comparison:
    peers, runs = peer_scores(suite), product.score(suite, seeds)
    names = list(runs[0])
    theirs = np.array([[scores[name] for name in names] for scores in peers.values()])
    ours = np.array([[scores[name] for name in names] for scores in runs])
    breaches = {}
    if suite.counts_breaches:
        breaches = dict(zip(peers, theirs[..., -1].mean(axis=1), strict=True))
        breaches["vmrp"] = ours[..., -1].mean()
        theirs, ours = theirs[..., :-1], ours[..., :-1]
    return Comparison(suite, names, list(peers), theirs, ours, breaches)


def standard_error(samples: Vector) -> Vector:
    """Of the mean over the first axis."""
    return np.asarray(samples.std(axis=0, ddof=1) / np.sqrt(len(samples)))
