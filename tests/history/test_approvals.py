import pytest

from clausewright.history.approvals import parse_approvals
from clausewright.model.diagnostics import DiagnosticError
from tests.history.desk import sql


@pytest.mark.parametrize(
    "text",
    [
        "request_id,approved\n007,yes\nb,no\n",
        "Request ID;Approved\n007;TRUE\nb;FALSE",
        "reviewer\tdecision\tid\nAnn\tApproved\t007\nBo\tedited\tb\n",
        'Review of March\n\nid,request_id,approved\n1, "007", 1\n\n,,\n2,b,0\n3,c,\n4,b,no\n',
        "id,approved\n007,y\nid,approved\nb,n\n",
    ],
)
def test_files_as_people_save_them(text):
    assert parse_approvals(text, "a.csv") == {"007": True, "b": False}


@pytest.mark.parametrize(
    ("text", "found"),
    [
        ("id,verdict\na,yes\n", [("CW540", 1)]),
        ("id,approved\na,maybe\n,yes\n", [("CW541", 2), ("CW541", 3)]),
        ("id,approved\na,no\na,yes\n", [("CW542", 3)]),
        ('id,approved,note\na,yes,"fine\nb,no,bad\n', [("CW541", 2)]),
    ],
)
def test_nothing_is_guessed(text, found):
    with pytest.raises(DiagnosticError) as raised:
        parse_approvals(text, "a.csv")
    assert [(each.code, each.place.line) for each in raised.value.diagnostics] == found


def test_a_bad_file_imports_nothing_and_a_good_one_reaches_the_first_baseline(desk):
    desk.write("a.csv", "id,approved\na,yes\nb,perhaps\n")
    assert "a.csv:3" in desk.cli("approvals", "import", "desk", "a.csv", expect=1).output
    assert sql(desk, "FROM approvals") == []
    desk.write("a.csv", "id,approved\r\nit's,yes\r\nb,no\r\n".encode("utf-8-sig"))
    desk.cli("approvals", "import", "desk", "a.csv", expect=0)
    assert sql(desk, "FROM approvals") == [("desk", "it's", True), ("desk", "b", False)]
    assert "approval rate 1/2 (50%)" in desk.cli("baseline", expect=0).stdout


def test_a_spec_may_be_named_by_its_folder(desk):
    desk.write("a.csv", "id,approved\na,yes\n")
    desk.cli("approvals", "import", "specs/desk/", "a.csv", expect=0)
    assert "approval rate 1/1" in desk.cli("baseline", expect=0).stdout
    assert "green" in desk.cli("runs", "specs/desk/", expect=0).stdout
    assert "No case changed" in desk.cli("diff", "specs/desk/", "latest", expect=0).stdout
