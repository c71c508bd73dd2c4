import re

import numpy as np
import pytest
from support import PARAMS, advance, valley

from vmrp import Optimizer, Param, Readings
from vmrp._report import measured


def rows(optimizer):
    """The cells of the report's tables, by their first."""
    lines = (re.split(" {2,}", line) for line in str(optimizer.report()).splitlines())
    return {first: rest for first, *rest in lines if rest}


@pytest.mark.parametrize(
    ("value", "error", "text"),
    [
        (2.00491234, 0.005312, "2.0049 ± 0.0053"),
        (463.21, 33.3, "463 ± 33"),
        (46321.0, 3333.0, "46300 ± 3300"),
        (1.0, 0.0996, "1.00 ± 0.10"),
        (-1e-9, 0.02, "0.000 ± 0.020"),
        (1.2341e-9, 2.1e-11, "(1.234 ± 0.021)e-9"),
        (1.2346e12, 2.1e10, "(1.235 ± 0.021)e12"),
        (1700000000.123456, 0.0021, "1700000000.1235 ± 0.0021"),
        (1.23456, 4.5e8, "1.23 ± 4.5e+08"),
        (1 / 3, None, "0.333333"),
        (-0.0, 0.0, "0"),
    ],
)
def test_a_value_is_rounded_to_its_error_bar(value, error, text):
    assert measured(value, error) == text


def test_the_report_uses_names_and_shows_no_padding():
    params = {"idle": Param(0, bounds=(-1, 1)), "gain": Param(1, bounds=(0, 2)), "speed": 0.0}
    optimizer = Optimizer(params, limits=["cold", "hot"], budget=500)
    optimizer.run(lambda x: Readings(-x[1] - x[2], limits=[-x[2] - 9, x[2] - 1]))
    report = optimizer.report()
    found = {finding.kind: finding.subject for finding in report.findings}
    assert found == {"no effect": "idle", "on bound": "gain", "limit in the way": "hot"}
    for finding in report.findings:
        assert repr(finding.subject) in finding.text
        assert finding.text in str(report)
    cells = rows(optimizer)
    assert (cells["gain"], cells["speed"], cells["cold"]) == (["2", "1"], ["1", "0"], ["-10", "0"])
    assert float(cells["hot"][1]) == pytest.approx(optimizer.prices()[1], rel=0.01)
    fresh = rows(Optimizer([0.1, 2], dtype="f32"))
    assert fresh == {"parameter": ["value", "start"], "0": ["0.1", "0.1"], "1": ["2", "2"]}


def test_it_shows_the_error_bars():
    optimizer, rng = Optimizer(PARAMS), np.random.default_rng(0)
    advance(optimizer, 100, lambda x: valley(x) + 0.01 * rng.normal())
    value, error = optimizer.solution()["gain"], optimizer.uncertainty()[0]
    assert rows(optimizer)["gain"] == [measured(value, error), "1"]
    assert not re.search(r"\d{7}", str(optimizer.report()))


def test_a_setting_far_from_zero_keeps_its_digits():
    optimizer = Optimizer(
        {"time": Param(1.7e9, step=1), "code": Param(2**24 + 1, step=2, resolution=1)}
    )
    optimizer.run(lambda x: (x[0] - 1.7e9 - 0.25) ** 2 + (x[1] - 2**24 - 3) ** 2)
    cells = rows(optimizer)
    assert (cells["time"], cells["code"]) == (
        ["1700000000.25", "1700000000"],
        ["16777219", "16777217"],
    )


def test_of_many_limits_it_lists_those_that_matter():
    optimizer = Optimizer([0.0], limits=30, budget=1)
    optimizer.tell(0, limits=np.where(np.arange(30) == 12, 2.5, -1))
    assert rows(optimizer)["12"] == ["2.5", "not met"]
    assert "29 more are met" in str(optimizer.report())


def test_findings_name_residuals_too():
    errors = np.where(np.arange(20) == 7, 50, 0.1 * np.sin(np.arange(20)))
    optimizer = Optimizer([1.0], residuals=[f"sample {i}" for i in range(20)])
    optimizer.run(
        lambda x: Readings(residuals=x[0] * np.cos(np.arange(20) - 7 + np.pi / 2) - errors)
    )
    [finding] = [own for own in optimizer.report().findings if own.kind == "wild residuals"]
    assert finding.subject == "sample 7" and "residual 'sample 7'" in finding.text


def test_a_flat_cost_has_no_signal():
    optimizer = Optimizer([0.0], budget=12)
    optimizer.run(lambda x: 1)
    assert "no signal" in [finding.kind for finding in optimizer.report().findings]
