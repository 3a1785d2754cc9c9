"""Generated files are kept current, and nobody else's file is touched."""

import os
import shutil

import pytest

from clausewright.build import pipeline
from tests.build.helpers import (
    CASES,
    DOCS_SETTING,
    MEETS,
    NEAR_MISS,
    REFUSED,
    add_spec,
    append,
    build,
    codes,
    contents,
    verify,
)
from tests.support import Scratch

TESTS = "generated/pay/test_pay_refusals.py"


@pytest.fixture
def documented(small):
    small.write("pyproject.toml", DOCS_SETTING)
    assert build(small).passed
    return small


def test_check_writes_nothing(small):
    small.write("specs/pay/cases.yaml", MEETS)
    before = sorted(small.root.rglob("*")), contents(small)
    small.cli("check", expect=1)
    assert (sorted(small.root.rglob("*")), contents(small)) == before


def test_output_is_the_same_in_any_folder_and_any_process(example, tmp_path):
    other = Scratch(tmp_path / "élan ailleurs").copy_spec("invoice-review")
    example.cli("compile", expect=0, env={"PYTHONHASHSEED": "1"})
    other.cli("compile", expect=0, env={"PYTHONHASHSEED": "2", "LC_ALL": "C", "TZ": "Asia/Tokyo"})
    assert contents(example) == contents(other)


@pytest.mark.parametrize("damage", ["edited", "emptied", "deleted"])
def test_damage_to_any_generated_file_fails_check_and_compile_mends_it(documented, damage):
    sound = contents(documented)
    generated = [path for path in sound if path.startswith(("generated/", "docs/"))]
    assert {"docs/matrices/pay.md", "docs/matrices/pay.html", TESTS} <= set(generated)
    for path in generated:
        if damage == "deleted":
            (documented.root / path).unlink()
        else:
            documented.write(path, sound[path] + b"# mine\n" if damage == "edited" else b"")
        found = [(each.code, each.place.path) for each in verify(documented).diagnostics]
        assert found == [("CW020" if damage == "deleted" else "CW021", path)]
        assert build(documented).passed
        assert contents(documented) == sound


def test_the_usual_whitespace_hooks_would_change_nothing(example):
    build(example)
    for path, data in contents(example).items():
        if path.startswith("generated/"):
            lines = data.splitlines()
            assert data.endswith(b"\n") and lines[-1] and all(line == line.rstrip() for line in lines), path


def test_an_edit_is_shown_at_its_line(compiled):
    compiled.replace(TESTS, "assert reply", "# assert reply")
    [finding] = verify(compiled).diagnostics
    assert "# assert reply" in compiled.read(TESTS).splitlines()[finding.place.line - 1]


def test_a_missing_lock_fails_check(compiled):
    (compiled.root / "specs/pay/reviewed.lock").unlink()
    [finding] = verify(compiled).diagnostics
    assert (finding.code, finding.place.path) == ("CW020", "specs/pay/reviewed.lock")


