"""The commands and examples of the manual's pages on running, read from the pages."""

import re
import shlex

import pytest

from tests.running.support import SPEC
from tests.support import REPOSITORY

RUNNING = (REPOSITORY / "docs/running.md").read_text(encoding="utf-8")
HAND_WRITTEN = (REPOSITORY / "docs/hand-written-tests.md").read_text(encoding="utf-8")


def blocks(page, language):
    found = re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
    assert found
    return found


def assert_shows(output, excerpt):
    assert [line for line in excerpt.splitlines() if line not in output.splitlines()] == []


def follow(project, page):
    for session in blocks(page, "console"):
        for step in session.split("$ ")[1:]:
            command, _, excerpt = step.partition("\n")
            assert_shows(project.run(*shlex.split(command), expect=0).output, excerpt)


def test_the_sessions_on_running(compiled):
    follow(compiled, RUNNING)


@pytest.mark.parametrize("command", re.findall(r"^\| `(pytest [^`]+)`", RUNNING, re.MULTILINE))
def test_each_command_in_the_table(compiled, command):
    assert "clauses upheld" in compiled.run(*shlex.split(command), expect=0).output


def test_the_failure(compiled):
    compiled.replace(f"{SPEC}/agent.py", '["schedule", "handbook"]', '["handbook", "schedule"]')
    assert_shows(compiled.pytest(expect=1).output, blocks(RUNNING, "text")[0])


def test_the_hand_written_example(compiled):
    compiled.write(f"{SPEC}/test_rates.py", blocks(HAND_WRITTEN, "python")[0])
    follow(compiled, HAND_WRITTEN)
