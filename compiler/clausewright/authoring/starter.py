"""A short document to start from."""

from clausewright.authoring.guidance import examples, standard_section
from clausewright.parse.sections import STANDARD

FRONT_MATTER = "---\nversion: 0.1.0\n---\n\n"

_INTRODUCTION = """\
<!-- Say here what the agent is for, and replace the example clauses below with yours.
Each rule is a numbered clause: `clausewright number` numbers the ones that you add.
A section that does not apply says "None." Comments such as this one get no tests. -->
"""
_EXAMPLES = {
    "Scope": "- **1.1** Does not decide: exceptions to policy.\n- **1.2** Adjacent job: selling upgrades.",
    "Escalation": "- **5.1** Escalate to the support team when the user asks for a person.",
    "Refusals": "- **6.1** Refuse: legal advice. Redirect: the legal team.",
}


def title_for(name: str) -> str:
    words = name.replace("-", " ").replace("_", " ").strip()
    return words[:1].upper() + words[1:]


def starter_document(name: str) -> str:
    sections = [
        standard_section(f"## {number}.", title, _EXAMPLES[title])
        if title in _EXAMPLES
        else standard_section(f"## {number}.", title, shown=examples(title))
        for number, title in enumerate(STANDARD, 1)
    ]
    return "\n".join([f"{FRONT_MATTER}# {title_for(name)}\n\n{_INTRODUCTION}", *sections])
