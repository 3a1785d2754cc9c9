import re

from clausewright.authoring.explaining import problems
from tests.manual import page
from tests.support import REPOSITORY


def test_a_clause_is_explained_with_its_cases(example):
    shown = example.cli("explain", "§5.2", expect=0).output
    for words in ("work type is absent", "meets: filled", "near-miss: filled", "Why:", "ELECTRICAL works"):
        assert words in shown
    assert "§5.2" in example.cli("explain", "5.22", expect=2).output


def test_a_code_is_explained_anywhere(project):
    assert "skeleton" in project.cli("explain", "cw402", expect=0).output
    project.cli("explain", "CW999", expect=2)


def test_every_code_is_unique_explained_and_listed():
    source = "".join(path.read_text(encoding="utf-8") for path in (REPOSITORY / "compiler").rglob("*.py"))
    assert sorted(re.findall(r'Problem\(\s*"(CW\d+)"', source)) == list(problems())
    listed = re.findall(r"^\| (CW\d+) \| (\w+) \| (.*) \|$", page("diagnostics"), re.MULTILINE)
    assert listed == [(each.code, each.severity, each.title) for each in problems().values()]
