import math
import pickle
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from support import PARAMS, advance, line_fit

from vmrp import Optimizer, Param


@pytest.mark.parametrize(
    ("param", "error", "cause"),
    [
        (math.nan, ValueError, "the start is not finite"),
        (1e300, ValueError, "the start is not finite"),
        (10**400, ValueError, "the start must be a real number"),
        ("1", TypeError, "the start must be a real number"),
        ((0, 1), ValueError, "the start must be one number"),
        (Param(2, bounds=(0, 1)), ValueError, "the start is outside"),
        (Param(0, bounds=3), TypeError, "the bounds must be a pair"),
        (Param(0, bounds=(0, "1")), TypeError, "the upper bound"),
        (Param(0, step=-1), ValueError, "the step"),
        (Param(0, log_scale=True), ValueError, "a log scale"),
        (Param(1, log_scale="no"), TypeError, "log_scale"),
        (Param(0.5, resolution=1), ValueError, "the start is not a multiple"),
        (Param(0, max_move=0), ValueError, "the move cap"),
    ],
)
def test_a_bad_parameter_is_named(param, error, cause):
    with pytest.raises(error, match=f"^parameter 'gain': {cause}"):
        Optimizer({"bias": 0, "gain": param}, dtype="f32")
    with pytest.raises(error, match=f"^parameter 1: {cause}"):
        Optimizer([0, param], dtype="f32")


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"params": []}, ValueError, "params is empty"),
        ({"params": 1.0}, TypeError, "params must be"),
        ({"params": {1: 1.0}}, TypeError, "name must be a string"),
        ({"params": np.zeros(129)}, ValueError, "at most 128 parameters, not 129"),
        ({"params": np.zeros(129), "method": "lean"}, ValueError, "at most 128 parameters"),
        ({"residuals": 5001}, ValueError, "at most 5000 residuals"),
        ({"limits": 201}, ValueError, "at most 200 limits"),
        ({"limits": 2**64 - 1}, ValueError, "limits"),
        ({"limits": "heat"}, TypeError, "number of limits"),
        ({"limits": {"a", "b"}}, TypeError, "must be in order"),
        ({"params": pd.DataFrame([[1.0, 2.0]])}, TypeError, "params must be"),
        ({"params": [Param(bounds=(0, None))]}, ValueError, "parameter 0 needs a start"),
        ({"params": [Param(1.5, bounds=(1, 9), resolution=2)]}, ValueError, "not a multiple"),
        ({"limits": ["a", "a"]}, ValueError, "two limits are named 'a'"),
        ({"limits": 1, "method": "lean"}, ValueError, "lean method takes at most 0 limits"),
        ({"tolerance": 1, "method": "lean"}, ValueError, "tolerance needs the adaptive"),
        ({"residuals": 1, "maximize": True}, ValueError, "cannot be maximized"),
        ({"method": "BFGS"}, ValueError, "method must be"),
        ({"dtype": np.float16}, ValueError, "dtype must be"),
        ({"budget": -1}, ValueError, "budget must be"),
        ({"budget": 1.5}, TypeError, "budget must be"),
        ({"seed": 2**64}, ValueError, "seed must be"),
        ({"target": math.inf}, ValueError, "target"),
        ({"noise": -1}, ValueError, "noise"),
        ({"tolerance": -1}, ValueError, "tolerance"),
        ({"on_stall": "retry"}, ValueError, "on_stall must be"),
        ({"bugdet": 5}, TypeError, "no setting 'bugdet'"),
    ],
)
def test_a_bad_setting_is_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        Optimizer(**{"params": [0.0]} | arguments)


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda o: o.tell("1", [0, 0, 0], 0), TypeError, "the cost"),
        (lambda o: o.tell(np.complex128(1), [0, 0, 0], 0), TypeError, "the cost"),
        (lambda o: o.tell([1, 2], [0, 0, 0], 0), ValueError, "the cost"),
        (lambda o: o.tell(1), ValueError, "the residuals are missing"),
        (lambda o: o.tell(1, [0, 0], 0), ValueError, r"residuals must have shape \(3,\)"),
        (lambda o: o.tell(1, np.zeros((3, 1)), 0), ValueError, "residuals must have shape"),
        (lambda o: o.tell(1, [0, None, 0], 0), TypeError, "residual 1"),
        (lambda o: o.tell(1, [0, 0, 0], ["0"]), TypeError, "limit 'heat'"),
        (lambda o: o.tell(1, [0, 0, 0], {}), ValueError, "limit 'heat' is missing"),
        (lambda o: o.tell(1, [0, 0, 0], {"hot": 0}), ValueError, "no limit 'hot'"),
        (lambda o: o.tell_for("1", 1, [0, 0, 0], 0), TypeError, "id"),
        (lambda o: o.tell_at([1, 2], 1, [0, 0, 0], 0), ValueError, "'damping' is outside"),
        (lambda o: o.predict([math.nan, 0]), ValueError, "'gain' is not finite"),
        (lambda o: o.set_budget(-1), ValueError, "budget"),
        (lambda o: o.reconfigure({"damping": Param(0, step=0)}), ValueError, "'damping': the step"),
        (lambda o: o.reconfigure([0, "1"]), TypeError, "'damping': the start"),
        (lambda o: o.reconfigure({"gian": 1}), ValueError, "no parameter 'gian'"),
        (lambda o: o.reconfigure([0], budget=1), ValueError, "must be 2 parameters"),
        (lambda o: o.reconfigure([0, 0], noise=-1), ValueError, "noise"),
        (lambda o: o.restore("run.bin"), TypeError, "must be bytes"),
        (lambda o: o.run(None), TypeError, "must be a function"),
        (lambda o: o.run(line_fit, workers=0), ValueError, "workers"),
        (lambda o: o.run(line_fit, workers=map, width=0), ValueError, "width"),
        (lambda o: o.run(line_fit, workers=2, width=1), ValueError, "width is for an executor"),
        (lambda o: o.tell(1, [0, 0, 0], pd.Series({"hot": 0})), ValueError, "no limit 'hot'"),
        (lambda o: o.tell_rows("log.csv"), TypeError, "rows must be"),
        (lambda o: o.tell_rows([[1, 2]]), TypeError, "row 0 must map"),
        (lambda o: o.run(line_fit, progress="no"), TypeError, "progress"),
    ],
)
def test_a_bad_call_changes_nothing(call, error, cause):
    optimizer = Optimizer(PARAMS, residuals=3, limits=["heat"])
    advance(optimizer, 4, line_fit)
    before = pickle.dumps(optimizer)
    with pytest.raises(error, match=cause):
        call(optimizer)
    assert pickle.dumps(optimizer) == before


def test_a_cost_that_was_forgotten_is_no_failure():
    with pytest.raises(TypeError, match="the cost must be a real number, not None"):
        Optimizer([0.0]).run(lambda x: None)
    with pytest.raises(TypeError, match="the cost must be a real number, not None"):
        Optimizer([0.0], limits=1).tell(limits=0)


@pytest.mark.parametrize("name", ["ask_another", "next_unit", "remaining_gain", "uncertainty"])
def test_the_lean_method_says_what_it_lacks(name):
    with pytest.raises(ValueError, match=f"{name} needs the adaptive method"):
        getattr(Optimizer([0.0], method="lean"), name)()


@pytest.mark.parametrize("cost", [2, np.float32(2), np.array([[2.0]]), np.uint8(2), Fraction(2)])
def test_any_real_number_is_a_cost(cost):
    optimizer = Optimizer([0.0])
    optimizer.tell(cost)
    assert optimizer.best_sample().value == 2
