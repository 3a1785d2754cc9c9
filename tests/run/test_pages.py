"""The examples in the pages on agents, followed as a reader would."""

import re

import pytest

from tests.manual import blocks, follow


@pytest.mark.parametrize(("name", "runs"), [("agents", 2), ("frameworks", 1)])
def test_each_example_runs_green(project, name, runs):
    assert all(block.path or block.language == "sh" for block in blocks(name))
    assert sum(bool(re.search(r"\d+ passed", output)) for output in follow(project, name)) == runs
