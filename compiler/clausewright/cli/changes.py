"""`clausewright changes`."""

import sys

import click

from clausewright.authoring.changes import changes_since
from clausewright.build.collector import collector_paused
from clausewright.cli.common import names_argument
from clausewright.workspace.project import open_project


@click.command()
@click.argument("ref", metavar="GIT-REF")
@names_argument
@collector_paused()
def command(ref: str, names: tuple[str, ...]) -> None:
    """List the clauses added, removed, reworded or moved since a commit, with their cases.

    Exits 1 if a document changed and its version did not.
    """
    changes = changes_since(open_project(), ref, names)
    click.echo("\n".join(changes.lines).rstrip())
    sys.exit(1 if changes.unversioned else 0)
