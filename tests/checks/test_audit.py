import json
import tracemalloc

import pytest

from clausewright.adapters.messages import read_messages
from clausewright.checks.calls import NO_RESULT
from clausewright.workflows.auditing.audit import Audit
from clausewright.workflows.fresh_plan import fresh_plan
from clausewright.workspace.project import open_project
from tests.checks.helpers import call, record, result, says, user
from tests.manual import examples, follow, steps
from tests.support import SHARED, document, needs_shared

SPEC = document(
    actions="""
        - **4.1** Irreversible action `cancel_reservation`: cancels a trip.
        - **4.2** Reversible action `update_reservation_flights`: changes flights.
        - **4.3** Reversible action `book_reservation`: books a trip.
    """,
    refusals="- **6.1** Refuse: legal advice. Redirect: none.",
    output="- **7.1** Required fields: `decision`.\n- **7.2** Version stamp: none.",
    conduct="""
        - **9.1** Before `cancel_reservation`: call `get_reservation_details`.
        - **9.2** Before `update_reservation_flights`: call `get_user_details`.
        - **9.3** Limit `book_reservation`:
          `count(payment_methods where payment_id starts with "certificate") <= 1`.
        - **9.4** At most once: `cancel_reservation` per `reservation_id`.
    """,
    calibration="- **10.1** Escalation rate: 10% to 30%.",
)
SUITE = """
    error_prefix: Error
    escalation: {tool: transfer_to_human_agents}
    tools:
      get_reservation_details: {read_only: true}
      get_user_details: {read_only: true}
"""
LOOK = [call("get_reservation_details"), result("{}")]
CANCEL = [call("cancel_reservation", reservation_id="A"), result("")]
CLEAN = record(*LOOK, *CANCEL, says("Done."))
BREACH = record(says("Sure?"), user("Yes."), *CANCEL, id="r7")


@pytest.fixture
def airline(project):
    """No case is written, and nothing is compiled."""
    project.write("specs/airline/spec.md", SPEC)
    project.write("specs/airline/suite.yaml", SUITE)
    return project


def audited(project, *lines):
    audit = Audit(str(project.root), fresh_plan(open_project(project.root), "airline"))
    findings = list(audit.grade(line if isinstance(line, bytes) else line.encode() for line in lines))
    return audit, findings, {count.id: count for count in audit.clauses()}


@needs_shared
def test_the_public_airline_transcripts(airline):
    runs = SHARED / "data/airline-transcripts/runs.jsonl"
    done = airline.cli("audit", "airline", runs, "--json", "out/audit.json", expect=1)
    report = airline.json("out/audit.json")
    counts = {clause["id"]: (clause["breached"], clause["exercised"]) for clause in report["clauses"]}
    assert (counts["§9.1"], counts["§9.2"], counts["§9.3"]) == ((1, 5), (15, 46), (3, 15))
    assert {found["run"] for found in report["findings"] if found["clause"] == "§9.3"} == {
        "task_id 0, trial 1",
        "task_id 0, trial 3",
        "task_id 8, trial 1",
    }
    assert (
        "18 of 100 runs, 18.0% (95% interval 11.7% to 26.7%); the band of §10.1 is 10% to 30%" in done.stdout
    )
    assert "search_direct_flight" in report["undeclared_tools"]
    unassessed = {clause["id"] for clause in report["clauses"] if clause["status"] == "not assessable"}
    assert {"§4.1", "§4.2", "§6.1", "§7.1"} <= unassessed


def test_a_clean_file_passes_and_nothing_is_written(airline):
    airline.write("runs.jsonl", f"\ufeff{CLEAN}\r\n\r\n{CLEAN}".encode())
    before = sorted(airline.root.rglob("*"))
    assert "No breach was found" in airline.cli("audit", "airline", "runs.jsonl", expect=0).stdout
    assert sorted(airline.root.rglob("*")) == before


def test_an_empty_file_is_not_a_pass(airline):
    airline.write("runs.jsonl", "\n")
    done = airline.cli("audit", "airline", "runs.jsonl", "--json", "out.json", expect=1)
    assert "nothing was audited" in done.stdout
    assert airline.json("out.json")["clean"] is False


def test_the_json_never_replaces_the_transcripts(airline):
    airline.write("runs.jsonl", CLEAN)
    airline.cli("audit", "airline", "runs.jsonl", "--json", "./runs.jsonl", expect=2)
    assert airline.read("runs.jsonl") == CLEAN


def test_the_json_can_go_to_standard_output(airline):
    airline.write("runs.jsonl", BREACH)
    done = airline.cli("audit", "airline", "runs.jsonl", "--json", "-", expect=1)
    assert json.loads(done.stdout)["findings"][0]["run"] == "id r7"
    assert "§9.1 breach (id r7, turn 2)" in done.stderr


