"""docs/cases.md and docs/suite.md, followed as a reader would."""

import re
import shlex

import pytest

from clausewright.model.cases import Case, Expect
from clausewright.model.suite import Suite, Tool
from tests.cases.reading import case_text, load_texts
from tests.run.test_pages import FENCE
from tests.support import REPOSITORY


def page(name):
    return (REPOSITORY / "docs" / name).read_text(encoding="utf-8")


@pytest.mark.parametrize("name", ["cases.md", "suite.md"])
def test_each_example_runs_green(example, name):
    outputs = []
    for _, path, body in FENCE.findall(page(name)):
        if path:
            example.write(path, body.encode())
        else:
            outputs += [example.run(*shlex.split(line), expect=0).output for line in body.splitlines()]
    assert re.search(r"\d+ passed", outputs[1])


def test_each_trap_gives_its_code():
    rows = re.findall(r"(?m)^\| `(.+?)` \| .* \| (CW\d+) \|$", page("cases.md"))
    assert len(rows) > 10
    for written, code in rows:
        assert [found.code for found in load_texts({"cases.yaml": case_text(written)}).diagnostics] == [code]


@pytest.mark.parametrize(("name", "structs"), [("cases.md", (Case, Expect)), ("suite.md", (Suite, Tool))])
def test_every_key_has_a_row(name, structs):
    documented = set(re.findall(r"(?m)^\| `(\w+)` \|", page(name)))
    assert documented == {key for struct in structs for key in struct.__struct_fields__}
