"""The plugin loads in every pytest run of its environment."""

import json

from tests.running.support import echo

HEAVY = {"lark", "pydantic", "jinja2", "yaml", "duckdb", "jsonschema", "markdown_it", "openai", "anthropic"}
SPY = """
import json, sys

def pytest_unconfigure():
    with open("modules.json", "w") as file:
        json.dump(list(sys.modules), file)
"""
# Other plugins of the environment have imports of their own.
ALONE = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTEST_PLUGINS": "clausewright.plugin"}


def imported(project, *arguments):
    project.write("conftest.py", SPY)
    done = project.pytest(*arguments, env=ALONE, expect=0)
    return set(json.loads(project.read("modules.json"))), done.output


def test_with_no_suite_it_imports_nothing_heavy_and_changes_nothing(project):
    project.write("specs/login/spec.md", "# Another tool's spec\n")
    project.write("generated/api/plan.json", "{}")
    project.write("generated/api/test_api.py", "import pytest\n\ndef test_api():\n    pytest.skip()\n")
    project.write("test_own.py", "import pytest\n@pytest.fixture\ndef harness(): return 1\n"
                  "def test_own(harness): assert harness == 1\n")  # fmt: skip
    modules, output = imported(project, "-q", ".")
    assert modules.isdisjoint({*HEAVY, "msgspec", "click", "clausewright.checks"})
    without = project.pytest("-q", ".", env=ALONE | {"PYTEST_PLUGINS": ""}, expect=0).output
    assert output.rpartition(" in ")[0] == without.rpartition(" in ")[0]
    assert not (project.root / ".clausewright").exists()


def test_an_unchanged_suite_loads_no_part_of_the_compiler(project):
    modules, _ = imported(echo(project), "generated")
    assert modules.isdisjoint(HEAVY)
