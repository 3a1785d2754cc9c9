"""The examples of docs/language.md, read from the page."""

import re

from clausewright.model import forms
from clausewright.parse import MAX_CHARACTERS, blocks, conditions
from tests.manual import examples, rows
from tests.parse.documents import only_clause, topic_clauses


def test_the_document_compiles_to_skeletons(project):
    project.write("specs/refunds/spec.md", examples("language", "markdown")[0])
    output = project.cli("compile", expect=1).output
    assert len(set(re.findall(r"\[(CW\d+)\]", output))) == 1, output
    matrix = project.json("generated/refunds/traceability.json")
    assert matrix["document"]["version"] == "1.10"
    assert [clause["id"] for clause in matrix["clauses"]] == ["§1.1", "§1.2", "§5.1", "§6.1", "§8.1", "§11.1"]


def test_every_form_is_shown():
    shown = {type(only_clause(example[2:-2]).form) for _, example in rows("language", "Usual section")}
    assert shown == set(forms.AnyForm.__args__) - {forms.Waived, forms.FailureMode}


def test_the_built_failures():
    for failure, _ in rows("language", "Failure"):
        (clause,) = topic_clauses(
            f"| Clause | Failure | Behaviour |\n|-|-|-|\n| 12.1 | {failure[2:-2]} | Ask. |"
        )
        assert failure[2:].lower().startswith(clause.form.defect.kind)


def test_the_behaviours_assert_what_the_page_says():
    for text, asserted in rows("language", "Behaviour"):
        found = only_clause(f"When silent: {text[2:-2]}").form.behaviour
        parts = [f"names {found.who}"] if found.who else []
        for field in ("mentions", "never_mentions", "calls", "never_calls"):
            parts += [f"{field.replace('_', ' ')} {value}" for value in getattr(found, field)]
        assert "; ".join(parts) == asserted


def test_the_conditions():
    for condition, _ in rows("language", "Condition"):
        assert only_clause(f"Limit `pay`: {condition}.").form.condition


def test_the_limits():
    assert [int(limit.replace(",", "")) for _, limit in rows("language", "What")] == [
        MAX_CHARACTERS,
        blocks.MAX_BLOCK_CHARACTERS,
        blocks.MAX_DEPTH,
        conditions.MAX_COMPARISONS,
        conditions.MAX_DEPTH,
    ]
