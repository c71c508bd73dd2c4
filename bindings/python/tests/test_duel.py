import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from support import OPTIMUM, PARAMS, valley

from vmrp import Duel, Optimizer, Param, ReplyError, SnapshotError, Status, Winner


def judge(first, second):
    return Winner.FIRST if valley(first) < valley(second) else Winner.SECOND


def play(duel, count):
    pairs = []
    for _ in range(count):
        pair = duel.ask()
        pairs.append((pair.id, pair.first.named, pair.second.named))
        duel.tell(judge(pair.first.point, pair.second.point))
    return pairs


@pytest.mark.parametrize("dtype", ["f32", "f64"])
def test_choices_lead_to_the_optimum(dtype):
    duel = Duel(PARAMS, dtype=dtype, budget=200)
    solution = duel.run(judge)
    assert_allclose(solution.point, OPTIMUM, atol=0.2)
    assert duel.done and solution.value is None


def test_whole_numbers_come_by_name_and_are_logged():
    def choose(first, second):
        assert first["taps"] in range(1, 32, 2) and type(second["taps"]) is int
        gap = abs(first["taps"] - 7) - abs(second["taps"] - 7)
        return "neither" if gap == 0 else "first" if gap < 0 else "second"

    duel = Duel({"taps": Param(bounds=(1, 31), resolution=2)}, budget=60)
    first = duel.ask().first["taps"]
    assert duel.run(choose, by_name=True).named == {"taps": 7}
    table = duel.history.to_frame()
    assert list(table) == ["time", "first taps", "second taps", "winner"]
    assert (len(table), table["first taps"][0]) == (duel.choices, first)


def test_a_budget_ends_it_until_it_is_raised():
    duel = Duel(PARAMS, budget=3)
    play(duel, 5)
    assert (duel.status, duel.choices, len(duel.history)) == (Status.BUDGET_SPENT, 3, 3)
    duel.set_budget(None)
    assert duel.tell("neither") is Status.RUNNING


def test_a_pickle_and_a_snapshot_go_on_bit_for_bit():
    duel, restored = Duel(PARAMS, seed=5, on_stall="track"), Duel(PARAMS)
    play(duel, 9)
    restored.restore(duel.save())
    copy = pickle.loads(pickle.dumps(duel))
    assert copy.history == duel.history
    assert play(duel, 9) == play(copy, 9) == play(restored, 9)


@pytest.mark.parametrize("dtype", ["f32", "f64"])
def test_the_capacity_changes_no_pair(dtype):
    small, large = (
        Duel([1, 1] + [Param(0, bounds=(0, 0))] * extra, dtype=dtype) for extra in (0, 126)
    )
    play(small, 9), play(large, 9)
    assert small.solution().point.tolist() == large.solution().point[:2].tolist()


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda duel: duel.tell(True), ValueError, "the winner must be one of 'first', 'second'"),
        (lambda duel: duel.run(lambda first, second: None), ValueError, "the winner must be"),
        (lambda duel: duel.tell_for(duel.ask().id - 1, "first"), ReplyError, "late or repeated"),
        (lambda duel: duel.restore(Optimizer(PARAMS).save()), SnapshotError, "another method"),
        (lambda duel: duel.restore(Duel([1, 2]).save()), SnapshotError, "'gain' has changed"),
        (lambda _: Duel({"gain": Param(0, max_move=1)}), ValueError, "parameter 'gain': .* cap"),
        (lambda _: Duel(PARAMS, on_stall="restart"), ValueError, "(?i)restart"),
        (lambda _: Duel(np.zeros(129)), ValueError, "at most 128 parameters, not 129"),
    ],
)
def test_a_bad_call_changes_nothing(call, error, cause):
    duel = Duel(PARAMS)
    play(duel, 2)
    before = pickle.dumps(duel)
    with pytest.raises(error, match=cause):
        call(duel)
    assert pickle.dumps(duel) == before
