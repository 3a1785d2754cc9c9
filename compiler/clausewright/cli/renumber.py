"""`clausewright renumber`."""

import click

from clausewright.authoring.renumbering import renumber
from clausewright.build.collector import collector_paused
from clausewright.cli.common import names_argument, some_specs
from clausewright.workspace.project import open_project


@click.command()
@names_argument
@collector_paused()
def command(names: tuple[str, ...]) -> None:
    """Point cases at the new numbers of clauses that moved.

    Changes only the clause numbers in case files and hand-written tests, and then compiles.
    """
    project = open_project()
    for name in some_specs(project, names):
        for line in renumber(project, name):
            click.echo(line)
