import re

import pytest

from clausewright.authoring.importing import import_policy
from clausewright.parse import parse_document
from tests.support import SHARED, needs_shared

POLICIES = [
    "anthropic-customer-escalation",
    "microsoft-autonomous-contributions",
    "tau1-airline",
    "tau1-retail",
    "tau2-telecom-workflow",
    "toreva-agent-charter",
]


def only_inserts(original, result):
    """Whether every character of the original is still there, in order."""
    rest = iter(result)
    return all(character in rest for character in original.strip())


def imported(policy):
    text = import_policy("my-agent", policy)
    assert only_inserts(policy, text)
    document, diagnostics = parse_document("spec.md", text)
    assert diagnostics == []
    return document


def assert_compiles_to_skeletons(project, name):
    output = project.cli("compile", name, expect=1).output
    required = [
        need for c in project.json(f"generated/{name}/traceability.json")["clauses"] for need in c["required"]
    ]
    assert {need["state"] for need in required} == {"skeleton"}
    assert len(set(re.findall(r"\[(CW\d+)\]", output))) == 1, output


def test_a_new_spec_compiles_to_skeletons_and_is_never_overwritten(project):
    project.cli("init", "help-desk", expect=0)
    assert_compiles_to_skeletons(project, "help-desk")
    project.write("specs/help-desk/spec.md", "mine")
    assert "already exists" in project.cli("init", "help-desk", expect=1).output
    assert project.read("specs/help-desk/spec.md") == "mine"


def test_a_call_that_cannot_work_writes_nothing(project):
    project.write("latin.md", "Réponds.".encode("latin-1"))
    project.write("empty.md", "")
    assert "cannot name a spec" in project.cli("init", "../up", expect=2).output
    assert "not UTF-8" in project.cli("init", "a", "--from", "latin.md", expect=1).output
    assert "no text" in project.cli("init", "a", "--from", "empty.md", expect=1).output
    assert not (project.root / "specs").exists()


@needs_shared
@pytest.mark.parametrize("name", POLICIES)
def test_a_real_policy_keeps_every_word_and_compiles_to_skeletons(project, name):
    path = SHARED / "data/policies" / f"{name}.md"
    advice = project.cli("init", name, "--from", path, expect=0).output
    assert re.search(r"look like (escalations|refusals).*\n +§\d", advice)
    text = project.read(f"specs/{name}/spec.md")
    position = 0
    for line in path.read_text(encoding="utf-8").split("\n"):
        position = text.index(re.sub(r"^\s*(#+|-|\d+\.)\s", "", line).strip(), position)
    assert_compiles_to_skeletons(project, name)


SHAPES = {
    "Be brief.\n\nBe kind.": "1.1 Be brief.;1.2 Be kind.",
    "# T\n\nIt helps.\n\nNever guess.\n\n## A\n\n- B\n  - C": "1.1 Never guess.;2.1 B;2.1.1 C",
    "Never guess.\n\n# A\n\nB.\n\n# C\n\nD.": "1.1 Never guess.;2.1 B.;3.1 D.",
    "# T\n\n### A\n\nB.\n\n## C\n\nD.": "1.1 B.;2.1 D.",
    "T\n=\n\nA\n-\n\n1. B\n2. C": "1.1 B;1.2 C",
    "## A\n\n1. B\n\n### C\n\n1. D\n   - E\n3. F": "1.1 B;2.1 D;2.1.1 E;2.2 F",
    "# T\n\n## 3. A\n\n3.4 B.\n\nC.\n\n## D\n\nE.": "3.4 B.;3.5 C.;4.1 E.",
    "# T\n\n## A\n\nIt does not:\n- B\n- C": "1.1 B;1.2 C",
    "# T\n\n## A\n\nIt does not:\n- B\n\nD.": "1.1 It does not:;1.1.1 B;1.2 D.",
    "<rules>\nBe brief.\n\n- Ask.\n</rules>\n<tone>\nWait.\n</tone>": "1.1 Be brief.;1.2 Ask.;1.3 Wait.",
    "# T\n\n## A\n\n### Never guess\n\n### B\n\nC.": "1.1 Never guess;1.2 C.",
    "# T\n\n## A\n\nTier | Fee\n--- | ---\nGold | 0": "1.1 Gold | 0",
    "# T\n\n## A\n\n| Failure | Behaviour |\n|-|-|\n| Down | Wait |": "1.1 Rule: Down | Wait",
    "# T\n\n## Escalation\n\n1. Ask.\n2. Escalate when asked.": "1.1 Rule: Ask.;1.2 Escalate when asked.",
    "# T\n\n## Scope\n\n- Billing.\n\n## Inputs\n\n- A name.": "1.1 Billing.;2.1 A name.",
    "# T\n\n## A\n\n- Refuse: tax.\n\n> [!NOTE]\n> Be kind.": "1.1 Rule: Refuse: tax.;1.2 Be kind.",
}


@pytest.mark.parametrize(("policy", "clauses"), SHAPES.items())
def test_policies_of_other_shapes(policy, clauses):
    assert ";".join(f"{clause.id[1:]} {clause.text}" for clause in imported(policy).clauses) == clauses


def test_an_import_shows_how_to_declare_the_inputs_that_a_condition_needs():
    text = import_policy("a", "# T\n\n## A\n\n- Be brief.").replace("Be brief.", "Escalate when `urgent`.")
    shown = re.search(r"<!-- [^>]*example:\n(\|[^>]*)-->\n\nNone.", text)
    document, diagnostics = parse_document("spec.md", text.replace(shown[0], shown[1]))
    assert (diagnostics, document.inputs["urgent"].kind) == ([], "yes/no")


def test_a_policy_keeps_its_own_version():
    assert imported("---\nversion: 3.10\n---\n# T\n\n- Be brief.").version == "3.10"
