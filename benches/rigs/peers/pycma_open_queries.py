"""Prints open_queries.csv: the rounds that pycma takes to a goal, on 1, 4 and 8 benches."""

import math
from itertools import product

import cma
from served_rig import ServedRig, served

GOALS = (("rosenbrock", "exact", 1e-6), ("bowl", "plain", 1e-2))  # true costs
N, BENCHES, SEEDS = 6, (1, 4, 8), range(21)
MOST_EXPERIMENTS = 20_000  # as in src/open_queries.rs


def rounds(rig: ServedRig, goal: float, benches: int, seed: int) -> float:
    """A generation fills the benches once. One bench takes pycma's own population in turn."""
    options = {"seed": seed + 1, "verbose": -9} | ({"popsize": benches} if benches > 1 else {})
    strategy = cma.CMAEvolutionStrategy(rig.start, rig.step, options)
    while not strategy.stop() and strategy.countevals < MOST_EXPERIMENTS:
        points = strategy.ask()
        strategy.tell(points, [rig.measure(point) for point in points])
        answer = strategy.result.xfavorite if rig.spread else strategy.result.xbest
        if rig.true_cost(answer) <= goal:
            return float(strategy.countevals / benches)
    return math.inf


if __name__ == "__main__":
    print("landscape,sensor,n,seed,goal,open,rounds")
    for (landscape, sensor, goal), benches, seed in product(GOALS, BENCHES, SEEDS):
        with served(landscape, sensor, N, seed) as rig:
            taken = rounds(rig, goal, benches, seed)
        print(landscape, sensor, N, seed, goal, benches, f"{taken:g}", sep=",", flush=True)
