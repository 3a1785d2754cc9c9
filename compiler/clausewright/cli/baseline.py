"""`clausewright baseline`."""

import click

from clausewright.cli.common import name_argument, one_spec
from clausewright.model.wording import counted
from clausewright.workflows.gating.baseline import first_baseline
from clausewright.workspace.project import open_project


@click.command()
@name_argument
def command(name: str | None) -> None:
    """Run the suite and, if it is green, write the first baseline."""
    project = open_project()
    path, baseline = first_baseline(project, one_spec(project, name))
    rate = f", approval rate {baseline.approval_rate}" if baseline.approval_rate else ""
    click.echo(f"Wrote {path}: {counted(len(baseline.promises.cases), 'case')}{rate}. Commit it.")
