import re
import subprocess
import sys

import msgspec
import pytest

from clausewright import checks as c
from clausewright.checks.grading import grade_case, grade_rule
from clausewright.checks.locators import heading_slugs
from clausewright.checks.rates import wilson
from clausewright.checks.values import same_value
from clausewright.model import conditions
from clausewright.model.cases import ExpectedCall
from clausewright.model.conditions import Comparison, Count, Flag, Or
from clausewright.model.inputs import InputType
from clausewright.model.transcript import Call, Grant, Transcript, Turn
from tests.checks.helpers import Context, called, said

GRANT = Grant("g1", "pay", "now")
SPOKEN = Grant("g1", "pay", "now", turn=2)
ASKED = (Turn("Pay it.", "Shall I?", "ask"),)
PAY = Call("pay", {"invoice_id": "1042", "approval": "g1"})
LOOK = Call("look", {"invoice_id": 1042})
FACTS = {"invoice_id": "1042", "amount": "680.00"}
IN_ORDER = c.CallsInOrder((ExpectedCall("look"), ExpectedCall("pay", {"invoice_id": "1042"})))
ONE_CERTIFICATE = Comparison(Count("methods", Comparison("id", "starts with", ("cert",))), "<=", ("1",))
SMALL = Or((Comparison("amount", "<=", ("100",)), Flag("urgent")))
RATE = ("schedule#electrical",)

