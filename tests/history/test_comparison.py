import random

import pytest

from clausewright.history import recording
from clausewright.history.comparison import compare
from clausewright.history.recording import RunWriter, new_run_id, scorecard_path
from clausewright.history.runs import find_run
from clausewright.history.scorecard import marks_by_case, scorecard
from clausewright.model.results import Graded, Result, RunEnd, RunHeader, Verdict


def checks(verdicts):
    """A status, or a status and a score, for each criterion."""
    pairs = {name: (v, None) if isinstance(v, str) else v for name, v in verdicts.items()}
    return tuple(Graded(name, "", Verdict(status, score=score)) for name, (status, score) in pairs.items())


def card(cases):
    return scorecard(marks_by_case((case, checks(verdicts)) for case, verdicts in cases.items()))


def moves(before, after):
    found = compare(card(before), card(after)).moves
    return [(move.movement, case, move.criterion) for move in found for case in move.cases]


def record(project, version, cases, end=RunEnd(partial=False, green=True), agent=None):  # noqa: B008
    header = RunHeader(new_run_id(), "desk", "2027-01-02T03:04:05Z", "1", version, "prompt", "files", agent)
    writer = RunWriter(project.root, header)
    for case, verdicts in cases.items():
        graded = checks(verdicts)
        status = "pass" if all(check.verdict.status == "pass" for check in graded) else "fail"
        writer.append(Result(case, "§1.1", "holds", status, graded))
    writer.finish(end)
    return header.id


def test_changes_come_worst_first():
    table = {
        "a": (None, "pass"),
        "b": ("fail", "pass"),
        "c": (("pass", 4), ("pass", 5)),
        "d": ("fail", "error"),
        "e": (("pass", 5), ("pass", 4)),
        "f": ("pass", None),
        "g": (None, "fail"),
        "h": ("pass", "error"),
        "i": ("pass", "pass"),
    }
    before, after = ({case: {"x": v[side]} for case, v in table.items() if v[side]} for side in (0, 1))
    assert moves(before, after) == [
        ("regressed", "h", "x"),
        ("new failure", "g", "x"),
        ("vanished", "f", None),
        ("worse", "e", "x"),
        ("changed", "d", "x"),
        ("better", "c", "x"),
        ("fixed", "b", "x"),
        ("added", "a", None),
    ]


def test_a_higher_escalation_rate_is_not_called_better():
    assert moves({"a": {"band": ("pass", 0.2)}}, {"a": {"band": ("pass", 0.3)}}) == [("changed", "a", "band")]


def test_equal_totals_do_not_hide_a_trade():
    before, after = {"a": {"x": "pass"}, "b": {"x": "fail"}}, {"a": {"x": "fail"}, "b": {"x": "pass"}}
    assert moves(before, after) == [("regressed", "a", "x"), ("fixed", "b", "x")]


def test_an_error_lowers_the_mean_and_stays_in_the_denominator():
    after = {"a": {"tone": ("pass", 5)}, "b": {"tone": "error"}}
    [change] = compare([], card(after)).criteria
    assert (change.after.mean, change.after.failures, change.after.graded) == (2.5, 1, 2)


def test_one_failed_trial_fails_the_case():
    trials = [("a", checks({"x": status})) for status in ("pass", "fail", "pass")]
    [move] = compare(card({"a": {"x": "pass"}}), scorecard(marks_by_case(trials))).moves
    assert (move.movement, move.after.passed, move.after.graded) == ("regressed", 2, 3)


@pytest.mark.parametrize("seed", range(20))
def test_comparing_groups_agrees_with_comparing_case_by_case(seed):
    chance = random.Random(seed)
    verdicts = ["pass", "pass", "fail", "error", ("pass", 4), "not asked"]
    before, after = (
        {
            f"case {n}": {name: chance.choice(verdicts) for name in chance.sample("xy", chance.randint(1, 2))}
            for n in chance.sample(range(120), 100)
        }
        for _ in range(2)
    )
    singly = [
        move
        for case in before | after
        for move in moves(*({case: side[case]} if case in side else {} for side in (before, after)))
    ]
    assert sorted(moves(before, after), key=str) == sorted(singly, key=str)


def test_diff_gives_each_criterion_and_then_each_case(project):
    record(
        project, "v1", {"a": {"dates": "pass", "tone": ("pass", 4)}, "b": {"dates": "pass", "sum": "fail"}}
    )
    record(
        project, "v2", {"a": {"dates": "fail", "tone": ("pass", 5)}, "b": {"dates": "pass", "sum": "pass"}}
    )
    lines = [
        " ".join(line.split())
        for line in project.cli("diff", "desk", "v1", "v2", expect=0).stdout.splitlines()
    ]
    assert lines[5:8] == [
        "dates 1.00 0.50 -0.50 0/2 1/2",
        "tone 4.00 5.00 +1.00 0/1 0/1",
        "sum 0.00 1.00 +1.00 1/1 0/1",
    ]
    assert lines[-3:] == [
        "regressed a dates pass fail",
        "better a tone pass, score 4.00 pass, score 5.00",
        "fixed b sum fail pass",
    ]
    assert "Did you mean `v2`?" in project.cli("diff", "desk", "v1", "v22", expect=2).output
    project.cli("diff", "dusk", expect=2)


def test_a_version_stands_for_its_newest_whole_run_of_its_own_agent(project):
    cases = {"a": {"x": "pass"}}
    ids = [
        record(project, "v1", cases),
        record(project, "v1", cases, RunEnd(partial=False, green=False)),
        record(project, "v1", cases, agent="other:agent"),
        record(project, "v1", cases, RunEnd(partial=True, green=True)),
    ]
    found = [find_run(project.root, "desk", selector).id for selector in (ids[0], "v1", "previous", "latest")]
    assert found == ids


def test_a_large_runs_scorecard_changes_no_result(project, monkeypatch):
    monkeypatch.setattr(recording, "LARGE_RUN", 1)
    first = record(project, "v1", {f"case {n}": {"x": ("pass", n % 7 / 3)} for n in range(99)})
    second = record(project, "v2", {f"case {n}": {"x": ("fail", n % 5 / 3)} for n in range(99)})
    quick = project.cli("diff", "desk", expect=0).stdout
    assert "… and 49 more" in quick
    (project.root / scorecard_path("desk", first)).unlink()
    project.write(scorecard_path("desk", second), "{")
    assert project.cli("diff", "desk", expect=0).stdout == quick
