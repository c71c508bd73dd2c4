"""Prints sample.csv: the true cost of PyBADS's answers on a sample of the rigs."""

from itertools import product

import numpy as np
from pybads import BADS
from served_rig import served

LANDSCAPES = ("bowl", "valley", "on-bound", "peak", "bent", "kink")
SENSORS = ("plain", "loud", "2%")
SIZES, SEEDS, BUDGETS = (2, 4), range(2), (20, 50)
PLAUSIBLE = 4  # steps from the start, within which every optimum lies


def final_cost(landscape: str, sensor: str, n: int, seed: int, budget: int) -> float:
    """A run for each budget, since PyBADS picks its answer as it ends."""
    with served(landscape, sensor, n, seed) as rig:
        reach = PLAUSIBLE * rig.step
        plausible = np.clip([rig.start - reach, rig.start + reach], rig.lower, rig.upper)
        options = {
            "max_fun_evals": budget * n,
            "uncertainty_handling": True,
            "noise_size": rig.spread,
            "noise_final_samples": 0,  # they would only estimate the answer's value
            "random_seed": seed,
            "display": "off",
            "show_tips": False,
        }
        solver = BADS(rig.measure, rig.start, rig.lower, rig.upper, *plausible, options=options)
        return rig.true_cost(solver.optimize()["x"])


if __name__ == "__main__":
    print("landscape,sensor,n,seed", *(f"{budget}n" for budget in BUDGETS), sep=",")
    for seed, landscape, sensor, n in product(SEEDS, LANDSCAPES, SENSORS, SIZES):
        costs = (f"{final_cost(landscape, sensor, n, seed, budget):.3e}" for budget in BUDGETS)
        print(landscape, sensor, n, seed, *costs, sep=",", flush=True)