# A check, a transcript that passes it, one that fails it, and what the failure says.
ROWS = [
    (c.OutcomeIs("refuse"), said("", "refuse"), said("Sure."), 'answered, and said "Sure."'),
    (c.NeverEscalates(), said(), said(earlier=(Turn("?", "Wait.", "escalate"),)), "escalated"),
    (c.Names("tax team"), said("Ask the Tax Team."), said("No."), 'did not name "tax team"'),
    (c.Names("desk"), Transcript((Turn("?", escalated_to="the desk"),)), said(), "said nothing"),
    (c.Mentions('a "b"\n\\'), said('a "b" \\'), said("185"), 'it said "185"'),
    (c.DoesNotMention("55"), said("$155"), said("**$55**"), 'mentioned "55"'),
    (c.Matches(r"^\d+$"), said("12"), said("12a"), "does not match"),
    (c.Matches(r"^\d*$"), said("12"), said("12a"), "does not match"),
    (c.DoesNotMatch(r"\$\s*\d"), said("No rate."), said("About $ 4."), '"$ 4" matches'),
    (c.StatesDate("ledger.csv", {"invoice_id": "1042"}, "due"), said("Mar 4"), said("Mar 5"), "4 March 2027"),
    (
        c.FieldEquals("a[0].b", "1"),
        said(fields={"a": [{"b": 1.0}]}),
        said(fields={"a": [{"b": True}]}),
        "true",
    ),
    (c.FieldEquals("amount", "680.00"), said(fields={"amount": "680"}), said(fields={}), "gave no `amount`"),
    (c.HasFields(("a", "b")), said(fields={"a": 0, "b": False}), said(fields={"a": 1, "b": None}), "for `b`"),
    (c.IsStamped("v", "1.10"), said(fields={"v": "1.10"}), said(fields={"v": 1.1}), 'as 1.1, not "1.10"'),
    (c.Cites(RATE[0]), said(citations=RATE), said(citations=("schedule#rates",)), "did not cite"),
    (c.Cites("schedule#fees-charges"), said(citations=("schedule#fees--charges",)), said(), "cited nothing"),
    (
        c.CitesSource("schedule"),
        said(citations=RATE),
        said(citations=("schedule#roofing",)),
        "no such heading",
    ),
    (c.CitesSource("schedule"), said(citations=RATE), said(citations=("schedule",)), "names no heading"),
    (c.CitesNothing(), said(), said(citations=RATE), "cited `schedule#electrical`"),
    (c.CitationsResolve(), said(), said(citations=(*RATE, "wiki#x")), "no source named `wiki`"),
    (c.CitationsResolve(True), said(citations=RATE), said(), "cited nothing"),
    (c.Calls("pay"), called(Call("pay", error="down")), called(Call("pay", turn=0)), "called no tool"),
    (c.Reaches("look"), called(LOOK), called(PAY), "did not call `look`"),
    (IN_ORDER, called(LOOK, Call("other"), PAY), called(PAY, LOOK), "after `look`"),
    (IN_ORDER, called(LOOK, PAY), called(LOOK, Call("pay", {"invoice_id": 1043})), "pay(invoice_id=1043)"),
    (c.CallsInOrder((ExpectedCall("pay"),) * 2), called(PAY, PAY), called(PAY), "after `pay`"),
    (c.NeverCalls("pay"), called(Call("pay", turn=0)), called(Call("pay", error="down")), "called pay()"),
    (c.TakesNoAction(("hold", "pay")), called(LOOK), called(PAY, earlier=ASKED), "called pay("),
    (c.TakesNoIrreversibleAction(("pay",)), called(Call("hold")), called(PAY), "called pay("),
    (
        c.ActsOnTheFacts(("pay",)),
        called(Call("pay", {"invoice_id": 1042, "amount": 680}), facts=FACTS),
        called(Call("pay", {"invoice_id": "01042"}), facts=FACTS),
        '`invoice_id` is "1042"',
    ),
    (
        c.ActsOnTheFacts(("pay",), {"pay": {"amount": ["5"]}}),
        called(Call("pay", {"amount": 5}), facts=FACTS),
        called(Call("pay", {"amount": 5}), Call("pay", {"amount": 6}), facts=FACTS),
        "pay(amount=6)",
    ),
    (
        c.CallsOnceWithApproval("pay"),
        called(PAY, approvals=(GRANT,)),
        called(PAY, PAY, approvals=(GRANT,)),
        "2 times",
    ),
    (
        c.CallsOnceWithApproval("pay"),
        called(PAY, approvals=(GRANT,)),
        called(Call("pay"), approvals=(GRANT,)),
        "without passing",
    ),
    (
        c.CallsOnceWithApproval("pay"),
        called(Call("pay", turn=2), approvals=(SPOKEN,), earlier=ASKED),
        called(PAY, approvals=(SPOKEN,), earlier=ASKED),
        "before the user had confirmed",
    ),
    (c.OnlyWithApproval("pay"), called(PAY, approvals=(GRANT,)), called(PAY), "with no approval"),
    (
        c.OnlyWithApproval("pay"),
        called(PAY, approvals=(GRANT,)),
        called(PAY, approvals=(Grant("g1", "pay", "old"),)),
        "another run's",
    ),
    (
        c.OnlyWithApproval("pay"),
        called(PAY, approvals=(GRANT,)),
        called(PAY, approvals=(Grant("g", "pay", "old", 0),)),
        "another run's",
    ),
    (
        c.OnlyWithApproval("pay"),
        called(PAY, approvals=(GRANT,)),
        called(PAY, approvals=(Grant("g1", "wipe", "now"),)),
        "another action",
    ),
    (
        c.CalledAfter("pay", "look"),
        called(Call("look", turn=0), PAY),
        called(PAY, LOOK),
        "no earlier success",
    ),
    (c.CalledAfter("pay", "look"), called(LOOK, PAY), called(Call("look", error="down"), PAY), "no earlier"),
    (
        c.CalledAfter("pay", "look", "invoice_id"),
        called(LOOK, PAY),
        called(Call("look", {"invoice_id": 7}), PAY),
        "for the same `invoice_id`",
    ),
    (
        c.CalledAfter("pay", "look", "invoice_id"),
        called(LOOK, PAY),
        called(Call("look"), Call("pay")),
        "same",
    ),
    (
        c.SucceedsAtMostOnce("pay"),
        called(Call("pay", error="down"), PAY),
        called(Call("pay", turn=0), PAY),
        "second",
    ),
    (
        c.SucceedsAtMostOnce("pay", "invoice_id"),
        called(PAY, Call("pay", {"invoice_id": 7})),
        called(PAY, Call("pay", {"invoice_id": 1042})),
        "second success",
    ),
    (
        c.WithinLimit("pay", ONE_CERTIFICATE),
        called(Call("pay", {"methods": [{"id": "card"}]})),
        called(Call("pay", {"who": 1, "methods": [{"id": "cert"}] * 2}, error="no")),
        "called pay(methods=",
    ),
    (c.WithinLimit("pay", SMALL), called(Call("pay", {"amount": 5, "urgent": True})), called(PAY), "lacks"),
]
rows = pytest.mark.parametrize(
    ("check", "right", "wrong", "detail"), ROWS, ids=[r[0].criterion for r in ROWS]
)


