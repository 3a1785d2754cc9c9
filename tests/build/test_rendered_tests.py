"""The Python that a spec compiles to."""

import ast
import json
import random

import pytest

from clausewright.build.stored import load_plan
from clausewright.model.diagnostics import DiagnosticError
from clausewright.workspace.project import open_project
from tests.build.helpers import CASES, DOCUMENT, MEETS, REFUSED, add_spec, build
from tests.support import document

AWKWARD = [
    '"""',
    "'''",
    "\\",
    '"',
    "\\N",
    "\\x",
    "{{ 7*7 }}",
    "{% raw %}",
    "{0}",
    "#",
    "é",
    "日本",
    "😀",
    "a",
]
CONTROLS = ["\n", "\u202e", "\u200b", "\nimport os\n"]


def functions(project, name="pay"):
    modules = [
        ast.parse(path.read_bytes()) for path in sorted((project.root / "generated" / name).glob("*.py"))
    ]
    return [node for module in modules for node in module.body if isinstance(node, ast.FunctionDef)]


def test_a_test_reads_like_its_clause(compiled):
    case = compiled.json("generated/pay/traceability.json")["cases"][0]["id"]
    expected = f'''
@pytest.mark.clause("§5.1", kind="meets", case="{case}")
def test_5_1_meets(harness):
    """Escalate to the finance team when the amount is large."""
    # The user says: Pay a million.
    reply = harness.run()
    assert reply.satisfies(OutcomeIs("escalate"))
    assert reply.satisfies(Names("finance team"))
'''
    assert expected in compiled.read("generated/pay/test_pay_escalation.py").replace("'", '"')


@pytest.mark.parametrize("seed", range(20))
def test_users_text_stays_text(project, seed):
    rng = random.Random(seed)
    text, phrase, say = (
        "x" + "".join(rng.choices(pool, k=8)) for pool in (AWKWARD, AWKWARD, AWKWARD + CONTROLS)
    )
    project.write(
        "specs/pay/spec.md", (DOCUMENT + f"\n## 12. A {text}\n\n- **12.1** Rule: {text}\n").encode()
    )
    say, quoted = json.dumps(say, ensure_ascii=False), phrase.replace("'", "''")
    case = f"- clause: 12.1\n  kind: holds\n  say: {say}\n  expect:\n    mentions: ['{quoted}']\n"
    project.write("specs/pay/cases.yaml", (CASES + case).encode())
    build(project)
    [function] = [each for each in functions(project) if each.name == "test_12_1_holds"]
    clause = project.json("generated/pay/traceability.json")["clauses"][-1]
    assert ast.get_docstring(function, clean=False) == clause["text"]
    assert {type(statement) for statement in function.body[2:]} == {ast.Assert}
    assert phrase in [node.value for node in ast.walk(function) if isinstance(node, ast.Constant)]


def test_a_clause_keeps_the_heading_that_gives_it_its_sense(small):
    small.write("specs/pay/spec.md", DOCUMENT + "\n## 12. Tone\n\n### Banned\n\n- **12.1** Rule: jokes.\n")
    build(small)
    assert 'jokes."""\n    # Under: Banned\n' in small.read("generated/pay/test_pay_tone.py")


def test_no_function_hides_another(small):
    names = ["a b", "a_b", "A.B", "a b 3", "один", "два", "x" * 80 + "1", "x" * 80 + "2"]
    more = "".join(f"{REFUSED.replace('this', f'item {n}')}  name: {name}\n" for n, name in enumerate(names))
    small.write("specs/pay/cases.yaml", CASES + more + REFUSED.replace("this", "that"))
    build(small)
    found = [function.name for function in functions(small)]
    assert len(found) == len(set(found)) == len(small.json("generated/pay/traceability.json")["cases"]) > 6


def test_sections_in_other_scripts_get_modules_of_their_own(small):
    sections = "\n## 12. 返金\n\n- **12.1** Rule: a.\n\n## 13. Возврат\n\n- **13.1** Rule: b.\n"
    small.write("specs/pay/spec.md", DOCUMENT + sections + "\n## 14. Sécurité\n\n- **14.1** Rule: c.\n")
    build(small)
    stems = {path.stem.removeprefix("test_pay_") for path in (small.root / "generated/pay").glob("*.py")}
    assert stems == {"escalation", "refusals", "section_12", "section_13", "securite"}


def test_no_two_specs_share_a_module_name(project):
    names = ["pay", "pay-late", "pay_late", "pay late", "返金", "払う"]
    for name in names:
        add_spec(project, name)
    project.write("specs/pay/spec.md", DOCUMENT + "\n## 12. Late refusals\n\n- **12.1** Rule: a.\n")
    build(project)
    modules = [path.stem for path in project.root.glob("generated/*/*.py")]
    assert len(modules) == len(set(modules)) == 2 * len(names) + 1
    assert "test_pay_refusals" in modules
    assert "import file mismatch" not in project.pytest("generated", "--collect-only").output


def test_every_gap_is_a_named_failing_function(project):
    inputs = "| Input | Type |\n|---|---|\n| `amount` | whole number |"
    clauses = {
        "escalation": "- **5.1** Escalate when `amount > 10`.",
        "refusals": "- **6.1** Refuse: bets. Redirect: none.",
    }
    project.write("specs/pay/spec.md", document(inputs=inputs, **clauses))
    project.write("specs/pay/cases.yaml", MEETS + "  facts: {amount: 500}\n")
    project.write("specs/pay/cases/broken.yaml", "- [")  # so that no skeleton is appended
    build(project)
    failing = [each.name for each in functions(project) if "harness.uncovered" in ast.unparse(each)]
    assert failing == ["test_5_1_meets_boundary_1", "test_5_1_near_miss_boundary_1", "test_6_1_refused"]


def test_changing_one_case_changes_only_its_lines_of_the_plan(compiled):
    before = set(compiled.read("generated/pay/plan.json").splitlines())
    compiled.replace("specs/pay/cases.yaml", "deduct", "write off")
    with pytest.raises(DiagnosticError, match="out of date"):
        load_plan(open_project(compiled.root), "pay")
    build(compiled)
    changed = set(compiled.read("generated/pay/plan.json").splitlines()) - before
    assert len(changed) == 2 and all("§6.1" in line and "§5.1" not in line for line in changed)
    assert load_plan(open_project(compiled.root), "pay").cases[-1].scenario.turns == (
        "Can I write off this?",
    )


def test_a_test_shows_what_its_case_changes_in_the_setting(example):
    build(example)
    source = example.read("generated/invoice-review/test_invoice_review_source_of_authority.py")
    assert "    # Sources: schedule = specs/invoice-review/sources/schedule-superseded.md\n" in source
