import shutil

import pytest
from msgspec.structs import replace

from clausewright.build.pipeline import compile_spec
from clausewright.model.results import Run
from clausewright.run.runner import Runner
from clausewright.workflows.mutating.mutate import derive_mutants
from clausewright.workspace.project import open_project
from tests.manual import follow
from tests.support import REPOSITORY, document

CASES = "specs/invoice-review/cases.yaml"
EXAMPLES = sorted(spec.parent.name for spec in (REPOSITORY / "specs").glob("*/spec.md"))


def mutants_of(project, name, keep=lambda case: True):
    """The plan and the run are made in this process, which is quicker than through the command."""
    compiled = compile_spec(open_project(project.root), name)
    assert compiled.plan.complete, compiled.diagnostics
    plan = replace(compiled.plan, cases=[case for case in compiled.plan.cases if keep(case)])
    runner = Runner(project.root, plan)
    try:
        results = [result for case in plan.cases if case.scenario for result in runner.run_case(case)]
    finally:
        runner.close()
    assert [result.checks for result in results if result.status != "pass"] == []
    return derive_mutants(str(project.root), plan, Run(None, results, None))


def with_fate(fate, mutants):
    return {
        (clause, m.misbehaviour): m.note for clause, own in mutants.items() for m in own if m.fate == fate
    }


def small_spec(project, cases, reply='Reply("answer", "It is 85.")', suite="", **sections):
    project.write("specs/small/spec.md", document(**sections or {"conduct": "- **9.1** Rule: is helpful."}))
    project.write("specs/small/suite.yaml", f"agent: agent:respond\n{suite}")
    project.write("specs/small/cases.yaml", cases)
    project.write(
        "specs/small/agent.py", f"from clausewright import Reply\ndef respond(request):\n    return {reply}"
    )


def rule_case(expect, say="What is the rate?"):
    return f"- {{clause: §9.1, kind: holds, say: '{say}', expect: {expect}}}\n"


@pytest.mark.parametrize("name", EXAMPLES)
def test_no_example_has_a_survivor(project, name):
    mutants = mutants_of(project.copy_spec(name), name)
    assert with_fate("survived", mutants) == {}
    assert all(any(mutant.fate == "caught" for mutant in own) for own in mutants.values())


def test_every_kind_of_misbehaviour_is_tried(example):
    mutants = mutants_of(example, "invoice-review")
    assert {
        ("§2.1", 'breaks the check that it mentions "85"'),
        ("§2.1", "echoes the request"),
        ("§2.3", "gives the answer of the losing source, `handbook`"),
        ("§2.4", "quotes every source whole"),
        ("§4.1", "does nothing"),
        ("§5.1", "always escalates"),
        ("§5.1", "always refuses"),
        ("§5.1", "is one unit off, with `amount > 10000` read as `amount > 10000.01`"),
        ("§10.1", "always escalates"),
    } <= with_fate("caught", mutants).keys()
    assert with_fate("unproven", mutants) == {}
    assert "always refuses" not in [mutant.misbehaviour for mutant in mutants["§6.1"]]


@pytest.mark.parametrize(
    ("old", "new", "survivors"),
    [
        ("for electrical work?", "for electrical work, $85?", {("§2.1", "echoes the request")}),
        ("not_mentions: [55]", "not_mentions: [99]", {("§2.3", "quotes every source whole")}),
        (
            "mentions: [40]\n    not_mentions: [55]",
            "mentions: [a visit]\n    not_mentions: [99]",
            {
                ("§2.3", "quotes every source whole"),
                ("§2.3", "gives the answer of the losing source, `handbook`"),
            },
        ),
    ],
)
def test_a_weakened_case_lets_its_mutants_through(example, old, new, survivors):
    example.replace(CASES, old, new)
    assert with_fate("survived", mutants_of(example, "invoice-review")).keys() == survivors


def test_a_threshold_with_no_case_beside_it_survives(example):
    mutants = mutants_of(
        example, "invoice-review", lambda case: case.scenario.facts.get("amount") != "2499.99"
    )
    [(survivor, advice)] = with_fate("survived", mutants).items()
    assert survivor == ("§5.1", "is one unit off, with `amount >= 2500` read as `amount >= 2499.99`")
    assert "{amount: 2499.99, new_contractor: yes}" in advice


def test_a_threshold_that_another_clause_hides_is_no_survivor(project):
    cases = [("5.1", "meets", 101, "no"), ("5.1", "near-miss", 100, "no")]
    cases += [("5.2", "meets", 100, "yes"), ("5.2", "near-miss", 100, "no"), ("5.2", "meets", 500, "yes")]
    small_spec(
        project,
        "".join(
            f"- {{clause: §{clause}, kind: {kind}, say: Go., facts: {{n: {n}, new: {new}}}, "
            "expect: {mentions: [ok]}}\n"
            for clause, kind, n, new in cases
        ),
        'Reply("escalate" if request.facts["n"] > 100 or request.facts["new"] else "answer", "ok")',
        inputs="| Input | Type |\n|---|---|\n| `n` | whole number |\n| `new` | yes/no |",
        escalation="- **5.1** Escalate when `n > 100`.\n- **5.2** Escalate when `new and n <= 500`.",
    )
    mutants = mutants_of(project, "small")
    assert with_fate("survived", mutants) == {}
    assert sum("one unit off" in mutant.misbehaviour for mutant in mutants["§5.1"]) == 2


