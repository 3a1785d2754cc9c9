"""Shadow windows and promotion. The desk's real tools write to a ledger, which must never appear."""

import json
import os
import shutil
import sys

import pytest

from tests.history.desk import (
    AGENT,
    CASES,
    REQUESTS,
    SUITE,
    SUNDAY,
    append,
    commit,
    new_version,
    recompile,
    request,
    set_faults,
    sql,
    write_log,
)

SECOND_BASELINE = "specs/desk/baselines/1.1.0.json"


@pytest.fixture
def candidate(released):
    new_version(released)
    write_log(released)
    return released


def shadow(project, *options, expect=0, **env):
    ledger = project.root / "ledger"
    done = project.cli(
        "shadow", "desk", "log.jsonl", *options, expect=expect, env={"DESK_LEDGER": str(ledger)} | env
    )
    assert not ledger.exists() and "Traceback" not in done.output
    return done.output


def refused(project):
    output = project.cli("promote", "desk", expect=1).output
    assert not (project.root / SECOND_BASELINE).exists()
    return output


def approve(project, **decisions):
    rows = "".join(f"{id},{decision}\n" for id, decision in decisions.items())
    project.write("approvals.csv", f"request_id,approved\n{rows}")
    project.cli("approvals", "import", "desk", "approvals.csv", expect=0)


def go_live_with(project, faults):
    """Main moves on under the same prompt, so that `--live main` is a version with these faults."""
    set_faults(project, faults)
    commit(project)
    write_log(project)


def answered(id, text, calls=(), **more):
    record = request(id, text, **more)
    for tool, arguments, result in calls:
        made = {"id": "c1", "function": {"name": tool, "arguments": json.dumps(arguments)}}
        record["messages"].append({"role": "assistant", "tool_calls": [made]})
        record["messages"].append({"role": "tool", "tool_call_id": "c1", "content": json.dumps(result)})
    record["messages"].append({"role": "assistant", "content": "Done."})
    return record


def test_a_window_is_a_count_that_resumes_and_then_allows_promotion(candidate):
    heard = str(candidate.root / "heard")
    assert "has not been shadowed" in refused(candidate)
    assert "3 of 4 requests" in shadow(candidate, "--limit", "3", DESK_HEARD=heard)
    assert "it has 3 of 4 requests" in refused(candidate)
    append(candidate, "log.jsonl", json.dumps(request("r5", "One parcel too many.")) + "\n")
    for _ in range(2):
        assert "4 of 4 requests. The window is full." in shadow(candidate, DESK_HEARD=heard)
    real = sorted(line for line in candidate.read("heard").splitlines() if "parcel" in line)
    assert real == sorted(f"{version} {text}" for version in ("1.0.0", "1.1.0") for text in REQUESTS)
    assert sql(candidate, "SELECT count(*) FROM transcripts WHERE transcript::TEXT LIKE '%parcel%'") == [(0,)]
    stamps = (
        "SELECT side, prompt_version, status, count(*) FROM shadow_runs WHERE clause = '§7.2' GROUP BY ALL"
    )
    assert sorted(sql(candidate, stamps)) == [("candidate", "1.1.0", "pass", 4), ("live", "1.0.0", "pass", 4)]

    candidate.cli("promote", "desk", expect=0)
    assert candidate.json(SECOND_BASELINE)["number"] == 2
    assert "baseline of `1.1.0`" in candidate.cli("gate", expect=0).stdout
    assert "baseline of `1.0.0`" in candidate.cli("gate", "--base", "main", expect=0).stdout
    assert "has not been shadowed" in candidate.cli("promote", "desk", expect=1).output


def test_a_window_that_another_model_answered_earns_nothing(candidate):
    shadow(candidate, DESK_MODEL="large-2")
    assert "large-2 answered then, and small-1 answers now" in refused(candidate)
    assert "4 of 4 requests" in shadow(candidate)
    candidate.cli("promote", "desk", expect=0)
    assert candidate.json(SECOND_BASELINE)["models"] == ["small-1"]


def test_tools_replay_the_log_and_nothing_real_runs(candidate):
    approvals = [{"id": "old", "action": "refund", "run_id": "run"}]
    lookup = ("lookup", {"order": "B2"}, {"status": "lost"})
    refund = ("refund", {"order": "B2", "approval": "old"}, {"sent": "yesterday"})
    more = {"facts": {"order": "B2"}, "run_id": "run"}
    write_log(
        candidate,
        [
            answered("a", "Where?", [lookup], **more),
            answered("b", "Refund it.", [refund], approvals=approvals, **more),
        ],
    )
    shadow(candidate)
    results = """SELECT reply, status, transcript ->> '$.calls[0].result.sent' FROM shadow_runs
        WHERE side = 'candidate' AND criterion = 'approval' ORDER BY request_id"""
    looked_up, refunded = sql(candidate, results)
    assert looked_up[0] == "Your order is lost." and refunded[1:] == ("pass", "yesterday")


