"""A one-spec project, compiled in process."""

from clausewright.build.compiling import compile_project
from clausewright.plan import decode_plan
from clausewright.workspace.project import open_project
from tests.support import document

SPEC, CASES, SUITE = (f"specs/a/{name}" for name in ("spec.md", "cases.yaml", "suite.yaml"))
INPUTS = """
    | Input | Type |
    |---|---|
    | `amount` | decimal, 2 places |
    | `days` | whole number |
    | `vip` | yes/no |
    | `due` | date |
    | `tier` | one of gold, silver, regular |
    | `city` | text |
"""


class Built:
    def __init__(self, project, name="a"):
        report = compile_project(open_project(project.root))
        self.passed = report.passed
        self.diagnostics = report.diagnostics
        self.plan = decode_plan((project.root / "generated" / name / "plan.json").read_bytes())

    @property
    def codes(self):
        return sorted({each.code for each in self.diagnostics})

    def only(self, code):
        (found,) = (each for each in self.diagnostics if each.code == code)
        return found

    def states(self, number):
        (clause,) = (each for each in self.plan.clauses if each.id == number)
        return {each.kind: each.state for each in clause.required}

    def cases(self, number, kind=None):
        return [c for c in self.plan.cases if c.clause == number and kind in (None, c.kind)]


def build(project, cases=None, suite=None, **sections):
    project.write(SPEC, document(**{"inputs": INPUTS} | sections))
    for path, text in ((CASES, cases), (SUITE, suite)):
        if text is not None:
            project.write(path, text)
    return Built(project)


def fill(project):
    """Does the least that makes every skeleton a case."""
    text = project.read(CASES).replace("say: TODO", "say: Look at this.").replace("[TODO]", "[fine]")
    project.write(CASES, text.replace("# expect:", "expect:").replace("#   mentions", "  mentions").encode())
    return Built(project)
