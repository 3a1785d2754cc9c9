"""The manifest saves time, and never changes a verdict."""

import ast
import os
import random
import shutil
import sys

import pytest

from clausewright.build import manifest
from clausewright.build.layout import find_specs
from clausewright.build.pipeline import compile_spec
from clausewright.model.diagnostics import DiagnosticError
from clausewright.workspace.digests import digest
from clausewright.workspace.git import GitFiles
from clausewright.workspace.project import open_project
from tests.build.helpers import DOCS_SETTING, add_spec, append, build, codes, contents, verify, verify_staged
from tests.support import REPOSITORY, Scratch

SPEC = "specs/invoice-review"
HEAVY = {"lark", "pydantic", "jinja2", "yaml", "duckdb", "markdown_it", "click", "msgspec"}
CASE = b"- clause: 6.1\n  kind: refused\n  say: Is this taxable?\n"
HAND_WRITTEN = (
    b'import pytest\n@pytest.mark.clause("6.1", kind="refused")\ndef test_x(harness):\n    assert harness\n'
)
NEW_FILES = {
    f"{SPEC}/cases/more.yaml": CASE,
    f"{SPEC}/cases/deeper/more.yaml": CASE,
    f"{SPEC}/cases.yml": CASE,
    f"{SPEC}/test_by_hand.py": HAND_WRITTEN,
    f"{SPEC}/.DS_Store": b"\0",
    f"{SPEC}/notes.txt": b"notes",
    "specs/invoice_review/cases.yaml": CASE,
    "specs/spec.md": b"# Stray",
    "generated/invoice-review/test_stray.py": b"def test_x(): ...",
    "generated/invoice-review/notes.txt": b"notes",
    "pyproject.toml": b'[tool.clausewright]\ndocs = "manual"\n',
}


def is_vouched_for(project, name, files=None):
    opened = open_project(project.root, files)
    stored = manifest.read_manifest(opened, name)
    return manifest.vouched_score(opened, name, find_specs(opened), stored) is not None


def edit_at_random(project, path, rng):
    file = project.root / path
    if not file.exists():
        return project.write(path, NEW_FILES.get(path, b""))
    data = file.read_bytes()
    lines = data.splitlines(keepends=True) or [b""]
    at, line = rng.randrange(len(data) + 1), rng.randrange(len(lines))
    edits = [
        None,
        data[:at] + b"7" + data[at + 1 :],
        data[:at],
        data + b"\n",
        data.replace(b"\n", b"\r\n"),
        b"\xef\xbb\xbf" + data,
        b"".join(lines[:line] + lines[line + 1 :]),
        b"".join(lines[: line + 1] + lines[line:]),
    ]
    edited, times = rng.choice(edits), file.stat()
    if edited is None:
        return file.unlink()
    file.write_bytes(edited)
    return os.utime(file, ns=(times.st_atime_ns, times.st_mtime_ns))


@pytest.mark.parametrize("seed", range(3))
def test_the_fast_path_agrees_with_a_cold_run_after_random_edits(example, tmp_path, seed):
    example.write("pyproject.toml", DOCS_SETTING)
    example.write(f"{SPEC}/cases/first.yaml", CASE.replace(b"taxable", b"deductible"))
    example.write(f"{SPEC}/test_first.py", HAND_WRITTEN)
    assert build(example).passed and is_vouched_for(example, "invoice-review")
    rng = random.Random(seed)
    paths = sorted({*contents(example), *NEW_FILES})
    seen = set()
    for number, path in enumerate(paths):
        project = Scratch(tmp_path / str(number))
        shutil.copytree(example.root, project.root, dirs_exist_ok=True)
        for edited in (path, rng.choice(paths)):
            edit_at_random(project, edited, rng)
            if edited == "pyproject.toml" and not opens(project):
                break
            report = verify(project)
            assert report == verify(project, full=True), edited
            seen.add((is_vouched_for(project, "invoice-review"), report.passed))
            built = build(project)
            assert "CW099" not in codes(built), built.diagnostics
            after = verify(project)
            assert after == verify(project, full=True), edited
            assert after.passed == built.passed or "CW024" in codes(after), edited
    assert seen == {(True, True), (True, False), (False, True), (False, False)}


def opens(project):
    try:
        return bool(open_project(project.root))
    except DiagnosticError:
        return False