def test_a_crlf_checkout_changes_nothing(documented):
    sound = contents(documented)
    for path, data in sound.items():
        documented.write(path, data.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert verify(documented).passed and verify(documented, full=True).passed
    assert build(documented).changes.written == []
    shutil.rmtree(documented.root / "generated")
    build(documented)
    assert all(data == sound[path] for path, data in contents(documented).items() if path.startswith("gen"))


def test_a_byte_order_mark_changes_no_generated_byte(example):
    build(example)
    for path, data in contents(example).items():
        if path.startswith("specs/"):
            example.write(path, b"\xef\xbb\xbf" + data)
    assert verify(example, full=True).passed
    (example.root / "generated/invoice-review/plan.json").unlink()
    assert build(example).changes.written == ["generated/invoice-review/plan.json"]


def test_a_section_that_is_gone_takes_its_tests(compiled):
    compiled.replace("specs/pay/spec.md", "- **6.1** Refuse: tax advice. Redirect: the tax team.", "None.")
    compiled.write("specs/pay/cases.yaml", MEETS + NEAR_MISS)
    assert "CW022" in codes(verify(compiled))
    assert build(compiled).changes.removed == [TESTS]
    assert verify(compiled).passed


@pytest.mark.parametrize("also_moved", [False, True])
def test_a_renamed_spec_leaves_nothing_behind(documented, also_moved):
    documented.write("generated/pay/__pycache__/test_pay_refusals.cpython-311.pyc", b"")
    for folder in ("specs", "generated")[: 1 + also_moved]:
        (documented.root / folder / "pay").rename(documented.root / folder / "settle")
    assert "CW022" in codes(verify(documented))
    assert build(documented).passed and verify(documented).passed
    assert [path for path in documented.root.rglob("*pay*") if "__pycache__" not in path.parts] == []


def test_cleaning_up_after_a_deleted_spec_spares_other_files(documented):
    build(add_spec(documented, "other"))
    mine = {
        "generated/pay/notes.md": b"mine",
        "generated/pay/audit-copy.html": (documented.root / "docs/matrices/pay.html").read_bytes(),
        "generated/protobuf/plan.json": b"{}",
        "generated/protobuf/manifest.json": b"{}",
        "generated/protobuf/test_client.py": b"",
        "docs/matrices/index.md": b"mine",
        "docs/matrices/last-year.md": (documented.root / "docs/matrices/pay.md").read_bytes(),
    }
    for path, data in mine.items():
        documented.write(path, data)
    shutil.rmtree(documented.root / "specs/pay")
    assert codes(verify(documented)) == codes(verify(documented, "pay")) == ["CW022"]
    assert build(documented).passed and verify(documented).diagnostics == []
    left = {path: data for path, data in contents(documented).items() if "other" not in path}
    assert left == {**mine, "pyproject.toml": DOCS_SETTING.encode()}


def test_docs_copies_go_when_their_spec_and_its_generated_folder_have(documented):
    build(add_spec(documented, "other"))
    for folder in ("specs/pay", "generated/pay"):
        shutil.rmtree(documented.root / folder)
    assert codes(verify(documented)) == ["CW022"]
    assert sorted(build(documented).changes.removed) == ["docs/matrices/pay.html", "docs/matrices/pay.md"]


@pytest.mark.parametrize("setting", ["", '[tool.clausewright]\ndocs = "manual"\n'])
def test_docs_copies_follow_the_setting(documented, setting):
    documented.write("pyproject.toml", setting)
    assert "CW022" in codes(verify(documented))
    assert build(documented).passed and verify(documented).passed
    assert list((documented.root / "docs/matrices").iterdir()) == []


def test_compiling_one_spec_leaves_the_others_alone(compiled):
    before = contents(compiled)
    assert build(add_spec(compiled, "other"), "other").passed
    assert before.items() <= contents(compiled).items()


@pytest.mark.parametrize(
    "path", ["docs/matrices/pay.md", "generated/pay/plan.json", "generated/pay/manifest.json", TESTS]
)
def test_someone_elses_file_is_never_overwritten(small, path):
    small.write("pyproject.toml", DOCS_SETTING)
    small.write(path, "mine")
    for report in (build(small), build(small), verify(small)):
        assert not report.passed and "CW023" in codes(report)
    assert small.read(path) == "mine"
    (small.root / path).unlink()
    assert build(small).passed and verify(small).passed


@pytest.mark.parametrize("adapted", [False, True])
def test_a_stray_test_fails_check_and_survives_compile(compiled, adapted):
    source = (compiled.read(TESTS) if adapted else "") + "def test_mine(): ...\n"
    compiled.write("generated/pay/test_mine.py", source.encode())
    assert [(each.code, each.severity) for each in build(compiled).diagnostics] == [("CW024", "warning")]
    assert [(each.code, each.severity) for each in verify(compiled).diagnostics] == [("CW024", "error")]
    assert compiled.read("generated/pay/test_mine.py") == source


def test_a_plain_copy_of_a_generated_test_is_left_over(compiled):
    shutil.copy(compiled.root / TESTS, compiled.root / "generated/pay/test_old.py")
    assert codes(verify(compiled)) == ["CW022"]
    assert build(compiled).changes.removed == ["generated/pay/test_old.py"]


def test_a_generated_file_is_not_written_through_a_link(compiled):
    (compiled.root / TESTS).unlink()
    (compiled.root / TESTS).symlink_to("../../specs/pay/cases.yaml")
    assert codes(build(compiled)) == ["CW023"]
    assert compiled.read("specs/pay/cases.yaml") == CASES


@pytest.mark.parametrize("link", ["generated", "generated/pay", "docs", "specs/pay/cases"])
def test_no_link_leads_the_build_out_of_the_project(small, tmp_path, link):
    small.write("pyproject.toml", DOCS_SETTING)
    (outside := tmp_path / "outside").mkdir()
    (small.root / link).parent.mkdir(exist_ok=True)
    (small.root / link).symlink_to(outside)
    assert "CW003" in codes(build(small))
    assert "CW003" in codes(verify(small))
    assert list(outside.iterdir()) == []


def test_an_edit_saved_during_a_compile_is_kept(small, monkeypatch):
    small.write("specs/pay/cases.yaml", MEETS)
    render, saves = pipeline.render_outputs, [REFUSED]

    def render_while_the_author_saves(*arguments):
        if saves:
            append(small, "specs/pay/cases.yaml", saves.pop())
        return render(*arguments)

    monkeypatch.setattr(pipeline, "render_outputs", render_while_the_author_saves)
    assert build(small).scores[0].uncovered == ("§5.1",)
    assert small.read("specs/pay/cases.yaml").startswith(MEETS + REFUSED)
    assert small.read("specs/pay/cases.yaml").count("kind: refused") == 1


@pytest.mark.parametrize("failure", [KeyboardInterrupt(), OSError(28, "No space left on device")])
def test_a_compile_that_stops_at_any_write_loses_nothing(tmp_path, monkeypatch, failure):
    whole = add_spec(Scratch(tmp_path / "whole"))
    whole.write("specs/pay/cases.yaml", MEETS + NEAR_MISS)
    writes = len(build(whole).changes.written) + 1
    for stop in range(writes):
        project = add_spec(Scratch(tmp_path / str(stop)))
        project.write("specs/pay/cases.yaml", MEETS + NEAR_MISS)
        allowed = iter(range(stop))

        def replace(source, target, allowed=allowed):
            if next(allowed, None) is None:
                raise failure
            os.rename(source, target)

        with monkeypatch.context() as patch:
            patch.setattr(os, "replace", replace)
            if isinstance(failure, OSError):
                assert "CW006" in codes(build(project))
            else:
                with pytest.raises(KeyboardInterrupt):
                    build(project)
        assert project.read("specs/pay/cases.yaml").startswith(MEETS + NEAR_MISS)
        build(project)
        assert contents(project) == contents(whole)