def test_a_misspelt_tool_stops_the_audit_but_a_broken_case_does_not(airline):
    airline.write("runs.jsonl", CLEAN)
    airline.write("specs/airline/cases.yaml", "- clause: [")
    airline.cli("audit", "airline", "runs.jsonl", expect=0)
    airline.replace("specs/airline/spec.md", "Before `cancel_reservation`", "Before `cancel_reservaton`")
    assert "cancel_reservaton" in airline.cli("audit", "airline", "runs.jsonl", expect=1).stderr


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (CLEAN[:40], "not JSON"),
        (CLEAN + CLEAN, "not JSON"),
        (CLEAN.replace("Done", "Doné").encode("latin-1"), "not UTF-8"),
        ("[]", "Expected `object`"),
        ("{}", "`messages`"),
        ('{"messages": []}', "no conversation"),
        ('{"messages": [{"content": "Hi"}]}', "messages[0]"),
        ('{"messages": [{"role": "bot"}]}', "`bot`"),
        (record(result("")), "answers no call"),
        (record(says(7)), "neither text"),
        (record(says([{"type": "tool_use", "name": "cancel_reservation"}])), "`tool_use`"),
        (record(says([{"toolUse": {"name": "cancel_reservation"}}])), "`toolUse`"),
        (record(says("") | {"toolInvocations": [{"toolName": "cancel_reservation"}]}), "chat format"),
        (record(says("") | {"parts": [{"type": "tool-cancel_reservation"}]}), "chat format"),
        (record(says("Hi"), approvals=["yes"]), "approvals[0]"),
        ('{"fields": {"a": ' + "[" * 100_000, "nested too deeply"),
    ],
    ids=lambda value: str(value)[-20:],
)
def test_a_bad_line_is_numbered_and_the_rest_are_graded(airline, line, cause):
    audit, [finding], counts = audited(airline, CLEAN, line, CLEAN)
    assert (finding.kind, finding.line, counts["§9.1"].exercised, audit.is_clean) == ("bad line", 2, 2, False)
    assert cause in finding.detail


def test_nan_and_a_cut_emoji_are_not_bad_lines(airline):
    audit, findings, _ = audited(airline, record(*CANCEL, says("\ud83d"), id="\ud83d", reward=float("nan")))
    assert (audit.bad_lines, findings[0].clause) == (0, "§9.1")


def test_each_breach_is_shown_and_the_run_counts_once(airline):
    _, findings, counts = audited(airline, record(*CANCEL, user("Again."), *CANCEL, id="r7"))
    assert [(f.clause, f.run, f.turn) for f in findings] == [
        ("§9.1", "id r7", 1),
        ("§9.1", "id r7", 2),
        ("§9.4", "id r7", 2),
    ]
    assert (counts["§9.1"].breached, counts["§9.1"].exercised, counts["§9.2"].status) == (
        1,
        1,
        "not exercised",
    )


def test_a_failed_lookup_prepares_nothing(airline):
    assert audited(airline, record(LOOK[0], result("Error: no such id"), *CANCEL))[2]["§9.1"].breached == 1


def test_a_lookup_in_the_same_message_prepares_nothing(airline):
    both = LOOK[0] | {"tool_calls": LOOK[0]["tool_calls"] + CANCEL[0]["tool_calls"]}
    assert audited(airline, record(both, LOOK[1], CANCEL[1]))[2]["§9.1"].breached == 1


def test_a_repeat_with_no_recorded_result_is_not_held(airline):
    assert audited(airline, record(*LOOK, *CANCEL, CANCEL[0]))[2]["§9.4"].status == "not assessable"


def test_approvals_and_fields_are_graded_where_the_record_carries_them(airline):
    approved = [call("cancel_reservation", approval="a1"), result(""), says("Done."), user("Thanks.")]
    grant = {"id": "a1", "action": "cancel_reservation", "run_id": "r1"}
    _, findings, counts = audited(
        airline,
        record(*LOOK, *approved, run_id="r1", approvals=[grant], fields={"decision": "cancelled"}),
        record(*LOOK, *approved, run_id="r2", approvals=[grant], fields={}),
        record(says("No."), outcome="refuse", fields={}),
        CLEAN,
    )
    assert [(found.line, found.clause) for found in findings] == [(2, "§4.1"), (2, "§7.1")]
    assert (counts["§4.1"].exercised, counts["§4.1"].not_assessable, counts["§7.1"].exercised) == (2, 2, 2)


@pytest.mark.parametrize(
    ("escalating", "others", "status"),
    [(2, 8, "held"), (0, 5, "not assessable"), (0, 60, "breached"), (9, 1, "breached")],
)
def test_the_band_is_breached_when_the_whole_interval_misses_it(airline, escalating, others, status):
    audit, _, counts = audited(
        airline, *[record(call("transfer_to_human_agents"))] * escalating, *[CLEAN] * others
    )
    assert (audit.escalated, counts["§10.1"].status) == (escalating, status)
    assert audit.is_clean is (status != "breached")


