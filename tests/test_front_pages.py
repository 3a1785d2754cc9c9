"""The README and the tutorial, followed as a newcomer would, and the manual as a site."""

import re
import shutil

from tests.manual import README, assert_shows, examples, follow, page, steps
from tests.support import REPOSITORY


def test_the_first_screen_is_what_the_example_gives(example):
    spec = example.read("specs/invoice-review/spec.md")
    assert set(examples(README, "markdown")[0].splitlines()) <= set(spec.splitlines())
    example.cli("compile", expect=0)
    assert examples(README, "python")[0] in example.read(
        "generated/invoice-review/test_invoice_review_refusals.py"
    )

    cases = "specs/invoice-review/cases.yaml"
    example.write(cases, re.sub(r"- clause: §6\.1\n(  .*\n)+", "", example.read(cases)).encode())
    [(command, shown)] = steps(examples(README, "console")[0])
    assert_shows(example.run("sh", "-c", command, expect=1).output, shown)


def test_one_command_sets_up_and_runs_the_examples(project, source_repository):
    project.git("clone", source_repository.root, ".")
    shutil.copytree(REPOSITORY / "specs", project.root / "specs")
    output = project.run("sh", "-c", examples(README, "sh")[0], expect=0).output
    assert len(re.findall(r"(\d+) of \1 clauses upheld", output)) == len(
        list(REPOSITORY.glob("specs/*/spec.md"))
    )


def test_the_tutorial_and_the_readmes_way_into_it(project, source_repository):
    address = {"CLAUSEWRIGHT_URL": source_repository.root.as_uri()}
    follow(project, "tutorial", **address)
    assert (project.root / ".venv/bin/clausewright").exists()

    [start] = (block for block in examples(README, "sh") if "clausewright init" in block)
    output = project.run("bash", "-ec", f". .venv/bin/activate\n{start}", expect=0, env=address).output
    assert "spec.md, with 4 clauses" in output


def test_the_manual_builds_in_strict_mkdocs(project):
    project.run("mkdocs", "build", "-f", REPOSITORY / "mkdocs.yml", "-d", project.root / "site", expect=0)
    assert "§5.2" in project.read("site/matrices/invoice-review/index.html")


def test_the_readme_links_every_page():
    linked = set(re.findall(r"\]\(docs/([\w-]+\.md)\)", page(README)))
    assert linked == {path.name for path in REPOSITORY.glob("docs/*.md")}


def test_the_benchmark_starts_and_prints_the_tables_of_its_page(project):
    """Asked for no row, it times nothing."""
    command = examples("speed", "sh")[0].strip()
    printed = project.run("sh", "-c", f'cd "{REPOSITORY}" && {command} "^$"', expect=0).stdout
    headings = [line for line in printed.splitlines() if line.startswith("| Work")]
    assert len(headings) == 2 and set(headings) <= set(page("speed").splitlines())
