"""The commands and examples of the manual's pages on running, read from the pages."""

import re
import shlex

import pytest

from tests.manual import assert_shows, examples, follow, page
from tests.running.support import SPEC


def test_the_sessions_on_running(compiled):
    follow(compiled, "running", exact=True)


@pytest.mark.parametrize("command", re.findall(r"^\| `(pytest [^`]+)`", page("running"), re.MULTILINE))
def test_each_command_in_the_table(compiled, command):
    assert "clauses upheld" in compiled.run(*shlex.split(command), expect=0).output


def test_the_failure(compiled):
    compiled.replace(f"{SPEC}/agent.py", '["schedule", "handbook"]', '["handbook", "schedule"]')
    assert_shows(compiled.pytest(expect=1).output, examples("running", "text")[0], exact=True)


def test_the_hand_written_example(compiled):
    follow(compiled, "hand-written-tests", exact=True)
