import math
import os
import pickle
import signal

import numpy as np
import pandas as pd
import pytest
import scipy.optimize
from numpy.testing import assert_allclose
from scipy.optimize import Bounds, LinearConstraint, NonlinearConstraint, OptimizeWarning
from scipy.sparse import csr_array
from support import OPTIMUM, failing_at, valley

import vmrp


def through_scipy(*arguments, **keywords):
    return scipy.optimize.minimize(*arguments, method=vmrp.minimize, **keywords)


@pytest.fixture(params=[vmrp.minimize, through_scipy])
def minimize(request):
    return request.param


def test_the_result_is_as_scipy_gives_it(minimize):
    counted = failing_at(0, None, scipy.optimize.rosen)
    result = minimize(counted, [-1, 1])
    assert isinstance(result, scipy.optimize.OptimizeResult)
    assert (result.success, result.status, result.message) == (True, 0, "converged")
    assert_allclose(result.x, [1, 1], atol=1e-4)
    assert result.fun == scipy.optimize.rosen(result.x)
    assert result.nfev == len(counted.calls)
    assert "converged" in repr(pickle.loads(pickle.dumps(result)))


@pytest.mark.parametrize("args", [(3,), 3])
def test_a_lone_number_serves_as_start_and_as_args(minimize, args):
    assert_allclose(minimize(lambda x, at: (x - at) ** 2, 0, args).x, [3], atol=1e-4)


@pytest.mark.parametrize(
    "bounds", [[(None, 2), (0, None)], [(0, 2)], Bounds(0, 2), Bounds([0, 0], 2)]
)
def test_bounds_hold_for_every_experiment(minimize, bounds):
    counted = failing_at(0, None)
    assert_allclose(minimize(counted, [1, 1], bounds=bounds).x, [2, 0.4], atol=1e-3)
    assert max(x for x, _ in counted.calls) == 2


@pytest.mark.parametrize(
    "constraints",
    [
        {"type": "ineq", "fun": lambda x, most: most - x[0] - x[1], "args": (2,)},
        [{"type": "INEQ", "fun": lambda x: [2 - x.sum(), x[1] - 0.5]}],
        LinearConstraint([[1, 1], [0, 1]], [-np.inf, 0.5], [2, 9]),
        LinearConstraint(csr_array([[1.0, 1.0]]), 5, 6),
        (NonlinearConstraint(lambda x: x @ x, 1, 4), LinearConstraint([0, 1], 0.5)),
        None,
    ],
)
def test_constraints_mean_what_they_do_to_slsqp(minimize, constraints):
    counted = failing_at(0, None)
    result = minimize(counted, [1, 1], constraints=constraints)
    expected = scipy.optimize.minimize(
        valley, [1, 1], method="SLSQP", constraints=constraints or ()
    )
    assert_allclose(result.x, expected.x, atol=5e-3)
    assert (result.success, result.maxcv, result.nfev) == (True, 0, len(counted.calls))


@pytest.mark.parametrize(
    ("fun", "keywords", "status"),
    [
        (valley, {"options": {"target": 0.1}}, 0),
        (valley, {"options": {"maxfev": 5}}, 1),
        (lambda x: 1, {}, 2),
        (lambda x: -x[0], {}, 3),
        (lambda x: math.nan, {}, 4),
        (valley, {"constraints": NonlinearConstraint(lambda x: x @ x, -2, -1)}, 5),
    ],
)
def test_each_ending_has_a_status(fun, keywords, status):
    result = vmrp.minimize(fun, [1, 1], budget=3000, disp=False, **keywords)
    assert (result.status, result.success) == (status, status == 0)


def test_options_reach_the_run(minimize):
    options = {"method": "lean", "maxfev": 7, "step": [1, 2], "resolution": [None, 1]}
    if minimize is vmrp.minimize:
        result = minimize(valley, [1, 1], method=options.pop("method"), options=options)
    else:
        result = minimize(valley, [1, 1], options=options)
    assert (result.nfev, result.optimizer.method) == (7, "lean")
    assert result.optimizer.params[1] == vmrp.Param(1, step=2, resolution=1)
    rough, fine = (minimize(lambda x: valley(x) ** 2, [1, 2], tol=tol) for tol in (0.1, 1e-12))
    assert rough.nfev < fine.nfev


