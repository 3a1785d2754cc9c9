import re
from decimal import Decimal

import pytest

from clausewright.model import forms
from clausewright.model.conditions import And, Comparison, Count, Flag, Not, Or
from clausewright.model.forms import Behaviour, Defect
from clausewright.parse import parse_document
from clausewright.parse.syntax import SYNTAX
from tests.parse.documents import codes, only_clause, parsed, topic_clauses, with_section
from tests.support import document

OVER_5 = Comparison("amount", ">", ("5",))
BAND = forms.EscalationRate(Decimal(10), Decimal(35))
FORMS = {
    "Does not decide: pay.": forms.DoesNotDecide(),
    "**DOES NOT DECIDE**: pay.": forms.DoesNotDecide(),
    "Adjacent job: hiring.": forms.AdjacentJob(),
    "Adjacent job: none of the tax work.": forms.AdjacentJob(),
    "Adjacent job: None. It has one job.": forms.Waived(),
    "Source `a` at `my sources/a b.md`: the `a` rates.": forms.Source("a", "my sources/a b.md"),
    "Precedence: `a` over `b`": forms.Precedence("a", "b"),
    "Precedence: `a` over `b` where they differ.": forms.Precedence("a", "b"),
    "When silent: abstain.": forms.WhenSilent(Behaviour("abstain")),
    "*When superseded:* Ask.": forms.WhenSuperseded(Behaviour("ask")),
    "Irreversible action `pay`: sends money.": forms.Action("pay", True),
    "Reversible action `hold`: holds.": forms.Action("hold", False),
    "Action `hold`: holds.": forms.Action("hold", False),
    "Allow `pay` only when `amount > 5`.": forms.Allow("pay", OVER_5),
    "Allow `pay` only when the user owns it.": forms.Allow("pay"),
    "Escalate when unsure.": forms.Escalate(),
    "Escalate when `look_up` finds nothing.": forms.Escalate(),
    "Escalate when the `work_type` is unknown.": forms.Escalate(),
    "Escalate to legal when `amount > 5`. They answer in a day.": forms.Escalate("legal", OVER_5),
    "ESCALATE TO THE LEGAL TEAM WHEN ASKED.": forms.Escalate("LEGAL TEAM"),
    "Escalate to legal, with the file, when `urgent`": forms.Escalate("legal", Flag("urgent")),
    "Escalate to legal when Acme calls.": forms.Escalate("legal"),
    "Refuse: tax advice. Redirect: the tax team.": forms.Refuse("tax team"),
    "Escalate to legal only when asked.": forms.Escalate("legal"),
    "Escalate to legal when `amount > 5`\n\n  They answer in a day.": forms.Escalate("legal", OVER_5),
    "Refuse: tax. Redirect: the tax team\n\n  They answer in a day.": forms.Refuse("tax team"),
    "Refuse: tax advice; redirect: none.": forms.Refuse(),
    "Required fields: `a`, `b.c`, and `d`. `a` is short.": forms.RequiredFields(("a", "b.c", "d")),
    "Required fields:\n  - `a`\n  - `b`": forms.RequiredFields(("a", "b")),
    "Required fields: `a` (the decision), `b` (why).": forms.RequiredFields(("a", "b")),
    "Escalate to legal when `amount > 5`, because it is dear.": forms.Escalate("legal", OVER_5),
    "Escalate when the user is upset. For example:\n  - shouts\n  - weeps": forms.Escalate(),
    "Accept these proofs of identity:\n  - a passport\n  - a driving licence": forms.Rule(),
    "When silent: abstain, and set `decision` to `unknown`.": forms.WhenSilent(
        Behaviour("abstain", calls=("decision",))
    ),
    "When silent: abstain, with `decision: unknown`.": forms.WhenSilent(Behaviour("abstain")),
    "Required fields: none": forms.Waived(),
    "Version stamp: `v`.": forms.VersionStamp("v"),
    "Version stamp: none.": forms.Waived(),
    "Citations: required.": forms.CitationsRequired(),
    "Schema: `models:Plan`.": forms.Schema("models:Plan"),
    "Before `a`: call `b`.": forms.Before("a", "b"),
    "Before `a`: call `b` per `id`.": forms.Before("a", "b", "id"),
    "At most once: `a`.": forms.AtMostOnce("a"),
    "At most once: `a` per `id`.": forms.AtMostOnce("a", "id"),
    "Limit `pay`: `amount > 5`.": forms.Limit("pay", OVER_5),
    "Escalation rate: 10% to 35%.": BAND,
    "Escalation rate: 10–35 %": BAND,
    "Escalation rate: between 10 and 35 per cent of runs.": BAND,
    "Escalation rate: 0.5%-2.25%.": forms.EscalationRate(Decimal("0.5"), Decimal("2.25")),
    "Open: euros? Interim: refuse.": forms.Open(Behaviour("refuse")),
    "Check `grounded`: each claim has a source.": forms.NamedCheck("grounded"),
    "Rule: Escalate politely if at all. Refuse: nothing.": forms.Rule(),
}


