import sys
from textwrap import dedent

import pytest

from clausewright.run.runner import Runner
from tests.run.plans import PRELUDE, plan_of


@pytest.fixture
def start(project, monkeypatch):
    """Makes a runner for a spec whose agent.py holds this code, with these settings in its suite."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    runners = []

    def start(code=None, *, name="desk", rules=(), options=None, **suite):
        for path, text in {"spec.md": "The rules.", "rates.md": "# Rates"}.items():
            if not (project.root / "specs" / name / path).exists():
                project.write(f"specs/{name}/{path}", text)
        if code is not None:
            project.write(f"specs/{name}/agent.py", PRELUDE + dedent(code))
        runners.append(Runner(project.root, plan_of(name, rules, **suite), **(options or {})))
        return runners[-1]

    yield start
    for runner in runners:
        runner.close()
