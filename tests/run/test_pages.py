"""The examples in the pages on agents, followed as a reader would."""

import re
import shlex

import pytest

from tests.support import REPOSITORY

FENCE = re.compile(r'^```(\w+)(?: title="(.+?)")?\n(.*?)^```$', re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize(("page", "runs"), [("agents.md", 2), ("frameworks.md", 1)])
def test_each_example_runs_green(project, page, runs):
    outputs = []
    for language, path, body in FENCE.findall((REPOSITORY / "docs" / page).read_text(encoding="utf-8")):
        if path:
            project.write(path, body.encode())
        else:
            assert language == "sh"
            outputs += [project.run(*shlex.split(line), expect=0).output for line in body.splitlines()]
    assert sum(bool(re.search(r"\d+ passed", output)) for output in outputs) == runs
