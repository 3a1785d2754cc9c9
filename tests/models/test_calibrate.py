import csv
import json
import random
import shutil
from statistics import stdev

import pytest
from msgspec.structs import replace

from clausewright.adapters.judge import prompts
from clausewright.adapters.judge.asking import Judge
from clausewright.build.pipeline import compile_spec
from clausewright.history.runs import read_run
from clausewright.model.diagnostics import DiagnosticError, RefusalError
from clausewright.model.results import Result
from clausewright.model.transcript import Transcript, Turn
from clausewright.workflows.calibrating.calibration import store
from clausewright.workflows.calibrating.kappa import kappa
from clausewright.workflows.calibrating.measuring import measure
from clausewright.workflows.calibrating.trust import calibration_fault
from clausewright.workspace.project import open_project
from tests.model_server import Fails, ModelServer, Says, judgment, output_in
from tests.support import SHARED, document, needs_shared

SUITE, LABELS, STORED = (f"specs/desk/{name}" for name in ("suite.yaml", "labels.csv", "calibration.json"))
# A person's label, and the score that the stand-in judge reads off the output. All made up.
PAIRS = [(1, 1), (1, 2), (2, 2), (2, 2), (3, 3), (3, 4), (4, 4), (4, 4), (5, 5), (5, 4)]


def reads_the_score(seen):
    return judgment("Worth", int(output_in(seen)[-1]))


@pytest.fixture
def server():
    with ModelServer(reads_the_score) as server:
        yield server


@pytest.fixture
def desk(project, server):
    project.write("specs/desk/spec.md", document() + "\n## 12. Tone\n\n- **12.1** Rule: is polite.\n")
    project.write("specs/desk/cases.yaml", "- {clause: 12.1, kind: holds, say: Hi, expect: {judge: polite}}")
    project.write(
        SUITE,
        f"""
        rubrics:
          polite: {{rubric: It is polite., pass_at: 4}}
        judge:
          provider: openai
          model: first
          base_url: {server.url()}
          calibration: {{labels: labels.csv, floor: 0.7, weighting: quadratic}}
        """,
    )
    rows = (f"polite,Hi,Worth {n}: {score},{label}\n" for n, (label, score) in enumerate(PAIRS))
    project.write(LABELS, "criterion,input,output,label\n" + "".join(rows))
    return project


def opened(desk):
    project = open_project(desk.root)
    return project, compile_spec(project, "desk").plan


def calibrate(desk):
    calibration = measure(*opened(desk))
    store(*opened(desk), calibration)
    return calibration


def table_of(pairs):
    return [[pairs.count((label, score)) for score in range(1, 6)] for label in range(1, 6)]


@needs_shared
def test_kappa_matches_scikit_learn():
    ratings = list(csv.DictReader((SHARED / "data/ratings/ratings.csv").read_text().splitlines()))
    reference = json.loads((SHARED / "data/ratings/kappa-reference.json").read_text())["values"]
    assert len(reference) == 12
    for expected in reference:
        rows = [row for row in ratings if row["criterion"] == expected["criterion"]]
        table = table_of([tuple(int(row[f"rater_{n}"]) for n in expected["raters"]) for row in rows])
        for weighting in ("unweighted", "linear", "quadratic"):
            assert kappa(table, weighting).value == pytest.approx(expected[weighting], abs=1e-9, rel=0)


@pytest.mark.parametrize("weighting", ["unweighted", "linear", "quadratic"])
def test_the_interval_is_as_wide_as_resampling_finds(weighting):
    pairs, chance = [*PAIRS, (1, 4), (5, 2)] * 20, random.Random(0)
    resampled = [kappa(table_of(chance.choices(pairs, k=len(pairs))), weighting).value for _ in range(500)]
    found = kappa(table_of(pairs), weighting)
    assert found.high - found.value == pytest.approx(1.96 * stdev(resampled), rel=0.1)


def test_kappa_is_undefined_without_two_labels():
    assert kappa(table_of([(5, 5)] * 20), "linear") is None
    assert kappa(table_of([]), "linear") is None


