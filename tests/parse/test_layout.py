"""Where clauses start and end, and what their text is."""

import re

import pytest

from clausewright.model import forms
from clausewright.parse import parse_document
from tests.parse.documents import EXAMPLE, GOOD, codes, only_clause, parsed, topic_clauses, with_section

LAYOUTS = {
    "§12.1 A.\n\n**12.2.** B.\n\n12.10 C.": "12.1 A.;12.2 B.;12.10 C.",
    "12.1a D.\n\n__§ 12.3__ E.\n\n[12.4](#a) F.\n\n**12.5**Gives.": "12.1a D.;12.3 E.;12.4 F.;12.5 Gives.",
    "### 12.1 Be brief\n\n- 12.2 A.": "12.1 Be brief;12.2 A.",
    "12.1 A.\n12.2 B\nb.\n**12.2.1** C.\n12.3 D.": "12.1 A.;12.2 B b.;12.2.1 C.;12.3 D.",
    "12.1 is kind\n12.2 is brief": "12.1 is kind;12.2 is brief",
    "**12.1 A\na.**": "12.1 A a.",
    '<a id="x"></a>12.1 A.': "12.1 A.",
    "- 12.1 A.\n\n  More.\n  - Detail.\n  - 12.1.1 B.\n\n  Last.": "12.1 A. More. Detail. Last.;12.1.1 B.",
    "- 12.1 A.\n  - One detail.\n  - Another.": "12.1 A. One detail. Another.",
    "3. A.\n4. B.\n   1. C.\n5. **12.9** D.": "12.3 A.;12.4 B.;12.4.1 C.;12.9 D.",
    "1. A.\n1. B.\n1. C.": "12.1 A.;12.2 B.;12.3 C.",
    "### 12.1 A\n\nText.\n\n#### Why\n\nMore.\n\n### 12.2 B": "12.1 A Text. Why More.;12.2 B",
    "### 12.1 Cards\n\n> A remark.\n\n- 12.1.1 A.\n\n### Cash\n\n12.2 B.": "12.1.1 A.;12.2 B.",
    "### 12.1 Cards\n\n1. A.\n2. B.": "12.1.1 A.;12.1.2 B.",
    "### 12.1 Escalate when asked\n\n- 12.1.1 A.": "12.1 Escalate when asked;12.1.1 A.",
    "12.1 A.\n---\n\n12.2 B.": "12.1 A.;12.2 B.",
    "| Clause | Rule |\n|-|-|\n| 12.1 | A. |\n| | |\n| 12.2 B | b. |": "12.1 A.;12.2 B | b.",
    "- 12.1 Fees.\n\n  | Tier | Fee |\n  |-|-|\n  | Gold | 0 |": "12.1 Fees. Tier | Fee Gold | 0",
    "- 12.1 It is\n  2.5 times more, as\n  §4.1 says.": "12.1 It is 2.5 times more, as §4.1 says.",
    "12.1 A. <!-- was\n12.2 B. -->": "12.1 A.",
    "12.1 A.\n\n> 12.2 B.\n\n```\n12.3 C.\n```\n\n<!--\n12.4 D.\n-->\n\n[x]: https://example.com": "12.1 A.",
    "12.1 A.\n\n### Notes (informative)\n\n12.2 B.\n\n### More\n\n12.3 C.": "12.1 A.;12.3 C.",
    "12.1 A.\n\n## Notes (Informative)\n\nNever mind.\n\n### 12.2 B": "12.1 A.",
    "> [!IMPORTANT]\n> 12.1 A.": "12.1 A.",
}


@pytest.mark.parametrize(("body", "clauses"), LAYOUTS.items())
def test_clauses_are_neither_lost_nor_invented(body, clauses):
    assert ";".join(f"{clause.id[1:]} {clause.text}" for clause in topic_clauses(body)) == clauses


@pytest.mark.parametrize(
    "body",
    [
        "### 12.1 Large sums\n\nEscalate to legal when asked.",
        "### 12.1\n\nEscalate to legal when asked.",
        "| Clause | Topic | Rule |\n|-|-|-|\n| 12.1 | Large sums | Escalate to legal when asked. |",
    ],
)
def test_a_form_may_follow_a_title(body):
    assert [clause.form for clause in topic_clauses(body)] == [forms.Escalate("legal")]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (GOOD.replace("\n## ", "\nEscalate to legal when asked.\n\n## ", 1), "CW108"),
        (GOOD.replace("\n## ", "\nIt pays. Irreversible action `pay`: sends money.\n\n## ", 1), "CW108"),
        (with_section("topic", "12.1 A.\n\n### Never share data\n\n> It is the law."), "CW103"),
        (with_section("topic", "12.1 A.\n\n## Never share data\n\n> It is the law."), "CW103"),
        (GOOD.replace("1.0.0", "null"), "CW101"),
    ],
    ids=["form in the introduction", "later sentence", "heading", "section", "null version"],
)
def test_what_would_drop_out_is_reported(text, code):
    assert codes(text) == [code]


def test_a_clause_knows_its_place_and_what_stands_above_it():
    text = with_section(
        "topic", "### Cards\n\n12.1 It does not:\n\n- **12.2** Store\n  them.\n  - 12.2.1 Ever."
    )
    _, _, second, third = parsed(text).clauses
    lines = text.split("\n")
    assert lines[second.place.line - 1][second.place.column - 1 :].startswith("12.2**")
    assert lines[second.last_line - 1] == "  them."
    assert (third.section, third.context) == ("Refunds", ("Cards", "It does not:", "Store them."))


