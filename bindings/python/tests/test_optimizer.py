import math
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import OPTIMUM, PARAMS, advance, line_fit, valley

from vmrp import Optimizer, Param, Purpose, Readings, ReplyError, Status


@pytest.mark.parametrize("method", ["adaptive", "lean"])
@pytest.mark.parametrize(("dtype", "kind"), [("f32", np.float32), (np.float64, np.float64)])
def test_ask_and_tell_find_the_optimum(method, dtype, kind):
    optimizer = Optimizer(PARAMS, method=method, dtype=dtype, budget=2000)
    assert optimizer.ask().named == {"gain": 1.0, "damping": float(kind(0.1))}
    assert optimizer.solution().value is None
    while not optimizer.done:
        query = optimizer.ask()
        assert query.point.dtype == kind
        optimizer.tell(valley([query["gain"], query["damping"]]))
    assert optimizer.status is Status.CONVERGED
    assert_allclose(optimizer.solution().point, OPTIMUM, atol=1e-3)
    assert optimizer.best_sample().value == optimizer.solution().value < 1e-6


def test_every_setting_of_a_parameter_holds():
    params = [
        Param(8, bounds=(4, None), resolution=2),
        Param(0, step=0.125, max_move=0.25),
        Param(0.5, bounds=(0.5, 0.5)),
    ]
    points = np.array(advance(Optimizer(params), 80, lambda x: x[0] + (x[1] - 3) ** 2))
    assert set(points[:, 0] % 2) == {0}
    assert points[:, 0].min() == 4
    assert 0.2 < np.abs(np.diff(points[:, 1])).max() <= 0.25
    assert set(points[:, 2]) == {0.5}
    decades = Optimizer([Param(1, log_scale=True)], budget=60)
    assert decades.run(lambda x: (math.log10(x[0]) + 9) ** 2)[0] == pytest.approx(1e-9, rel=0.01)


def test_every_setting_of_a_run_holds():
    highest = Optimizer(PARAMS, maximize=True, target=-0.01)
    assert -0.01 <= highest.run(lambda x: -valley(x)).value <= 0
    assert highest.status is Status.TARGET_REACHED

    restarting = Optimizer(PARAMS, on_stall="restart", budget=1000)
    restarting.run(valley)
    assert (restarting.status, restarting.evaluations) == (Status.BUDGET_SPENT, 1000)
    assert restarting.restarts > 0

    def quartic(**settings):
        optimizer = Optimizer([1.0, 2.0], budget=500, **settings)
        optimizer.run(lambda x: valley(x) ** 2)
        return optimizer.history

    assert len(quartic(tolerance=0.1)) < len(quartic())
    assert quartic(seed=1) == quartic(seed=1) != quartic(seed=2)


def test_residuals_and_limits():
    optimizer = Optimizer([0.0, 0.0], residuals=3, limits=["slope"], budget=200)
    assert optimizer.residuals() is optimizer.limits() is optimizer.prices() is None
    assert_allclose(optimizer.run(line_fit).point, [2, 1], atol=0.01)
    assert_allclose(optimizer.residuals(), [1, 0, -1], atol=0.02)
    assert_allclose(optimizer.limits(), [0], atol=0.01)
    assert_allclose(optimizer.prices(), [4], rtol=0.1)
    assert optimizer.history[0] == (35, True, 35)


def test_limits_go_by_name_and_can_be_maximized():
    optimizer = Optimizer([0.0], limits=["low", "high"], maximize=True, budget=100)
    optimizer.run(lambda x: Readings(x[0], limits={"high": x[0] - 2, "low": -5 - x[0]}))
    assert_allclose(optimizer.limits(), [-7, 0], atol=0.01)


def test_a_failure_needs_no_readings():
    optimizer = Optimizer([0.0], residuals=2, limits=1, budget=2)
    optimizer.tell(math.nan)
    assert optimizer.tell(residuals=[1, math.inf], limits=0) is Status.NOTHING_MEASURED
    assert optimizer.failures == 2
    assert np.isnan([entry.total for entry in optimizer.history]).all()


