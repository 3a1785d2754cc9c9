"""`clausewright drift`."""

import sys

import click

from clausewright.cli.common import name_argument, open_spec
from clausewright.workflows.gating.drift import drift
from clausewright.workflows.gating.report import drift_report


@click.command()
@name_argument
def command(name: str | None) -> None:
    """Run the gate on the live version with every cache off, and report what moved."""
    project, name = open_spec(name)
    findings = drift(project, name)
    click.echo(drift_report(findings), nl=False)
    sys.exit(0 if findings.passed else 1)
