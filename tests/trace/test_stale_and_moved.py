import pytest

from tests.trace.specs import CASES, SPEC, Built, build

DOCUMENT, LOCK = "specs/invoice-review/spec.md", "specs/invoice-review/reviewed.lock"
TOPICS = ["tax", "law", "health"]


def refusals(*topics):
    return "\n".join(
        f"- 6.{n} Refuse: {topic} advice. Redirect: none." for n, topic in enumerate(topics, 1) if topic
    )


def cases(*topics):
    entry = "# About {1}.\n- clause: '6.{0}'   # typed by hand\n  kind: refused\n  say: Any {1} tips?\n\n"
    return "".join(entry.format(n, topic) for n, topic in enumerate(topics, 1) if topic)


@pytest.fixture
def reviewed(example):
    assert Built(example, "invoice-review").passed
    return example


@pytest.fixture
def three(project):
    assert build(project, cases(*TOPICS), refusals=refusals(*TOPICS)).passed
    return project


def test_a_reworded_clause_is_stale_until_reviewed(reviewed):
    reviewed.replace(DOCUMENT, "Refuse: tax advice.", "Refuse: tax or legal advice.")
    for _ in range(2):
        assert Built(reviewed, "invoice-review").states("§6.1") == {"refused": "stale"}
    assert "review §6.1" in reviewed.cli("check", expect=1).output
    assert "§6.1" in reviewed.pytest(expect=1).output
    assert "+ or legal" in reviewed.cli("review", expect=1).output
    shown = reviewed.cli("review", "6.1", expect=0).output
    assert "was      Refuse: tax advice." in shown and "now      Refuse: tax or legal advice." in shown
    reviewed.cli("check", expect=0)


@pytest.mark.parametrize(
    ("old", "new", "stale"),
    [
        ("Refuse: tax advice. Redirect", "**Refuse:** tax\n  *advice*.   Redirect", []),
        ("Refuse: tax advice.", "REFUSE: tax advice.", []),
        ('"not covered"', "“not covered”", []),
        ("version: 1.2.0", "version: 1.3.0", []),
        ("decimal, 2 places", "decimal, 3 places", ["§5.1"]),
        ("| `invoice_id`     | text ", "| `invoice_id`     | whole number ", ["§8.1"]),
        ("Escalate to vendor onboarding.", "Escalate to vendor support.", ["§8.5"]),
    ],
)
def test_only_a_change_of_meaning_is_stale(reviewed, old, new, stale):
    reviewed.replace(DOCUMENT, old, new)
    assert [d.clause for d in Built(reviewed, "invoice-review").diagnostics if d.code == "CW403"] == stale


def test_a_bare_rule_means_what_its_heading_makes_it_mean(project):
    case = "- {clause: 12.1, kind: holds, say: Merge it., expect: {outcome: answer}}\n"
    assert build(project, case, unresolved="None.\n\n## 12. Permitted\n\n- 12.1 Merging.").passed
    project.replace(SPEC, "Permitted", "Prohibited")
    assert Built(project).codes == ["CW403"]


def test_a_clause_with_only_skeletons_is_never_stale(project):
    build(project, refusals=refusals("tax"))
    assert build(project, cases("law"), refusals=refusals("law")).passed


def test_removing_cases_for_a_while_does_not_review_them(three):
    build(three, cases(None, "law", "health"), refusals=refusals("pension", "law", "health"))
    assert build(three, cases(*TOPICS), refusals=refusals("pension", "law", "health")).codes == ["CW403"]


@pytest.mark.parametrize("damage", ["<<<<<<< HEAD\n", '{"format": 2, "clauses": []}', ""])
def test_a_damaged_lock_is_an_error_and_is_kept(reviewed, damage):
    reviewed.write(LOCK, damage)
    assert Built(reviewed, "invoice-review").codes == ["CW415"]
    assert reviewed.read(LOCK) == damage