def test_open_queries_are_answered_in_any_order():
    optimizer = Optimizer(PARAMS)
    advance(optimizer, 7)
    queries = [optimizer.ask(), *iter(optimizer.ask_another, None)]
    assert len({query.id for query in queries}) == len(queries) == 8
    assert all(isinstance(query.purpose, Purpose) for query in queries)
    optimizer.withdraw(queries[0])
    optimizer.tell_for(queries[2].id, valley(queries[2].point))
    assert (optimizer.ask().id, optimizer.evaluations) == (queries[1].id, 8)
    for closed in queries[0], queries[2]:
        with pytest.raises(ReplyError):
            optimizer.tell_for(closed, 1.0)
        with pytest.raises(ReplyError):
            optimizer.withdraw(closed)


def test_an_experiment_that_was_not_asked_for_leads_to_another_well():
    def wells(x):
        return min(x[0] ** 2, (x[0] - 40) ** 2 - 1)

    optimizer = Optimizer({"x": 1.0})
    optimizer.run(wells)
    optimizer.tell_at({"x": 40.5}, wells([40.5]))
    assert optimizer.run(wells)["x"] == pytest.approx(40, abs=0.01)


def test_a_run_can_be_edited():
    optimizer = Optimizer(PARAMS | {"gain": Param(1, bounds=(0, 2))}, budget=5)
    optimizer.run(valley)
    optimizer.set_budget(None)
    assert optimizer.run(valley)["gain"] == pytest.approx(2)
    optimizer.reconfigure({"gain": PARAMS["gain"]})
    assert_allclose(optimizer.run(valley).point, OPTIMUM, atol=1e-3)
    optimizer.plant_changed()
    assert_allclose(optimizer.run(lambda x: valley(x - 0.1)).point, OPTIMUM + 0.1, atol=1e-3)


def test_the_next_unit_is_quicker_than_a_new_run():
    def unit(x):
        return valley(x - 0.05)

    saved = 0
    for seed in range(10):
        warm, cold = (Optimizer(PARAMS, target=1e-4, seed=seed) for _ in range(2))
        warm.run(valley)
        warm.next_unit()
        assert (warm.evaluations, warm.history) == (0, [])
        assert warm.run(unit).value <= 1e-4
        cold.run(unit)
        saved += cold.evaluations - warm.evaluations
    assert saved > 0


def test_the_model_describes_the_cost():
    optimizer, rng = Optimizer(PARAMS, noise=0.01), np.random.default_rng(0)
    assert optimizer.predict(OPTIMUM) is None
    advance(optimizer, 100, lambda x: valley(x) + 0.01 * rng.normal())
    total, error = optimizer.predict({"gain": 3.3, "damping": 0.6})
    assert total == pytest.approx(valley([3.3, 0.6]), abs=0.04)
    assert 0 < error < 0.06
    assert 0 <= optimizer.remaining_gain() < 0.05
    assert 0.003 < optimizer.noise() < 0.03
    assert (abs(optimizer.solution().point - OPTIMUM) < 5 * optimizer.uncertainty()).all()
    assert_allclose(optimizer.metric(), np.linalg.inv([[2.8, -4], [-4, 20]]), rtol=0.7)
    assert optimizer.sensitivity()[0] > optimizer.sensitivity()[1]


def test_open_queries_are_listed_after_a_reload():
    optimizer = Optimizer(PARAMS)
    opened = [optimizer.ask(), optimizer.ask_another(), optimizer.ask_another()]
    optimizer.tell_for(opened.pop(1), 1.0)
    restored = Optimizer(PARAMS)
    restored.restore(optimizer.save())
    for reloaded in restored, pickle.loads(pickle.dumps(optimizer)):
        listed = [(query.id, query.named) for query in reloaded.open_queries()]
        assert listed == [(query.id, query.named) for query in opened]
    optimizer.set_budget(1)
    assert optimizer.open_queries() == []