@pytest.mark.parametrize(
    ("fault", "says"), [("own-tools", "runs `refund` by itself"), ("silent", "never called")]
)
def test_an_agent_whose_tools_are_not_held_sees_no_real_request(candidate, fault, says):
    set_faults(candidate, fault)
    assert says in shadow(candidate, expect=1, DESK_HEARD=str(candidate.root / "heard"))
    assert "parcel" not in candidate.read("heard")


@pytest.mark.parametrize(
    "edit",
    [
        ("@tool\ndef refund", "def refund"),
        ("@tool\ndef refund", "@__import__('functools').cache\ndef refund"),
    ],
)
def test_an_action_that_is_not_wrapped_is_stopped_before_it_runs(candidate, edit):
    candidate.replace(AGENT, *edit)
    assert "stopped as it called its own `refund` (specs/desk/agent.py:" in shadow(candidate, expect=1)


def test_a_helper_that_hands_an_action_to_the_harness_is_not_stopped(candidate):
    helper = "def refund(request, **arguments):\n    request.call('refund', **arguments)\n"
    append(candidate, AGENT, helper)
    candidate.replace(AGENT, "refund(order=request", "refund(request, order=request")
    assert "The window is full" in shadow(candidate)


def test_an_escalation_tool_must_be_held_too(candidate):
    append(candidate, SUITE, "escalation: {tool: page, who: the legal team}\n")
    recompile(candidate)
    assert "never called `page` through the harness" in shadow(candidate, expect=1)


def test_the_live_side_may_not_run_the_candidates_code(released):
    released.write("src/tone.py", "")
    append(released, AGENT, "import tone\n")
    go_live_with(released, "")
    path = os.pathsep.join([str(released.root / "src"), *sys.path])  # as an editable install leaves it
    assert "imports the candidate's src/tone.py" in shadow(
        released, "--live", "main", expect=1, PYTHONPATH=path
    )


def test_nor_does_such_a_live_agent_but_its_logged_replies_serve(released):
    go_live_with(released, "own-tools")
    new_version(released, faults="pounds")
    assert "--live log" in shadow(released, "--live", "main", expect=1)
    fields = {"status": "open", "version": "1.0.0", "currency": "EUR"}
    write_log(released, [answered(text, text, fields=fields) for text in REQUESTS])
    assert "Worse: currency (§7.4): failures went from 0/4 to 1/4" in shadow(released, "--live", "log")


@pytest.mark.parametrize(
    ("fault", "says"),
    [
        ("pounds", "worse on currency (§7.4): failures went from 0/4 to 1/4"),
        ("chokes", "worse on replies: failures went from 0/4 to 1/4 (1 error)"),
        ("shy", "gave no answer that it could be checked on"),
        ("jumpy", "worse on escalation rate (§10.1)"),
    ],
)
def test_a_candidate_that_is_worse_on_real_requests_is_refused(candidate, fault, says):
    set_faults(candidate, fault)
    shadow(candidate)
    assert says in refused(candidate)


def test_one_property_cannot_be_traded_for_another(released):
    go_live_with(released, "unstamped")
    new_version(released, faults="pounds")
    shadow(released, "--live", "main")
    output = refused(released)
    assert (
        "worse on currency" in output and "cannot be traded" in output and "better on version stamp" in output
    )


def test_only_the_files_that_were_shadowed_are_promoted(candidate):
    candidate.write("helpers.py", "TONE = 'kind'\n")
    candidate.write("specs/desk/examples.csv", "Hello\n")
    late = (
        "    import helpers\n    open('specs/desk/examples.csv').read()\n    open('trace', 'a+').write('.')\n"
    )
    candidate.replace(AGENT, "def reply(request):\n", f"def reply(request):\n{late}")
    candidate.write("specs/desk/notes/tone.txt", "Be kind.\n")
    shadow(candidate)
    for path in (AGENT, "helpers.py", "specs/desk/examples.csv", "specs/desk/notes/tone.txt", SUITE):
        original = candidate.read(path)
        append(candidate, path, "timeout: 5\n" if path == SUITE else "# Changed.\n")
        recompile(candidate)
        assert f"not the files that were shadowed. Changed since: {path}" in refused(candidate)
        candidate.write(path, original.encode())
    recompile(candidate)
    candidate.cli("promote", expect=0)
    assert "This change promotes `1.1.0`" in candidate.cli("gate", "--base", "main", expect=0).stdout
    append(candidate, AGENT, "# Changed.\n")
    assert "promoted for other files" in candidate.cli("gate", "--base", "main", expect=1).stdout


def test_a_window_cannot_be_shrunk_to_what_it_has(candidate):
    shadow(candidate, "--limit", "1")
    candidate.replace(SUITE, "window: 4", "window: 1")
    recompile(candidate)
    assert "not the files that were shadowed" in refused(candidate)


def test_answering_less_often_does_not_hide_a_higher_share_of_failures(released):
    go_live_with(released, "pounds")
    new_version(released, faults="pounds shy")
    write_log(released, [request(text, text) for text in ("Gone abroad.", *REQUESTS[::2], REQUESTS[3])])
    assert "Worse: currency (§7.4): failures went from 1/4 to 1/1" in shadow(released, "--live", "main")


