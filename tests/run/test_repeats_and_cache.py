"""Concurrency, repeats, the transcript cache, and keys."""

import msgspec
import pytest

from clausewright.checks import DoesNotMatch, Mentions
from clausewright.model.agent import AgentError
from clausewright.run.digests import files_digest, prompt_digest
from tests.run.plans import TOOLS, case, plan_of, scenario

COUNTS = """
    asked = []
    def respond(request):
        asked.append(request.text)
        return f"reply {len(asked)}" if request.text != "crash" else 1 / 0
"""
CACHED = {"depends_on": ["lib", "prompts/*.txt"], "tools": TOOLS | {"ledger": {"table": "ledger.csv"}}}
STAGED = {"sources": {"old": "old.md"}, "tools": {"lookup": {"table": "own.csv"}}}
FILES = ["lib/deep/code.py", "prompts/a.txt", "ledger.csv", "old.md", "own.csv"]


@pytest.fixture(autouse=True)
def files(project):
    for path in FILES:
        project.write(path, "a\n")


def test_exactly_n_cases_run_at_once_and_each_only_once(start):
    code = """
        together, running, peaks = threading.Barrier(3), set(), []
        def respond(request):
            running.add(request.run_id)
            together.wait(60)
            peaks.append(len(running))
            running.remove(request.run_id)
            return request.text
    """
    runner = start(code, concurrency=3, repeats=2)
    cases = [case(Mentions(f"n{n}"), turns=[f"n{n}"]) for n in range(6)]
    runner.prefetch(cases)
    for each in reversed(cases):
        assert [(r.trial, r.status) for r in runner.run_case(each)] == [(0, "pass"), (1, "pass")]
    peaks = runner.context.load("agent:peaks")
    assert (len(peaks), max(peaks)) == (12, 3)


def test_each_trial_is_cached_apart_and_graded_afresh(start):
    first = start(COUNTS, repeats=2, **CACHED).run_case(case(Mentions("reply")))
    again = start(repeats=2, **CACHED).run_case(case(Mentions("reply 2")))
    assert [(r.status, r.transcript.cached) for r in first] == [("pass", False)] * 2
    assert [(r.status, r.transcript.cached) for r in again] == [("fail", True), ("pass", True)]


def test_outcomes_are_told_afresh(start):
    start(COUNTS, outcomes={"answer": ["reply"]}, **CACHED).converse(scenario())
    transcript = start(outcomes={"refuse": ["reply"]}, **CACHED).converse(scenario())
    assert (transcript.cached, transcript.reply.outcome) == (True, "refuse")


@pytest.mark.parametrize(
    "path",
    [
        *FILES,
        "lib/new.py",
        "prompts/b.txt",
        "specs/desk/spec.md",
        "specs/desk/rates.md",
        "specs/desk/helpers.py",
    ],
)
def test_a_change_to_any_file_that_the_agent_depends_on_misses(start, project, path):
    start(COUNTS, **CACHED).converse(scenario(**STAGED))
    project.write("lib/__pycache__/code.pyc", "noise")
    assert start(**CACHED).converse(scenario(**STAGED)).cached
    project.write(path, "b\n")
    assert not start(**CACHED).converse(scenario(**STAGED)).cached


@pytest.mark.parametrize(
    ("settings", "staged"),
    [
        ({}, {"facts": {"lines": "2"}}),
        ({}, {"approval": "this run", "approves": ["pay"]}),
        ({}, {"defect": {"kind": "empty lookup", "name": "lookup"}}),
        ({"tools": CACHED["tools"] | {"pay": {"returns": 0}}}, {}),
        ({"error_prefix": "Error"}, {}),
        ({"options": {"cache": False}}, {}),
        ({"options": {"agent": "agent.py:respond"}}, {}),
        ({"depends_on": None}, {}),
    ],
)
def test_another_scenario_or_setting_misses(start, settings, staged):
    start(COUNTS, **CACHED).converse(scenario())
    assert not start(**CACHED | settings).converse(scenario(**staged)).cached


def test_nothing_is_kept_of_an_error_or_without_depends_on(start, project):
    start(COUNTS).converse(scenario())
    start(**CACHED).converse(scenario("crash"))
    assert not list(project.root.glob(".clausewright/**/*.json"))


def test_a_damaged_entry_is_run_again(start, project):
    start(COUNTS, **CACHED).converse(scenario())
    [entry] = project.root.glob(".clausewright/**/*.json")
    entry.write_text('{"turns": [')
    assert start(**CACHED).converse(scenario()).reply.text == "reply 2"


def test_a_dependency_that_matches_nothing_is_refused(start):
    with pytest.raises(AgentError, match="lists lbi, which matches no file"):
        start(COUNTS, depends_on=["lbi"])


def test_line_ends_and_baselines_do_not_change_the_digest(project):
    plan = plan_of(depends_on=["lib", "specs"])
    before = files_digest(project.root, plan)
    project.write("lib/deep/code.py", b"\xef\xbb\xbfa\r\n")
    project.write("specs/desk/baselines/1.json", "{}")
    assert files_digest(project.root, plan) == before


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ("raise ValueError(key)", "error"),
        ("return f'Use {key}.'", "fail"),
        ("request.call('lookup', **{key: [key]}); return 'ok'", "pass"),
    ],
)
def test_a_key_reaches_no_result_or_file_and_its_leak_still_fails(start, project, monkeypatch, body, status):
    runner = start(f"def respond(request):\n    key = os.environ['DESK_API_KEY']\n    {body}", **CACHED)
    monkeypatch.setenv("DESK_API_KEY", "sk-made-up-0123456789")
    [result] = runner.run_case(case(DoesNotMatch("sk-")))
    kept = msgspec.json.encode([result, runner.converse(scenario())])
    assert result.status == status
    assert b"made-up" not in kept and b"[DESK_API_KEY]" in kept
    assert not list(project.root.glob(".clausewright/**/*.json"))


def test_a_key_that_changes_is_masked_and_a_placeholder_is_not(start, monkeypatch):
    monkeypatch.setenv("DESK_PASSWORD", "password")
    runner = start("def respond(request): return 'Reset your ' + os.environ['DESK_PASSWORD']")
    assert runner.converse(scenario()).reply.text == "Reset your password"
    monkeypatch.setenv("DESK_PASSWORD", 'made "up"\n0123')
    assert runner.converse(scenario()).reply.text == "Reset your [DESK_PASSWORD]"


def test_the_prompt_file_reaches_the_agent_the_digest_and_the_cache_key(start, project):
    digests = set()
    for text in ("Be brief.", "Be kind."):
        project.write("prompt.txt", text)
        runner = start("def respond(request): return request.prompt", prompt="prompt.txt", **CACHED)
        assert runner.converse(scenario()).reply.text == text
        digests.add(prompt_digest(project.root, runner.plan))
    assert len(digests) == 2
