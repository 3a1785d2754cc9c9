"""The command group, its output formats and docs/commands.md."""

import json
import os
import pty
import re
import subprocess
import sys

import click
import pytest

from clausewright.cli import main
from clausewright.cli.group import COMMANDS, group
from clausewright.model.diagnostics import RefusalError
from tests.build.helpers import CASES, MEETS, add_spec, build
from tests.manual import examples, page
from tests.support import BIN, Scratch, clean_environment

NAMES = [name for commands in COMMANDS.values() for name in commands]
PAGE = page("commands")


def test_help_groups_the_commands_and_loads_none_of_them(project):
    script = "import sys; from clausewright.cli import main\ntry: main()\nfinally: print(*sys.modules)"
    output = project.run(sys.executable, "-c", script, "--help", expect=0).stdout
    assert re.search(r"Build the suite:\n  compile .*\n  check ", output)
    assert not {f"clausewright.cli.{name}" for name in NAMES} & set(output.split())


@pytest.mark.parametrize("name", NAMES)
def test_each_command_loads_has_help_and_is_documented(name):
    assert group.get_command(click.Context(group), name).help
    linked = re.search(rf"\[`{name}`\]\(([\w-]*)", PAGE)[1] or "commands"
    assert re.search(rf"(clausewright |`){name}\b", page(linked))


def test_version_through_python_dash_m(project):
    output = project.run(sys.executable, "-m", "clausewright", "--version", expect=0).stdout
    assert re.fullmatch(r"clausewright \d\S+\n", output)


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["compil"], "Did you mean `compile`?"),
        (["compile", "pey"], "Did you mean `pay`?"),
        (["check", "../pay"], "There is no"),
        (["check", "--format", "xml"], "xml"),
        (["check", "--root", "nowhere"], "nowhere"),
    ],
)
def test_a_wrong_call_exits_2(small, arguments, expected):
    assert expected in small.cli(*arguments, expect=2).stderr
    assert not (small.root / "generated").exists()


@pytest.mark.parametrize("arguments", [["check"], ["check", "pay"]])
@pytest.mark.parametrize(
    ("error", "status", "expected"),
    [
        (RefusalError("Not now."), 1, "error: Not now."),
        (PermissionError(13, "Permission denied", "a.txt"), 1, "a.txt: Permission denied"),
        (KeyError("x"), 1, "CLAUSEWRIGHT_DEBUG"),
        (KeyboardInterrupt(), 130, "interrupted"),
    ],
)
def test_no_failure_shows_a_traceback(monkeypatch, capsys, arguments, error, status, expected):
    def fail(*_):
        raise error

    monkeypatch.delenv("CLAUSEWRIGHT_DEBUG", raising=False)
    monkeypatch.setattr("clausewright.cli.building.open_project", fail)
    monkeypatch.setattr(sys, "argv", ["clausewright", *arguments])
    with pytest.raises(SystemExit) as raised:
        sys.exit(main())
    [line] = capsys.readouterr().err.splitlines()
    assert raised.value.code == status and expected in line


def test_the_documented_commands_run(example):
    example.run("sh", "-ec", "".join(examples("commands", "sh")), expect=0)


def test_json_is_as_documented(example):
    [documented] = map(json.loads, examples("commands", "json"))
    build(example)
    first_case = example.read("specs/invoice-review/cases.yaml").partition("\n\n")[0]
    example.replace("specs/invoice-review/cases.yaml", first_case, "")
    actual = json.loads(example.cli("check", "--format", "json", expect=1).stdout)
    actual["diagnostics"] = [actual["diagnostics"][0] | {"message": "…", "fix": "…"}]
    assert actual == documented
    compiled = json.loads(example.cli("compile", "--format", "json", expect=1).stdout)
    assert compiled.keys() - actual.keys() == {"written", "removed", "skeletons"}


def test_json_holds_errors_in_the_settings_too(small):
    small.write("pyproject.toml", "[tool.clausewright]\nwrong = 1\n")
    report = json.loads(small.cli("compile", "--format", "json", expect=1).stdout)
    assert (report["passed"], report["diagnostics"][0]["code"]) == (False, "CW004")


def test_github_annotations_are_escaped_and_placed_from_the_checkouts_top(project):
    inner = add_spec(Scratch(project.root / "a,b"))
    inner.write("specs/pay/cases.yaml", CASES.replace("kind: refused", "kind: 50%"))
    top = {"GITHUB_WORKSPACE": str(project.root)}
    output = inner.cli("check", "--format", "github", env=top, expect=1).stdout
    [line] = [line for line in output.splitlines() if "line=10," in line and "cases.yaml" in line]
    assert line.startswith("::error file=a%2Cb/specs/pay/cases.yaml,line=10,col=9,") and "50%25" in line


@pytest.mark.parametrize(("no_colour", "coloured"), [("", True), ("1", False)])
def test_colour_only_on_a_terminal(project, no_colour, coloured):
    assert "\x1b[" not in project.cli("check", expect=1).output
    reader, terminal = pty.openpty()
    environment = clean_environment() | {"TERM": "xterm", "NO_COLOR": no_colour}
    subprocess.run([BIN / "clausewright", "check"], cwd=project.root, env=environment, stdout=terminal)
    output = os.read(reader, 4096)
    os.close(reader), os.close(terminal)
    assert b"CW010" in output and (b"\x1b[" in output) == coloured


def test_clause_numbers_survive_an_ascii_locale(small):
    small.write("specs/pay/cases.yaml", MEETS)
    assert "§6.1" in small.cli("check", env={"PYTHONIOENCODING": "ascii"}, expect=1).stdout


def test_a_closed_pipe_is_quiet(compiled):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [BIN / "clausewright", "check"], cwd=compiled.root, stdout=writer, stderr=subprocess.PIPE
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("typed", "offered"), [("comp", "compile"), ("check --st", "--staged"), ("check p", "pay")]
)
def test_completion_in_bash(small, typed, offered):
    setup = re.search(r"- bash: `(.*)`", PAGE)[1]
    words = f"COMP_WORDS=(clausewright {typed}); COMP_CWORD={len(typed.split())}"
    script = f'{setup}\n{words}\n_clausewright_completion clausewright\necho "${{COMPREPLY[@]}}"'
    assert small.run("bash", "-c", script, expect=0).stdout.split() == [offered]


@pytest.mark.parametrize("shell", ["zsh", "fish"])
def test_completion_scripts_for_other_shells(project, shell):
    command = re.search(rf"_CLAUSEWRIGHT_COMPLETE={shell}_source clausewright", PAGE)[0]
    assert f"{shell}_complete" in project.run("sh", "-c", command, expect=0).stdout


def test_the_documented_attributes_fold_all_but_the_matrix(compiled):
    compiled.write(".gitattributes", examples("commands", "gitattributes")[0])
    compiled.git("init")
    compiled.git("add", ".")
    shown = compiled.git("ls-files", ":(attr:-linguist-generated)").stdout
    folded = compiled.git("ls-files", ":(attr:linguist-generated)").stdout
    assert shown == "generated/pay/traceability.md\n" and "generated/pay/plan.json" in folded
