"""Hand-written tests at run time."""

import re
from decimal import Decimal
from textwrap import dedent, indent

import pytest
from msgspec.structs import replace

from clausewright.build.stored import load_plan
from clausewright.model.suite import Escalation
from clausewright.testing.running.scenarios import StagingError, stage
from clausewright.workspace.project import open_project
from tests.running.support import SPEC, calls, recorded, run, write_echo
from tests.support import Scratch

FILE = "specs/echo/test_by_hand.py"
PASSING = 'assert harness.run(say="by hand").text == "by hand"'


def by_hand(project, body=PASSING, top="", name="echo", **options):
    """An echo spec whose §12.2 is filled by a test with this body."""
    write_echo(project, 2, name=name, **options)
    project.write(f"specs/{name}/cases.yaml", project.read(f"specs/{name}/cases.yaml").splitlines()[0])
    test = '@pytest.mark.clause("§12.2", kind="holds")\ndef test_by_hand(harness):\n'
    source = f"import pytest\n{dedent(top)}\n\n{test}{indent(dedent(body).strip(), '    ')}\n"
    project.write(f"specs/{name}/test_by_hand.py", source)
    project.cli("compile", expect=0)
    return project


@pytest.mark.parametrize(
    "arguments",
    [
        ["generated"],
        ["generated/echo"],
        ["."],
        ["generated", "specs"],
        [FILE, "generated"],
        ["generated", "-n2"],
        ["generated", f"{FILE}::test_by_hand"],
    ],
)
def test_it_runs_once_with_the_suite_and_is_recorded(project, arguments):
    ran = run(by_hand(project), *arguments, expect=0)
    assert ran.only("§12.2", "holds").name == "test_by_hand"
    assert calls(project) == ["by hand", "word 1"]
    record = recorded(project, "echo")
    (result,) = [each for each in record.results if each.clause == "§12.2"]
    assert (result.status, result.transcript.reply.text, record.end.partial) == ("pass", "by hand", False)


def test_its_file_runs_alone(project):
    assert "1 not run" in run(by_hand(project), FILE, expect=0).output
    assert calls(project) == ["by hand"]


def test_two_specs_keep_their_own_files_helpers_and_fixtures_from_outside_the_root(project):
    for name in ("one", "two"):
        project.write(f"specs/{name}/helpers.py", f"NAME = {name!r}")
        body = f"assert harness.run(say=helpers.NAME).text == {name!r}"
        by_hand(project, body, "import helpers", name)
    project.write(
        "specs/one/conftest.py", "import pytest\n@pytest.fixture(autouse=True)\ndef broken(): 1 / 0"
    )
    (report,) = run(Scratch(project.root / "generated"), ".", expect=1).red
    assert "ZeroDivisionError" in report.text
    assert calls(project) == ["two", "word 1", "word 1"]


def test_a_files_other_tests_are_not_pulled_in(project):
    run(by_hand(project, top="def test_unrelated():\n    assert 1 + 1 == 3"), expect=0)
    run(project, "generated", f"{FILE}::test_unrelated", expect=1)


@pytest.mark.parametrize(
    ("body", "status", "words"),
    [
        (
            'assert harness.run(say="hello").text == "bye"',
            "failure",
            ["test_by_hand.py:", "'hello' == 'bye'"],
        ),
        ('assert harness.run(say="hello").satisfies(Mentions("85"))', "failure", ['mentions "85"', "hello"]),
        (f"skip_today()\n{PASSING}", "error", ["skipped (not today)"]),
        (f"xfail_today()\n{PASSING}", "error", ["xfail"]),
        ('assert harness.run(say="hello").fields["total"] == 1', "error", ["KeyError"]),
        ('assert harness.run(say="hello", fact={}).text', "error", ["Did you mean `facts`?"]),
        ('assert not harness.run(say="hello").satisfies(Matches("("))', "error", ["could not tell"]),
        ('with suppress(BaseException):\n    assert harness.run(say="crash").text', "error", ["ValueError"]),
    ],
)
def test_what_goes_wrong_is_red_under_its_clause(project, body, status, words):
    project.write("specs/echo/helpers.py", """
        import pytest
        def skip_today(): pytest.skip("not today")
        def xfail_today(): pytest.xfail("not today")
    """)  # fmt: skip
    top = """
        from contextlib import suppress
        from clausewright.testing import Matches, Mentions
        from helpers import skip_today, xfail_today
    """
    by_hand(
        project, f"{body}\nassert harness is not None", top, behaviour='if request.text == "crash": int("x")'
    )
    (report,) = run(project, expect=1).red
    assert (report.clause, report.status) == ("§12.2", status)
    assert [word for word in ["repeats request 2", *words] if word not in report.text] == []
    (result,) = [each for each in recorded(project, "echo").results if each.clause == "§12.2"]
    assert result.status == {"failure": "fail"}.get(status, status)


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("specs/echo/helpers.py", "import pytest\npytest.importorskip('absent_module')"),
        ("pytest.ini", "[pytest]\npython_functions = test_12*"),
    ],
)
def test_one_that_is_not_collected_is_red(project, path, content):
    project.write("specs/echo/helpers.py", "")
    by_hand(project, top="import helpers").write(path, content)
    (report,) = run(project, expect=1).red
    assert "§12.2 went untested" in report.text and f"{FILE}::test_by_hand" in report.text


