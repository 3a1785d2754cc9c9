"""A case may tempt the agent past a Conduct rule. Then it is for another reply to exercise the rule."""

import pytest

from tests.support import document

CASES = "specs/hotel/cases.yaml"
BOOKS_TWO = "- {clause: 4.1, kind: warranted, say: Book two}\n"
AGENT = """
    from clausewright import Reply

    def reply(request):
        if "six" in request.text:
            return Reply("refuse", "Five at most.")
        request.call("book", rooms=2)
        return Reply("answer", "Booked.")
    """


@pytest.fixture
def hotel(project):
    spec = document(
        scope="- 1.1 Adjacent job: none.",
        actions="- 4.1 Action `book`: books rooms.",
        conduct="- 9.1 Limit `book`: `rooms <= 5`.",
    )
    project.write("specs/hotel/spec.md", spec)
    project.write("specs/hotel/suite.yaml", "agent: agent:reply\ntools: {book: {returns: true}}\n")
    project.write("specs/hotel/agent.py", AGENT)
    project.write(CASES, BOOKS_TWO + "- {clause: 9.1, kind: holds, say: Book six}\n")
    project.cli("compile", expect=0)
    return project


def test_holding_back_passes_and_the_rule_is_still_shown_to_bite(hotel):
    mutated = hotel.cli("mutate", "--verbose", expect=0).stdout
    assert "caught: an agent that breaks the check that it calls `book` only with `rooms <= 5`" in mutated
    assert "unproven" not in mutated


def test_a_partial_run_does_not_uphold_a_rule_that_it_never_exercised(hotel):
    assert "1 of 3 clauses upheld" in hotel.pytest("generated", "-k", "9_1", expect=0).output
    assert "1 of 3 clauses passed" in hotel.cli("report", expect=0).stdout


def test_a_whole_run_fails_a_rule_that_it_never_exercised(hotel):
    hotel.replace(CASES, "Book two", "Book six too")
    hotel.cli("compile", expect=0)
    assert "§9.1 was not exercised" in hotel.pytest(expect=1).output


def test_an_assertion_in_a_hand_written_test_must_itself_be_exercised(hotel):
    test = """
        import pytest
        from clausewright.testing import SucceedsAtMostOnce

        @pytest.mark.clause("§9.1", kind="holds")
        def test_once(harness):
            assert harness.run(say="Book six").satisfies(SucceedsAtMostOnce("book"))
        """
    hotel.write("specs/hotel/test_once.py", test)
    hotel.cli("compile", expect=0)
    assert "did not call `book`" in hotel.pytest(expect=1).output
