"""`clausewright baseline`."""

import click

from clausewright.cli.common import name_argument, open_spec
from clausewright.model.wording import counted
from clausewright.workflows.gating.baseline import first_baseline


@click.command()
@name_argument
def command(name: str | None) -> None:
    """Run the suite and, if it is green, write the first baseline."""
    project, name = open_spec(name)
    path, baseline = first_baseline(project, name)
    rate = f", approval rate {baseline.approval_rate}" if baseline.approval_rate else ""
    click.echo(f"Wrote {path}: {counted(len(baseline.promises.cases), 'case')}{rate}. Commit it.")