@pytest.mark.parametrize("version", ["1.10", "007", "2026-01-02", "no", "1e3"])
def test_the_version_stays_as_typed(version):
    assert parsed(GOOD.replace("1.0.0", version)).version == version
    assert parsed(GOOD.replace("1.0.0", f"'{version}' # why")).version == version


WORDS = 'Says "it\'s paid" only if `a_b > 1`, a_b or 2 * 3 & so on.'


@pytest.mark.parametrize(
    "text",
    [
        WORDS.replace(" only", "\n  only").replace("b >", "b\n      >"),
        WORDS.replace("only", "**only**").replace("Says", "_Says_").replace("so on", "<em>so on</em>"),
        WORDS.replace('"it\'s paid"', "“it’s paid”"),
        WORDS.replace(" ", "\xa0").replace("only", "on\xadly\u200b \t"),
        WORDS.replace(" only", "\\\n  only").replace("*", "\\*").replace("&", "&amp;"),
        WORDS.replace("`a_b > 1`", "`` a_b > 1 ``") + " <!-- a remark -->",
    ],
)
def test_typesetting_leaves_the_text_alone(text):
    assert only_clause(text).text == WORDS


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("Pays `a*b*c`.", "Pays `abc`."),
        ("Pays twice.", "Pays ~~twice~~."),
        ("Pays [it](a.md).", "Pays [it](b.md)."),
        ("Says <name>.", "Says <date>."),
        ("Pays.\n\n  Once.", "Pays.\n\n  Twice."),
        ("Pays.\n\n      once", "Pays.\n\n      twice"),
        ("Pays.\n  <div>once</div>", "Pays.\n  <div>twice</div>"),
        ("Pays.\n\n  | Once |\n  |-|\n  | a |", "Pays.\n\n  | Twice |\n  |-|\n  | a |"),
    ],
)
def test_any_change_of_words_changes_the_text(before, after):
    assert only_clause(before).text != only_clause(after).text


def headings(change):
    return lambda text: re.sub(r"^#.*", lambda found: change(found[0]), text, flags=re.MULTILINE)


SAVED = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "no final newline": str.rstrip,
    "a blank line first": lambda text: "\n" + text,
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "tabs": lambda text: text.replace("- **", "-\t**").replace("** ", "**\t").replace(": ", ":\t"),
    "curly quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text).replace("'", "’"),
    "unpadded tables": lambda text: re.sub(r" *\| *", "|", text),
    "star bullets": lambda text: text.replace("\n- ", "\n* "),
    "plus bullets": lambda text: text.replace("\n- ", "\n+ "),
    "no bullets": lambda text: text.replace("\n- ", "\n"),
    "bold keywords": lambda text: re.sub(
        r"(Refuse:|Redirect|Escalate|Interim:|Source)(?=[ :])", r"**\1**", text
    ),
    "behavior": lambda text: text.replace("behaviour", "behavior"),
    "upper-case headings": headings(str.upper),
    "deeper headings": headings(lambda line: "#" + line),
    "deeper sections": headings(lambda line: line.replace("## ", "#### ")),
    "shallower sections": headings(lambda line: line.replace("## ", "# ")),
    "one section deeper": lambda text: text.replace("## 5.", "### 5."),
    "section signs": headings(lambda line: re.sub(r"(\d+)\.", r"§\1", line)),
    "unnumbered sections": headings(lambda line: re.sub(r"\d+\. ", "", line)),
    "bold, closed headings": headings(lambda line: re.sub(r" (.*)", r" **\1** ##", line)),
    "underlined headings": lambda text: re.sub(r"\n## \d+\. (.*)", r"\n\1\n-----", text),
}


def meaning(text):
    document = parsed(text)
    return document.version, document.inputs, [(c.id, c.text, c.form) for c in document.clauses]


@pytest.mark.parametrize("how", SAVED)
def test_a_file_as_people_save_it(how):
    assert SAVED[how](EXAMPLE) != EXAMPLE
    assert meaning(SAVED[how](EXAMPLE)) == meaning(EXAMPLE)


OVER_A_LIMIT = {
    "size": lambda: GOOD + "x" * 16_000_000,
    "paragraph": lambda: with_section("topic", "12.1 " + "[*a" * 40_000),
    "lists": lambda: with_section("topic", "".join(f"{'  ' * n}- 12.{n} A.\n" for n in range(200))),
    "quotes": lambda: with_section("topic", ">" * 5000 + " a"),
    "front matter": lambda: GOOD.replace("1.0.0", "1\nx: " + "y" * 100_000),
    "negations": lambda: with_section("topic", f"12.1 Escalate when `{'not ' * 5000}a`."),
    "comparisons": lambda: with_section("topic", f"12.1 Escalate when `{' or '.join(['a > 1'] * 33)}`."),
}


@pytest.mark.parametrize("what", OVER_A_LIMIT)
def test_a_limit_is_refused_by_name(what):
    assert codes(OVER_A_LIMIT[what]()) == ["CW123"]


def test_the_limits_themselves_are_allowed():
    assert len(topic_clauses("".join(f"{'  ' * n}- 12.{n} A.\n" for n in range(20)))) == 20
    assert len(only_clause(f"Escalate when `{' or '.join(['a > 1'] * 32)}`.").form.condition.operands) == 32


def test_a_clause_that_cannot_be_read_is_still_returned_with_the_others():
    document, diagnostics = parse_document(
        "spec.md", with_section("topic", "12.1 Refuse: tax.\n\n12.2 Is kind.")
    )
    assert [(clause.id, clause.form) for clause in document.clauses[1:]] == [
        ("§12.1", None),
        ("§12.2", forms.Rule()),
    ]
    assert [diagnostic.clause for diagnostic in diagnostics] == ["§12.1"]