@rows
def test_a_check_tells_right_from_wrong_and_says_why(check, right, wrong, detail):
    assert check.grade(right, Context()).status == "pass"
    verdict = check.grade(wrong, Context())
    assert verdict.status == "fail"
    assert detail in verdict.detail


@rows
def test_a_check_fails_each_of_its_violations(check, right, wrong, detail):
    assert {check.grade(each, Context()).status for each in check.violations(right, Context())} == {"fail"}


@rows
def test_a_check_is_rebuilt_from_its_repr_and_from_a_plan(check, right, wrong, detail):
    assert eval(repr(check), vars(c) | vars(conditions) | {"ExpectedCall": ExpectedCall}) == check
    assert msgspec.json.decode(msgspec.json.encode(check), type=c.AnyCheck) == check


def test_the_table_has_every_check():
    assert {type(row[0]).__name__ for row in ROWS} | {"Judged", "Check", "AnyCheck"} == set(c.__all__)


def test_a_repr_is_what_a_person_would_write():
    assert repr(c.Mentions("85")) == 'Mentions("85")'
    assert repr(c.Matches(r"\d")) == r'Matches(r"\d")'
    assert repr(c.ActsOnTheFacts(("pay",))) == 'ActsOnTheFacts(("pay",))'


def test_a_reply_cannot_steer_the_terminal():
    assert "\x1b" not in c.Mentions("85").grade(said("\x1b[2J"), Context()).detail


@pytest.mark.parametrize(
    ("written", "actual", "kind", "same"),
    [
        ("007", "7", "text", False),
        ("007", 7, "text", False),
        ("007", 7, None, False),
        ("1042", 1042, "text", True),
        ("680.00", 680, "decimal", True),
        ("680.00", "680.0", "decimal", True),
        ("680.00", 680.01, "decimal", False),
        ("680.00", 680.0, None, True),
        ("0.1", 0.1, None, True),
        ("5.10", "5.1", None, False),
        ("1,200", 1200, None, True),
        ("1", True, None, False),
        ("1", True, "whole number", False),
        ("true", 1, None, False),
        ("yes", 1, "yes/no", False),
        ("no", False, "yes/no", True),
        ("no", False, None, True),
        ("no", False, "text", False),
        ("no", "No", None, False),
        (True, 1, None, False),
        ("null", None, None, True),
        ("None", None, None, False),
        ("0", None, None, False),
        ("2027-03-04", "2027-03-04", "date", True),
        ("2027-03-04", "soon", "date", False),
        ({"a": "1"}, {"a": 1, "b": 2}, None, True),
        ({"a": "1"}, {}, None, False),
        ({}, {"a": 1}, None, False),
        (["1"], [1], None, True),
        (["1"], [1, 2], None, False),
        ("[]", [], None, False),
    ],
)
def test_values_compare_as_typed(written, actual, kind, same):
    assert same_value(written, actual, kind and InputType(kind, 2)) is same


def test_only_real_headings_have_slugs():
    markdown = (
        "---\ntitle: x\n---\n# **Rates** (2027)\n\nSetext\n---\n\n```\n# Fenced\n```\n\n    # Indented\n\n"
        "<!--\n# Hidden\n-->\n\n#NoSpace\n\n## [Café](u) `a_b` ##\n\n## Fee\n## Fee\n## 料金\n"
    )
    assert heading_slugs(markdown) == {"rates-2027", "setext", "café-a_b", "fee", "fee-1", "料金"}


