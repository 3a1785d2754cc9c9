import csv
import hashlib
import html
import io
import json
import re

import markdown
import pytest
from markdown_it import MarkdownIt

from tests.matrix.pages import AWKWARD, matrices, open_gaps, write_awkward_spec
from tests.support import document

RENDERERS = {
    "github": MarkdownIt("commonmark").enable(["table", "strikethrough"]).render,
    "mkdocs": lambda text: markdown.markdown(text, extensions=["tables", "attr_list", "fenced_code", "toc"]),
}


def records(text):
    return list(csv.DictReader(io.StringIO(text, newline="")))


def test_json_traces_both_ways(example):
    matrix = json.loads(matrices(example)["json"])
    digest = hashlib.sha256(example.read("specs/invoice-review/spec.md").encode()).hexdigest()
    assert (matrix["format"], matrix["complete"], matrix["uncovered"]) == (1, True, [])
    assert (
        matrix["document"].items() >= {"name": "invoice-review", "version": "1.2.0", "sha256": digest}.items()
    )
    forwards = {
        (case, clause["id"], required["kind"])
        for clause in matrix["clauses"]
        for required in clause["required"]
        for case in required["cases"]
    }
    assert forwards == {(case["id"], case["clause"], case["kind"]) for case in matrix["cases"]}
    conflict = next(case for case in matrix["cases"] if case["kind"] == "conflict")
    assert {"answers", 'mentions "40"', 'does not mention "55"'} < set(conflict["asserts"])
    assert [rule["clause"] for rule in matrix["standing_rules"]] == ["§4.1", "§7.1", "§7.2", "§7.3"]


def test_every_format_shows_assertions_boundaries_and_standing_rules(example):
    for text in matrices(example).values():
        for words in ("never escalates", "at amount = 2499.99", "every answer"):
            assert words in text


def test_every_format_names_the_gaps(example):
    made = matrices(open_gaps(example))
    gaps = {"§1.1": "stale", "§1.2": "skeleton", "§6.3": "missing"}
    matrix = json.loads(made["json"])
    assert (matrix["complete"], matrix["score"]) == (False, {"covered": 23, "clauses": 26})
    assert {c["id"]: c["required"][0]["state"] for c in matrix["clauses"] if not c["covered"]} == gaps
    assert {row["clause"]: row["state"] for row in records(made["csv"]) if row["covered"] == "no"} == gaps
    assert "Incomplete: 23 of 26 clauses covered.**\n\nUncovered: §1.1, §1.2, §6.3." in made["md"]


def test_an_unfilled_boundary_is_a_gap_though_its_kind_has_a_case(example):
    example.replace("specs/invoice-review/cases.yaml", "amount: 10000.01", "amount: 20000")
    made = matrices(example)
    assert re.search(r"\[§5.1\].*`meets` case in which.*amount = 10000.01, is missing", made["md"])
    states = [row["state"] for row in records(made["csv"]) if row["kind"] == "boundary"]
    assert sorted(states) == ["filled"] * 5 + ["missing"]


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("cases.yaml", "- clause: §1.1", "- {clause: §77.1, kind: asked, say: Hi.}\n- clause: §1.1", "§77.1"),
        ("spec.md", "## 6. Refusals", "```\n## 6. Refusals", "fence"),
    ],
)
def test_an_error_makes_every_format_incomplete(example, file, old, new, words):
    example.replace(f"specs/invoice-review/{file}", old, new)
    made = matrices(example)
    assert all(words in text for text in made.values())
    assert json.loads(made["json"])["complete"] is False
    assert "✗ Incomplete" in made["md"] and "✗ Incomplete" in made["html"]
    assert records(made["csv"])[0]["state"] == "error"


@pytest.mark.parametrize("renderer", RENDERERS)
def test_users_text_stays_text_in_markdown(project, renderer):
    write_awkward_spec(project)
    page = RENDERERS[renderer](matrices(project, "odd")["md"])
    tags = {"h1", "h2", "h3", "p", "strong", "a", "code", "br", "table", "thead", "tbody", "tr", "th", "td"}
    assert set(re.findall(r"<(\w+)", page)) <= tags
    cells = [cell.replace("<br>", "\n") for cell in re.findall(r"<td>(.*?)</td>", page)]
    shown = [html.unescape(re.sub("<[^>]*>", "", cell)) for cell in cells]
    for text in AWKWARD:
        assert f"The user says: {text}" in shown
        assert f'mentions "{text.replace(chr(34), "")}"' in "\n".join(shown)
    assert "§9.1 Rule: keeps a | <b> and c_d apart." in shown
    assert set(re.findall(r'href="#([^"]*)"', page)) <= set(re.findall(r'id="([^"]*)"', page))


def test_a_clause_is_shown_with_what_it_stands_under(project):
    rules = "\n## 9. Manners\n\n### The agent does not\n\n- **9.1** Swear.\n"
    project.write("specs/polite/spec.md", document() + rules)
    for text in matrices(project, "polite").values():
        assert text.count("The agent does not") == text.count("Swear.") > 0


def test_the_csv_has_no_formula(project):
    write_awkward_spec(project)
    rows = records(matrices(project, "odd")["csv"])
    assert [cell for row in rows for cell in row.values() if cell.lstrip().startswith(tuple("=+-@"))] == []
    assert (rows[-1]["section"], rows[-1]["text"]) == ("'@Sums & a < b", "'=1+1 is never sent.")
    assert {row["scenario"] for row in rows} > {f"The user says: {text}" for text in AWKWARD}
    assert [row["state"] for row in rows if row["clause"] == "§1.2"] == ["waived"]


def test_a_strict_mkdocs_build_takes_the_matrix(example):
    write_awkward_spec(example)
    example.write("pyproject.toml", '[tool.clausewright]\ndocs = "docs/matrices"\n')
    example.write("mkdocs.yml", "site_name: Test\nvalidation: {anchors: warn, unrecognized_links: warn}\n")
    example.cli("compile", expect=1)
    example.run("mkdocs", "build", "--strict", expect=0)
    assert "<table>" in example.read("site/matrices/odd/index.html")


@pytest.mark.parametrize("renderer", RENDERERS)
def test_a_sections_title_stays_text_in_markdown(project, renderer):
    project.write("specs/odd/spec.md", document() + "\n## 9. This | that in C#\n\n- **9.1** Rule: a.\n")
    page = RENDERERS[renderer](matrices(project, "odd")["md"])
    assert ">This | that in C#</h3>" in html.unescape(page)
