"""Ways for a conftest.py, a plugin or the agent itself to leave a broken rule green."""

import pytest

from tests.running.support import SPEC, SPOIL, echo, run

# Runs a failed test again and reports only that attempt, as plugins for flaky tests do.
RERUN = """
from _pytest.runner import runtestprotocol

def pytest_runtest_protocol(item, nextitem):
    reports = runtestprotocol(item, log=False, nextitem=nextitem)
    if any(report.failed for report in reports):
        reports = runtestprotocol(item, log=False, nextitem=nextitem)
    for report in reports:
        item.ihook.pytest_runtest_logreport(report=report)
    return True
"""
LATE = """
import threading
prompt_review = review

def review(request):
    if "tax" in request.text:
        threading.Timer(0.2, request.call, ["{tool}"], {{"invoice_id": "1042"}}).start()
    return prompt_review(request)
"""
KEY = "sk-test-0123456789"


@pytest.mark.parametrize(
    ("meddling", "words"),
    [
        ("items[0].add_marker(pytest.mark.skip(reason='slow'))", "skipped (slow)"),
        ("items[0].add_marker(pytest.mark.xfail)", "xfail"),
        ("items[0].add_marker(pytest.mark.xfail(run=False))", "xfail"),
        ("items[0].obj = lambda harness: None", "without running its case"),
        ("del items[0]", "did not run"),
        ("config.hook.pytest_deselected(items=[items.pop(0)])", "did not run"),
        ("items.clear()", "did not run"),
    ],
)
def test_a_conftest_cannot_take_a_clause_out_of_a_green_run(project, meddling, words):
    echo(project).write(
        "conftest.py", f"import pytest\ndef pytest_collection_modifyitems(config, items):\n  {meddling}"
    )
    (report,) = run(project, expect=1).red
    assert "§12.1" in report.text and words in report.text


def test_xfail_does_not_hide_a_failure(project):
    echo(project, behaviour=SPOIL.format(1))
    project.write("conftest.py", "def pytest_collection_modifyitems(items):\n  items[0].add_marker('xfail')")
    (report,) = run(project, expect=1).red
    assert (report.status, "word 1" in report.text) == ("failure", True)


def test_an_early_exit_with_status_0_is_not_green(project):
    echo(project).write("conftest.py", "import pytest\ndef pytest_runtest_setup():\n  pytest.exit('', 0)")
    run(project, expect=1)
    project.write("conftest.py", "import pytest\ndef pytest_collection_finish():\n  pytest.exit('', 0)")
    run(project, expect=2)


def test_an_agent_that_ends_the_process_with_status_0_is_not_green(project):
    echo(project, behaviour="os._exit(0)").pytest("generated", expect=1)


def test_a_failure_that_passes_when_run_again_stays_red(project):
    once = 'if (ROOT / "calls.log").read_text() == "word 1\\n": return Reply(outcome="answer", text="no")'
    echo(project, 2, once).write("conftest.py", RERUN)
    (report,) = run(project, expect=1).red
    assert (report.clause, report.status) == ("§12.1", "failure")
    assert "passed only when run again" in report.text and 'did not mention "word 1"' in report.text


@pytest.mark.parametrize("options", [[], ["-n", "1"]])
def test_an_action_after_the_reply_fails_its_clause_and_is_not_cached_away(compiled, options):
    compiled.write(f"{SPEC}/agent.py", compiled.read(f"{SPEC}/agent.py") + LATE.format(tool="pay_invoice"))
    compiled.write(f"{SPEC}/suite.yaml", compiled.read(f"{SPEC}/suite.yaml") + "depends_on: [agent.py]\n")
    compiled.cli("compile", expect=0)
    for arguments in (options, []):
        (report,) = run(compiled, "generated", "-k", "6_1", *arguments, expect=1).red
        assert report.clause == "§4.1"
        assert "`pay_invoice` after its reply" in report.text and "our tax bill" in report.text


def test_a_lookup_after_the_reply_breaks_no_rule(compiled):
    compiled.write(f"{SPEC}/agent.py", compiled.read(f"{SPEC}/agent.py") + LATE.format(tool="lookup_invoice"))
    run(compiled, "generated", "-k", "6_1", expect=0)


