"""What a finding looks like."""

import pytest

from clausewright.model.diagnostics import Diagnostic, Place
from clausewright.render.diagnostics import render_diagnostics
from clausewright.workspace.files import DiskFiles


def shown(project, content, place, message="it is wrong"):
    project.write("a.md", content)
    return render_diagnostics(
        [Diagnostic("CW999", "error", place, message, "Mend it.")], DiskFiles(project.root)
    )


@pytest.mark.parametrize(
    "content", [b"one\nPay it now\n", b"\xef\xbb\xbfone\r\nPay it now", b"one\rPay\tit now \r"]
)
def test_the_place_the_line_a_caret_and_the_fix(project, content):
    assert shown(project, content, Place("a.md", 2, 5, 2)).splitlines() == [
        "error[CW999]: it is wrong",
        " --> a.md:2:5",
        "  |",
        "2 | Pay it now",
        "  |     ^^",
        "  = fix: Mend it.",
    ]


def test_the_caret_stands_under_wide_and_combining_characters(project):
    assert "  |       ^^^^\n" in shown(project, "返金e\u0301 規則".encode(), Place("a.md", 1, 6))


def test_a_long_line_is_cut_round_the_span(project):
    source, carets = shown(project, b"a" * 5000 + b"HERE" + b"b" * 5000, Place("a.md", 1, 5001, 4)).split(
        "\n"
    )[3:5]
    assert len(source) < 140 and source.index("HERE") == carets.index("^^^^")


def test_users_text_cannot_drive_the_terminal(project):
    output = shown(project, b"\x1b[2J \xff", Place("a.md"), message="`\x1b[31m\n::error::`")
    assert "\x1b" not in output and "\n::" not in output


@pytest.mark.parametrize("place", [Place("absent.md"), Place("a.md", 99), Place("../outside.md")])
def test_a_place_with_no_source_line(project, place):
    assert len(shown(project, b"one\n", place).splitlines()) == 3