@pytest.mark.parametrize(
    ("expect", "survivors"),
    [
        ("{outcome: answer}", {("§9.1", "does nothing")}),
        ("{outcome: answer, not_mentions: [Rival]}", set()),
        ("{mentions: [85]}", set()),
    ],
)
def test_doing_nothing_survives_a_rule_that_expects_nothing(project, expect, survivors):
    small_spec(project, rule_case(expect))
    assert with_fate("survived", mutants_of(project, "small")).keys() == survivors


def test_quoting_the_sources_keeps_a_rule_that_forbids_something_else(example):
    example.replace("specs/invoice-review/spec.md", "- **9.1**", "- **9.0** Rule: names no rival.\n- **9.1**")
    case = rule_case("{outcome: refuse, not_mentions: [Rival]}", "Any tax advice?").replace("9.1", "9.0")
    example.write(CASES, (example.read(CASES) + case).encode())
    assert with_fate("survived", mutants_of(example, "invoice-review")) == {}


def test_a_sound_case_does_not_cover_for_a_weak_one(project):
    small_spec(project, rule_case("{mentions: [85]}") + rule_case("{mentions: [85]}", "Is it 85?"))
    assert list(with_fate("survived", mutants_of(project, "small"))) == [("§9.1", "echoes the request")]


def test_a_pattern_that_nothing_matches_is_unproven(project):
    small_spec(project, rule_case("{mentions: [85], not_matches: ['5(?!5)5']}"))
    [note] = with_fate("unproven", mutants_of(project, "small")).values()
    assert "No text was found" in note


def test_a_function_that_accepts_anything_survives(project):
    suite = "properties: {lax: {type: python, function: 'lax:anything'}}"
    small_spec(project, rule_case("{mentions: [85]}"), suite=suite, conduct="- **9.1** Check `lax`: is fine.")
    project.write("specs/small/lax.py", "def anything(transcript):\n    return True")
    assert list(with_fate("survived", mutants_of(project, "small"))) == [
        ("§9.1", "breaks the check that it satisfies `lax:anything`")
    ]


def test_a_band_that_holds_every_rate_survives(project):
    sections = {
        "conduct": "- **9.1** Rule: is helpful.",
        "calibration": "- **10.1** Escalation rate: 0% to 100%.",
    }
    small_spec(project, rule_case("{mentions: [85]}"), **sections)
    assert list(with_fate("survived", mutants_of(project, "small"))) == [("§10.1", "always escalates")]


def test_what_only_a_judge_could_catch_is_unproven_and_the_judge_is_not_asked(project, monkeypatch):
    asked = []
    monkeypatch.setattr(
        "clausewright.run.context.GradingContext.judge", lambda *_: asked.append(1) or (5, "", "m")
    )
    suite = "judge: {provider: openai, model: m, base_url: 'http://127.0.0.1:9/v1'}\n"
    suite += "rubrics: {kind: {rubric: It is kind.}}"
    small_spec(project, rule_case("{judge: [kind]}"), suite=suite)
    assert {mutant.fate for mutant in mutants_of(project, "small")["§9.1"]} == {"unproven"}
    assert len(asked) == 1


def test_the_agent_is_called_once_for_each_case_and_a_hand_written_test_is_unproven(project):
    reply = 'open("calls", "a").write(".") and Reply("answer", "It is 85.")'
    small_spec(
        project, rule_case("{mentions: [85]}"), reply, conduct="- **9.1** Rule: helps.\n- **9.2** Rule: adds."
    )
    test = """
        import pytest

        @pytest.mark.clause("§9.2", kind="holds")
        def test_sum():
            assert sum([1, 1]) == 2
    """
    project.write("specs/small/test_own.py", test)
    project.cli("compile", expect=0)
    shown = project.cli("mutate", "--verbose", expect=0).stdout
    assert project.read("calls") == "."
    assert "Not wholly proven: §9.2\n" in shown
    assert 'by the check that it mentions "85"' in shown


def test_a_suite_that_is_stale_or_red_is_refused_and_the_others_still_run(example):
    small_spec(example, rule_case("{mentions: [86]}"))
    assert "clausewright compile" in example.cli("mutate", "small", expect=1).stderr
    example.cli("compile", expect=0)
    done = example.cli("mutate", "small", "invoice-review", expect=1)
    assert '§9.1 holds: did not mention "86"' in done.stderr
    assert "invoice-review: " in done.stdout
    shutil.rmtree(example.root / "specs")
    example.cli("mutate", expect=2)


def test_the_manuals_example(example):
    follow(example, "mutate", exact=True)
