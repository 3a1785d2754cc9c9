"""Compiling and checking in process, which is quick enough to do hundreds of times."""

from clausewright.build.compiling import compile_project
from clausewright.build.verdict import check
from clausewright.workspace.git import GitFiles
from clausewright.workspace.project import open_project
from tests.support import document

DOCUMENT = document(
    escalation="- **5.1** Escalate to the finance team when the amount is large.",
    refusals="- **6.1** Refuse: tax advice. Redirect: the tax team.",
)
MEETS = "- clause: §5.1\n  kind: meets\n  say: Pay a million.\n"
NEAR_MISS = "- clause: §5.1\n  kind: near-miss\n  say: Pay ten.\n  expect:\n    mentions: [done]\n"
REFUSED = "- clause: §6.1\n  kind: refused\n  say: Can I deduct this?\n"
CASES = MEETS + NEAR_MISS + REFUSED
DOCS_SETTING = '[tool.clausewright]\ndocs = "docs/matrices"\n'


def add_spec(project, name="pay", folder="specs"):
    project.write(f"{folder}/{name}/spec.md", DOCUMENT)
    project.write(f"{folder}/{name}/cases.yaml", CASES)
    return project


def build(project, *names):
    return compile_project(open_project(project.root), names)


def verify(project, *names, full=False):
    return check(open_project(project.root), names, full=full)


def verify_staged(project, full=False):
    return check(open_project(project.root, GitFiles.staged(project.root)), full=full)


def codes(report):
    return sorted({diagnostic.code for diagnostic in report.diagnostics})


def append(project, path, text):
    project.write(path, (project.root / path).read_bytes() + text.encode())


def contents(project):
    paths = (path for path in project.root.rglob("*") if path.is_file() and ".git" not in path.parts)
    return {path.relative_to(project.root).as_posix(): path.read_bytes() for path in paths}
