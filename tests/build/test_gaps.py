"""No gap leaves the build green."""

import re
import shutil

import pytest

from tests.build.helpers import MEETS, add_spec, append, build, codes, contents, verify, verify_staged
from tests.support import REPOSITORY, document

EXAMPLE_CASES = "specs/invoice-review/cases.yaml"
ENTRIES = re.split(r"^(?=- clause:)", (REPOSITORY / EXAMPLE_CASES).read_text("utf-8"), flags=re.MULTILINE)[1:]


def assert_both_fail_naming(project, clause):
    for report in (verify(project), build(project), verify(project)):
        assert not report.passed
        assert report.scores[0].uncovered == (clause,)
        assert any(each.clause == clause and clause in each.message for each in report.diagnostics)


@pytest.mark.parametrize("index", range(len(ENTRIES)))
@pytest.mark.parametrize("damage", ["removed", "skeleton"])
def test_each_case_of_the_example_is_needed(example, index, damage):
    assert build(example).passed
    entries = list(ENTRIES)
    clause = "§" + re.match(r"- clause: \D*([\d.]+)", entries[index])[1]
    entries[index] = "" if damage == "removed" else re.sub(r"say: .*", "say: TODO", entries[index])
    text = "".join(entries)
    if "&routine" not in text:  # the facts that other cases share move to the first of them
        shared = re.search(r"&routine\n(    .*\n)+", ENTRIES[index])[0]
        text = text.replace("*routine\n", shared, 1)
    example.write(EXAMPLE_CASES, text.encode())
    assert_both_fail_naming(example, clause)


def test_a_new_clause_fails_until_it_has_its_case(compiled):
    compiled.replace(
        "specs/pay/spec.md", "tax team.\n", "tax team.\n- **6.2** Refuse: bets. Redirect: none.\n"
    )
    assert "§6.2" in compiled.cli("check", expect=1).stdout
    assert_both_fail_naming(compiled, "§6.2")
    assert "def test_6_2_refused(" in compiled.read("generated/pay/test_pay_refusals.py")


def test_skeletons_are_appended_once_and_every_written_byte_stays(small):
    written = f"# mine\r\n{MEETS}".replace("\n  ", "\r\n  ").encode()
    small.write("specs/pay/cases.yaml", written)
    assert build(small).changes.skeletons == {"specs/pay/cases.yaml": 2}
    first = contents(small)
    assert first["specs/pay/cases.yaml"].startswith(written)

    again = build(small)
    assert (again.changes, contents(small)) == (([], [], {}), first)
    assert verify(small).diagnostics == again.diagnostics
    states = [
        r["state"] for c in small.json("generated/pay/traceability.json")["clauses"] for r in c["required"]
    ]
    assert states == ["filled", "skeleton", "skeleton"]


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("cases.yaml", b"- clause: [unclosed\n"),
        ("cases.yaml", MEETS.encode("utf-16")),
        ("cases.yaml", b"clause: 5.1\n"),
        ("cases.yaml", f"{MEETS}  facts: *nothing\n".encode()),
        ("cases/more.yaml", b"- clause: [unclosed\n"),
        ("spec.md", b"\xff\xfe"),
        ("spec.md", b""),
        ("spec.md", document(refusals="- **6.7** Refuse: bets. Redirect: none.\n\n```\nunclosed").encode()),
    ],
)
def test_an_unreadable_file_turns_the_matrix_red_and_nothing_of_the_authors_changes(compiled, path, content):
    compiled.write("specs/pay/cases.yaml", MEETS)
    compiled.write(f"specs/pay/{path}", content)
    before = {name: data for name, data in contents(compiled).items() if name.startswith("specs/")}
    report = build(compiled)
    assert not report.passed and "CW099" not in codes(report)
    assert {name: data for name, data in contents(compiled).items() if name.startswith("specs/")} == before
    assert compiled.json("generated/pay/traceability.json")["complete"] is False
    assert verify(compiled).diagnostics == report.diagnostics


def test_a_fault_in_the_compiler_turns_the_matrix_red(compiled, monkeypatch):
    monkeypatch.delenv("CLAUSEWRIGHT_DEBUG", raising=False)
    monkeypatch.setattr("clausewright.build.analysis.parse_document", lambda path, text: 1 / 0)
    append(compiled, "specs/pay/spec.md", "\n")
    assert codes(build(compiled)) == ["CW099"]
    assert compiled.json("generated/pay/traceability.json")["complete"] is False


