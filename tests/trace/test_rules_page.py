"""The worked example and the commands of docs/rules.md."""

import re
import shlex

import yaml

from tests.manual import page, rows
from tests.trace.specs import CASES, build

INPUTS = "| Input | Type |\n|-|-|\n| `amount` | decimal, 2 places |\n| `new_contractor` | yes/no |"


def test_the_skeletons_at_the_boundaries(project):
    condition = re.search(r"For (`.+?`), `compile` writes", page("rules"))[1]
    build(project, inputs=INPUTS, escalation=f"- **5.1** Escalate when {condition}.")
    written = []
    for skeleton in project.read(CASES).split("\n\n"):
        [case] = yaml.load(skeleton, yaml.BaseLoader)
        deciding = ", ".join(re.findall(r"# Boundary: (`.+?`)", skeleton))
        written.append([f"`{case['kind']}`", *case["facts"].values(), deciding])
    assert written == rows("rules", "Kind")


def test_the_commands_after_a_rewording(example):
    example.cli("compile", expect=0)
    for command in (["init"], ["add", "."], ["commit", "-m", "First"]):
        example.git(*command)
    example.replace("specs/invoice-review/spec.md", "Refuse: tax advice", "Refuse: any tax advice")
    done = [example.run(*shlex.split(command.strip("`"))) for command, _ in rows("rules", "Command")]
    assert [each.returncode for each in done] == [1, 0, 0, 1]
    assert "reworded  §6.1" in done[-1].stdout
