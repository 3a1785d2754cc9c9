"""`clausewright promote`."""

import click

from clausewright.cli.common import name_argument, open_spec
from clausewright.model.wording import counted
from clausewright.render.diagnostics import printable
from clausewright.workflows.shadowing.promote import promote


@click.command()
@name_argument
def command(name: str | None) -> None:
    """Write the new baseline, if the candidate has earned it in a full shadow window."""
    project, name = open_spec(name)
    path, assessment, concessions = promote(project, name)
    for each in concessions:
        click.echo(printable(f"Accepted: {each.subject}: {each.change}, because: {each.reason}"))
    rate = f", approval rate {assessment.approval_rate}" if assessment.approval_rate else ""
    click.echo(
        f"Promoted {assessment.window.candidate_version} after {counted(assessment.seen, 'request')}{rate}."
    )
    click.echo(f"Wrote {path}. Commit it together with the candidate's files.")
