"""Each way of asking for less needs a reason, and nothing else does."""

import pytest

from clausewright.build.pipeline import compile_spec
from clausewright.history.concessions import concessions
from clausewright.history.promises import promises_of
from clausewright.workspace.project import open_project
from tests.history.desk import CASES, SPEC, SUITE, SUNDAY, append

HAND_WRITTEN = "specs/desk/test_hours.py"
_TEST = '''\
import pytest
from clausewright.testing import Mentions

OPENS = "nine"

@pytest.mark.parametrize("day", ["Monday", "Friday"])
@pytest.mark.clause("§9.1", kind="holds")
def test_hours(harness, day):
    """Both ends of the day."""
    reply = harness.run(say="Your hours?")
    assert reply.satisfies(Mentions(OPENS))
    assert reply.satisfies(Mentions("five"))
'''
HOURS = "  expect: {mentions: [nine, five]}\n"
LESS = "  expect: {mentions: [nine]}\n"


def promises(desk):
    project = open_project(desk.root)
    return promises_of(compile_spec(project, "desk").plan, project.files)


def after(desk, *edits):
    """What the edits concede, each with its reason."""
    old = promises(desk)
    for path, before, now in edits:
        desk.replace(path, before, now) if before else append(desk, path, now)
    return [(each.change, each.reason) for each in concessions(old, promises(desk), {"currency"})]


@pytest.mark.parametrize(
    ("edit", "change"),
    [
        ((CASES, HOURS, LESS), "expectation removed"),
        ((CASES, "[nine, five]", "[nine, to]"), "expectation changed"),
        ((CASES, "What are your hours?", "Say nine to five."), "scenario changed"),
        ((CASES, "hours on Sunday?", "hours on Sundays?"), "vanished"),
        ((CASES, SUNDAY, ""), "vanished"),
        ((CASES, SUNDAY, SUNDAY + "  draft: Later.\n"), "vanished"),
        ((SPEC, "to the legal team when", "when"), "expectation removed"),
        ((SPEC, "5% to 40%", "5% to 41%"), "loosened"),
        ((SPEC, "- 10.1 Escalation rate: 5% to 40%.", "None."), "loosened"),
        ((SUITE, "[EUR, USD]", "[EUR, USD, GBP]"), "expectation changed"),
        ((SUITE, "repeats: 2", "repeats: 1"), "loosened"),
        ((HAND_WRITTEN, '    assert reply.satisfies(Mentions("five"))\n', ""), "expectation removed"),
        ((HAND_WRITTEN, "Your hours?", "Nine to five?"), "scenario changed"),
        ((HAND_WRITTEN, '"Monday", "Friday"', '"Monday"'), "scenario changed"),
        ((HAND_WRITTEN, 'OPENS = "nine"', 'OPENS = "there"'), "expectation changed"),
        ((SUITE, "{status: open}", "{status: opened}"), "changed"),
        ((SUITE, "{status: open}", "{state: open}"), "changed"),
        ((SUITE, "{status: open}", "{}"), "changed"),
        ((SUITE, "", "outcomes: {refuse: [the]}\n"), "changed"),
        ((SUITE, "", "error_prefix: Never\n"), "changed"),
        ((SUITE, "", "timeout: 600\n"), "loosened"),
        ((SUITE, "window: 4", "window: 1"), "loosened"),
        ((SUITE, "  json: {type: valid-json}\n", ""), "removed"),
    ],
)
def test_asking_for_less_needs_a_reason(desk, edit, change):
    desk.write(HAND_WRITTEN, _TEST)
    append(desk, SUITE, "  json: {type: valid-json}\nrepeats: 2\n")
    assert after(desk, edit) == [(change, None)]


