"""Tunes parameters without derivatives, for slow, noisy experiments that may fail.

`Optimizer` asks for a point and is told its cost. `minimize` is the same behind SciPy's interface.
"""

from ._declaration import Param
from ._minimize import minimize
from ._native import VERSION, ReplyError, SnapshotError
from ._optimizer import Optimizer
from ._plot import plot
from ._values import Experiment, Finding, Purpose, Query, Readings, Report, Solution, Status

__version__ = VERSION
__all__ = [
    "Experiment",
    "Finding",
    "Optimizer",
    "Param",
    "Purpose",
    "Query",
    "Readings",
    "ReplyError",
    "Report",
    "SnapshotError",
    "Solution",
    "Status",
    "minimize",
    "plot",
]
