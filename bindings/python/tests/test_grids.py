import numpy as np
import pytest
from support import advance

from vmrp import Optimizer, Param, SnapshotError

ODD, EVEN = Param(1, bounds=(1, 21), resolution=2), Param(2, bounds=(1, 21), resolution=2)


@pytest.mark.parametrize("dtype", ["f32", "f64"])
def test_whole_numbers_come_as_int(dtype):
    def cost(taps, gain, half):
        assert (type(taps), type(gain), type(half)) == (int, float, float)
        return len(range(taps)) % 100 / 99 + (taps - 7) ** 2 + gain**2 + half**2

    params = {"taps": Param(3, resolution=1), "gain": 1, "half": Param(1, resolution=0.5)}
    run = Optimizer(params, dtype=dtype, budget=60)
    assert repr(run.run(cost, by_name=True)["taps"]) == "7"
    assert run.history.to_frame()["taps"].dtype.kind == "i"


@pytest.mark.parametrize("dtype", ["f32", "f64"])
@pytest.mark.parametrize(
    ("param", "aim", "settings"),
    [
        (ODD, 99, np.arange(1, 22, 2)),
        (ODD, 8.9, np.arange(1, 22, 2)),
        (EVEN, -9, np.arange(2, 21, 2)),
        (Param(bounds=(-7, 8), resolution=2), -99, np.arange(-7, 8, 2)),
        (Param(bounds=(1, 99), resolution=2, log_scale=True), 0, np.arange(1, 100, 2)),
        (Param(-0.25, bounds=(-0.35, -0.05), resolution=0.1), 1, [-0.35, -0.25, -0.15, -0.05]),
        (Param(3, bounds=(3, 3), resolution=2), 9, [3]),
    ],
)
def test_a_grid_may_start_at_its_lower_bound(param, aim, settings, dtype):
    run, (lower, upper) = (
        Optimizer([param, 0], dtype=dtype),
        np.array(param.bounds, dtype.replace("f", "float")),
    )
    best = run.run(lambda x: (x[0] - aim) ** 2 + x[1] ** 2)[0]
    assert best == pytest.approx(min(settings, key=lambda setting: abs(setting - aim)))
    for entry in run.history:
        assert lower <= entry.named[0] <= upper
        assert np.isclose(settings, entry.named[0]).any()
    assert param.start is None or run.history[0].named[0] == lower.dtype.type(param.start)
    for setting in settings:
        run.tell_at([setting, 0], 1e6)
        assert run.history[-1].named[0] == pytest.approx(setting)


def test_a_point_off_such_a_grid_is_refused():
    for value, cause in (4, "is not a multiple"), (-1, "is outside"), (23, "is outside"):
        with pytest.raises(ValueError, match=f"parameter 'taps' {cause}"):
            Optimizer({"taps": ODD}).tell_at([value], 0)


def test_values_are_not_moved_to_another_grid():
    def cost(x):
        return (x[0] - 8.5) ** 2

    for old, new, best in (ODD, EVEN, 8), (EVEN, ODD, 9):
        edited, carried = Optimizer([old]), Optimizer([new])
        edited.run(cost)
        with pytest.raises(SnapshotError, match="grid has changed"):
            carried.restore(edited.save())
        carried.carry_over(edited.save())
        edited.reconfigure([new])
        for run in edited, carried:
            assert run.solution().value is None
            solution = run.run(cost)
            assert (solution[0], solution.value) == (best, 0.25)


def test_a_snapshot_keeps_such_a_grid():
    first, second = Optimizer([ODD, 0]), Optimizer([ODD, 0])
    advance(first, 5)
    second.restore(first.save() + bytes(9))
    assert advance(first, 5) == advance(second, 5)


@pytest.mark.parametrize(
    ("param", "start"),
    [
        (Param(bounds=(2, 4)), 3),
        (Param(bounds=(1, 100), log_scale=True), 10),
        (Param(bounds=(0, 9), resolution=1), 4),
        (Param(bounds=(-0.3, 0.3), resolution=0.1), 0),
        (Param(bounds=(1, 9), resolution=2), 5),
        (Param(bounds=(5, 5)), 5),
        (Param(bounds=(-1e308, 1e308)), 0),
    ],
)
def test_a_parameter_with_bounds_starts_in_their_middle(param, start):
    assert Optimizer([param]).ask()[0] == start
