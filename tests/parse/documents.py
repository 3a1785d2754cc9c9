from clausewright.parse import parse_document
from clausewright.parse.syntax import SYNTAX
from tests.support import REPOSITORY, document

EXAMPLE = (REPOSITORY / "specs/invoice-review/spec.md").read_text(encoding="utf-8")

INPUTS = """
| Input | Type |
| --- | --- |
| `amount` | decimal, 2 places |
| `urgent` | yes/no |
| `work_type` | text |
"""
GOOD = document(inputs=INPUTS, conduct="- **9.1** Rule: is polite.")


def with_section(section, body):
    """A valid document but for this body. The section `topic` is 12, which is not a standard one."""
    if section == "topic":
        return f"{GOOD}\n## 12. Refunds\n\n{body}"
    return document(**{"inputs": INPUTS, "conduct": "- **9.1** Rule: is polite.", section: body})


def parsed(text):
    found, diagnostics = parse_document("spec.md", text)
    assert diagnostics == []
    return found


def topic_clauses(body):
    return [clause for clause in parsed(with_section("topic", body)).clauses if clause.id != "§9.1"]


def only_clause(text):
    (clause,) = topic_clauses(f"- **12.1** {text}")
    return clause


def codes(text):
    return [diagnostic.code for diagnostic in parse_document("spec.md", text)[1]]


PLACINGS = [
    *("{n} {t}", "**{n}** {t}", "§{n}. {t}", "- {n} {t}", "* **{n}** {t}", "  - {n} {t}", "  {n} {t}") * 3,
    *("### {n} {t}", "#### §{n} {t}", "## {n} {t}", "- ### {n} {t}", "1. {n} {t}", "- - {n} {t}"),
    *("      - {n} {t}", "    {n} {t}", "\t{n} {t}", "<p>{n} {t}</p>", "<b>{n}</b> {t}", "| {n} | {t} |"),
    *("| Clause | Rule |\n| - | - |\n| {n} | {t} |", "<!-- a --> {n} {t}", "[{n}](#a) {t}"),
]
CLUTTER = [
    "---",
    "===",
    "> A remark.",
    "<!-- a -->",
    "<div>",
    "### Cards",
    "  more",
    "- more",
    "[a]: b",
    "<pre>",
]
WORDINGS = ["Is brief.", "is kind", "Uses `a`.", "Does these:", "Refuse: tax. Redirect: none.", "a ` b"]


def random_body(chance, wordings=WORDINGS):
    """Clauses placed in any way that Markdown allows or does not, and their numbers."""
    numbers = [f"12.{count}" for count in range(1, chance.randint(2, 5))]
    if chance.random() < 0.2:
        chance.shuffle(numbers)
    lines = []
    for number in numbers:
        lines.append(chance.choice(PLACINGS).format(n=number, t=chance.choice(wordings)))
        if chance.random() < 0.25:
            lines.append(chance.choice(CLUTTER))
    return "".join(line + chance.choice(("\n", "\n\n")) for line in lines), numbers


PIECES = [
    *"\n\n\n `\"'*_|>#-:.,()[]<\\\t§\r\0\x0b\x85\u2028\ufeff²٣",
    *(
        "```",
        "<!--",
        "-->",
        "---",
        "    ",
        "\n- ",
        "\n1. ",
        "\n## ",
        "\n### ",
        "5.1 ",
        "<br>",
        "&#10;",
        "[!NOTE]",
    ),
    *("not ", " and ", " when ", " to ", "the ", "none", "Redirect:", "count(", "[a]: b", "(informative)"),
    *(form.opening for form in SYNTAX.values()),
]


def damaged(chance):
    text = EXAMPLE
    for _ in range(chance.randint(1, 12)):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(PIECES) + text[at + chance.choice((0, 0, 1, 9, 40)) :]
    return text
