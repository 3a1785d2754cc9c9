"""Seeded properties of a whole compile, on documents that are odd, damaged or imported."""

import random

import pytest

from clausewright.authoring.importing import import_policy
from clausewright.build.compiling import compile_project
from clausewright.build.pipeline import compile_spec
from clausewright.parse import parse_document
from clausewright.workspace.project import open_project
from tests.parse.documents import damaged, random_body, with_section

AWKWARD = [
    'Says """ and \'\'\' and ends in "',
    "Keeps C:\\new\\x and \\N{a} and \\u12 and \\\\",
    "Shows {{ x }}, {% y %}, {z} and %s.",
    "Répond «oui» à 東京 😀 \x0c \x1b \u2028 \x00.",
    "=1+1 </script> &#13; &#xD800; # no comment",
    'Escalate to "a\\b {c}" when it\'s \\ odd.',
    'When superseded: ask, and say "a\\" and "{b}".',
]


def documents(seed):
    chance = random.Random(seed)
    awkward = "".join(f"- 12.{n} {text}\n" for n, text in enumerate(chance.sample(AWKWARD, 4), 1))
    yield with_section("topic", awkward).replace("Refunds", chance.choice(AWKWARD))
    yield with_section("topic", random_body(chance, AWKWARD)[0])
    yield import_policy("a", "\n\n".join(chance.sample(AWKWARD, 3)))
    yield damaged(chance)


def files_of(project):
    return {path: path.read_bytes() for path in project.root.rglob("*") if path.is_file()}


@pytest.mark.parametrize("seed", range(12))
def test_compiling_twice_changes_nothing_loses_no_clause_and_gives_valid_python(project, seed, monkeypatch):
    monkeypatch.setenv("CLAUSEWRIGHT_DEBUG", "1")  # a fault in the compiler is raised
    texts = {f"doc{index}": text for index, text in enumerate(documents(seed))}
    for name, text in texts.items():
        project.write(f"specs/{name}/spec.md", text.encode())
    opened = open_project(project.root)

    first_report, first = compile_project(opened), files_of(project)
    assert compile_project(opened).diagnostics == first_report.diagnostics
    assert files_of(project) == first

    for name, text in texts.items():
        traced = [clause["id"] for clause in project.json(f"generated/{name}/traceability.json")["clauses"]]
        assert traced == [clause.id for clause in parse_document("", text)[0].clauses]
        for path, content in compile_spec(opened, name).files.items():
            assert first[project.root / path] == content
            if path.endswith(".py"):
                compile(content, path, "exec")