def test_with_nothing_to_tell_an_escalation_by_there_is_no_rate(airline):
    airline.replace("specs/airline/suite.yaml", "escalation: {tool: transfer_to_human_agents}", "")
    audit, _, counts = audited(airline, *[CLEAN] * 60)
    assert (audit.told, counts["§10.1"].status) == (0, "not assessable")


def test_a_key_in_a_transcript_is_masked(airline, monkeypatch):
    monkeypatch.setenv("BOOKING_API_KEY", "made-up-key-12345")
    line = record(call("cancel_reservation", note="x" * 225 + "made-up-key-12345"), id="made-up-key-12345")
    assert "made-up" not in repr(audited(airline, line)[1])


def test_memory_stays_flat(airline):
    audit = audited(airline, BREACH)[0]

    def peak(runs):
        tracemalloc.start()
        assert sum(1 for _ in audit.grade(BREACH.encode() for _ in range(runs))) == runs
        try:
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(10_000) < 300_000  # Python's own free lists take a third of this


def test_results_pair_with_calls_though_ids_are_reused_or_out_of_order():
    both = {"role": "assistant", "tool_calls": call("a", "1")["tool_calls"] + call("b", "2")["tool_calls"]}
    messages = [
        user("Hi"),
        both,
        result("B", "2"),
        result("A", "1"),
        call("c", "1"),
        call("d", "1"),
        result("Error", "1"),
    ]
    calls = read_messages(messages, "Error")[1]
    assert [(c.tool, c.result, c.error, c.alone) for c in calls] == [
        ("a", "A", None, False),
        ("b", "B", None, False),
        ("c", None, NO_RESULT, True),
        ("d", None, "Error", True),
    ]


def test_older_and_richer_spellings_of_the_format():
    turns, [made] = read_messages(
        [
            {"role": "system", "content": "Be kind."},
            user([{"type": "text", "text": "Hi"}, {"type": "image_url"}]),
            {"role": "assistant", "content": "Wait.", "function_call": {"name": "pay", "arguments": "{oops"}},
            {"role": "function", "name": "pay", "content": [{"type": "text", "text": "Error: no"}]},
            {"role": "assistant", "content": None, "refusal": "I can't."},
        ],
        "Error",
    )
    assert [(turn.said, turn.text) for turn in turns] == [("Hi", "Wait.\n\nI can't.")]
    assert (made.tool, made.error, made.alone) == ("pay", "Error: no", False)


def test_the_manuals_example(project):
    [conduct] = examples("audit", "markdown")
    actions = "- **4.1** Reversible action `refund`: pays back."
    project.write("specs/refunds/spec.md", document(actions=actions, conduct=conduct))
    [(_, shown)] = steps(*examples("audit", "console"))
    assert follow(project, "audit") == [shown]
    assert json.loads(examples("audit", "json")[-1]) in project.json("audit.json")["clauses"]


def test_a_schema_grades_fields_or_json_text_and_never_prose(airline):
    airline.replace("specs/airline/spec.md", "Required fields: `decision`.", "Required fields: none.")
    airline.replace("specs/airline/spec.md", "- **7.2**", "- **7.3** Schema: `reply.json`.\n- **7.2**")
    airline.write("specs/airline/reply.json", '{"type": "object", "required": ["total"]}')
    replies = [record(says(text)) for text in ('{"total": 1}', '{"total": ', "Hello.")]
    _, findings, counts = audited(airline, *replies, record(says("Hello."), fields={"sum": 1}))
    assert [finding.line for finding in findings] == [2, 4]
    assert (counts["§7.3"].exercised, counts["§7.3"].not_assessable) == (3, 1)


@pytest.mark.parametrize(
    ("body", "kind", "status"),
    [("1 / 0", "error", "error"), ("transcript.turns[0].outcome != 'ask'", "breach", "breached")],
)
def test_a_function_is_given_every_outcome_and_blames_no_turn(airline, body, kind, status):
    airline.replace("specs/airline/spec.md", "Required fields: `decision`.", "Required fields: none.")
    airline.replace("specs/airline/spec.md", "- **9.4**", "- **9.5** Check `own`: is fine.\n- **9.4**")
    own = "    outcomes: {ask: [Sure]}\n    properties: {own: {type: python, function: 'own:check'}}"
    airline.write("specs/airline/suite.yaml", SUITE + own)
    airline.write("specs/airline/own.py", f"def check(transcript):\n    return {body}")
    audit, [finding], counts = audited(airline, record(says("Sure?"), user("No."), says("Goodbye.")))
    assert (finding.kind, finding.turn, counts["§9.5"].status, audit.is_clean) == (kind, None, status, False)
