"""What each mechanism is worth: vmrp's scores with one switched off at a time."""

import re
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np

from comparison import standard_error
from library import ROOT, Build, Method
from numeric import Vector
from product import Product
from report import Rows
from suite import AnySuite

# Mechanism switched off, or None -> for each suite, mean digits by seed set and budget.
Variants = dict[str | None, list[Vector]]


def mechanisms() -> list[str]:
    """The names that the library's source tests with `cfg`."""
    source = "\n".join(path.read_text() for path in (ROOT / "src").rglob("*.rs"))
    code = re.sub(r"//.*", "", source)  # a comment may show the switch with a placeholder
    return sorted(set(re.findall(r'vmrp_without\s*=\s*"([\w-]+)"', code)))


def ablate(
    names: Sequence[str], suites: Sequence[AnySuite], method: Method, seeds: int, workers: int
) -> Variants:
    variants, score = [None, *names], partial(_score, suites, method, seeds)
    # A process can load only one build.
    with ProcessPoolExecutor(workers, max_tasks_per_child=1) as pool:
        return dict(zip(variants, pool.map(score, variants), strict=True))


def summary(variants: Variants, suites: Sequence[AnySuite]) -> Rows:
    """A column for each suite, averaged over its budgets."""
    columns = {
        name: np.column_stack([digits.mean(axis=1) for digits in by_suite])
        for name, by_suite in variants.items()
    }
    return [["mean digits over the budgets", *(suite.name for suite in suites)], *_rows(columns)]


def detail(variants: Variants, suites: Sequence[AnySuite]) -> list[Rows]:
    """A table for each suite, with a column for each budget."""
    return [
        [
            [f"{suite.name}: mean digits", *suite.labels()],
            *_rows({name: by_suite[index] for name, by_suite in variants.items()}),
        ]
        for index, suite in enumerate(suites)
    ]


def _score(
    suites: Sequence[AnySuite], method: Method, seeds: int, without: str | None
) -> list[Vector]:
    product = Product(Build(without=without), method)

    def digits(suite: AnySuite) -> Vector:
        runs = np.array([list(scores.values()) for scores in product.score(suite, seeds)])
        return np.asarray(runs.mean(axis=1)[:, : len(suite.budgets)])

    return [digits(suite) for suite in suites]


def _rows(digits: dict[str | None, Vector]) -> Rows:
    """The whole method's digits, then each variant's change from them, paired by seed set."""
    whole = digits[None]
    return [_row("whole method", whole, ".2f")] + [
        _row(f"without `{name}`", variant - whole, "+.2f")
        for name, variant in digits.items()
        if name is not None
    ]


def _row(label: str, samples: Vector, style: str) -> list[str]:
    cells = zip(samples.mean(axis=0), standard_error(samples), strict=True)
    return [label, *(f"{mean:{style}} ± {error:.2f}" for mean, error in cells)]
