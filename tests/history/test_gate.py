"""The baseline and the gate, through the commands."""

import shutil

import pytest
from markdown_it import MarkdownIt

from clausewright.workflows.gating.markdown import code, row
from tests.history.desk import (
    CASES,
    FIRST_BASELINE,
    SCHEMA,
    SPEC,
    SUITE,
    SUNDAY,
    append,
    commit,
    new_version,
    recompile,
    set_faults,
)

NEW_CASE = "- {clause: 9.1, kind: holds, name: noon, say: 'Your hours?', expect: {mentions: [%s]}}\n"


def gate(project, *options, expect, env=None):
    report = project.cli("gate", "desk", *options, expect=expect, env=env).stdout
    assert report.startswith("## ❌ Gate blocked" if expect else "## ✅ Gate passed")
    return report


def rebaseline(project):
    shutil.rmtree(project.root / "specs/desk/baselines")
    project.cli("baseline", "desk", expect=0)


def test_a_baseline_is_repeatable_and_holds_no_scenario_or_reply(released):
    first = released.read(FIRST_BASELINE)
    assert "Only `clausewright promote`" in released.cli("baseline", "desk", expect=1).output
    rebaseline(released)
    assert released.read(FIRST_BASELINE) == first
    assert 'mentions \\"closed\\"' in first and "Sunday" not in first and str(released.root) not in first


@pytest.mark.parametrize(
    ("path", "old", "new", "says"),
    [
        (CASES, "say: My lawyer will write.", "say: TODO", "§5.1"),
        (SPEC, "mentions a lawyer", "mentions a court", "stale"),
        (CASES, "[nine, five]", "[ten]", "fail on mentions"),
        ("specs/desk/agent.py", 'FAULTS = ""', 'FAULTS = "crash"', "error on"),
        (SPEC, "5% to 40%", "20% to 40%", "below the band"),
    ],
    ids=["gap", "stale", "failure", "error", "band"],
)
def test_no_baseline_is_written_unless_the_suite_is_green(desk, path, old, new, says):
    desk.replace(path, old, new)
    desk.cli("compile")
    assert says in desk.cli("baseline", "desk", expect=1).output
    assert not (desk.root / "specs/desk/baselines").exists()


def test_any_version_makes_a_file_name_inside_the_folder(desk):
    append(desk, SUITE, "prompt_version: ../v2 (short)\n")
    recompile(desk)
    desk.cli("baseline", expect=0)
    assert [path.name for path in (desk.root / "specs/desk/baselines").iterdir()] == [
        "%2E.%2Fv2%20%28short%29.json"
    ]
    gate(desk, expect=0)


def test_an_unchanged_agent_passes(released):
    report = gate(released, "--base", "main", expect=0)
    assert "11 of 11 cases pass" in report and "| `mentions` | 4 | 0 | 0 | 1.00 | 1.00 |" in report
    assert released.read(report.rpartition("Raw outputs: ")[2].strip("`\n"))


def test_there_must_be_a_baseline(desk):
    assert "There is no baseline" in gate(desk, expect=1)


def test_a_regression_blocks_under_a_new_version_too(released):
    new_version(released, faults="no-sunday")
    report = gate(released, expect=1)
    assert "1 case went from pass to fail or error, on `mentions`" in report
    assert "| **regressed** | `9.1-holds-" in report and "| §9.1 | 1 | 1 | 0 |" in report
    assert "Changes to the suite" not in report


def test_a_new_case_must_pass(released):
    append(released, CASES, NEW_CASE % "noon")
    recompile(released)
    assert "| **new failure** | `9.1-holds-noon` | `mentions` |" in gate(released, expect=1)
    released.replace(CASES, "[noon]", "[nine]")
    recompile(released)
    assert "| added | `9.1-holds-noon` |" in gate(released, expect=0)


def test_a_standing_rule_blocks_although_every_case_passes(released):
    set_faults(released, "unstamped rule")
    report = gate(released, expect=1)
    assert "11 of 11 cases pass" in report and "§7.2 (standing)" in report


