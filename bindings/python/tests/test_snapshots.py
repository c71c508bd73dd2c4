import copy
import json
import pickle
import subprocess
from pathlib import Path

import pytest
from numpy.testing import assert_allclose
from support import OPTIMUM, PARAMS, advance, line_fit, valley

from vmrp import Optimizer, Param, Readings, SnapshotError

# As in firmware/main.rs.
FIRMWARE_PARAMS = [
    Param(0.1, step=0.3),
    Param(2, bounds=(0.01, 30), log_scale=True),
    Param(1, bounds=(-4, 4), resolution=0.25),
]
JOBS = {
    "one-number": {"dtype": "f32"},
    "limits": {"limits": 2, "maximize": True},
    "residuals": {"residuals": 4},
    "both": {"dtype": "f32", "residuals": 4, "limits": 2},
    "lean": {"dtype": "f32", "method": "lean"},
}
LENGTH = 120


def firmware(*arguments):
    """The experiments, and the snapshot after them."""
    command = ["cargo", "run", "--quiet", "--locked", "--", *map(str, arguments)]
    output = subprocess.check_output(command, cwd=Path(__file__).with_name("firmware"), text=True)
    *experiments, snapshot = map(json.loads, output.splitlines())
    return experiments, bytes(snapshot)


def replay(optimizer, experiments):
    for query_id, point, *readings in experiments:
        query = optimizer.ask()
        assert (query.id, query.point.tolist()) == (query_id, point)
        optimizer.tell(*readings)


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("cut", [2, 45])
def test_a_run_moves_between_python_and_rust_bit_for_bit(job, cut, tmp_path):
    whole, last_snapshot = firmware(job, LENGTH)
    assert len({tuple(point) for _, point, *_ in whole[cut:]}) > 3

    from_rust = Optimizer(FIRMWARE_PARAMS, **JOBS[job])
    from_rust.restore(firmware(job, cut)[1])
    replay(from_rust, whole[cut:])

    to_rust = Optimizer(FIRMWARE_PARAMS, seed=7, on_stall="track", **JOBS[job])
    replay(to_rust, whole[:cut])
    (tmp_path / "run").write_bytes(to_rust.save())
    assert firmware(job, LENGTH - cut, tmp_path / "run") == (whole[cut:], last_snapshot)


@pytest.mark.parametrize("duplicate", [copy.copy, lambda run: pickle.loads(pickle.dumps(run))])
def test_a_pickle_holds_the_run_with_its_names_and_open_queries(duplicate):
    first = Optimizer(PARAMS, residuals=3, limits=["slope"], dtype="f32", seed=3)
    first.reconfigure({"damping": Param(0.1, bounds=(0, 2))}, tolerance=1e-9)
    advance(first, 5, line_fit)
    query = first.ask_another()
    second = duplicate(first)
    for optimizer in first, second:
        optimizer.tell_for(query, *line_fit(query.point))
    assert advance(first, 10, line_fit) == advance(second, 10, line_fit)
    assert first.history == second.history
    assert len(first.history) == first.evaluations
    assert list(second.ask().named) == ["gain", "damping"]


def test_a_snapshot_of_another_run_is_refused():
    source = Optimizer(PARAMS, residuals=3, limits=2)
    advance(source, 5, lambda x: Readings(0, [*x, 1], x - 20))
    saved = source.save()
    for changes, snapshot, cause in [
        ({}, saved[:100], "cut short"),
        ({}, saved[:40] + bytes([saved[40] ^ 1]) + saved[41:], "damaged"),
        ({"params": PARAMS | {"damping": 0.2}}, saved, "parameter 'damping' has changed"),
        ({"params": {"gain": PARAMS["gain"]}}, saved, "parameter"),
        ({"dtype": "f32"}, saved, "float type: declare dtype='f64'"),
        ({"residuals": 2}, saved, "residuals or limits"),
        ({"limits": 1}, saved, "residuals or limits: it has residuals=3 and limits=2"),
    ]:
        optimizer = Optimizer(**{"params": PARAMS, "residuals": 3, "limits": 2} | changes)
        before = optimizer.save()
        with pytest.raises(SnapshotError, match=cause):
            optimizer.restore(snapshot)
        assert optimizer.save() == before


def test_a_run_carries_over_to_other_bounds():
    old, new = Optimizer(PARAMS | {"gain": Param(1, bounds=(0, 2))}), Optimizer(PARAMS)
    old.run(valley)
    new.carry_over(bytearray(old.save()))
    assert new.evaluations == old.evaluations
    assert_allclose(new.run(valley).point, OPTIMUM, atol=1e-3)
