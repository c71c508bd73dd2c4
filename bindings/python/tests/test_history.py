import io
import json
import math
import pickle
from datetime import UTC, datetime

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from support import OPTIMUM, PARAMS, advance, line_fit, valley

from vmrp import Optimizer, Outcome, Param, Purpose


def fit():
    return Optimizer(PARAMS, residuals=3, limits=["slope"])


def through_csv(history, **options):
    return pd.read_csv(io.StringIO(history.to_frame().to_csv(**options)))


def test_the_history_holds_every_experiment():
    run, before = Optimizer(PARAMS, residuals=["error"], limits=["heat"]), datetime.now(UTC)
    run.tell(1, [2], [-3])
    failed = run.ask()
    run.tell(math.nan)
    run.tell_at([2, 0.5], 0, [1], [4])
    first, second, third = run.history
    assert (first.named, first.cost, first.total) == ({"gain": 1, "damping": 0.1}, 1, 5)
    assert (second.named, second.purpose) == (failed.named, failed.purpose)
    assert [entry.outcome for entry in run.history] == [
        Outcome.MEASURED,
        Outcome.FAILED,
        Outcome.OUTSIDE_LIMITS,
    ]
    assert (first.purpose, third.purpose) == (Purpose.REPEAT, None)
    assert before <= first.time <= third.time <= datetime.now(UTC)

    rows = json.loads(json.dumps(run.history.to_dicts()))
    assert datetime.fromisoformat(rows[0].pop("time")) == first.time
    assert rows[0] == {
        "purpose": "repeat",
        "outcome": "measured",
        "gain": 1,
        "damping": 0.1,
        "cost": 1,
        "error": 2,
        "heat": -3,
        "total": 5,
        "solution_value": 5,
    }
    assert_allclose(run.history.to_frame()["heat"], [-3, math.nan, 4])
    run.clear_history()
    assert (len(run.history.to_frame().columns), run.evaluations) == (10, 3)


def test_names_that_clash_get_their_nouns():
    first, second = (Optimizer({"gain": 1, "time": 2}, limits=["gain"]) for _ in range(2))
    first.tell(3, limits=[-4])
    [row] = first.history.to_dicts()
    assert [row[key] for key in ("parameter gain", "parameter time", "limit gain")] == [1, 2, -4]
    second.tell_rows([row])
    assert second.limits().tolist() == [-4]


@pytest.mark.parametrize(
    "form",
    [
        lambda history: history,
        lambda history: history[:],
        lambda history: history.to_dicts(),
        lambda history: history.to_frame().iloc[:, ::-1],
        lambda history: history.to_frame().convert_dtypes(),
        lambda history: (row for _, row in history.to_frame().iterrows()),
        through_csv,
    ],
)
def test_a_log_replays_in_a_run_that_is_declared_alike(form):
    first, second = fit(), fit()
    advance(first, 4, line_fit)
    first.tell(math.nan)
    advance(first, 4, line_fit)
    second.tell_rows(form(first.history))
    assert second.save() == first.save()


def test_a_log_gives_another_run_a_head_start():
    first, warm, cold = (
        Optimizer(PARAMS, dtype="f32", budget=25),
        *(Optimizer(PARAMS | {"gain": Param(9, bounds=(0, 10))}, target=1e-4) for _ in range(2)),
    )
    first.run(valley)
    warm.tell_rows(through_csv(first.history, float_format="%.9g"))
    assert warm.best_sample().value == pytest.approx(first.best_sample().value)
    assert_allclose(warm.run(valley).point, OPTIMUM, atol=0.02)
    cold.run(valley)
    assert warm.evaluations - 25 < cold.evaluations


def test_a_table_that_was_typed_is_taken():
    text = "note, x ,cost\nfirst,0.30000001,2\n,,\nbroke,0.1,\n"
    run = Optimizer({"x": Param(0, bounds=(0, 0.3), resolution=0.1)})
    run.tell_rows(pd.read_csv(io.StringIO(text)))
    assert [(entry.named["x"], entry.outcome) for entry in run.history] == [
        (0.3, "measured"),
        (0.1, "failed"),
    ]


def test_rows_do_not_move_a_capped_actuator():
    first, second = (Optimizer([Param(0, max_move=0.5)]) for _ in range(2))
    advance(first, 20, lambda x: (x[0] - 9) ** 2)
    second.tell_rows(first.history)
    assert abs(second.ask()[0]) <= 0.5


@pytest.mark.parametrize(
    ("change", "error", "cause"),
    [
        ({"gain": 11}, ValueError, "row 1: parameter 'gain' is outside its bounds"),
        ({"gain": None}, ValueError, "row 1: parameter 'gain' is not finite"),
        ({"gain": None, "damping": np.nan}, ValueError, "row 1 has a cost, but no point"),
        ({"cost": "1,5"}, TypeError, "row 1: 'cost' must be a real number, not '1,5'"),
        ({"cost": ...}, ValueError, "row 1 has no column 'cost'"),
        ({"damping": ...}, ValueError, "row 1 has no column 'damping'"),
    ],
)
def test_a_bad_row_is_named_and_none_is_taken(change, error, cause):
    run, good = Optimizer(PARAMS), {"gain": 1, "damping": 0.1, "cost": 2}
    before = pickle.dumps(run)
    with pytest.raises(error, match=cause):
        run.tell_rows(
            [good, {key: cell for key, cell in (good | change).items() if cell is not ...}]
        )
    assert pickle.dumps(run) == before
