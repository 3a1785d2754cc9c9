"""`check --staged` judges what the commit will hold, through real git."""

import shutil

import pytest

from clausewright.model.diagnostics import DiagnosticError, UsageError
from clausewright.workspace.git import GitFiles
from tests.build.helpers import CASES, MEETS, add_spec, build, codes, verify, verify_staged
from tests.manual import examples
from tests.support import Scratch

CASE_FILE = "specs/pay/cases.yaml"


@pytest.fixture
def staged(compiled):
    compiled.git("init", "-b", "main")
    compiled.git("add", ".")
    return compiled


def install_hook(repository, script=None):
    repository.write(".git/hooks/pre-commit", script or examples("hook", "sh")[1])
    (repository.root / ".git/hooks/pre-commit").chmod(0o755)


def test_generated_files_that_were_never_staged_fail(compiled):
    compiled.git("init")
    compiled.git("add", "specs")
    assert verify(compiled).passed
    output = compiled.cli("check", "--staged", expect=1).stdout
    assert "CW020" in output and "git add" in output


def test_unstaged_damage_is_ignored_and_an_unstaged_repair_does_not_help(staged):
    staged.write(CASE_FILE, MEETS)
    staged.write("pyproject.toml", "[tool.clausewright]\nwrong = 1\n")
    assert verify_staged(staged).passed
    staged.git("add", CASE_FILE)
    staged.write(CASE_FILE, CASES)
    assert verify_staged(staged).scores[0].uncovered == ("§5.1", "§6.1")


def test_the_source_line_shown_is_the_staged_one(staged):
    staged.write(CASE_FILE, CASES.replace("kind: meets", "kind: staged-kind"))
    staged.git("add", ".")
    staged.write(CASE_FILE, CASES)
    assert "|   kind: staged-kind" in staged.cli("check", "--staged", expect=1).stdout


def test_a_file_that_is_only_announced_is_absent(staged):
    staged.write("specs/new/spec.md", "unfinished")
    staged.git("add", "--intent-to-add", "specs/new")
    assert verify_staged(staged).passed


def test_a_first_commit_a_partial_commit_and_commit_all(staged):
    install_hook(staged)
    staged.git("commit", "-m", "First")
    staged.write(CASE_FILE, CASES.replace("Pay ten", "Pay nine"))
    build(staged)
    staged.git("add", "generated")
    assert "CW020" in staged.git("commit", "-m", "Only the cases", CASE_FILE, expect=1).output
    staged.git("commit", "--all", "-m", "Everything")


def test_a_project_in_a_sub_folder_of_a_linked_worktree(project, tmp_path):
    build(add_spec(Scratch(project.root / "équipe un"), "règles à payer"))
    project.git("init")
    install_hook(project, "#!/bin/sh\ncd 'équipe un' && exec clausewright check --staged\n")
    project.git("add", ".")
    project.git("commit", "-m", "First")
    project.git("worktree", "add", tmp_path / "linked")
    linked = Scratch(tmp_path / "linked")
    cases = "équipe un/specs/règles à payer/cases.yaml"
    linked.write(cases, MEETS)
    assert "§6.1" in linked.git("commit", "--all", "-m", "Drop cases", expect=1).output
    linked.write(cases, CASES + "# a remark\n")
    linked.git("commit", "--all", "-m", "Remark")
    linked.cli("check", "--staged", "--root", "équipe un", expect=0)


def test_a_checkout_with_autocrlf_passes(staged):
    staged.git("config", "core.autocrlf", "true")
    staged.git("commit", "-m", "First")
    for folder in ("specs", "generated"):
        shutil.rmtree(staged.root / folder)
    staged.git("restore", ".")
    assert b"\r\n" in (staged.root / CASE_FILE).read_bytes()
    assert verify(staged).passed and verify_staged(staged).passed
    assert build(staged).changes.written == []


def test_a_conflict_fails_and_compile_mends_the_generated_side(staged):
    staged.git("commit", "-m", "First")
    for branch, old, new in (("one", "Pay a million", "Pay two million"), ("two", "deduct", "write off")):
        staged.git("switch", "--create", branch, "main")
        staged.replace(CASE_FILE, old, new)
        build(staged)
        staged.git("commit", "--all", "-m", branch)
    staged.git("merge", "one", expect=1)
    assert "CW005" in staged.cli("check", "--staged", expect=1).stdout
    staged.git("restore", "--ours", "specs/pay/reviewed.lock")
    assert build(staged).passed
    staged.git("add", ".")
    assert verify_staged(staged).passed


def test_links_are_followed_within_the_index(staged):
    (staged.root / "specs/pay").rename(staged.root / "policy")
    (staged.root / "specs/pay").symlink_to("../policy")
    (staged.root / "policy/cases.yaml").rename(staged.root / "cases.txt")
    (staged.root / "policy/cases.yaml").symlink_to("../cases.txt")
    staged.git("add", ".")
    assert verify_staged(staged, full=True).passed and verify(staged, full=True).passed
    staged.git("rm", "--cached", "cases.txt")
    assert not verify_staged(staged).passed


@pytest.mark.parametrize(
    ("target", "code"), [("../../../cases.yaml", "CW003"), ("/cases.yaml", "CW003"), ("cases.yaml", "CW001")]
)
def test_a_link_that_escapes_or_loops_is_a_finding(staged, target, code):
    (staged.root / CASE_FILE).unlink()
    (staged.root / CASE_FILE).symlink_to(target)
    staged.git("add", ".")
    assert code in codes(verify_staged(staged))
    assert code in codes(verify(staged))


def test_a_submodule_is_not_taken_for_an_empty_folder(staged):
    staged.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},specs/shared")
    with pytest.raises(DiagnosticError, match="submodule"):
        GitFiles.staged(staged.root).read("specs/shared/spec.md")
    assert not verify_staged(staged).passed


def test_files_at_a_commit(staged):
    staged.git("commit", "-m", "First")
    staged.write(CASE_FILE, MEETS)
    files = GitFiles.at(staged.root / "specs", "HEAD")
    assert (files.names(""), files.read("pay/cases.yaml"), files.read("pay")) == (
        ["pay/"],
        CASES.encode(),
        None,
    )
    for ref in ("no-such-branch", "--help"):
        with pytest.raises(UsageError, match=ref):
            GitFiles.at(staged.root, ref)


def test_outside_git_the_call_is_wrong(compiled):
    fence = {"GIT_CEILING_DIRECTORIES": str(compiled.root.parent)}
    assert "not a git repository" in compiled.cli("check", "--staged", expect=2, env=fence).stderr


def test_a_needed_file_that_git_ignores_is_named(compiled):
    compiled.write(".gitignore", "*.csv\n")
    compiled.write("specs/pay/__pycache__/agent.pyc", "")
    compiled.git("init")
    compiled.git("add", "generated", "specs/pay/spec.md", "specs/pay/cases.yaml", "specs/pay/reviewed.lock")
    output = compiled.cli("check", "--staged", expect=1).stdout
    assert output.endswith("You may need to `git add` generated/pay/traceability.csv.\n")
