import pytest

from clausewright.checks import StatesDate
from clausewright.checks.tables import find_row, read_rows
from tests.checks.helpers import LEDGER, Context, said

DUE = StatesDate("ledger.csv", {"invoice_id": "1042"}, "due")
RIGHT = [
    "4 March 2027",
    "Mar 4th",
    "2027-03-04",
    "04/03/2027",
    "03/04/2027",
    "the 4th of March",
    "March 4, 2027",
    "Thursday, March the 4th",
    "4 Mar. 2027",
    "Mar. 4",
    "04-Mar-2027",
    "4-Mar-27",
    "4MAR2027",
    "4.3.2027",
    "04.03.27",
    "3/4/27",
    "2027/3/4",
    "2027-03-04T09:00:00Z",
    "**4 March**",
    "4\u00a0March",
    "2027‑03‑04",
    "2027年3月4日",
    "the fourth of March",
    "March fourth",
    "4. March 2027",
    "2027 March 4",
    "Invoice 2041 March 4, 2027",
    "March 4. 30 days remain",
    "March 4, 1042 being late",
    "Invoice 12 March 4, 2027",
    "March 04",
    "(4 March)",
]
WRONG = [
    "5 March 2027",
    "3 March",
    "14 March",
    "24 March 2027",
    "March 14",
    "March 40",
    "4 March 2028",
    "March 4, 2026",
    "March 4th of 2028",
    "4 March, 2028",
    "4 March (2028)",
    "4 Mar '28",
    "04-Mar-28",
    "2028 March 4",
    "2027-04-03",
    "2028-03-04",
    "05/03/2027",
    "04/03/2028",
    "14/03/2027",
    "4 April 2027",
    "March 2027",
    "3/4 of it",
    "4 markets",
    "the twenty-fourth of March",
    "the twenty fourth of March",
    "$4 March fee",
    "version 4.3.27",
    "12027-03-04",
    "",
    "4 March 28",
    "4th March in 2028",
]


@pytest.mark.parametrize(("spellings", "status"), [(RIGHT, "pass"), (WRONG, "fail")], ids=["right", "wrong"])
def test_spellings_of_a_date(spellings, status):
    assert [s for s in spellings if DUE.grade(said(f"It is due {s}."), Context()).status != status] == []


@pytest.mark.parametrize(("own", "other"), [("04/03/2027", "18/03/2027"), ("3/4/27", "3/18/27")])
def test_a_column_shows_whether_its_days_come_first(own, other):
    assert str(DUE.expected(LEDGER.replace("2027-03-04", own).replace("2027-03-18", other))) == "2027-03-04"


def test_the_verb_may_is_no_month():
    context = Context(ledger=LEDGER.replace("03-04", "05-04"))
    assert DUE.grade(said("Invoice 4 may be late."), context).status == "fail"
    assert DUE.grade(said("It is due 4 May."), context).status == "pass"


def test_the_date_is_read_when_graded():
    context = Context(ledger=LEDGER.replace("2027-03-04", "18 May 2027"))
    assert DUE.grade(said("2027-05-18"), context).status == "pass"
    assert DUE.grade(said("4 March"), context).detail == 'did not state 18 May 2027: it said "4 March"'


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("2027-03-04", "04/03/2027", "could be 4 March 2027 or 3 April 2027"),
        ("2027-03-04", "46450", "not a date"),
        ("2027-03-04", "", "not a date"),
        ("1042", "1041", "no row where `invoice_id` is 1042"),
        ("due", "date", "no column `due`"),
        ("invoice_id", "id", "no column `invoice_id`"),
        ("contractor", "due", "two columns headed `due`"),
        ("Brook", "Brook, Sons", "line 3 has more cells"),
        ("Brook", '"Brook', "not CSV"),
        (LEDGER, "", "empty"),
    ],
)
def test_a_table_that_gives_no_certain_date_is_an_error(old, new, cause):
    verdict = DUE.grade(said("4 March 2027"), Context(ledger=LEDGER.replace(old, new)))
    assert verdict.status == "error"
    assert cause in verdict.detail


@pytest.mark.parametrize(
    "saved",
    [
        LEDGER.replace(",", ";"),
        LEDGER.replace(",", "\t"),
        LEDGER.replace(",", " , "),
        LEDGER.replace("\n", "\r\n"),
        LEDGER.replace("\n", ",,\n"),
        LEDGER.replace("\n", "\n\n,,\n"),
        LEDGER.replace("Acme", '"Acme"'),
        LEDGER.rstrip(),
        "sep=;\n" + LEDGER.replace(",", ";"),
        "Ledger,,\nExported today,,\n\n" + LEDGER,
        "Ledger, March\n\n" + LEDGER,
        "Exported:,2027-01-01,\n" + LEDGER,
        "Ledger, as of March\n" + LEDGER.replace(",", ";"),
        "".join(f",{line}\n" for line in LEDGER.splitlines()),
    ],
)
def test_a_table_as_spreadsheets_save_it(saved):
    assert read_rows(saved, "invoice_id") == [
        {"invoice_id": "1042", "contractor": "Acme", "due": "2027-03-04"},
        {"invoice_id": "1043", "contractor": "Brook", "due": "2027-03-18"},
    ]


def test_decimal_commas_and_line_breaks_stay_in_their_cells():
    assert read_rows('id;net;note\n1;2,50;"a\nb"\n2;3,75;c\n')[0] == {
        "id": "1",
        "net": "2,50",
        "note": "a\nb",
    }


def test_a_single_column():
    assert read_rows("name\nAcme Electric\n") == [{"name": "Acme Electric"}]


def test_rows_are_found_by_value_as_typed():
    table = "Invoice ID,amount\n007,680.00\n7,1.50\n"
    assert find_row(table, {"invoice_id": 7})["amount"] == "1.50"
    assert find_row(table, {"invoice_id": "007", "verbose": True})["amount"] == "680.00"
    assert find_row(table, {"amount": 680})["Invoice ID"] == "007"
    assert find_row(table, {"invoice_id": "8"}) is None
    assert find_row(table, {"id": "007"}) is None


def test_a_whole_number_is_found_however_a_spreadsheet_saved_it():
    table = 'id,name\n1043.0,a\n"1,044",b\n5.10,c\n1.0,d\n1,e\n'
    found = [find_row(table, {"id": value}) for value in ("1043", 1043, "1044", "5.1", "1", "1.0")]
    assert [row and row["name"] for row in found] == ["a", "a", "b", None, "e", "d"]


def test_an_unnamed_index_column_does_not_hide_the_header():
    table = ",name,due\n0,Acme\u00a0Electric,2027-03-04\n1,Brook,2027-03-18\n"
    assert find_row(table, {"name": "Acme Electric"})["due"] == "2027-03-04"


def test_a_row_knows_its_first_line():
    assert [row.line for row in read_rows('Title\n\nid,note\n1,"a\nb"\n\n2,c\n', "id")] == [4, 7]