def test_no_specs_is_never_green(project):
    for command in ("compile", "check"):
        assert "CW010" in project.cli(command, expect=1).stdout
    assert contents(project) == {}


@pytest.mark.parametrize("new_name", [None, "Spec.md", "spec.markdown"])
def test_a_spec_that_lost_its_document_fails_beside_a_sound_one(compiled, new_name):
    assert build(add_spec(compiled, "other")).passed
    lost = compiled.root / "specs/pay/spec.md"
    lost.rename(lost.with_name(new_name)) if new_name else lost.unlink()
    assert "CW011" in codes(verify(compiled))
    assert codes(build(compiled)) == ["CW011"]
    assert compiled.json("generated/pay/traceability.json")["complete"] is False
    assert "pytest.fail(" in compiled.read("generated/pay/test_pay_document.py")


@pytest.mark.parametrize("folder", ["specs", "specs/team/refunds"])
def test_a_document_at_the_wrong_depth_is_not_skipped(compiled, folder):
    shutil.copytree(compiled.root / "specs/pay", compiled.root / folder, dirs_exist_ok=True)
    assert codes(verify(compiled)) == codes(build(compiled)) == ["CW012"]


def test_a_folder_of_shared_sources_is_not_a_spec(compiled):
    compiled.write("specs/shared/handbook.md", "# Handbook\n")
    assert verify(compiled).passed


def test_hundreds_of_gaps_are_all_listed_in_little_output(project):
    numbers = [f"6.{n}" for n in range(1, 601)]
    clauses = "\n".join(f"- **{number}** Refuse: topic {number}x. Redirect: none." for number in numbers)
    project.write("specs/big/spec.md", document(refusals=clauses))
    output = project.cli("compile", expect=1).stdout
    assert len(output.splitlines()) < 1000
    assert "0 of 600 clauses covered" in output
    assert len(re.findall(r"specs/big/cases.yaml:\d+:\d+", output)) == 600
    assert re.findall(r"§([\d.]+)", output.partition("uncovered:")[2]) == numbers
    concise = project.cli("check", "--format", "concise", expect=1).stdout
    assert len(re.findall(r"^specs/big/\S+:\d+:\d+: error\[", concise, re.MULTILINE)) == 600


@pytest.mark.parametrize("folder", ["specs/pay/refunds", "specs/pay/agents/refunds"])
def test_a_spec_moved_inside_another_is_not_dropped(compiled, folder):
    compiled.write(f"{folder}/spec.md", "# Refunds\n")
    assert build(compiled).passed  # alone, it may be a source
    compiled.write(f"{folder}/cases.yaml", "")
    assert codes(verify(compiled)) == codes(build(compiled)) == ["CW012"]


@pytest.mark.parametrize(
    "link", ["specs/other", "specs/pay/suite.yaml", "specs/pay/cases", "specs/pay/cases/more.yaml"]
)
def test_a_broken_link_drops_no_spec_or_case(compiled, link):
    path = compiled.root / link
    path.parent.mkdir(exist_ok=True)
    path.symlink_to("moved-away")
    compiled.git("init")
    compiled.git("add", ".")
    for report in (verify(compiled), verify_staged(compiled), build(compiled)):
        assert not report.passed
        assert f"cannot read {link}: it is a link to nothing" in [each.message for each in report.diagnostics]


def test_an_editors_lock_is_no_broken_link(compiled):
    (compiled.root / "specs/pay/.#spec.md").symlink_to("someone@somewhere.123")
    assert verify(compiled, full=True).diagnostics == []


@pytest.mark.parametrize("name", ["pay", "pay/", "specs/pay", "./specs/pay/", "specs/pay/spec.md"])
def test_a_spec_is_named_by_its_name_or_its_path(compiled, name):
    assert [score.name for score in verify(add_spec(compiled, "other"), name).scores] == ["pay"]


def test_out_of_date_files_name_the_change_behind_them(compiled):
    compiled.replace("specs/pay/cases.yaml", "deduct", "write off")
    [finding] = verify(compiled).diagnostics
    assert finding.message.endswith("are out of date or missing, after a change to specs/pay/cases.yaml")
