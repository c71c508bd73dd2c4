"""The fixtures were pickled by the release that names their folder, and are never rewritten.

Each holds a run, its snapshot, and what that release said of it.
"""

import gzip
import pickle
from pathlib import Path

import pytest
from numpy.testing import assert_allclose
from support import OPTIMUM, PARAMS, line_fit, valley

from vmrp import Optimizer, Readings

JOBS = {
    "plain": (valley, OPTIMUM),
    "converged": (valley, OPTIMUM),
    "lean": (valley, OPTIMUM),
    "noisy-f32": (valley, OPTIMUM),
    "limits": (lambda x: Readings(-valley(x), limits=[x[0] - 2]), [2, 0.4]),
    "fit": (line_fit, [2, 1]),
}


def stored(job):
    path = Path(__file__).with_name("fixtures") / "0.2.0" / f"{job}.pickle.gz"
    return pickle.loads(gzip.decompress(path.read_bytes()))


@pytest.mark.parametrize("job", JOBS)
@pytest.mark.parametrize("way", ["pickle", "restore", "carry_over"])
def test_a_run_opens_whole_and_goes_on(job, way):
    old = stored(job)
    run = old["optimizer"]
    if way != "pickle":
        run = Optimizer(PARAMS, **old["declared"])
        getattr(run, way)(old["snapshot"])
    assert (run.status, run.evaluations, run.failures) == (
        old["status"],
        old["evaluations"],
        old["failures"],
    )
    assert run.solution().named == old["solution"].named
    assert (run.solution().value, run.noise()) == pytest.approx(
        (old["solution"].value, old["noise"]), rel=1e-6
    )
    assert (run.limits().tolist(), run.residuals().tolist()) == (old["limits"], old["residuals"])
    listed = [(query.id, query.named) for query in run.open_queries()]
    assert listed == [(query.id, query.named) for query in old["queries"]]
    experiment, optimum = JOBS[job]
    assert_allclose(run.run(experiment).point, optimum, atol=0.1 if "noisy" in job else 0.01)
    assert run.evaluations <= old["declared"].get("budget", old["evaluations"])


def test_a_pickle_keeps_its_history():
    old = stored("fit")
    run = old["optimizer"]
    assert repr([tuple(entry) for entry in run.history]) == repr(old["history"])
    run.tell(*line_fit(run.ask().point))
    table = pickle.loads(pickle.dumps(run)).history.to_frame()
    assert table["gain"].notna().tolist() == [False] * len(old["history"]) + [True]
    fresh = Optimizer(PARAMS, **old["declared"])
    fresh.tell_rows(table)
    assert fresh.evaluations == 1
