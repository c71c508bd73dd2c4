import math
import subprocess
import sys

import numpy as np
import pytest
from support import PARAMS, advance, valley

import vmrp
from vmrp import Optimizer, Param, Readings


def test_it_draws_the_progress_and_a_slice_for_each_free_parameter(tmp_path):
    params = PARAMS | {"fixed": Param(1, bounds=(1, 1)), "cutoff": Param(2, log_scale=True)}
    optimizer, rng = Optimizer(params, on_stall="track"), np.random.default_rng(0)
    advance(optimizer, 80, lambda x: valley(x) + math.log(x[3]) ** 2 + 0.01 * rng.normal())
    optimizer.tell(math.nan)
    before = optimizer.save()
    progress, *slices = vmrp.plot(optimizer, tmp_path / "run.png").axes
    assert optimizer.save() == before
    assert (tmp_path / "run.png").read_bytes().startswith(b"\x89PNG")

    drawn = {line.get_label(): line.get_xdata().tolist() for line in progress.lines}
    assert (drawn["experiment"], drawn["failed"]) == (list(range(1, 81)), [81])
    assert [axes.get_xlabel() for axes in slices] == ["gain", "damping", "cutoff"]

    damping, total = slices[1].lines[0].get_xydata()[5]
    expected, error = optimizer.predict(optimizer.solution().named | {"damping": damping})
    band = slices[1].collections[0].get_paths()[0].vertices
    assert total == expected
    assert set(band[band[:, 0] == damping, 1]) == {total - 2 * error, total + 2 * error}


@pytest.mark.parametrize("resolution", [None, 0.1])
def test_the_slices_of_a_converged_run_are_not_empty(resolution, tmp_path):
    result = vmrp.minimize(valley, [1, 1], resolution=resolution)
    for axes in vmrp.plot(result, tmp_path / "run.svg").axes[1:]:
        assert len(axes.lines[0].get_ydata()) >= 3
        assert np.isfinite(axes.lines[0].get_ydata()).mean() > 0.9


@pytest.mark.parametrize(
    ("run", "panels"),
    [
        (lambda: Optimizer(PARAMS), 3),
        (lambda: vmrp.minimize(valley, [1, 1], method="lean"), 1),
    ],
)
def test_a_run_without_a_model_is_drawn_too(run, panels, tmp_path):
    assert len(vmrp.plot(run(), tmp_path / "run.svg").axes) == panels


def test_only_the_plot_needs_matplotlib():
    program = (
        "import sys; sys.modules['matplotlib'] = None; import vmrp as v; v.plot(v.Optimizer([0]))"
    )
    result = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert result.stderr.endswith("ImportError: plot needs Matplotlib: install vmrp[plot]\n")


TIMES = np.linspace(0, 4, 20)


def fitted(noise):
    data = 2 * np.exp(-0.5 * TIMES) + noise * np.random.default_rng(0).normal(size=20)
    run = Optimizer([1.0, 1.0], residuals=20)
    run.run(lambda p: Readings(residuals=(p[0] * np.exp(-p[1] * TIMES) - data) / 0.01))
    return run


def test_slices_of_a_fit_span_its_error_bars(tmp_path):
    run = fitted(0.01)
    for axes, bar in zip(
        vmrp.plot(run, tmp_path / "fit.svg").axes[1:], run.uncertainty(), strict=True
    ):
        assert 4 * bar < np.ptp(axes.get_xlim()) < 10 * bar


@pytest.mark.parametrize("run", [lambda: fitted(0), lambda: vmrp.minimize(valley, [1, 1])])
def test_the_slices_of_an_exact_run_show_its_bowl(run, tmp_path):
    for axes in vmrp.plot(run(), tmp_path / "fit.svg").axes[1:]:
        settings, totals = axes.lines[0].get_data()
        assert np.ptp(settings) > 0.05
        assert min(totals[0], totals[-1]) - totals.min() > 0.05 * np.ptp(axes.get_ylim())


def test_many_parameters_are_chosen_from(tmp_path):
    run = Optimizer({f"p{i}": 0 for i in range(40)})
    figure = vmrp.plot(run, tmp_path / "some.svg", params=["p30", "p2"])
    assert [axes.get_xlabel() for axes in figure.axes[1:]] == ["p30", "p2"]
    with pytest.raises(ValueError, match="no parameter 'q'"):
        vmrp.plot(run, params=["q"])