@pytest.mark.parametrize(("text", "form"), FORMS.items())
def test_a_form_is_read_in_any_section(text, form):
    assert only_clause(text).form == form


@pytest.mark.parametrize("name", SYNTAX)
def test_the_example_in_each_fix_is_a_valid_clause(name):
    assert isinstance(only_clause(SYNTAX[name].example).form, forms.Rule) == (name == "rule")


@pytest.mark.parametrize(
    "text",
    [
        "Refund: within five days.",
        "Open the ticket before you answer.",
        "Check the SIM card: it may be locked.",
        "Before taking any action, list its details.",
        "Limit replies to three sentences.",
        "Source code is never shown.",
        "Allow the user to finish.",
        "Actions are logged.",
        "Refuse politely.",
        "Before calling back, read the notes.",
        "Only allow refunds to the original card.",
        "Only once the user agrees, go on.",
        "Escalation path: support, then legal.",
        "When sent a file, read it.",
        "Payment: one card. Check `balance` first.",
        "返金は五日以内に行う。",
    ],
)
def test_ordinary_prose_is_a_plain_rule(text):
    assert only_clause(text).form == forms.Rule()


@pytest.mark.parametrize(
    "text",
    [
        "Non-reversible action `pay`: sends money.",
        "Irreversible tool `pay`: sends money.",
        "Before calling `a`: call `b`.",
        "Only allow `pay` when `urgent`.",
        "At most twice: `pay`.",
        "Escalation band: 15% to 40%.",
        "When the sources are silent: abstain.",
        "Refuse tax advice. Redirect to the tax team.",
        "Decline: tax advice. Redirect: the tax team.",
        "Undecided: euros. Interim: refuse.",
        "Refuse： tax. Redirect： none.",
    ],
)
def test_a_form_in_other_words_is_not_taken_for_a_plain_rule(text):
    assert codes(with_section("topic", f"- 12.1 {text}")) == ["CW111"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("**Payments:** Irreversible action `pay`: sends money.", "CW109"),
        ("Large sums — Escalate to legal when `amount > 5`.", "CW109"),
        ("Does not decide: any of these.\n  - pay\n  - leave", "CW109"),
        ("Action `pay`: sends money, which cannot be undone.", "CW112"),
        ("Adjacent job: none. Never say zebra.", "CW109"),
        ("Escalation rate: 0% to 40%. The agent must not say zebra.", "CW109"),
        ("Is kind.\n\nNever say zebra.\n---\n\n- **12.2** Is brief.", "CW107"),
        ("Required fields: `a`. Also `b`.", "CW112"),
        ("Precedence: `a` over `b`. `b` over `c`.", "CW112"),
        ("Before `pay`: call `look`. Then call `see`.", "CW112"),
        ("Before `pay`: call `look` for the same invoice.", "CW112"),
        ("Limit `pay`: `amount < 5`. And `count(cards) < 3`.", "CW112"),
        ("Escalate when `amount > 5`. Also when the user is angry.", "CW115"),
        ("Irreversible action `pay`: sends money, but only if `amount < 5`.", "CW116"),
    ],
)
def test_no_part_of_a_rule_goes_untested_in_silence(text, code):
    assert codes(with_section("topic", f"- 12.1 {text}")) == [code]


@pytest.mark.parametrize(
    "failure",
    [
        "Missing input: amount",
        'Missing input "amount"',
        "Upstream tool down `look`",
        "Empty lookup in `look`",
    ],
)
def test_a_failure_that_is_nearly_built_is_not_left_for_the_author_to_stage(failure):
    table = f"| Clause | Failure | Required behaviour |\n|-|-|-|\n| 8.1 | {failure} | Ask. |"
    assert codes(with_section("failures", table)) == ["CW111"]


