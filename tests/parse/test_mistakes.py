"""Each file in mistakes/ shows sources beside the messages that an author gets for them.

An entry is `=== what it shows @ section`, a source, `---` and the messages. With no section, the source is
a Python expression that makes the whole document. UPDATE_SNAPSHOTS=1 rewrites the messages.
"""

import os
import re
from pathlib import Path

import pytest

from clausewright.model.diagnostics import Problem
from clausewright.parse import parse_document, problems
from clausewright.render.diagnostics import render_diagnostics
from tests.parse.documents import GOOD, with_section

SNAPSHOTS = sorted((Path(__file__).parent / "mistakes").glob("*.txt"))
ENTRY = re.compile(r"^=== (.*?)(?: @ (\w+))?\n(.*?)^---\n(.*?)(?=^=== |\Z)", re.MULTILINE | re.DOTALL)


class OneFile:
    def __init__(self, text):
        self.text = text

    def read(self, path):
        return self.text.encode()


def messages(section, source):
    text = with_section(section, source) if section else eval(source, {"good": GOOD})
    _, diagnostics = parse_document("spec.md", text)
    assert diagnostics, f"no mistake was found in:\n{source}"
    return render_diagnostics(diagnostics, OneFile(text))


@pytest.mark.parametrize("snapshot", SNAPSHOTS, ids=lambda path: path.stem)
def test_messages(snapshot):
    kept = snapshot.read_text(encoding="utf-8")
    now = "\n".join(
        f"=== {title}{f' @ {section}' if section else ''}\n{source}---\n{messages(section, source)}"
        for title, section, source, _ in ENTRY.findall(kept)
    )
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(kept := now, encoding="utf-8")
    assert now == kept


def test_every_problem_has_a_snapshot_and_none_lists_tokens():
    shown = "".join(path.read_text(encoding="utf-8") for path in SNAPSHOTS)
    codes = {problem.code for problem in vars(problems).values() if isinstance(problem, Problem)}
    assert set(re.findall(r"\[(CW\d+)\]", shown)) == codes
    assert not re.search(r"\$END|Token\(|Expected one of|\b_[A-Z]{2,}\b", shown)
