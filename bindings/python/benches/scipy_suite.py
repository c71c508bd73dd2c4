"""Runs the installed SciPy's tests of `minimize`, with `vmrp.minimize` in place of every method.

Run `python scipy_suite.py [PYTEST OPTIONS]`. A test applies if it calls `minimize`, and does not
ask the result for derivatives. Many still ask for one method's message, warning or exact counts.
"""

import os
import re
import sys
import warnings
from collections import Counter
from pathlib import Path
from typing import Any

import pytest
import scipy.optimize

import vmrp

TOPICS = ("cobyla", "cobyqa", "constraint_conversion", "minimize_constrained", "optimize", "slsqp")
# That method alone says 1 for success and 0 for a spent budget.
TRUST_CONSTR_CODES = {0: 1, 1: 0}
# Some tests have no minimum and no budget.
BUDGET = 5000
ASKS_FOR_DERIVATIVES = re.compile(r"(Attribute|Key)Error: '?(jac|njev|nhev|hess_inv|optimality)\b")
SCIPY_MINIMIZE = scipy.optimize.minimize


class Swap:
    """A plugin for pytest."""

    def __init__(self) -> None:
        self._has_called = False
        self.outcomes: Counter[tuple[str, str]] = Counter()

    def minimize(self, fun: object, x0: object, *more: object, **keywords: Any) -> object:  # noqa: ANN401
        self._has_called = True
        keywords.update(zip(("args", "method", "jac", "hess"), more, strict=False))
        if not callable(method := keywords.get("method")):
            keywords["method"] = vmrp.minimize
            keywords["options"] = {"budget": BUDGET, **(keywords.get("options") or {})}
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Unknown solver options|vmrp does not use")
            result = SCIPY_MINIMIZE(fun, x0, **keywords)
        if method == "trust-constr":
            result.status = TRUST_CONSTR_CODES.get(result.status, result.status)
        return result

    def pytest_runtest_logstart(self) -> None:
        self._has_called = False

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        applies = self._has_called and not ASKS_FOR_DERIVATIVES.search(report.longreprtext)
        if report.when == "call" and applies and not report.skipped:
            self.outcomes[Path(report.location[0]).name, report.outcome] += 1


if __name__ == "__main__":
    swap, folder = Swap(), Path(scipy.optimize.__file__).with_name("tests")
    scipy.optimize.minimize = swap.minimize
    files = [f"test_{topic}.py" for topic in TOPICS]
    options = ["-q", "--tb=line", "-c", os.devnull, "-p", "no:cacheprovider", *sys.argv[1:]]
    pytest.main([*options, *(str(folder / file) for file in files)], plugins=[swap])
    for file in files:
        passed, failed = (swap.outcomes[file, outcome] for outcome in ("passed", "failed"))
        print(f"{file}: {passed} of {passed + failed}")
