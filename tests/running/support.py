"""Running a scratch project's suite, and reading what it reported."""

from textwrap import dedent
from typing import NamedTuple
from xml.etree import ElementTree

from clausewright.history.runs import read_run
from tests.support import document

SPEC = "specs/invoice-review"
GENERATED = "generated/invoice-review"
SPOIL = 'if request.text == "word {}": return Reply(outcome="answer", text="no")'

# Each call leaves a line in calls.log, whichever process makes it.
ECHO_AGENT = """
import os, time
from pathlib import Path
from clausewright import Reply

ROOT = Path(__file__).parents[2]

def reply(request):
    with open(ROOT / "calls.log", "a") as log:
        log.write(request.text + "\\n")
{behaviour}
    return Reply(outcome="answer", text=request.text)
"""


class Report(NamedTuple):
    name: str
    clause: str
    kind: str
    status: str  # passed, failure, error or skipped
    text: str


class Ran:
    def __init__(self, done, junit):
        self.status, self.output = done.returncode, done.output
        self.reports = [_report(case) for case in ElementTree.parse(junit).iter("testcase")]
        self.red = [report for report in self.reports if report.status in ("failure", "error")]

    def only(self, clause, kind):
        (report,) = [each for each in self.reports if (each.clause, each.kind) == (clause, kind)]
        return report

    def verdicts(self):
        return sorted(report[:4] for report in self.reports)


def _report(case):
    properties = {each.get("name"): each.get("value") for each in case.iter("property")}
    ending = next((each for each in case if each.tag in ("failure", "error", "skipped")), None)
    status, text = ("passed", "") if ending is None else (ending.tag, ending.text)
    return Report(case.get("name"), properties.get("clause"), properties.get("kind"), status, text)


def run(project, *arguments, expect, env=None):
    junit = project.root / "junit.xml"
    junit.unlink(missing_ok=True)
    done = project.pytest(*(arguments or ["generated"]), "-q", f"--junitxml={junit}", expect=expect, env=env)
    assert "INTERNALERROR" not in done.output
    return Ran(done, junit)


def write_echo(project, cases=3, behaviour="", suite="", name="echo", tags=lambda n: [], **sections):
    """A spec whose clause 12.N is met by an agent that repeats "word N"."""
    numbers = range(1, cases + 1)
    rules = "".join(f"- **12.{n}** Rule: repeats request {n}.\n" for n in numbers)
    project.write(f"specs/{name}/spec.md", document(**sections) + f"\n## 12. Echo\n\n{rules}")
    entries = (
        f"- {{clause: §12.{n}, kind: holds, say: word {n}, expect: {{mentions: [word {n}]}}"
        + (f", tags: {tags(n)}}}\n" if tags(n) else "}\n")
        for n in numbers
    )
    project.write(f"specs/{name}/cases.yaml", "".join(entries))
    project.write(f"specs/{name}/suite.yaml", "agent: agent:reply\n" + dedent(suite))
    body = "".join(f"    {line}\n" for line in dedent(behaviour).strip().splitlines())
    project.write(f"specs/{name}/agent.py", ECHO_AGENT.format(behaviour=body))


def echo(project, *arguments, **options):
    write_echo(project, *arguments, **options)
    project.cli("compile", expect=0)
    return project


def calls(project):
    log = project.root / "calls.log"
    return sorted(log.read_text().splitlines()) if log.exists() else []


def recorded(project, name="invoice-review"):
    return read_run(project.root, name)