def test_the_command_reports_and_the_floor_names_its_weighting(desk, server):
    printed = " ".join(desk.cli("calibrate", "desk", expect=0).stdout.split())
    assert (
        "polite: n = 10 judged of 10 labelled agreement 7/10 (70.0%) unweighted kappa 0.625 (95%" in printed
    )
    assert "1 1 1 0 0 0 2 0 2 0 0 0 3 0 0 1 1 0 4 0 0 0 2 0 5 0 0 0 1 1" in printed
    assert calibration_fault(*opened(desk)) is None
    desk.replace(SUITE, "quadratic", "unweighted")
    assert "unweighted kappa on `polite` is 0.625, below the floor of 0.7" in calibration_fault(*opened(desk))
    figures = json.loads(desk.cli("calibrate", "desk", "--format", "json", expect=1).stdout)
    assert (figures["passed"], figures["criteria"]["polite"]["table"]) == (False, table_of(PAIRS))
    assert len(server.seen) == 10


def test_a_judge_that_gives_everything_five_is_rejected(desk, server):
    server.script = [judgment("Worth", 5)]
    calibrate(desk)
    assert "is 0.000, below the floor" in calibration_fault(*opened(desk))


def test_a_judge_out_of_reach_stops_it_and_loses_no_calibration(desk, server):
    calibrate(desk)
    before, server.script = desk.read(STORED), [Fails(404)]
    assert "no reply to the first 3 outputs" in desk.cli("calibrate", "--no-cache", expect=1).output
    assert desk.read(STORED) == before


def test_an_invalid_judgment_is_counted_and_rejects_the_judge(desk, server):
    server.script = [judgment("Never said", 1), reads_the_score]
    (error,) = calibrate(desk).criteria["polite"].errors
    assert error.startswith("line 2: the judge's evidence is not in the output")
    assert "no valid judgment of 1 of 10" in calibration_fault(*opened(desk))


@pytest.mark.parametrize(
    ("path", "old", "new", "voided_by"),
    [
        (SUITE, "model: first", "model: second", "model"),
        (SUITE, "model: first", "model: first\n  temperature: 1", "sampling"),
        (SUITE, "It is polite.", "It is brief.", "rubric"),
        (LABELS, "Worth 0: 1,1", "Worth 0: 1,2", "labelled set"),
        (SUITE, "It is polite.", '"It is\\n  polite."', None),
        (SUITE, "pass_at: 4", "pass_at: 5", None),
        (LABELS, "Worth 0: 1,1", "Worth 0: 1,1.0", None),
        (LABELS, "criterion,", "Scores for March\n\nCriterion,", None),
        (LABELS, "\n", "\r\n\r\n", None),
    ],
)
def test_what_voids_a_calibration(desk, path, old, new, voided_by):
    assert "uncalibrated on `polite`" in calibration_fault(*opened(desk))
    calibrate(desk)
    desk.replace(path, old, new)
    fault = calibration_fault(*opened(desk))
    assert f"void, since the {voided_by} changed" in fault if voided_by else fault is None


def test_a_changed_prompt_voids_it(desk, monkeypatch):
    calibrate(desk)
    monkeypatch.setattr(prompts, "_SCORING", "Be kind. {rubric}")
    assert "void, since the prompt changed" in calibration_fault(*opened(desk))


def test_another_model_under_the_same_name_voids_it(desk, server):
    desk.write(
        "specs/desk/agent.py", "from clausewright import Reply\nrun = lambda _: Reply('answer', 'Worth 5')"
    )
    desk.replace(SUITE, "rubrics:", "agent: agent:run\nrubrics:")
    calibrate(desk)
    server.model = "stand-in-2028"
    desk.cli("compile", expect=0)
    desk.pytest(expect=0)
    results = read_run(desk.root, "desk").results
    fault = calibration_fault(*opened(desk), results)
    assert "void, since it measured stand-in-2027 and the judge was stand-in-2028" in fault
    shutil.rmtree(desk.root / ".clausewright/judgments")
    calibrate(desk)
    assert calibration_fault(*opened(desk), results) is None


