"""Seeded, so that a failure repeats."""

import random
import re

from hypothesis import given, settings
from hypothesis import strategies as st

from clausewright.parse import blocks, parse_document
from clausewright.parse.inline import plain
from clausewright.parse.source import Source
from tests.parse.documents import PIECES, damaged, random_body, with_section


def check_places(text):
    _, diagnostics = parse_document("spec.md", text)
    lines = text.replace("\r\n", "\n").replace("\r", "\n").split("\n")
    for diagnostic in diagnostics:
        assert 1 <= diagnostic.place.line <= len(lines)
        assert 1 <= diagnostic.place.column <= len(lines[diagnostic.place.line - 1]) + 1
        assert diagnostic.message and diagnostic.fix
    return diagnostics


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join))
def test_any_text_gives_diagnostics(text):
    assert check_places(text)


def test_a_damaged_document_parses_or_gives_diagnostics():
    for seed in range(300):
        check_places(damaged(random.Random(seed)))


def test_skipping_the_inline_pass_changes_nothing():
    chance = random.Random(0)
    pieces = [*"**_`  \n.,(§é&<\\", "**", "**", "a", "a", "5.1", "a_b", " `a` "]
    for _ in range(20_000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 9))).strip()
        # An empty comment shows nothing, and only the inline pass removes it.
        assert plain(text) == plain(f"{text} <!---->"), text


def test_the_short_cut_for_one_line_changes_no_block(monkeypatch):
    chance = random.Random(0)
    pieces = [
        "a",
        "**5.1** b",
        "5.1 c",
        *"\n\n\n \t>|=#",
        "\n- ",
        "\n- ",
        "\n* ",
        "\n1. ",
        "  ",
        "---",
        "```",
        "<p>",
    ]
    sources = [Source("", "".join(chance.choices(pieces, k=chance.randint(2, 14)))) for _ in range(3000)]
    quickly = [blocks.read_blocks(source, 0) for source in sources]
    monkeypatch.setattr(blocks, "_LONE_LINE", re.compile("(?!)"))
    assert [blocks.read_blocks(source, 0) for source in sources] == quickly


def lost_clauses(seed):
    """None where the document is refused."""
    body, numbers = random_body(random.Random(seed))
    document, diagnostics = parse_document("spec.md", with_section("topic", body))
    return None if diagnostics else set(numbers) - {clause.id[1:] for clause in document.clauses}


def test_no_numbered_clause_is_ever_lost():
    outcomes = {seed: lost_clauses(seed) for seed in range(1500)}
    assert {seed: lost for seed, lost in outcomes.items() if lost} == {}
    assert sum(lost is not None for lost in outcomes.values()) > 150
