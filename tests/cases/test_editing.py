import pytest

from clausewright.cases.editing import append_entries, renumber
from clausewright.model.diagnostics import DiagnosticError
from tests.cases.reading import load_texts

SKELETON = "# Say what.\n- clause: §9.9\n  kind: holds\n  say: TODO\n"
CASE = b"- clause: 1.1\n  kind: holds\n  say: Hi\n"


def cases(data):
    loaded = load_texts({"cases.yaml": data})
    assert loaded.diagnostics == []
    return [entry.case for entry in loaded.entries]


@pytest.mark.parametrize(
    "original",
    [
        b"",
        b"# only a comment",
        b"[]\n",
        b'[{"clause": "1.1", "kind": "holds"}]',
        CASE,
        CASE.rstrip(),
        CASE + b"...\n",
        CASE + b"---\n",
        b"\xef\xbb\xbf" + CASE.replace(b"\n", b"\r\n"),
        b"---\n    - clause: 1.1\n      kind: holds\n      turns:\n        - Hi\n",
        CASE.replace(b"Hi\n", b"|\n    Hi"),
        CASE.replace(b"Hi\n", b"|+\n    Hi\n"),
    ],
)
def test_appending_keeps_every_byte_and_every_case(original):
    appended = append_entries(original, SKELETON)
    assert appended.startswith(original)
    assert cases(appended) == cases(original) + cases(SKELETON.encode())
    assert appended.count(b"\r\n") == appended.count(b"\n") * (b"\r\n" in original)


def test_appending_follows_the_files_indentation():
    appended = append_entries(b"  - {clause: 1.1, kind: a}\n", "- clause: 2.1\n  kind: b\n")
    assert appended == b"  - {clause: 1.1, kind: a}\n\n  - clause: 2.1\n    kind: b\n"


@pytest.mark.parametrize("original", [b"cases: []", b'- say: "open', b"\xff"])
def test_nothing_is_appended_to_a_file_that_cannot_be_read(original):
    with pytest.raises(DiagnosticError):
        append_entries(original, SKELETON)


def test_renumbering_changes_only_clause_values_and_can_swap():
    layout = (
        "\ufeff- clause: §{0}  # was 5.1\r\n  say: &x é 5.1\r\n  facts: {{clause: 5.1}}\r\n"
        "- {{note: é, clause: '{1}.'}}\r\n- &base {{clause: &n {0}}}\r\n- {{<<: *base}}\r\n- clause: *n\r\n"
        "- clause: 5.11"
    )
    moved = renumber(layout.format("5.1", "5.10").encode(), "cases.yaml", {"§5.1": "§5.10", "§5.10": "§5.1"})
    assert moved.decode() == layout.format("5.10", "5.1")


def test_renumbering_python_changes_only_markers():
    layout = (
        "import pytest\r\nRULE = '{0}'\r\npytestmark = pytest.mark.clause(RULE, kind='é')\r\n"
        '@pytest.mark.clause("§{0}", kind="meets")  # §5.1\r\ndef test_it():\r\n    assert "§5.1"\r\n'
    )
    assert renumber(layout.format("5.1").encode(), "test_x.py", {"§5.1": "§12.3"}).decode() == layout.format(
        "12.3"
    )
