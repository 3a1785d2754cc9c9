"""`clausewright explain`."""

import click

from clausewright.authoring.explaining import explain_clause, explain_code
from clausewright.authoring.inspection import clause_number
from clausewright.build.collector import collector_paused
from clausewright.cli.common import some_specs, spec_option
from clausewright.workspace.project import open_project


@click.command()
@click.argument("subject", metavar="CLAUSE|CODE")
@spec_option
@collector_paused()
def command(subject: str, spec: str | None) -> None:
    """Explain a clause, such as 5.2, or a diagnostic code, such as CW401.

    For a clause, shows what it requires and why, and the cases that it has.
    """
    if subject.upper().startswith("CW"):
        click.echo(explain_code(subject.upper()))
    else:
        project = open_project()
        names = some_specs(project, (spec,) if spec else ())
        click.echo(explain_clause(project, names, clause_number(subject)))
