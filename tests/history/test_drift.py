import pytest

from tests.history.desk import CASES, SUITE, append, commit, new_version, recompile, request, write_log
from tests.model_server import ModelServer, judgment, output_in

JUDGE = """\
judge:
  provider: openai
  model: alias
  base_url: {url}
  calibration: {{labels: labels.csv, floor: 0.6, weighting: quadratic, min_examples: 10}}
rubrics:
  clear: {{rubric: It is clear., pass_at: 4}}
"""
JUDGED = "- {clause: 9.1, kind: holds, name: clear, say: 'Your hours?', expect: {judge: [clear]}}\n"
LOOPBACK = {"no_proxy": "127.0.0.1"}


def fair(seen):
    output = output_in(seen)
    return judgment(output.split()[0], 1 if "Muddled" in output else 5)


def lenient(seen):
    return judgment(output_in(seen).split()[0], 4)


def test_drift_asks_the_agent_where_the_gate_uses_the_cache(released):
    append(released, SUITE, "depends_on: [agent.py]\n")
    recompile(released)
    released.pytest(expect=0)
    changed = {"DESK_FAULTS": "no-sunday", "DESK_MODEL": "small-2"}
    assert "Replies from the cache: 11" in released.cli("gate", expect=0, env=changed).stdout
    report = released.cli("drift", expect=1, env=changed).stdout
    assert "**regressed**" in report and "it was `small-1`, and is now `small-2`" in report


def test_drift_runs_the_live_version_and_not_a_candidate_that_was_merged(released):
    new_version(released, faults="no-sunday")
    commit(released)
    report = released.cli("drift", expect=0).stdout
    assert "No drift" in report and "has not been promoted" in report and "Prompt version `1.0.0`" in report
    assert released.read(report.rpartition("Raw outputs: ")[2].strip("`\n"))


def test_there_is_no_drift_check_without_a_baseline(desk):
    assert "There is no baseline" in desk.cli("drift", expect=1).stdout


def test_a_judge_must_be_calibrated_and_serves_drift_and_shadow(desk):
    pytest.importorskip("openai")
    rows = (
        f"clear,{5 if n % 2 else 1},{'Plain' if n % 2 else 'Muddled'} reply {n},Hello\n" for n in range(10)
    )
    desk.write("specs/desk/labels.csv", "criterion,label,output,input\n" + "".join(rows))
    with ModelServer(fair, model="judge-1") as server:
        append(desk, SUITE, JUDGE.format(url=server.url()))
        append(desk, CASES, JUDGED)
        recompile(desk)
        assert "uncalibrated" in desk.cli("baseline", expect=1, env=LOOPBACK).output
        desk.cli("calibrate", "desk", expect=0, env=LOOPBACK)
        desk.cli("baseline", expect=0, env=LOOPBACK)

        server.script, server.model = [lenient], "judge-2"
        report = desk.cli("drift", expect=1, env=LOOPBACK).stdout
        assert "| worse | `9.1-holds-clear` | `clear` | pass, score 5.00 → pass, score 4.00 |" in report
        assert "it was `judge-1`, and is now `judge-2`" in report
        assert "kappa on `clear` is 0.000" in report and "below the floor" in report

        server.script = [lambda seen: judgment("Your", 2 if "open" in output_in(seen) else 5)]
        reply = {"role": "assistant", "content": "Your order is late."}
        write_log(desk, [{"messages": [*request("a", "My order?")["messages"], reply]}])
        shadowed = desk.cli("shadow", "desk", "log.jsonl", "--live", "log", expect=0, env=LOOPBACK)
        assert "Worse: clear: failures went from 0/1 to 1/1, mean -3.00" in shadowed.stdout

        server.script = [fair]
        (desk.root / "specs/desk/calibration.json").unlink()
        assert "uncalibrated" in desk.cli("gate", expect=1, env=LOOPBACK).stdout