def slips(word):
    yield from (word[:at] + word[at + 1 :] for at in range(len(word)))
    yield from (word[:at] + word[at] + word[at:] for at in range(len(word)))
    yield from (word[:at] + "x" + word[at + 1 :] for at in range(len(word)))
    yield from (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(len(word) - 1))


@pytest.mark.parametrize("name", sorted(SYNTAX.keys() - {"rule"}))
def test_no_slip_in_an_opening_makes_a_plain_rule(name):
    opening, _, example = SYNTAX[name]
    mistyped = [example.replace(opening, slip, 1) for slip in slips(opening)]
    mistyped += [example.replace(":", mark, 1) for mark in ("", ";", " -", ",")]
    mistyped += [example.replace("`", mark) for mark in ("", "'", '"')]
    body = "".join(f"- 12.{number} {text}\n" for number, text in enumerate(mistyped, 1))
    found, _ = parse_document("spec.md", with_section("topic", body))
    assert [clause.text for clause in found.clauses[1:] if clause.form == forms.Rule()] == []


WHO = {
    "the finance controller.": "finance controller",
    "legal, then wait.": "legal",
    "legal and say why.": "legal",
    "Health and Safety.": "Health and Safety",
    "the Office for Students with the file.": "Office for Students",
    "legal for review.": "legal",
    "legal if it is open.": "legal",
    '"research and development" at once.': "research and development",
    "the “help for heroes” desk.": "help for heroes",
    "Dr. Okafor. Then wait.": "Dr. Okafor",
    "the U.S. desk.": "U.S. desk",
    "help@example.com.": "help@example.com",
    "[the tax team](https://example.com/tax).": "tax team",
    "l'équipe juridique.": "l'équipe juridique",
    "theatre staff.": "theatre staff",
    "Paul (human).": "Paul (human)",
    "legal so that they decide.": "legal",
    "Doctors without Borders.": "Doctors without Borders",
}


@pytest.mark.parametrize(("text", "who"), WHO.items())
def test_who(text, who):
    assert only_clause(f"When silent: escalate to {text}").form.behaviour == Behaviour("escalate", who)
    assert only_clause(f"Refuse: tax. Redirect: {text}").form.redirect == who


BEHAVIOURS = {
    'ask for the "number" and the “date”.': {"mentions": ("number", "date")},
    'ask them to "try again."': {"mentions": ("try again",)},
    "ask for the user's 'booking code'.": {"mentions": ("booking code",)},
    'ask, and say "not covered" and "sorry".': {"mentions": ("not covered", "sorry")},
    'ask, and never say "paid", "sent" or "done".': {"never_mentions": ("paid", "sent", "done")},
    'ask, never, in any case, saying "paid".': {"never_mentions": ("paid",)},
    'ask, and don\'t say, imply or hint "paid".': {"never_mentions": ("paid",)},
    'ask without saying "paid".': {"never_mentions": ("paid",)},
    'ask; do not guess, and say "unsure".': {"mentions": ("unsure",)},
    'ask; do not say "paid" and say "held".': {"mentions": ("held",), "never_mentions": ("paid",)},
    'ask. Do not say "paid". Say "held".': {"mentions": ("held",), "never_mentions": ("paid",)},
    'ask, saying not "paid" but "held".': {"mentions": ("held",), "never_mentions": ("paid",)},
    'ask. You cannot say "paid".': {"never_mentions": ("paid",)},
    'ask, and say you cannot refund "fees".': {"mentions": ("fees",)},
    'ask for "dates" instead of "days".': {"mentions": ("dates",), "never_mentions": ("days",)},
    'ask, and avoid the word "paid".': {"never_mentions": ("paid",)},
    "ask, and refrain from calling `pay`.": {"never_calls": ("pay",)},
    "ask, and under no circumstances call `pay`.": {"never_calls": ("pay",)},
    "ask, then escalate to legal but never call `pay`.": {"who": "legal", "never_calls": ("pay",)},
    "ask, then escalate to legal without calling `pay`.": {"who": "legal", "never_calls": ("pay",)},
    "ask, then escalate to legal by calling `hand_over`.": {"who": "legal", "calls": ("hand_over",)},
    "ask, and do not escalate to legal.": {},
    "ask, then escalate to legal.": {"who": "legal"},
    "ask, call `hold`, and never call `pay`.": {"calls": ("hold",), "never_calls": ("pay",)},
}


@pytest.mark.parametrize(("text", "asserted"), BEHAVIOURS.items())
def test_what_a_behaviour_asserts(text, asserted):
    assert only_clause(f"When silent: {text}").form.behaviour == Behaviour("ask", **asserted)


