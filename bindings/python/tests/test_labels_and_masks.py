import math
import pickle
from collections import namedtuple

import numpy as np
import pandas as pd
import pytest

from vmrp import Optimizer, Param


@pytest.mark.parametrize(
    "limits",
    [
        pd.Series({"ripple": -1.0, "heat": -5.0}),
        pd.Series({"ripple": -1, "heat": -5}, dtype="Int64"),
        namedtuple("Limits", "ripple heat")(-1, -5),
        np.array([(-1, -5)], [("ripple", float), ("heat", float)])[0],
        pd.Series([-5, -1]),
        pd.Series([-5, -1], index=[7, 3]),
    ],
)
def test_limits_are_read_by_their_labels_if_those_are_names(limits):
    run = Optimizer([0.0], limits=["heat", "ripple"])
    run.tell(1.0, limits=limits)
    assert run.limits().tolist() == [-5.0, -1.0]


def test_labels_that_are_positions_count_too():
    run = Optimizer([0.0, 0.0], residuals=2)
    run.tell_at(pd.Series({1: 2.0, 0: 1.0}), residuals=pd.Series([3.0, 4.0], index=[10, 5]))
    assert (run.history[0].named, run.history[0].residuals.tolist()) == ({0: 1, 1: 2}, [3, 4])


def test_a_label_that_is_repeated_is_refused():
    with pytest.raises(ValueError, match="two limits are named 'a'"):
        Optimizer([0.0], limits=["a", "b"]).tell(0, limits=pd.Series([1, 2, 3], ["a", "a", "b"]))


def test_a_series_of_starts_keeps_its_names():
    run = Optimizer(pd.Series({"a": 1.0, "b": 2.0}))
    assert run.ask().named == {"a": 1.0, "b": 2.0}
    run.reconfigure(pd.Series({"b": Param(5), "a": 4}))
    assert run.ask().named == {"a": 4.0, "b": 5.0}
    assert Optimizer(pd.Series([1.0, 2.0], index=[5, 9])).ask().named == {0: 1.0, 1: 2.0}


@pytest.mark.parametrize(
    "readings",
    [
        (np.ma.array([1.0, 2.0], mask=True).mean(), [0, 0], [0]),
        (np.ma.array([1], mask=True), [0, 0], [0]),
        (pd.NA, [0, 0], [0]),
        (0, np.ma.array([1.0, 2.0], mask=[False, True]), [0]),
        (0, [1.0, np.ma.masked], [0]),
        (0, pd.Series([1.0, None], dtype="Float64"), [0]),
        (0, [0, 0], np.ma.masked),
        (math.nan, None, [1.0]),
        (math.nan, [0, 0], None),
        (None, [0, math.nan], None),
        (1.0, None, [math.inf]),
    ],
)
def test_a_missing_value_is_a_failure_and_needs_no_other_readings(readings):
    run = Optimizer([0.0], residuals=2, limits=1)
    run.tell(*readings)
    assert run.failures == 1


def test_a_mask_that_hides_nothing_is_no_failure():
    run = Optimizer([0.0], residuals=2)
    run.tell(residuals=np.ma.array([1, 2], mask=False))
    assert run.solution().value == 5


def test_a_masked_start_is_refused():
    with pytest.raises(ValueError, match="parameter 1: the start is not finite"):
        Optimizer(np.ma.array([1.0, 2.0], mask=[False, True]))


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_every_value_pickles_in_every_protocol(protocol):
    run = Optimizer({"taps": Param(bounds=(1, 9), resolution=2)})
    run.tell(1.0)
    values = run.ask(), run.solution(), run.history, run.report(), run
    query, solution, history, report, copy = pickle.loads(pickle.dumps(values, protocol))
    assert query.named == copy.ask().named == run.ask().named
    assert repr(solution.named) == "{'taps': 5}"
    assert (history.to_dicts(), report) == (run.history.to_dicts(), run.report())