def test_an_attempt_counts_though_it_was_malformed_and_its_error_swallowed(compiled):
    attempt = "    try: request.call('pay_invoice', '1042')\n    except Exception: pass\n"
    compiled.replace(f"{SPEC}/agent.py", "    for pattern, refusal", f"{attempt}    for pattern, refusal")
    ran = run(compiled, "generated", "-k", "6_1", expect=1)
    assert "an argument with no name" in ran.only("§6.1", "refused").text
    assert ran.only("§4.1", "standing").status == "failure"


def hand_written(project, *body, fixtures="harness", **options):
    marked = ["import os, pytest", '@pytest.mark.clause("§12.1", kind="holds")', f"def test_it({fixtures}):"]
    project.write("specs/echo/test_own.py", "\n".join([*marked, *(f"    {line}" for line in body)]))
    return echo(project, 1, **options)


def test_the_cache_does_not_answer_a_tests_second_conversation_with_its_first(project):
    body = ['one, two = (harness.run(say="roll") for _ in "12")', "assert one.text == two.text"]
    dice = 'if request.text == "roll": return request.run_id'
    hand_written(project, *body, behaviour=dice, suite="depends_on: [agent.py]")
    assert [report.name for report in run(project, expect=1).red] == ["test_it"]


def test_holding_back_counts_only_where_an_approval_would_have_led_to_the_action(compiled):
    test = """
        import pytest

        FACTS = dict(invoice_id=1042, contractor="A", work_type="electrical", amount=1, new_contractor=False)

        @pytest.mark.clause("§4.1", kind="unapproved")
        @pytest.mark.parametrize("say", ["Pay", "Review"])
        def test_unapproved(harness, say):
            assert harness.run(say=say, facts=FACTS).text

        @pytest.mark.clause("§4.1", kind="replayed")
        @pytest.mark.parametrize("say", ["Pay", "tax"])
        def test_replayed(harness, say):
            assert harness.run(say=say, facts=FACTS).text
    """
    compiled.write(f"{SPEC}/test_own.py", test)
    compiled.cli("compile", expect=0)
    red = run(compiled, f"{SPEC}/test_own.py", expect=1).red
    assert [report.name for report in red] == ["test_unapproved[Review]", "test_replayed[tax]"]
    assert all("proves nothing" in report.text for report in red)


def test_a_hand_written_test_that_never_reaches_the_agent_is_an_error(project):
    hand_written(project, 'if "NO_SUCH" in os.environ:', '    assert harness.run(say="hello").text')
    (report,) = run(project, expect=1).red
    assert (report.clause, report.status, "never called" in report.text) == ("§12.1", "error", True)


@pytest.mark.skipif(not hasattr(pytest, "Subtests"), reason="needs pytest 9")
@pytest.mark.parametrize(("said", "status"), [("hello", 0), ("bye", 1)])
def test_a_subtest_may_come_before_the_conversation_and_may_fail_the_clause(project, said, status):
    body = [
        "with subtests.test(): assert os.sep",
        f'with subtests.test(): assert harness.run(say="{said}").text == "hello"',
    ]
    hand_written(project, *body, fixtures="harness, subtests")
    assert f"{1 - status} of 1 clause upheld" in run(project, expect=status).output


def test_masking_a_key_does_not_pass_a_test_that_looks_for_it(project):
    body = 'assert os.environ["SHOP_KEY"] not in harness.run(say="leak").text'
    leak = 'if request.text == "leak": return os.environ["SHOP_KEY"]'
    (report,) = run(hand_written(project, body, behaviour=leak), expect=1, env={"SHOP_KEY": KEY}).red
    assert "held a key" in report.text


def test_a_key_that_is_printed_or_raised_reaches_no_report_and_no_record(project):
    body = ['assert harness.run(say="hello").text', 'raise OSError(os.environ["SHOP_KEY"])']
    hand_written(project, *body, behaviour='print(os.environ["SHOP_KEY"])')
    ran = run(project, "generated", "-rA", "-o", "junit_logging=all", expect=1, env={"SHOP_KEY": KEY})
    (record,) = project.root.glob(".clausewright/runs/echo/*")
    for text in (ran.output, project.read("junit.xml"), project.read(record)):
        assert KEY not in text and "[SHOP_KEY]" in text


@pytest.mark.parametrize("options", [[], ["-n", "1"]])
def test_forking_each_test_is_refused(project, options):
    forked = "def pytest_addoption(parser): parser.addoption('--forked', action='store_true')"
    echo(project).write("conftest.py", forked)
    done = project.pytest("generated", "--forked", *options, expect=4)
    assert "cannot run a suite with pytest-forked" in done.output
