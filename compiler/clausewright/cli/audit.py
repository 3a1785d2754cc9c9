"""`clausewright audit`."""

import os
import sys
from tempfile import TemporaryFile

import click

from clausewright.cli.common import open_spec, required_name_argument
from clausewright.model.diagnostics import UsageError
from clausewright.workflows.auditing.audit import Audit
from clausewright.workflows.auditing.report import show_finding, spool, summary, write_json
from clausewright.workflows.fresh_plan import fresh_plan

_READ_AT_ONCE = 2**20  # one transcript is longer than the default buffer


@click.command()
@required_name_argument
@click.argument("path", metavar="FILE.jsonl", type=click.Path(exists=True, dir_okay=False, allow_dash=True))
@click.option(
    "--json",
    "out",
    metavar="OUT",
    type=click.Path(dir_okay=False, writable=True, allow_dash=True),
    help="Also write JSON. With -, it goes to standard output and the text to standard error.",
)
def command(name: str, path: str, out: str | None) -> None:
    """Check recorded conversations against the document.

    Each line of the file (or of standard input, for -) is one run, with OpenAI-style `messages`.
    Exits 1 on a breach, a bad line or an empty file. It calls no agent, and needs no case.
    """
    if out and path != "-" and os.path.exists(out) and os.path.samefile(path, out):
        raise UsageError("--json would overwrite the transcripts. Give it another path.")
    project, name = open_spec(name)
    audit = Audit(project.root, fresh_plan(project, name))
    if out:
        os.makedirs(os.path.dirname(out) or ".", exist_ok=True)
    text = sys.stderr if out == "-" else sys.stdout
    found = False
    source = sys.stdin.fileno() if path == "-" else path
    with open(source, "rb", buffering=_READ_AT_ONCE) as lines, TemporaryFile() as findings:
        for finding in audit.grade(lines):
            found = True
            text.write(f"{show_finding(finding, path)}\n")
            if out:
                spool(finding, findings)
        if out:
            with click.open_file(out, "wb", atomic=os.path.isfile(out)) as file:
                write_json(audit, findings, file)
    print("\n" * found + "\n".join(summary(audit, path)), file=text)
    sys.exit(0 if audit.is_clean else 1)
