"""[tool.clausewright] in pyproject.toml."""

import pytest

from clausewright.model.diagnostics import DiagnosticError
from clausewright.workspace.project import open_project
from clausewright.workspace.state import state_folder
from tests.build.helpers import add_spec, contents
from tests.manual import examples


def test_the_documented_settings_move_every_folder(project):
    project.write("pyproject.toml", examples("commands", "toml")[0])
    add_spec(project, folder="agents/specs").cli("compile", expect=0)
    project.cli("check", expect=0)
    folders = {path.rpartition("/")[0] for path in contents(project)}
    assert folders == {"", "agents/specs/pay", "agents/generated/pay", "docs/matrices"}
    assert project.read("docs/matrices/pay.md") == project.read("agents/generated/pay/traceability.md")


@pytest.mark.parametrize(
    "text",
    [
        '[tool.clausewright]\nspecs = "règles du jeu"',
        '\ufeff[tool.clausewright]\r\nspecs = "./règles du jeu/"\r\n',
        "[tool]\nclausewright = { specs = 'x\\..\\règles du jeu' }\n",
    ],
)
def test_settings_as_people_save_them(project, text):
    project.write("pyproject.toml", text.encode())
    assert open_project(project.root).specs == "règles du jeu"


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        ('spec = "a"', "unknown setting `spec`"),
        ("specs = 3", "must be a folder's path"),
        ("docs = true", "must be a folder's path"),
        ('generated = ""', "cannot be the project's root"),
        ('generated = "a/.."', "cannot be the project's root"),
        ('docs = ".git/hooks"', "nor be in .git"),
        ('generated = "../elsewhere"', "outside the project"),
        ('docs = "/tmp/docs"', "outside the project"),
        ("docs = 'C:\\docs'", "outside the project"),
        ('generated = "specs"', "overlaps"),
        ('generated = "Specs/out"', "overlaps"),
        ('specs = "generated/specs"', "overlaps"),
        ('docs = "generated/docs"', "overlaps"),
        ("docs = docs", "not valid TOML"),
        ('docs = "docs', "not valid TOML"),
    ],
)
def test_a_bad_setting_is_an_error_at_its_line(project, line, expected):
    project.write("pyproject.toml", f'[tool.other]\ndocs = "x"\n\n[tool.clausewright]\n{line}')
    with pytest.raises(DiagnosticError) as raised:
        open_project(project.root)
    [finding] = raised.value.diagnostics
    assert expected in finding.message
    assert finding.place[:2] == ("pyproject.toml", 5)


def test_every_bad_setting_is_reported_and_nothing_is_written(small):
    small.write("pyproject.toml", '[tool.clausewright]\ndoc = "docs"\ngenerated = ".."\n')
    output = small.cli("compile", expect=1).stdout
    assert "Did you mean `docs`?" in output and "outside the project" in output
    assert len(contents(small)) == 3


def test_the_state_folder_hides_from_git(project):
    project.git("init")
    project.write(f"{state_folder(project.root, 'runs', 'pay')}/1.jsonl", "{}")
    assert project.git("status", "--porcelain").stdout == ""


@pytest.mark.parametrize("table", ["clausewright", "tool.Clausewright"])
def test_settings_under_a_mistaken_heading_are_not_ignored(small, table):
    small.write("pyproject.toml", f'[project]\nname = "mine"\n[{table}]\ndocs = "docs"\n')
    assert "pyproject.toml:3:1: error[CW004]" in small.cli("check", "--format", "concise", expect=1).stdout
