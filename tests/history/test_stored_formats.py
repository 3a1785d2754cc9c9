"""What a user stored with an earlier release opens whole, and still means the same.

format-1/ was written by the first release, from a spec that uses every kind of check. Never write it again:
where a test here fails, users' own files would fail too. A new format gets a folder of its own.
"""

import json
import shutil
from pathlib import Path

import msgspec
import pytest

from clausewright.history import recording, windows
from clausewright.history.baselines import Baseline
from clausewright.history.encoding import encode
from clausewright.history.runs import read_run, run_ids
from clausewright.workflows.calibrating.calibration import Calibration
from tests.history.desk import sql
from tests.model_server import ModelServer, judgment
from tests.support import Scratch

STORED = Path(__file__).parent / "format-1"
LOCK, BASELINE = "specs/tutor/reviewed.lock", "specs/tutor/baselines/1.0.0.json"


@pytest.fixture
def tutor(project):
    shutil.copytree(STORED / "specs", project.root / "specs")
    shutil.copytree(STORED / "state", project.root / ".clausewright")
    project.cli("compile", expect=0)
    return project


@pytest.fixture
def judge():
    """The environment in which a judge on loopback gives full marks."""
    with ModelServer(judgment("Worth", 5)) as server:
        yield {"OPENAI_BASE_URL": server.url(), "no_proxy": "127.0.0.1"}


def leaves(value, path=()):
    """Each plain value in some JSON, with the keys that lead to it."""
    if not isinstance(value, dict | list):
        return {(path, value)}
    parts = value.items() if isinstance(value, dict) else enumerate(value)
    return {leaf for key, part in parts for leaf in leaves(part, (*path, key))}


def assert_read_whole(text, kind):
    """A key that today's type lacks would be passed over in silence."""
    assert leaves(json.loads(text)) <= leaves(json.loads(encode(msgspec.json.decode(text, type=kind))))


def test_no_stored_value_is_dropped():
    assert_read_whole((STORED / BASELINE).read_bytes(), Baseline)
    assert_read_whole((STORED / "specs/tutor/calibration.json").read_bytes(), Calibration)
    for folder, heading, line in (
        ("runs", recording.Heading, recording.Line),
        ("shadow", windows.Heading, windows.Pair),
    ):
        (path,) = (STORED / "state" / folder / "tutor").iterdir()
        for number, text in enumerate(path.read_bytes().splitlines()):
            assert_read_whole(text, line if number else heading)


def test_the_commands_read_the_lock_the_run_and_the_window(tutor):
    assert tutor.read(LOCK) == Scratch(STORED).read(LOCK)
    (listed,) = json.loads(tutor.cli("runs", "--format", "json", expect=0).stdout)["runs"]
    results = read_run(tutor.root, "tutor").results
    assert (listed["state"], listed["pass"]) == ("green", len(results))
    assert sql(tutor, "SELECT count(*) FROM eval_runs") == [(sum(len(each.checks) for each in results),)]
    assert sql(tutor, "SELECT count(*) FROM transcripts") == [(21,)]
    assert "Of 21 cases: 21 pass" in tutor.cli("report", expect=0).stdout
    asked = "SELECT DISTINCT request_id, side, approved FROM shadow_runs JOIN approvals USING (request_id)"
    assert sorted(sql(tutor, asked)) == [
        ("r1", "candidate", True),
        ("r1", "live", True),
        ("r2", "candidate", False),
        ("r2", "live", False),
    ]


def test_the_gate_trusts_the_calibration_and_asks_for_no_reason(tutor, judge):
    (stored,) = run_ids(tutor.root, "tutor")
    report = tutor.cli("gate", expect=0, env=judge).stdout
    assert "21 of 21 cases pass" in report and "### Changes by case\n\nNone." in report
    assert "Changes to the suite" not in report and "\n> " not in report
    (today,) = set(run_ids(tutor.root, "tutor")) - {stored}
    assert "No case changed." in tutor.cli("diff", "tutor", stored, today, expect=0).stdout


def test_the_window_still_earns_a_promotion(tutor, judge):
    promoted = tutor.cli("promote", expect=0, env=judge).stdout
    assert "after 2 requests, approval rate 1/2" in promoted
    assert tutor.json(BASELINE)["number"] == 2