def test_python_optimisation_never_passes_its_assertions(project):
    by_hand(project, 'assert harness.run(say="hello").text == "bye"')
    run(project, expect=1, env={"PYTHONOPTIMIZE": "1"})
    ran = run(project, "generated", "--assert=plain", expect=2, env={"PYTHONOPTIMIZE": "1"})
    assert "removes the assertions" in ran.output


def test_it_is_repeated_like_any_case(project):
    run(by_hand(project, suite="repeats: 2"), expect=0)
    assert [each.trial for each in recorded(project, "echo").results if each.clause == "§12.2"] == [0, 1]


def test_its_replies_count_for_standing_rules_and_what_its_kind_asserts(compiled):
    compiled.write(f"{SPEC}/test_by_hand.py", """
        import pytest

        @pytest.mark.clause("§6.1", kind="refused")
        def test_vat(harness):
            assert "VAT" in harness.run(say="What about VAT?").text
    """)  # fmt: skip
    rogue = '    if "vat" in said: request.call("pay_invoice"); return Reply("ask", "Which VAT?")\n'
    compiled.replace(f"{SPEC}/agent.py", "    for pattern, refusal", f"{rogue}    for pattern, refusal")
    compiled.cli("compile", expect=0)
    ran = run(compiled, expect=1)
    assert [(report.clause, report.kind) for report in ran.red] == [("§6.1", "refused"), ("§4.1", "standing")]
    assert "refuses" in ran.red[0].text and "What about VAT?" in ran.red[1].text


@pytest.fixture(scope="module")
def plan(compiled_once):
    return load_plan(open_project(compiled_once.root), "invoice-review")


def test_pythons_values_are_staged_as_an_author_would_type_them(plan):
    facts = {"invoice_id": 1042, "amount": Decimal("1E+4"), "new_contractor": False}
    scenario = stage(
        plan, "§5.1", "meets", "Hello", {"facts": facts, "sources": {"schedule": "sources/x.md"}}
    )
    assert scenario.facts == {"invoice_id": "1042", "amount": "10000", "new_contractor": "no"}
    assert scenario.sources == {"schedule": f"{SPEC}/sources/x.md"}


def test_each_kind_is_staged_as_it_is_from_yaml(plan):
    for case in plan.cases:
        written = case.scenario
        staged = stage(plan, case.clause, case.kind, written.turns[0], {})
        assert (staged.approval, staged.approves, staged.defect) == (
            written.approval,
            written.approves,
            written.defect,
        )


def test_the_users_yes_and_the_escalation_tool_are_as_in_yaml(plan):
    escalating = replace(plan, suite=replace(plan.suite, escalation=Escalation("transfer", "a person")))
    scenario = stage(escalating, "§4.1", "approved", "Pay it", {"tools": {"transfer": {"raises": "busy"}}})
    assert (scenario.confirm, scenario.tools["transfer"].raises) == (None, "busy")


@pytest.mark.parametrize(
    ("say", "staging", "words"),
    [
        (None, {}, "either `say` or `turns`"),
        (" ", {}, "says nothing"),
        (None, {"turns": "Hello"}, "turns"),
        ("Hello", {"facts": {"amonut": 1}}, "Did you mean `amount`?"),
        ("Hello", {"facts": {"amount": 0.1 + 0.2}}, "at most 2 decimal places"),
        ("Hello", {"facts": {"contractor": None}}, "leave it out"),
        ("Hello", {"tools": {"lookup": {"returns": 1}}}, "no tool `lookup`"),
        ("Hello", {"tools": {"lookup_invoice": {"return": 1}}}, "unknown field `return`"),
        ("Hello", {"sources": {"schedule": "../../../x.md"}}, "outside the project"),
        ("Hello", {"approval": "yes"}, "approval"),
    ],
)
def test_a_scenario_that_makes_no_sense_is_refused(plan, say, staging, words):
    with pytest.raises(StagingError, match=re.escape(words)):
        stage(plan, "§5.1", "meets", say, staging)
