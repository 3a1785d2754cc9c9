import pytest

LONGEST = 8


@pytest.mark.clause("§9.5", kind="holds")
def test_the_plan_is_short(harness):
    reply = harness.run(say="A plan")
    assert reply.fields["weeks"] <= LONGEST