def test_disp_prints_the_report(minimize, capsys):
    result = minimize(valley, [1, 1], options={"disp": True})
    assert capsys.readouterr().out == f"{result.optimizer.report()}\n"


def test_what_is_not_used_gets_a_warning(minimize):
    with pytest.warns(OptimizeWarning, match="xatol"):
        minimize(valley, [1, 1], options={"xatol": 1})
    with pytest.warns(RuntimeWarning, match="derivatives"):
        result = minimize(lambda x: (valley(x), np.zeros(2)), [1, 1], jac=True)
    assert_allclose(result.x, OPTIMUM, atol=1e-3)


def test_both_kinds_of_callback(minimize):
    points = []
    result = minimize(valley, [1, 1], callback=lambda xk: points.append(xk))
    assert (len(points), points[-1].tolist()) == (result.nfev, result.x.tolist())

    def stop(intermediate_result):
        if intermediate_result.fun < 1:
            raise StopIteration

    result = minimize(valley, [1, 1], callback=stop)
    expected = scipy.optimize.minimize(valley, [1, 1], callback=stop)
    assert result.fun < 1
    assert all(result[key] == expected[key] for key in ("success", "status", "message"))


@pytest.mark.parametrize("constraints", [(), LinearConstraint([1, 1], ub=2)])
def test_ctrl_c_leaves_a_run_to_resume(minimize, constraints):
    interrupted = failing_at(9, lambda: signal.raise_signal(signal.SIGINT))
    with pytest.raises(KeyboardInterrupt) as caught:
        minimize(interrupted, [1, 1], constraints=constraints)
    options = {"resume": caught.value.optimizer}
    resumed = minimize(interrupted, [1, 1], constraints=constraints, options=options)
    whole = minimize(valley, [1, 1], constraints=constraints)
    assert resumed.optimizer.history == whole.optimizer.history
    assert len(interrupted.calls) == whole.nfev + 1


def elsewhere(x, parent):
    assert os.getpid() != parent
    return valley(x)


def test_workers_are_processes():
    result = through_scipy(elsewhere, [1, 1], os.getpid(), options={"workers": 2, "maxfev": 60})
    assert_allclose(result.x, OPTIMUM, atol=1e-2)


def test_it_serves_basinhopping():
    def wells(x):
        return (x[0] ** 2 - 1) ** 2 + 0.3 * x[0]

    local = {"method": vmrp.minimize}
    result = scipy.optimize.basinhopping(wells, 1, 10, stepsize=2, minimizer_kwargs=local, rng=0)
    assert result.x[0] == pytest.approx(-1.036, abs=1e-3)


@pytest.mark.parametrize(
    ("keywords", "error", "cause"),
    [
        ({"x0": [[1, 1]]}, ValueError, "x0"),
        ({"x0": ["1", "1"]}, TypeError, "x0"),
        ({"bounds": [(0, 2), (3, 2)]}, ValueError, "parameter 1: a bound is NaN, or the lower"),
        ({"bounds": [(0, 2)] * 3}, ValueError, "3 bounds for 2"),
        (
            {"constraints": {"type": "eq", "fun": sum}, "equality_tol": 0},
            ValueError,
            "equality_tol",
        ),
        ({"resume": vmrp.Optimizer([1, 1], maximize=True)}, ValueError, "the run maximizes"),
        ({"resume": vmrp.Optimizer([1, 1], residuals=2)}, ValueError, "the run has residuals"),
        ({"resume": vmrp.Optimizer([1, 1], limits=2)}, ValueError, "the run has limits"),
        ({"resume": vmrp.Optimizer([1, 1]), "method": "lean"}, ValueError, "of the adaptive"),
        ({"resume": vmrp.Optimizer([1, 1, 1])}, ValueError, "parameters must have shape"),
        (
            {"resume": vmrp.Optimizer([1, 1]), "constraints": LinearConstraint([1, 1], 0)},
            ValueError,
            "the run has no limits",
        ),
        ({"constraints": {"fun": sum}}, ValueError, "constraint 0: the type"),
        ({"constraints": {"type": "ineq"}}, TypeError, "constraint 0: fun"),
        ({"constraints": [sum]}, TypeError, "constraint 0 must be"),
        ({"constraints": LinearConstraint([1, 1, 1], 0)}, ValueError, "3 columns"),
        ({"constraints": LinearConstraint([1, 1], 1, 0)}, ValueError, "above the upper"),
        ({"constraints": LinearConstraint([1, 1], 0, 9, True)}, ValueError, "keep_feasible"),
        ({"constraints": LinearConstraint([1, 1], 0), "workers": 0}, ValueError, "workers"),
        ({"method": "lean", "workers": 2}, ValueError, "workers needs the adaptive"),
        ({"method": "BFGS"}, ValueError, "method"),
        ({"step": [1, 1, 1]}, ValueError, "step"),
        ({"maxfev": -1}, ValueError, "maxfev"),
        ({"callback": 1}, TypeError, "callback"),
        ({"resume": 1}, TypeError, "resume"),
    ],
)
def test_bad_input_costs_no_experiment(keywords, error, cause):
    counted = failing_at(0, None)
    with pytest.raises(error, match=cause):
        vmrp.minimize(counted, **{"x0": [1, 1]} | keywords)
    assert counted.calls == []