@pytest.mark.parametrize("arguments", [["check"], ["check", "--staged"], ["compile"]])
def test_with_nothing_changed_no_heavy_library_is_loaded(small, arguments):
    small.write("pyproject.toml", DOCS_SETTING)
    small.cli("compile", expect=0)
    small.git("init")
    small.git("add", ".")
    done = small.run(sys.executable, "-X", "importtime", "-m", "clausewright", *arguments, expect=0)
    loaded = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "clausewright.build.manifest" in loaded
    assert loaded & HEAVY == set()


def test_with_nothing_changed_pytest_loads_no_compiler(example):
    example.cli("compile", expect=0)
    script = "import pytest, sys; status = pytest.main(['generated']); print(*sys.modules); sys.exit(status)"
    loaded = set(example.run(sys.executable, "-c", script, expect=0).stdout.splitlines()[-1].split())
    assert "clausewright.build.manifest" in loaded
    assert loaded & HEAVY <= {"msgspec", "markdown_it"}  # to read the plan, and to resolve citations


def test_litter_does_not_cost_the_fast_path(compiled):
    for name in ("__pycache__/agent.pyc", ".DS_Store", "spec.md~", "baselines/1.json", ".spec.md.swp"):
        compiled.write(f"specs/pay/{name}", "x")
    assert is_vouched_for(add_spec(compiled, "other"), "pay")


def test_warnings_are_remembered(example):
    example.replace(f"{SPEC}/spec.md", "15% to 40%", "90% to 95%")
    built = build(example)
    assert built.passed and built.diagnostics and is_vouched_for(example, "invoice-review")
    assert verify(example).diagnostics == build(example).diagnostics == built.diagnostics


def test_a_manifest_whose_digest_was_patched_is_not_believed(compiled):
    before = digest((compiled.root / "specs/pay/cases.yaml").read_bytes())
    compiled.write("specs/pay/cases.yaml", "")
    compiled.replace("generated/pay/manifest.json", before, digest(b""))
    report = verify(compiled)
    assert report.scores[0].uncovered == ("§5.1", "§6.1") and "CW021" in codes(report)


def test_full_ignores_even_a_sealed_manifest(compiled):
    sealed = manifest.read_manifest(open_project(compiled.root), "pay")
    compiled.write("specs/pay/cases.yaml", "")
    compiled.write("generated/pay/manifest.json", sealed._replace(inputs={}).encode())
    assert "§5.1" in compiled.cli("check", "--full", expect=1).stdout


def test_another_compiler_is_not_trusted_and_is_not_a_finding(compiled):
    sealed = manifest.read_manifest(open_project(compiled.root), "pay")
    compiled.write("generated/pay/manifest.json", sealed._replace(compiler="another").encode())
    assert not is_vouched_for(compiled, "pay")
    assert verify(compiled).diagnostics == []
    assert build(compiled).changes.written == ["generated/pay/manifest.json"]
    assert is_vouched_for(compiled, "pay")


def test_an_edit_that_changes_no_output_is_not_a_finding(compiled):
    append(compiled, "specs/pay/cases.yaml", "# a remark\n")
    assert not is_vouched_for(compiled, "pay")
    assert verify(compiled).diagnostics == []
    project = open_project(compiled.root)
    assert manifest.current_inputs(project, "pay") == compile_spec(project, "pay").manifest.inputs


def test_the_compilers_digest_covers_all_that_compiling_can_import():
    package = REPOSITORY / "compiler" / "clausewright"
    skipped = {name.removesuffix(".py") for name in manifest.NOT_COMPILE_SIDE}
    for path in package.glob("*/**/*.py"):
        if path.relative_to(package).parts[0] not in skipped:
            nodes = ast.walk(ast.parse(path.read_bytes()))
            modules = [node.module or "" for node in nodes if isinstance(node, ast.ImportFrom)]
            assert not {m.split(".")[1] for m in modules if m.startswith("clausewright.")} & skipped, path


def test_the_index_takes_the_fast_path_to_the_same_verdict(example):
    build(example)
    example.git("init")
    example.git("add", ".")
    assert is_vouched_for(example, "invoice-review", GitFiles.staged(example.root))
    assert verify_staged(example) == verify_staged(example, full=True) == verify(example)