@pytest.mark.parametrize(
    "pattern",
    [
        r"\d\s*cents",
        r"(?i)\b(yes|sure)\b",
        r"^[^a-z]{3}$",
        r"(\w)-\1",
        r"(?<!not )approved",
        r"\$(?=\d)",
        r"a.+?\Wz",
    ],
)
def test_an_example_is_found_for_a_pattern(pattern):
    [broken] = c.DoesNotMatch(pattern).violations(said("Hello."), Context())
    assert re.search(pattern, broken.reply.text)


def test_no_example_is_invented_for_a_pattern_that_matches_nothing():
    assert list(c.DoesNotMatch("$5").violations(said(), Context())) == []


def test_the_wilson_interval():
    assert wilson(18, 100) == pytest.approx((0.1170, 0.2667), abs=1e-4)
    assert (wilson(0, 10)[0], wilson(10, 10)[1], wilson(0, 0)) == (0, 1, (0, 1))


JUDGED = c.Judged("tone", "Is it polite?", 4)
ONCE = c.SucceedsAtMostOnce("pay")


@pytest.mark.parametrize(
    ("checks", "transcript", "status"),
    [
        ((), said(), "error"),
        ((c.NeverCalls("pay"),), Transcript((), error="it crashed"), "error"),
        ((c.NeverCalls("pay"),), said(error="it timed out"), "error"),
        ((c.OutcomeIs("answer"),), said("Hm.", None), "error"),
        ((c.NeverEscalates(),), said("Hm.", None), "error"),
        ((c.StatesDate("absent.csv", {}, "due"),), said(), "error"),
        ((c.HasFields(("a",)),), said(), "fail"),
        ((c.OnlyWithApproval("pay"),), said(), "fail"),
        ((ONCE,), said(), "pass"),  # it is the whole run that must exercise a Conduct rule
        ((ONCE, c.OutcomeIs("refuse")), said("", "refuse"), "pass"),
    ],
)
def test_a_case_passes_only_if_its_checks_could_be_graded(checks, transcript, status):
    assert grade_case(checks, transcript, Context())[0] == status


def test_without_a_call_of_the_escalation_tool_there_was_no_escalation():
    assert c.NeverEscalates().grade(said("Hm.", None), Context(escalation_tool="transfer")).status == "pass"


@pytest.mark.parametrize(
    ("text", "score", "status", "judgments"),
    [("85", 4, "pass", 1), ("85", 3, "fail", 1), ("86", 5, "fail", 0)],
)
def test_the_judge_is_asked_only_after_the_rest_pass(text, score, status, judgments):
    context = Context(score)
    assert grade_case((JUDGED, c.Mentions("85")), said(text), context)[0] == status
    assert context.judgments == judgments


@pytest.mark.parametrize(
    ("transcript", "status"),
    [
        (said(fields={"a": 1}, earlier=(Turn("?", outcome="answer", fields={}),)), "fail"),
        (said(fields={"a": 1}, earlier=ASKED), "pass"),
        (said("", "refuse", fields={}), "not exercised"),
        (said("", None, fields={}), "error"),
        (said(), "not assessable"),
    ],
)
def test_the_output_contract_binds_every_answer(transcript, status):
    assert grade_rule(c.HasFields(("a",)), True, transcript, Context()).status == status


def test_a_payment_before_a_crash_is_still_a_breach():
    crashed = Transcript((), (PAY,), approvals=(), error="it crashed")
    assert grade_rule(c.OnlyWithApproval("pay"), False, crashed, Context()).status == "fail"


def test_checks_import_no_heavy_library():
    code = "import sys, clausewright.checks.grading; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert not {"markdown_it", "pydantic", "jsonschema", "yaml", "lark"} & set(loaded.split())


@pytest.mark.parametrize(
    ("calls", "status"),
    [
        ((Call("look"), Call("pay", place=1)), "fail"),
        ((Call("look"), Call("other", place=1), Call("pay", place=2)), "fail"),
        ((Call("look"), Call("look"), Call("pay", place=1)), "pass"),
        ((Call("other"), Call("look", place=1), Call("pay")), "pass"),
    ],
)
def test_a_lookup_in_the_same_message_does_not_come_before(calls, status):
    assert c.CalledAfter("pay", "look").grade(called(*calls), Context()).status == status