def bowl(x):
    return float((x - 1) @ (x - 1))


def test_a_lone_number_serves_as_a_constraints_args():
    side = {"type": "ineq", "fun": lambda x, most: most - x[0], "args": 0.5}
    assert vmrp.minimize(bowl, [0], constraints=side).x == pytest.approx([0.5], abs=1e-4)


def test_method_is_an_option_too():
    assert vmrp.minimize(bowl, [0, 0], options={"method": "lean"}).optimizer.method == "lean"


@pytest.mark.parametrize(
    "options",
    [
        {"maxiter": 100.1},
        {"maxiter": math.inf},
        {"workers": None},
        {"maxfun": np.float32(500)},
        {"maxfev": None, "disp": 0, "seed": None},
        {"maxfev": 1e100},
    ],
    ids=str,
)
def test_option_values_that_scipy_takes(options):
    assert through_scipy(bowl, [0, 0], options=options).fun < 1e-8


def test_maxiter_counts_iterations():
    assert through_scipy(scipy.optimize.rosen, np.zeros(5), options={"maxiter": 50}).fun < 1e-6
    result = through_scipy(scipy.optimize.rosen, np.zeros(5), options={"maxiter": 3})
    assert (result.nit, result.nfev, result.status) == (3, 33, 1)


@pytest.mark.parametrize("workers", [1, map])
@pytest.mark.parametrize("constraints", [(), LinearConstraint([1, 1], ub=2)])
def test_stop_iteration_from_fun_stays_itself(workers, constraints):
    def fun(x):
        raise StopIteration

    with pytest.raises(StopIteration):
        through_scipy(fun, [0, 0], constraints=constraints, options={"workers": workers})


def test_a_callback_may_take_the_point_and_the_state():
    assert through_scipy(bowl, [0, 0], callback=lambda x, state: False).success
    result = through_scipy(bowl, [0, 0], callback=lambda x, state: state.nfev == 4)
    assert (result.status, result.nfev) == (99, 4)


def test_the_callback_follows_every_constrained_experiment():
    seen, side = [], {"type": "ineq", "fun": lambda x: 1 - x[0]}
    result = vmrp.minimize(bowl, [0, 0], constraints=side, callback=seen.append, maxfev=10)
    assert len(seen) == result.nfev == 10


@pytest.mark.parametrize("x0", [[5.0], [0.1 + 0.2], np.float32([0.3]), [-9]])
def test_a_start_outside_the_bounds_is_clipped(x0):
    assert through_scipy(bowl, x0, bounds=[(0, 0.3)]).x == pytest.approx([0.3])


def test_a_start_that_is_clipped_stays_on_its_grid():
    assert vmrp.minimize(bowl, [-4], bounds=[(1.5, 9)], resolution=1).x.tolist() == [2]


def test_labelled_bounds_and_options_go_by_name():
    x0, steps = pd.Series({"a": 0.0, "b": 0.0}), pd.Series({"b": 2.0, "a": 0.5})
    table = pd.DataFrame({"lower": [-1, -2], "upper": [0.25, 0.5]}, index=["b", "a"])
    for bounds in table, {"b": (-1, 0.25), "a": (-2, 0.5)}:
        run = vmrp.minimize(bowl, x0, bounds=bounds, step=steps).optimizer
        assert (run.solution().named, run.params["a"].step) == ({"a": 0.5, "b": 0.25}, 0.5)