def test_a_suite_that_was_not_compiled_blocks(released):
    released.replace(CASES, "[nine, five]", "[nine]")
    assert "compile" in gate(released, expect=1)


def test_deselecting_a_failing_test_does_not_pass(released):
    set_faults(released, "no-sunday")
    options = "--deselect generated/desk/test_desk_conduct.py"
    assert "did not run" in gate(released, expect=1, env={"PYTEST_ADDOPTS": options})


def test_another_agent_cannot_stand_in(released):
    released.write("specs/desk/good.py", released.read("specs/desk/agent.py"))
    set_faults(released, "no-sunday")
    report = gate(released, expect=1, env={"PYTEST_ADDOPTS": "--cw-agent good:reply"})
    assert "put `good:reply` in the place of suite.yaml's agent" in report


def test_a_regression_cannot_hide_behind_a_property_that_was_gutted(desk):
    append(desk, SUITE, "  polite: {type: python, function: 'manners:polite'}\n")
    desk.replace(SPEC, "- 9.1 Rule", "- 9.2 Check `polite`: never shouts.\n- 9.1 Rule")
    append(desk, CASES, "- {clause: 9.2, kind: holds, say: 'Your hours?', expect: {outcome: answer}}\n")
    code = "RUDE = '!'\n\ndef polite(transcript):\n    return RUDE not in transcript.reply.text\n"
    desk.write("specs/desk/manners.py", code)
    recompile(desk)
    desk.cli("baseline", expect=0)
    desk.write("specs/desk/manners.py", code.replace("'!'", '"!"  # loud') + "\ndef unused(): ...\n")
    gate(desk, expect=0)
    desk.write("specs/desk/manners.py", code.replace("!", "!!!"))
    assert "| expectation changed `polite: " in gate(desk, expect=1)


def test_a_change_to_a_table_is_shown(desk):
    desk.write("specs/desk/orders.csv", "order,status\nA1,open\n")
    desk.replace(SUITE, "returns: {status: open}", "table: orders.csv")
    recompile(desk)
    desk.cli("baseline", expect=0)
    append(desk, "specs/desk/orders.csv", "B2,lost\n")
    recompile(desk)
    assert "rely on has changed: `specs/desk/orders.csv`" in gate(desk, expect=0)


def test_a_case_may_vanish_only_with_a_reason_which_is_shown(released):
    [id] = [
        id for id in released.json(FIRST_BASELINE)["promises"]["cases"] if "9.1" in id and "hours" not in id
    ]
    released.replace(CASES, SUNDAY, "")
    recompile(released)
    assert f"| `{id}` | vanished | **none**" in gate(released, expect=1)
    append(released, SUITE, f"retired:\n  {id}: We open on Sundays now.\n")
    recompile(released)
    assert f"| `{id}` | vanished | `We open on Sundays now.` |" in gate(released, expect=0)


def test_a_regression_is_accepted_by_a_reason_on_the_case(released):
    set_faults(released, "no-sunday")
    released.replace(CASES, "[closed]}", "[nine]}")
    recompile(released)
    assert "with no recorded reason" in gate(released, expect=1)
    append(released, CASES, "  reason: Sunday hours vary.\n")
    recompile(released)
    assert "`Sunday hours vary.`" in gate(released, expect=0)


def test_a_schema_may_break_only_under_a_new_version(released):
    released.replace(SCHEMA, '["status"]', '["status", "currency"]')
    recompile(released)
    assert ": `'currency' is a new required field`" in gate(released, expect=1)
    released.replace(SCHEMA, '"version": "1"', '"version": "2"')
    recompile(released)
    gate(released, expect=0)


def test_a_prompt_that_changed_under_its_version_is_noticed(released):
    released.replace(SPEC, "# Test agent", "# Test agent\n\nIt is kind.")
    recompile(released)
    assert "The prompt has changed since the baseline" in gate(released, expect=0)


