"""The manual's tables are examples, so each of their cells is tried."""

import json
import re

from clausewright import checks
from clausewright.checks.text import mentions
from clausewright.checks.values import same_value
from clausewright.model.inputs import InputType
from tests.checks.helpers import Context, said
from tests.manual import page, rows


def table(header):
    """Each row's cells, as the code spans in them or else as their text."""
    return [[re.findall("`(.+?)`", cell) or cell for cell in row] for row in rows("assertions", header)]


def test_phrases():
    for [phrase], found, absent in table("Phrase"):
        assert [text for text in found + absent if mentions(text, phrase)] == found


def test_dates():
    check = checks.StatesDate("ledger.csv", {"id": "1"}, "due")
    for [day], found, absent in table("Date"):
        context = Context(ledger=f"id,due\n1,{day}\n")
        assert [text for text in found + absent if check.grade(said(text), context).status == "pass"] == found


def test_values():
    for [typed], kind, equal, unequal in table("Typed"):
        input_type = None if kind == "none" else InputType(kind, 2)
        assert [text for text in equal + unequal if same_value(typed, json.loads(text), input_type)] == equal


def test_every_check_is_on_the_page():
    assert [name for name in checks.__all__ if f"`{name}`" not in page("assertions")] == ["AnyCheck", "Check"]
