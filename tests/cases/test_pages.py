"""docs/cases.md and docs/suite.md, followed as a reader would."""

import re

import pytest

from clausewright.model.cases import Case, Expect
from clausewright.model.suite import Suite, Tool
from tests.cases.reading import case_text, load_texts
from tests.manual import follow, page


@pytest.mark.parametrize("name", ["cases", "suite"])
def test_each_example_runs_green(example, name):
    assert re.search(r"\d+ passed", follow(example, name)[1])


def test_each_trap_gives_its_code():
    rows = re.findall(r"(?m)^\| `(.+?)` \| .* \| (CW\d+) \|$", page("cases"))
    assert len(rows) > 10
    for written, code in rows:
        assert [found.code for found in load_texts({"cases.yaml": case_text(written)}).diagnostics] == [code]


@pytest.mark.parametrize(("name", "structs"), [("cases", (Case, Expect)), ("suite", (Suite, Tool))])
def test_every_key_has_a_row(name, structs):
    documented = set(re.findall(r"(?m)^\| `(\w+)` \|", page(name)))
    assert documented == {key for struct in structs for key in struct.__struct_fields__}
