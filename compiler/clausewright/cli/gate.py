"""`clausewright gate`."""

import sys

import click

from clausewright.cli.common import name_argument, open_spec
from clausewright.workflows.gating.gate import gate
from clausewright.workflows.gating.report import gate_report


@click.command()
@name_argument
@click.option("--base", metavar="GIT-REF", help="Read the baseline from this branch or commit.")
def command(name: str | None, base: str | None) -> None:
    """Run the suite, print a Markdown report, and exit 1 if anything is worse than the baseline.

    There is no override. To accept a regression, change the case and give it a `reason:`.
    """
    project, name = open_spec(name)
    findings = gate(project, name, base)
    click.echo(gate_report(findings), nl=False)
    sys.exit(0 if findings.passed else 1)
