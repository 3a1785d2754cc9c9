"""`clausewright review`."""

import sys

import click

from clausewright.authoring.inspection import clause_number
from clausewright.authoring.reviewing import list_stale, review
from clausewright.build.collector import collector_paused
from clausewright.cli.common import some_specs, spec_option
from clausewright.workspace.project import open_project


@click.command()
@click.argument("clauses", nargs=-1, metavar="[CLAUSE]...")
@spec_option
@collector_paused()
def command(clauses: tuple[str, ...], spec: str | None) -> None:
    """Confirm that a changed clause's cases still test it.

    Shows the old and the new text, records the new one in reviewed.lock, and compiles.
    With no clause, it only shows what is stale, and exits 1 if anything is.
    """
    project = open_project()
    names = some_specs(project, (spec,) if spec else ())
    if clauses:
        for text in review(project, names, list(dict.fromkeys(map(clause_number, clauses)))):
            click.echo(text)
    elif stale := list(list_stale(project, names)):
        click.echo("\n".join([*stale, "Where the cases still hold, run `clausewright review CLAUSE`."]))
        sys.exit(1)
    else:
        click.echo("No case is stale.")