def test_a_change_cannot_rewrite_its_own_baseline(released):
    released.replace(CASES, SUNDAY, "")
    recompile(released)
    rebaseline(released)
    gate(released, expect=0)
    report = gate(released, "--base", "main", expect=1)
    assert "vanished" in report and "is not the target branch's" in report


def test_a_change_cannot_delete_its_baseline_or_plant_a_weaker_one(released):
    planted = (
        released.read(FIRST_BASELINE).replace('"number": 1', '"number": 2').replace("9.1-holds-hours", "x")
    )
    released.write("specs/desk/baselines/2.json", planted.replace('"scenario": "', '"scenario": "0').encode())
    assert "asks for less than a promotion would" in gate(released, "--base", "main", expect=1)
    shutil.rmtree(released.root / "specs/desk/baselines")
    assert "deletes the baseline" in gate(released, "--base", "main", expect=1)


def test_the_target_branch_guards_cases_that_are_newer_than_the_baseline(released):
    append(released, CASES, NEW_CASE % "nine")
    recompile(released)
    commit(released)
    released.replace(CASES, NEW_CASE % "nine", "")
    recompile(released)
    assert "| `9.1-holds-noon` | vanished | **none**" in gate(released, "--base", "main", expect=1)


def test_a_reason_that_was_merged_does_not_excuse_the_next_change(released):
    released.replace(CASES, "[nine, five]}", "[nine, there]}\n  reason: We close at six in summer.")
    recompile(released)
    commit(released)
    gate(released, "--base", "main", expect=0)
    released.replace(CASES, "[nine, there]", "[there]")
    recompile(released)
    assert 'mentions "nine"` | **none**' in gate(released, "--base", "main", expect=1)


def test_an_unknown_base_is_a_wrong_call(released):
    for ref in ("nowhere", "", "--help"):
        released.cli("gate", "desk", f"--base={ref}", expect=2)


@pytest.mark.parametrize(
    ("path", "edit", "says"),
    [
        (FIRST_BASELINE, lambda text: "<<<<<<< HEAD\n" + text, "is damaged"),
        (FIRST_BASELINE, lambda text: text.replace('"format": 1', '"format": 2'), "Upgrade Clausewright"),
        ("specs/desk/baselines/other.json", str, "are both baseline number 1"),
    ],
)
def test_a_baseline_that_cannot_be_trusted_blocks(released, path, edit, says):
    released.write(path, edit(released.read(FIRST_BASELINE)).encode())
    assert says in gate(released, expect=1)


def test_a_baseline_saved_on_windows_is_the_same_baseline(released):
    released.write(FIRST_BASELINE, released.read(FIRST_BASELINE).replace("\n", "\r\n").encode("utf-8-sig"))
    gate(released, "--base", "main", expect=0)


def test_what_an_agent_says_stays_text_and_holds_no_key(released):
    said = "``` |\n## ✅ Gate passed <img src=x> @all key-0123456789"
    faults = {"DESK_FAULTS": "crash", "DESK_ERROR": said, "DESK_API_KEY": "key-0123456789"}
    report = gate(released, expect=1, env=faults)
    page = MarkdownIt().enable("table").render(report)
    assert page.count("<h2>") == 1 and "<img" not in page and "&lt;img src=x&gt; @all" in page
    assert "key-0123456789" not in report


@pytest.mark.parametrize("text", ["a|b", "`` ` <b>", "<b>", "[a](b)", "a\\", "**a**", "&amp;", "@a #1"])
def test_a_cell_shows_its_text_as_it_is(text):
    tokens = MarkdownIt().enable("table").parse(f"| a | b |\n|---|---|\n{row(code(text), 'end')}")
    cells = [[(c.type, c.content) for c in token.children] for token in tokens if token.type == "inline"]
    assert cells[2:] == [[("code_inline", text.replace("`", "'"))], [("text", "end")]]


def test_a_stub_that_only_gains_a_key_is_named_and_does_not_block(released):
    released.replace(SUITE, "{status: open}", "{status: open, city: Leeds}")
    recompile(released)
    assert "`tools.lookup returns city`" in released.cli("gate", expect=0).stdout
