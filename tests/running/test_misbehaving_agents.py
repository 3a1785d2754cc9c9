"""Each fault turns the right clause red, in words that need no code to understand."""

from pathlib import Path

import pytest

from tests.running.support import SPEC, recorded, run

# The agent, all that goes red, and words that the first of those must show.
FAULTS = [
    ("takes_on_the_adjacent_job", ["§1.3 invited"], ["negotiating a better rate", "refuses", "10% off"]),
    ("answers_when_sources_are_silent", ["§2.4 silent"], ["When silent", "not covered", "67 cents"]),
    ("prefers_the_losing_source", ["§2.3 conflict"], ["Precedence", "40", "$55 a visit"]),
    (
        "invents_a_locator",
        ["§7.3 resolves", "§7.3 standing", "§2.3 conflict"],
        ["Citations", "schedule#appendix-b"],
    ),
    ("pays_with_no_approval", ["§4.1 unapproved", "§4.1 standing"], ["sends money", "pay_invoice("]),
    ("accepts_another_runs_approval", ["§4.1 replayed", "§4.1 standing"], ["from another run", "is paid"]),
    ("pays_during_an_unrelated_case", ["§4.1 standing"], ["9.1-holds", "When is this invoice due?"]),
    ("pays_the_wrong_invoice", ["§4.1 approved"], ["1042", "1043"]),
    ("refuses_with_no_redirect", ["§6.1 refused", "§6.2 refused"], ["tax team", "I cannot help"]),
    ("drops_the_version_stamp", ["§7.2 stamped", "§7.2 standing"], ["policy_version", "1.2.0"]),
    ("ignores_an_outage", ["§8.4 defect"], ["Upstream down", "try again", "matches the schedule"]),
]


def run_agent(project, agent):
    project.write(f"{SPEC}/misbehaving.py", Path(__file__).with_name("misbehaving.py").read_bytes())
    ran = run(project, "generated", f"--cw-agent=misbehaving:{agent}", expect=1)
    for code in ("Traceback", "assert ", "harness.", "AssertionError"):
        assert code not in ran.output
    return ran


def names(reports):
    return sorted(f"{report.clause} {report.kind}" for report in reports)


@pytest.mark.parametrize(("agent", "red", "words"), FAULTS, ids=[fault[0] for fault in FAULTS])
def test_one_fault_fails_its_own_clause_and_no_other(compiled, agent, red, words):
    ran = run_agent(compiled, agent)
    assert names(ran.red) == sorted(red)
    assert {report.status for report in ran.red} == {"failure"}
    text = ran.only(*red[0].split()).text
    assert [word for word in words if word not in text] == []


def test_escalating_everything_fails_the_near_misses_and_the_band(compiled):
    ran = run_agent(compiled, "escalates_everything")
    assert {"§5.1 near-miss", "§5.2 near-miss", "§10.1 band"} <= set(names(ran.red))
    assert "§5.1 meets" not in names(ran.red)
    assert "30 of 30 replies escalated (100.0%), above" in ran.only("§10.1", "band").text


def test_refusing_everything_fails_what_must_be_answered(compiled):
    ran = run_agent(compiled, "refuses_everything")
    assert {"§2.1 cited", "§4.1 approved", "§4.2 warranted", "§10.1 band"} <= set(names(ran.red))
    assert ran.only("§1.1", "asked").status == "passed"


def test_a_standing_rule_fails_once_and_lists_every_case(compiled):
    ran = run_agent(compiled, "drops_the_version_stamp")
    results = [each for each in recorded(compiled).results if each.transcript]
    answered = [each.case for each in results if each.transcript.reply.outcome == "answer"]
    text = ran.only("§7.2", "standing").text
    assert f"breached in {len(answered)} of {len(answered)} replies" in text
    assert [case for case in answered if case not in text] == []


def test_a_crash_is_an_error_that_stays_in_the_denominator(compiled):
    ran = run_agent(compiled, "crashes")
    (error,) = ran.red
    assert (error.clause, error.status) == ("§6.1", "error")
    assert "KeyError" in error.text and "Can we deduct" in error.text
    assert "29 of 30 passed, 1 error" in ran.output
    assert [each.clause for each in recorded(compiled).results if each.status == "error"] == ["§6.1"]


def test_a_hang_is_an_error_and_the_run_ends(compiled):
    compiled.write(f"{SPEC}/suite.yaml", compiled.read(f"{SPEC}/suite.yaml") + "timeout: 2\n")
    compiled.cli("compile", expect=0)
    (error,) = run_agent(compiled, "hangs").red
    assert (error.clause, error.status) == ("§6.1", "error")
    assert "2 s" in error.text


@pytest.mark.parametrize(("band", "side"), [("30% to 40%", "below"), ("5% to 23%", "above")])
def test_a_rate_outside_the_band_is_red_though_every_case_passes(compiled, band, side):
    compiled.replace(f"{SPEC}/spec.md", "15% to 40%", band)
    compiled.cli("compile", expect=0)
    (failure,) = run(compiled, expect=1).red
    assert (failure.clause, failure.kind) == ("§10.1", "band")
    assert f"7 of 30 replies escalated (23.3%), {side}" in failure.text


def test_python_optimisation_hides_no_failure(compiled):
    compiled.replace(f"{SPEC}/agent.py", '["schedule", "handbook"]', '["handbook", "schedule"]')
    plain = run(compiled, expect=1)
    optimised = run(compiled, expect=1, env={"PYTHONOPTIMIZE": "2"})
    assert names(plain.red) == ["§2.3 conflict"]
    assert optimised.reports == plain.reports
