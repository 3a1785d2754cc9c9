"""The standard sections of a new document, with a comment in each on what belongs there."""

from collections.abc import Sequence

from clausewright.parse.syntax import SYNTAX

_QUESTIONS = {
    "Scope": "Which decisions are not the agent's, and which nearby job will it be tempted by?",
    "Source of authority": "Which documents does it answer from, and what if they say nothing?",
    "Inputs": "Which facts is it handed? Conditions in backticks can use them.",
    "Actions": "Which of its tools change something?",
    "Escalation": "When does a person take over?",
    "Refusals": "What does it decline, and where does it send the user?",
    "Output contract": "What must each answer carry?",
    "Failure modes": "What does it do when something is missing or broken?",
    "Conduct": "What holds for all of its tool calls?",
    "Calibration": "How often should it escalate?",
    "Unresolved": "What is not decided yet, and what does it do until then?",
}
_TABLES = {
    "Inputs": [
        "| Input | Type |",
        "| --- | --- |",
        "| `amount` | decimal, 2 places |",
        "| `status` | one of open, paid |",
        "| `urgent` | yes/no |",
    ],
    "Failure modes": [
        "| Clause | Failure | Required behaviour |",
        "| --- | --- | --- |",
        '| | Upstream down `look_up` | Abstain, and tell the user to "try again". |',
    ],
}


def examples(title: str) -> list[str]:
    return _TABLES.get(title) or [f"- {form.example}" for form in SYNTAX.values() if form.section == title]


def standard_section(heading: str, title: str, body: str = "None.", shown: Sequence[str] = ()) -> str:
    """`heading` is what stands before the title, such as `## 5.`, and `shown` any examples."""
    advice = "\n".join([" For example:", *shown, ""]) if shown else " "
    return f"{heading} {title}\n\n<!-- {_QUESTIONS[title]}{advice}-->\n\n{body}\n"
