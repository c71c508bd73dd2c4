import re
import runpy
from pathlib import Path

PACKAGE = Path(__file__).parents[1]


def test_the_readme_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    snippets = re.findall(r"```python\n(.*?)```", (PACKAGE / "README.md").read_text(), re.DOTALL)
    assert snippets
    exec("\n".join(snippets), {})


def test_the_amplifier_meets_its_limits_on_less_current(tmp_path, monkeypatch):
    monkeypatch.setattr("sys.argv", ["amplifier.py", str(tmp_path / "run.png")])
    example = runpy.run_path(str(PACKAGE / "examples/amplifier.py"), run_name="__main__")
    figures = example["simulate"](example["run"].solution().named)
    assert all(figures[name] >= least for name, least in example["AT_LEAST"].items())
    assert figures["current"] < 60e-6
    assert (tmp_path / "run.png").exists()
