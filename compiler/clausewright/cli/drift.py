"""`clausewright drift`."""

import click

from clausewright.cli.common import name_argument, one_spec
from clausewright.history.judgement import drift_report
from clausewright.workflows.gating.drift import drift
from clausewright.workspace.project import open_project


@click.command()
@name_argument
def command(name: str | None) -> None:
    """Run the gate on the live version with every cache off, and report what moved."""
    project = open_project()
    judgement = drift(project, one_spec(project, name))
    click.echo(drift_report(judgement), nl=False)
    raise SystemExit(0 if judgement.passed else 1)