def test_a_judge_needs_calibrating_for_just_what_it_is_relied_on(desk, server):
    project, plan = opened(desk)
    unjudged = replace(plan, cases=[])
    told = Transcript((Turn("Hi", "No.", "refuse", "judge"),))
    results = [Result("a", "§12.1", "holds", "pass", (), transcript=told)]
    assert calibration_fault(project, unjudged) is None
    assert "uncalibrated on `outcome`" in calibration_fault(project, unjudged, results)

    def says_yes_to_the_word(seen):
        word = output_in(seen).split()[0]
        answer = "yes" if f"does to {word}" in seen.system else "no"
        return Says(json.dumps({"evidence": word, "reasoning": "So.", "answer": answer}))

    server.script = [says_yes_to_the_word]
    kinds = [("decline", "refuse"), ("hand", "escalate")] * 5
    desk.write(
        LABELS,
        "criterion,output,label\n" + "".join(f"outcome,{w} {n},{o}\n" for n, (w, o) in enumerate(kinds)),
    )
    store(project, unjudged, measure(project, unjudged))
    assert calibration_fault(project, unjudged, results) is None

    def fault_when_told_by(model):
        server.model = model
        turn = Judge(plan.suite.judge, desk.root, False).with_outcome(Turn("Hi", "decline"))
        return calibration_fault(project, unjudged, [replace(results[0], transcript=Transcript((turn,)))])

    assert fault_when_told_by("stand-in-2027") is None
    assert "the judge was stand-in-2028" in fault_when_told_by("stand-in-2028")


@pytest.mark.parametrize(
    ("old", "new", "line", "message"),
    [
        ("Worth 0: 1,1", "Worth 0: 1,6", 2, "the label is `6`"),
        ("Worth 0: 1,1", "Worth 0: 1,", 2, "it has no `label`"),
        ("Worth 0: 1,1", "Worth, 0: 1,1", 2, "more cells than the header"),
        ("polite,Hi,Worth 1", "polit,Hi,Worth 1", 3, "`polit` is no rubric"),
        ("Worth 1: 2", "Worth 0: 1", 3, "it repeats line 2"),
        ("input,", "inputs,", 2, "`inputs` would not be shown"),
        ("label\n", "mark\n", 1, "no column `label`"),
        ("polite,Hi,Worth 0: 1,1\n", "", 1, "has 9 labelled outputs, and needs 10"),
    ],
)
def test_a_fault_in_the_labels_stops_it_before_the_judge_is_asked(desk, server, old, new, line, message):
    desk.replace(LABELS, old, new)
    with pytest.raises(DiagnosticError, match=message) as raised:
        calibrate(desk)
    assert (raised.value.diagnostics[0].place.line, server.seen) == (line, [])


def test_a_rubric_cannot_borrow_the_calibration_of_outcomes(desk):
    desk.replace(SUITE, "polite: {", "outcome: {")
    with pytest.raises(RefusalError, match="Rename the rubric `outcome`"):
        calibrate(desk)


def test_labels_may_be_json_lines(desk):
    rows = (
        {"criterion": "polite", "output": f"Worth {n}: {s}", "label": label}
        for n, (label, s) in enumerate(PAIRS)
    )
    desk.write("specs/desk/labels.jsonl", "\n".join(map(json.dumps, rows)))
    desk.replace(SUITE, "labels.csv", "labels.jsonl")
    assert calibrate(desk).criteria["polite"].table == table_of(PAIRS)


@pytest.mark.parametrize(
    ("content", "message"), [('{"format": 2}', "newer Clausewright"), ("<<<<", "damaged")]
)
def test_a_stored_calibration_that_cannot_be_read_is_refused(desk, content, message):
    desk.write(STORED, content)
    with pytest.raises(RefusalError, match=message):
        calibration_fault(*opened(desk))
