"""`clausewright approvals`."""

from pathlib import Path

import click

from clausewright.cli.common import open_spec, required_name_argument
from clausewright.history.approvals import parse_approvals, rate_of, read_approvals, store_approvals
from clausewright.model.diagnostics import RefusalError
from clausewright.model.wording import counted
from clausewright.workspace.files import decode


@click.group()
def command() -> None:
    """Reviewers' first-pass approvals of live output."""


@command.command("import")
@required_name_argument
@click.argument("path", metavar="FILE.csv", type=click.Path(exists=True, dir_okay=False))
def import_approvals(name: str, path: str) -> None:
    """Import a CSV file with the columns `request_id` and `approved`."""
    project, name = open_spec(name)
    found = parse_approvals(decode(Path(path).read_bytes(), path), path)
    if not found:
        raise RefusalError(f"{path} holds no decision.")
    earlier = read_approvals(project.root, name)
    store_approvals(project.root, name, earlier | found)
    click.echo(f"Imported {counted(len(found), 'decision')}: {rate_of(found.values())} approved.")
    changed = [request for request, decision in found.items() if earlier.get(request, decision) != decision]
    if changed:
        click.echo(f"{counted(len(changed), 'earlier decision')} changed, starting with {changed[0]}.")
