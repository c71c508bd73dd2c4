"""Tunes parameters without derivatives, for slow, noisy experiments that may fail.

`Optimizer` asks for a point and is told its cost. `minimize` is the same behind SciPy's interface.
`Duel` is told only which of two points is better.
"""

from ._declaration import Param
from ._duel import Duel
from ._history import History
from ._minimize import minimize
from ._native import VERSION, ReplyError, SnapshotError
from ._optimizer import Optimizer
from ._plot import plot
from ._values import (
    Choice,
    Experiment,
    Finding,
    Outcome,
    Pair,
    Point,
    Purpose,
    Query,
    Readings,
    Report,
    Solution,
    Status,
    Winner,
)

__version__ = VERSION
__all__ = [
    "Choice",
    "Duel",
    "Experiment",
    "Finding",
    "History",
    "Optimizer",
    "Outcome",
    "Pair",
    "Param",
    "Point",
    "Purpose",
    "Query",
    "Readings",
    "ReplyError",
    "Report",
    "SnapshotError",
    "Solution",
    "Status",
    "Winner",
    "minimize",
    "plot",
]
