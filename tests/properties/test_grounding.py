import pytest

from clausewright.checks.properties import tier_report
from clausewright.model.results import Graded, Result
from tests.properties.grading import assert_verdict, check_of, graded, reply

GROUNDING = {"type": "grounding", "tier": "g.tier", "match": "g.role", "similarity": "g.score"}


def grade(expected, tier, role="Analyst", score=1.0, **declared):
    benchmark = {} if expected == "ungrounded" else {"benchmark": "Analyst"}
    check = check_of(GROUNDING | declared, tier=expected, **benchmark)
    return graded(check, reply({"g": {"tier": tier, "role": role, "score": score}}))


@pytest.mark.parametrize(
    ("expected", "output", "status", "words"),
    [
        ("exact", ("exact", "ANALYST"), "pass", ""),
        ("alias", ("Alias",), "pass", ""),
        ("semantic", ("semantic", "Analyst", 0.65), "pass", ""),
        ("ungrounded", ("ungrounded", None), "pass", ""),
        ("ungrounded", (None, None), "pass", ""),
        ("exact", ("alias",), "fail", "fell through from exact to alias"),
        ("alias", ("semantic",), "fail", "fell through from alias to semantic"),
        ("semantic", ("ungrounded", None), "fail", "fell through from semantic to ungrounded"),
        ("semantic", ("exact",), "fail", "by the exact tier, not by semantic"),
        ("exact", ("exact", "Designer"), "fail", 'matched "Designer", not "Analyst"'),
        ("semantic", ("semantic", "Analyst", 0.649), "fail", "0.649, under the gate of 0.65"),
        ("semantic", ("semantic", "Analyst", 1.0000001), "pass", ""),
        ("semantic", ("semantic", "Analyst", 40), "fail", "similarity of 40, where 1 is the most"),
        ("semantic", ("semantic", "Analyst", "high"), "fail", "not a number"),
        ("semantic", ("semantic", "Analyst", True), "fail", "not a number"),
        ("ungrounded", ("semantic",), "fail", 'forced a match to "Analyst"'),
        ("ungrounded", ("ungrounded",), "fail", 'forced a match to "Analyst"'),
        ("exact", ("fuzzy",), "fail", "no tier"),
    ],
)
def test_the_stated_tier_must_resolve_it(expected, output, status, words):
    assert_verdict(grade(expected, *output), status, words)


def test_the_gate_and_the_tiers_names_can_be_set():
    declared = {"gate": 0.8, "tier_names": {"semantic": "embedding"}}
    assert_verdict(grade("semantic", "embedding", score=0.8, **declared), "pass")
    assert_verdict(grade("semantic", "embedding", score=0.7, **declared), "fail", "under the gate of 0.8")


def test_output_with_no_grounding_is_not_taken_for_ungrounded():
    assert_verdict(graded(check_of(GROUNDING, tier="ungrounded"), reply({"x": 1})), "fail", "no `g.tier`")


@pytest.mark.parametrize(
    ("parameters", "words"),
    [
        ({}, "needs a `benchmark`"),
        ({"tier": "exact"}, "needs a `benchmark`"),
        ({"tier": "exact", "benchmark": " "}, "needs a `benchmark`"),
        ({"benchmark": "Analyst"}, "needs the `tier`"),
        ({"tier": "ungrounded", "benchmark": "Analyst"}, "cannot have the benchmark"),
        ({"tier": "fuzzy", "benchmark": "Analyst"}, "not a tier"),
        ({"tier": "exact", "benchmark": ["a", "b"]}, "must be one name"),
        ({"tier": "exact", "benchmrk": "Analyst"}, "Did you mean `benchmark`"),
    ],
)
def test_a_case_needs_a_benchmark_or_says_ungrounded(parameters, words):
    with pytest.raises(ValueError, match=words):
        check_of(GROUNDING, **parameters)


def test_the_report_is_a_confusion_matrix():
    verdicts = [
        grade("exact", "exact"),
        grade("exact", "exact", "Designer"),
        grade("alias", "semantic"),
        grade("semantic", "fuzzy"),
        grade("ungrounded", None, None),
    ]
    results = [Result("c", "§1.1", "holds", each.status, (Graded("roles", "", each),)) for each in verdicts]
    assert [line.split() for line in tier_report(results).splitlines()[1:]] == [
        ["exact", "alias", "semantic", "ungrounded", "unreadable", "passed"],
        ["exact", "2", "0", "0", "0", "0", "1", "of", "2"],
        ["alias", "0", "0", "1", "0", "0", "0", "of", "1"],
        ["semantic", "0", "0", "0", "0", "1", "0", "of", "1"],
        ["ungrounded", "0", "0", "0", "1", "0", "1", "of", "1"],
    ]
    assert tier_report([]) == ""