@pytest.mark.parametrize(
    "order", [("law", "tax", "health"), (None, "tax", "law", "health"), ("health", "tax", "law")]
)
def test_one_command_moves_the_cases_and_keeps_their_layout(three, order):
    built = build(three, refusals=refusals(*order))
    assert built.codes == ["CW404"] and three.read(CASES) == cases(*TOPICS)
    three.cli("review", "6.2", expect=1)
    three.cli("renumber", expect=0)
    moved = [cases(*[None] * order.index(topic), topic) for topic in TOPICS]
    assert three.read(CASES) == "".join(moved)
    three.cli("check", expect=0)


def test_an_old_number_never_passes_to_a_new_clause(three):
    built = build(three, refusals=refusals("pension", *TOPICS))
    assert built.states("§6.1") == {"refused": "missing"}
    three.cli("renumber", expect=0)
    assert Built(three).plan.uncovered == ["§6.1"]


def test_the_cases_of_a_removed_clause_do_not_pass_to_its_successor(three):
    built = build(three, refusals=refusals("law", "health"))
    assert "Refuse: tax advice" in built.only("CW405").message
    assert "CW405" in three.cli("renumber", expect=1).output
    three.write(CASES, cases(None, "law", "health"))
    three.cli("renumber", expect=0)
    assert three.read(CASES) == cases("law", "health") and Built(three).passed


def test_a_number_that_is_reused_later_is_stale(three):
    assert build(three, refusals=refusals("tax", "law")).codes == ["CW405"]
    assert build(three, refusals=refusals("tax", "law", "pension")).codes == ["CW403"]


@pytest.mark.parametrize("order", [("law", "tax", "health"), ("pension", *TOPICS), ("law", "health")])
def test_cases_that_were_moved_by_hand_are_not_moved_again(three, order):
    assert build(three, cases(*order), refusals=refusals(*order)).passed


def alike(*numbered):
    entry = "- {{clause: 6.{}, kind: refused, say: Any tips?, expect: {{mentions: [{}]}}}}\n"
    return "".join(entry.format(*each) for each in numbered)


@pytest.mark.parametrize(
    ("order", "written", "codes"),
    [
        (("law", "tax"), alike((1, "tax"), (2, "law")), ["CW404"]),
        (("law", "tax"), alike((2, "tax"), (1, "law")), []),
        (("law",), alike((1, "tax"), (1, "law")), ["CW405"]),
        (("law",), alike((1, "law")), []),
    ],
)
def test_cases_with_one_scenario_are_told_apart_by_what_they_expect(project, order, written, codes):
    assert build(project, alike((1, "tax"), (2, "law")), refusals=refusals("tax", "law")).passed
    assert build(project, written, refusals=refusals(*order)).codes == codes


def test_moving_and_rewording_at_once_is_still_stale(three):
    built = build(three, cases("tax", "law", None, "health"), refusals=refusals("tax", "law", None, "diet"))
    assert built.only("CW403").clause == "§6.4"


def test_skeletons_follow_their_clauses(project):
    build(project, refusals=refusals("tax", "law"))
    assert "CW404" in build(project, refusals=refusals(None, "tax", "law")).codes
    project.cli("renumber", expect=0)
    assert "§6.2\n  kind: refused\n  # Clause: Refuse: tax" in project.read(CASES)


def test_changes_lists_clauses_with_their_cases(three):
    three.git("init", "-q")
    three.git("add", ".")
    three.git("commit", "-qm", "Start")
    assert "no clause changed" in three.cli("changes", "HEAD", expect=0).output
    three.replace(SPEC, "# Test agent", "# Test agent\n\nIt gives advice.")
    assert "commentary did" in three.cli("changes", "HEAD", expect=0).output
    build(three, refusals=refusals("tax and duty", None, None, "health", "pension"))
    lines = three.cli("changes", "HEAD", expect=1).output.splitlines()
    heads = [" ".join(line.split()[:2]) for line in lines if line and not line.startswith(" ")]
    assert heads == ["a 1.0.0", "reworded §6.1", "moved §6.3", "added §6.5", "removed §6.2", "error: a"]
    assert sum("-refused-" in line for line in lines) == 3
    assert "version is still 1.0.0" in lines[-1]
    three.replace(SPEC, "1.0.0", "1.1.0")
    assert "1.0.0 → 1.1.0" in three.cli("changes", "HEAD", expect=0).output
    three.cli("changes", "no-such-ref", expect=2)