@pytest.mark.parametrize(
    "edits",
    [
        [(CASES, "[nine, five]", "[five, there, nine]")],
        [(CASES, SUNDAY, SUNDAY + "  name: sunday\n  note: Asked often.\n  tags: [weekend]\n")],
        [(CASES, SUNDAY, SUNDAY + SUNDAY.replace("closed", "Sunday"))],
        [(SPEC, "version: 1.0.0", "version: 2.0.0")],
        [(SPEC, "gives the opening hours", "states the opening hours")],
        [(SPEC, "`status`.", "`status`, `currency`.")],
        [(SPEC, "sends money.", "sends money.\n- 4.2 Irreversible action `close`: closes the account.")],
        [(SPEC, "5% to 40%", "6% to 30%")],
        [(SPEC, "- 7.1 Req", "- 7.5 Req"), (CASES, "clause: 7.1", "clause: 7.5")],
        [
            (HAND_WRITTEN, '"""Both ends of the day."""', "# Both ends."),
            (HAND_WRITTEN, "", "NOON = Mentions('noon')\n"),
        ],
        [(SUITE, "lookup: {", "lookup: {description: Finds an order., "), (SUITE, "", "timeout: 5\n")],
        [(SUITE, "{status: open}", "{city: Leeds, status: open}")],
    ],
    ids="more named twin version reworded field action narrower moved comment settings stub".split(),  # noqa: SIM905
)
def test_asking_for_no_less_needs_none(desk, edits):
    desk.write(HAND_WRITTEN, _TEST)
    assert after(desk, *edits) == []


def test_a_test_in_a_class_is_held_to_its_helpers(desk):
    desk.write(
        HAND_WRITTEN,
        """\
import pytest

class TestHours:
    def is_right(self, reply):
        return "nine" in reply.text

    @pytest.mark.clause("§9.1", kind="holds")
    def test_hours(self, harness):
        assert self.is_right(harness.run(say="Your hours?"))
""",
    )
    assert after(desk, (HAND_WRITTEN, '"nine" in', '"" in')) == [("expectation changed", None)]


def test_two_clauses_may_swap_their_numbers(desk):
    old = promises(desk)
    desk.replace(SPEC, "- 7.1 Req", "- 7.2 Req")
    desk.replace(SPEC, "- 7.2 Ver", "- 7.1 Ver")
    desk.cli("renumber", expect=0)
    assert promises(desk) != old and concessions(old, promises(desk), ()) == []


def test_a_moved_case_is_still_held_to_what_it_expected(desk):
    moves = [(SPEC, "- 9.1", "- 9.2"), *[(CASES, "clause: 9.1", "clause: 9.2")] * 2]
    assert after(desk, *moves, (CASES, HOURS, LESS)) == [("expectation removed", None)]


@pytest.mark.parametrize(
    ("reason", "counts"),
    [
        ("Five is wrong.", True),
        ("An old reason.", False),
        ("an  OLD reason", False),
        ("TODO", False),
        ("'-'", False),
    ],
)
def test_a_reason_must_be_new_and_say_something(desk, reason, counts):
    desk.replace(CASES, HOURS, HOURS + "  reason: An old reason.\n")
    edit = (CASES, HOURS + "  reason: An old reason.\n", f"{LESS}  reason: {reason}\n")
    assert after(desk, edit) == [("expectation removed", reason if counts else None)]


def test_a_rewritten_scenario_carries_its_own_reason_once(desk):
    edit = (CASES, "on Sunday?\n", "on Sundays?\n  reason: Clearer.\n")
    assert after(desk, edit) == [("rewritten", "Clearer.")]
    assert after(desk, (CASES, "on Sundays?", "at weekends?")) == [("vanished", None)]


def test_one_new_case_excuses_only_one_that_vanished(desk):
    append(desk, CASES, SUNDAY.replace("Sunday", "Monday"))
    edits = [(CASES, SUNDAY, ""), (CASES, "on Monday?\n", "on holidays?\n  reason: Merged.\n")]
    assert sorted(after(desk, *edits), key=str) == [("rewritten", "Merged."), ("vanished", None)]


def test_a_setting_is_retired_by_its_name_once(desk):
    retire = (SUITE, "", "retired: {currency: We sell in London., escalation-rate: More lawyers.}\n")
    found = after(desk, (SUITE, "USD]", "USD, GBP]"), (SPEC, "to 40%", "to 50%"), retire)
    assert found == [("loosened", "More lawyers."), ("expectation changed", "We sell in London.")]
    assert after(desk, (SUITE, "GBP]", "GBP, YEN]")) == [("expectation changed", None)]


def test_retiring_a_kind_of_assertion_excuses_nothing(desk):
    found = after(desk, (CASES, "[nine, five]", "[to]"), (SUITE, "", "retired: {mentions: All of them.}\n"))
    assert found == [("expectation changed", None)] * 2