def test_the_suite_must_pass_the_gate_as_well(candidate):
    set_faults(candidate, "no-sunday")
    shadow(candidate)
    assert "went from pass to fail" in refused(candidate)
    candidate.replace(CASES, SUNDAY, SUNDAY.replace("closed", "nine"))
    recompile(candidate)
    assert "no recorded reason" in refused(candidate)
    append(candidate, CASES, "  reason: Sunday hours vary.\n")
    recompile(candidate)
    assert "because: Sunday hours vary." in candidate.cli("promote", expect=0).stdout


def test_a_changed_prompt_needs_a_new_version(released):
    released.replace("specs/desk/spec.md", "# Test agent", "# Test agent\n\nIt is kind.")
    recompile(released)
    write_log(released)
    shadow(released)
    assert "Give this prompt a new version" in refused(released)


def test_the_approval_rate_may_not_fall(candidate):
    shadow(candidate)
    approve(candidate, r1="yes", r2="yes", r3="yes", r4="no", outside="no")
    assert "approval rate 3/4 (75%)" in candidate.cli("promote", expect=0).stdout
    commit(candidate)
    new_version(candidate, "1.2.0")
    write_log(candidate, [request(f"s{n}", text) for n, text in enumerate(REQUESTS)])
    shadow(candidate)
    assert "no request of this window has a decision" in candidate.cli("promote", expect=1).output
    approve(candidate, s0="yes", s1="yes", s2="no")
    assert "2/3 (67%), is below the baseline's, 3/4 (75%)" in candidate.cli("promote", expect=1).output
    approve(candidate, s3="yes")
    candidate.cli("promote", expect=0)
    assert sql(candidate, "SELECT count(*) FROM approvals") == [(9,)]


def test_a_request_that_the_live_version_fails_on_does_not_fill_the_window(released):
    go_live_with(released, "chokes")
    new_version(released)
    output = shadow(released, "--live", "main")
    assert "log.jsonl:2: warning[CW543]" in output and "3 of 4 requests" in output


def test_nor_does_one_that_needs_a_result_which_the_log_lacks(candidate):
    candidate.replace(SUITE, ", returns: {status: open}}", "}")
    gives_up = "    try: lookup(order='A1')\n    except Exception: return Reply('abstain')\n"
    candidate.replace(AGENT, '    if "lawyer" in', gives_up + '    if "lawyer" in')
    candidate.replace(
        AGENT,
        'open(os.environ["DESK_LEDGER"], "a").write(order)\n\n\ndef reply',
        'return {"status": "open"}\ndef reply',
    )
    new_version(candidate, "1.0.0")
    commit(candidate)
    lookup = ("lookup", {"order": "A1"}, {"status": "lost"})
    write_log(candidate, [request("a", "My parcel?"), answered("b", "My parcel?", [lookup])])
    output = shadow(candidate, "--live", "main")
    assert "log.jsonl:1: warning" in output and "`lookup` has no result" in output and "1 of 4" in output


def test_a_window_survives_an_agent_that_dies_and_a_torn_line(candidate):
    assert "its process ended" in shadow(candidate, expect=1, DESK_FAULTS="dies")
    [path] = (candidate.root / ".clausewright/shadow/desk").iterdir()
    append(candidate, path, '{"request":"r2","li')
    assert sql(candidate, "SELECT DISTINCT request_id FROM shadow_runs") == [("r1",)]
    assert "4 of 4 requests" in shadow(candidate)
    assert sql(candidate, "SELECT count(*) FROM shadow_runs WHERE criterion = 'replies'") == [(8,)]


def test_bad_lines_are_named_and_a_repeated_id_counts_once(candidate):
    unnamed = {"messages": request("", "Hello")["messages"]}
    write_log(candidate, [request("a", "Hi"), {"text": "Hi"}, request("a", "Hi"), unnamed, unnamed])
    for _ in range(2):
        output = shadow(candidate)
        assert "log.jsonl:2: warning" in output and "3 of 4 requests" in output


def test_the_live_version_must_be_the_baselines(candidate):
    commit(candidate)
    assert "is not the live version" in shadow(candidate, "--live", "HEAD", expect=1)
    shadow(candidate, "--live", "nowhere", expect=2)
    assert "Live 1.0.0" in shadow(candidate)


def test_a_baseline_that_was_never_committed_names_no_live_version(desk):
    write_log(desk)
    assert "There is no baseline" in shadow(desk, expect=1)
    desk.cli("baseline", expect=0)
    assert "is not committed" in shadow(desk, expect=1)


def test_a_project_may_lie_below_the_top_of_its_repository(candidate):
    shutil.rmtree(candidate.root / ".git")
    new_version(candidate, "1.0.0")
    candidate.git("init", "-q", "..")
    commit(candidate)
    new_version(candidate)
    assert "4 of 4 requests" in shadow(candidate)
    candidate.cli("gate", "--base", "HEAD", expect=0)