@pytest.mark.parametrize(
    "constraint",
    [
        {"type": "ineq", "fun": lambda x: math.inf},
        NonlinearConstraint(lambda x: -math.inf if x[0] < 0.5 else x[0], -math.inf, 9),
    ],
)
def test_a_constraint_met_by_infinity_is_met(constraint):
    result = through_scipy(bowl, [0, 0], constraints=constraint)
    assert result.success and result.fun < 1e-8
    assert result.optimizer.failures == 0


def test_an_exception_in_the_first_constrained_experiment_carries_the_run():
    sides = {"type": "ineq", "fun": lambda x: [2 - x[0], 9 - x[1]]}
    with pytest.raises(ZeroDivisionError) as caught:
        vmrp.minimize(lambda x: 1 / 0, [0, 0], constraints=sides)
    result = vmrp.minimize(valley, [0, 0], constraints=sides, resume=caught.value.optimizer)
    assert_allclose(result.x, [2, 0.4], atol=1e-3)


def test_a_resumed_run_keeps_what_the_call_does_not_give():
    earlier = vmrp.Optimizer({"gain": vmrp.Param(1, bounds=(0, 2)), "damping": 0.1}, budget=5)
    earlier.run(valley)
    result = vmrp.minimize(valley, earlier.solution().point, resume=earlier)
    assert result.optimizer.solution().named == pytest.approx({"gain": 2, "damping": 0.4}, abs=1e-3)


CIRCLE = {"type": "eq", "fun": lambda x: x @ x - 2}


@pytest.mark.parametrize(
    ("fun", "x0", "constraint", "optimum"),
    [
        (bowl, [1, 0], LinearConstraint([[1, 2]], 1, 1), [0.6, 0.2]),
        (bowl, [1, 0], LinearConstraint([[1, 2], [1, 0]], [1, 0.8], [1, 9]), [0.8, 0.1]),
        (sum, [1, 0.5], CIRCLE, [-1, -1]),
        (
            lambda x: (1 - x[0]) ** 2,
            [-1.2, 1],
            NonlinearConstraint(lambda x: 10 * (x[1] - x[0] ** 2), 0, 0),
            [1, 1],
        ),
    ],
)
def test_an_equality_is_a_narrow_band(fun, x0, constraint, optimum):
    result = through_scipy(fun, x0, constraints=constraint, options={"disp": False})
    assert result.x == pytest.approx(optimum, abs=1e-4)
    assert result.success and result.maxcv <= 1e-8


def test_the_band_is_an_option():
    result = vmrp.minimize(
        bowl, [1, 0], constraints=LinearConstraint([1, 2], 1, 1), equality_tol=0.5
    )
    assert (result.x @ [1, 2], result.maxcv) == pytest.approx((1.5, 0.5), abs=1e-4)


@pytest.mark.parametrize("most", [1, 5, 30, 31, 60, 200])
def test_a_run_that_is_cut_short_tells_how_far_it_misses_an_equality(most):
    result = vmrp.minimize(sum, [1, 0.5], constraints=CIRCLE, maxfev=most)
    assert result.maxcv == pytest.approx(abs(CIRCLE["fun"](result.x)), abs=1e-15)
    assert result.nfev <= most and result.fun == sum(result.x)
    assert result.maxcv <= 1e-8 or not result.success


@pytest.mark.parametrize("count", [9, 150])
def test_a_run_with_an_equality_resumes(count):
    line = LinearConstraint([1, 2], 1, 1)
    whole = vmrp.minimize(bowl, [1, 0], constraints=line)
    broken = failing_at(min(count, whole.nfev - 2), lambda: 1 / 0, bowl)
    with pytest.raises(ZeroDivisionError) as caught:
        vmrp.minimize(broken, [1, 0], constraints=line)
    saved = pickle.loads(pickle.dumps(caught.value.optimizer))
    resumed = vmrp.minimize(bowl, [1, 0], constraints=line, resume=saved)
    assert resumed.optimizer.history == whole.optimizer.history