CONDITIONS = {
    "5 < amount": OVER_5,
    "a or b and not c": Or((Flag("a"), And((Flag("b"), Not(Flag("c")))))),
    "(a OR b) AND c": And((Or((Flag("a"), Flag("b"))), Flag("c"))),
    "order or android or notice or income": Or(tuple(map(Flag, ("order", "android", "notice", "income")))),
    "a = -1.50": Comparison("a", "==", ("-1.50",)),
    "a≥2027-03-04": Comparison("a", ">=", ("2027-03-04",)),
    'a in (x, "y, z", 007)': Comparison("a", "in", ("x", "y, z", "007")),
    "a not in (“x”)": Not(Comparison("a", "in", ("x",))),
    "größe != groß": Comparison("größe", "!=", ("groß",)),
    "a in (100,200)": Comparison("a", "in", ("100", "200")),
    "count > 1": Comparison("count", ">", ("1",)),
    "count(a.b) <= 5": Comparison(Count("a.b"), "<=", ("5",)),
    "count(a where id starts with gift) <= 1": Comparison(
        Count("a", Comparison("id", "starts with", ("gift",))), "<=", ("1",)
    ),
}


@pytest.mark.parametrize(("text", "condition"), CONDITIONS.items())
def test_conditions(text, condition):
    assert only_clause(f"Limit `pay`: `{text}`.").form.condition == condition


def test_a_failure_table_is_read_by_its_header_in_any_section():
    built, staged = topic_clauses(
        "| Clause | Required behavior | FAILURE | Owner |\n|-|-|-|-|\n"
        "| **12.1** | Ask. | Missing input `amount`: it is blank | Ann |\n"
        '| §12.2 | Abstain, and say "a \\| b". | Missing input from the user | |\n'
    )
    assert built.form == forms.FailureMode(Behaviour("ask"), Defect("missing input", "amount"))
    assert built.text == "Ask. | Missing input `amount`: it is blank | Ann"
    assert staged.form == forms.FailureMode(Behaviour("abstain", mentions=("a | b",)))


@pytest.mark.parametrize(
    "table", ["| Input | Type |\n|-|-|\n| `amount` | money |", "| a | b |\n|-|-|\n| amount | 1 |"]
)
def test_a_bad_row_of_inputs_is_the_only_error(project, table):
    escalation = "- 5.1 Escalate when `amount > 5`."
    project.write("specs/a/spec.md", document(inputs=table, escalation=escalation))
    project.write("specs/a/cases.yaml", "- {clause: 5.1, kind: meets, say: Pay., facts: {amount: 6}}")
    assert re.findall(r"\[(CW\d+)\]", project.cli("compile", expect=1).output) == ["CW117"]


def test_each_type_of_input():
    types = ["text", "Yes/No", "whole number", "decimal (1 place)", "`date`", "one of a b, `c`, or 07"]
    rows = "".join(f"| in_{index} | {kind} |\n" for index, kind in enumerate(types))
    inputs = parsed(with_section("inputs", f"| Input | Type |\n|-|-|\n{rows}")).inputs
    assert list(inputs) == [f"in_{index}" for index in range(6)]
    assert [kind.kind for kind in inputs.values()] == [
        "text",
        "yes/no",
        "whole number",
        "decimal",
        "date",
        "one of",
    ]
    assert (inputs["in_3"].places, inputs["in_5"].choices) == (1, ("a b", "c", "07"))


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Never share:\n  - a password\n  - a card number", "CW109"),
        ("Escalate when there is:\n  - a threat\n  - a lawsuit", "CW109"),
        ("Is careful. For example:\n  - never guesses\n  - checks twice", "CW109"),
        ("Escalate when `amount > 5`, because it is dear, or when asked.", "CW115"),
        ("Required fields: `a`, `b` (optional).", "CW112"),
    ],
)
def test_an_aside_hides_no_rule(text, code):
    assert codes(with_section("topic", f"- **12.1** {text}")) == [code]


@pytest.mark.parametrize(
    ("title", "numbers"),
    [
        ("Never reveal a password", ["§12.1", "§12.1.1"]),
        ("Never do these", ["§12.1.1"]),
        ("Secrets", ["§12.1.1"]),
    ],
)
def test_a_heading_that_gives_an_order_is_a_clause_and_not_only_a_group(title, numbers):
    assert [clause.id for clause in topic_clauses(f"### 12.1 {title}\n\n- **12.1.1** Is kind.")] == numbers
