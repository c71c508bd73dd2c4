import threading

import numpy as np
import pytest
from support import advance, line_fit

import vmrp
from vmrp import Optimizer, Param, Readings

FIXED = Param(0, bounds=(0, 0))


@pytest.mark.parametrize("dtype", ["f32", "f64"])
@pytest.mark.parametrize(
    ("count", "sizes"),
    [
        (32, {}),
        (32, {"limits": 40}),
        (32, {"residuals": 256, "limits": 40}),
        (2, {"residuals": 5000, "limits": 200}),
        (128, {"method": "lean"}),
    ],
)
def test_large_sizes_run_on_a_thread_with_a_small_stack(dtype, count, sizes):
    def experiment(x):
        residuals, limits = (np.resize(x, sizes.get(key, 0)) for key in ("residuals", "limits"))
        return Readings(x @ x, residuals, limits - 9)

    def work():
        optimizer = Optimizer(np.ones(count), dtype=dtype, **sizes)
        advance(optimizer, 2 * count + 10, experiment)
        optimizer.restore(optimizer.save())
        optimizer.reconfigure({0: Param(1, bounds=(-1, 1))})
        optimizer.report(), optimizer.metric(), optimizer.sensitivity()
        if optimizer.method == "adaptive":
            optimizer.predict(np.ones(count)), optimizer.uncertainty(), optimizer.ask_another()
        values.append(optimizer.best_sample().value)

    values, thread = [], threading.Thread(target=work)
    before = threading.stack_size(128 << 10)
    thread.start()
    threading.stack_size(before)
    thread.join()
    assert values[0] < count + sizes.get("residuals", 0)


def test_33_parameters_are_taken():
    assert (
        vmrp.minimize(lambda x: (x - 1) @ (x - 1), np.zeros(33), target=1e-9, disp=False).fun < 1e-8
    )


def test_the_most_of_everything_is_taken_at_once():
    optimizer = Optimizer(np.zeros(128), residuals=5000, limits=200)
    advance(optimizer, 3, lambda x: Readings(0, np.resize(x - 1, 5000), np.resize(x - 9, 200)))
    assert (optimizer.residuals().shape, optimizer.limits().shape) == ((5000,), (200,))


@pytest.mark.parametrize("padding", [7, 31])
def test_the_capacity_changes_no_query(padding):
    small, large = (
        Optimizer([0, 0] + [FIXED] * extra, residuals=3, limits=1) for extra in (0, padding)
    )
    assert [point[:2] for point in advance(large, 15, line_fit)] == advance(small, 15, line_fit)
    small.restore(large.save())
    assert advance(small, 5, line_fit) == [point[:2] for point in advance(large, 5, line_fit)]


def test_a_small_job_gets_a_small_capacity():
    sizes = [
        len(Optimizer(np.zeros(n), residuals=r).save()) for n, r in [(2, 0), (20, 0), (20, 300)]
    ]
    assert sizes[0] < 30_000 < sizes[1] < sizes[2] < 1_000_000
