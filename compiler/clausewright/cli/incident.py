"""`clausewright incident`."""

from typing import Any

import click

from clausewright.cli.common import complete_spec_names, open_spec
from clausewright.workflows.incidents.incident import Incident, add_incident


@click.command()
@click.argument("spec", metavar="NAME", shell_complete=complete_spec_names)
@click.argument("path", metavar="FILE", type=click.Path(exists=True, dir_okay=False))
@click.option("--clause", required=True, help="The clause that the agent broke, such as 5.2.")
@click.option("--kind", help="The kind of case, where the clause has several.")
@click.option("--note", help="What points to the incident: a ticket, or an address.")
@click.option("--mask", metavar="FIELD", multiple=True, help="Mask this field's values too. May be repeated.")
@click.option("--id", help="Which record of a log, by its id.")
@click.option("--line", type=click.IntRange(1), help="Which record of a log, by its line.")
@click.option("--turn", type=click.IntRange(1), help="Which request.  [default: the last with a reply]")
@click.option("--name", help="The case's name.  [default: from the record's id]")
def command(spec: str, **options: Any) -> None:
    """Turn a recorded conversation into a skeleton case, with e-mail addresses and phone numbers masked."""
    project, spec = open_spec(spec)
    place = add_incident(project, spec, Incident(**options))
    click.echo(
        f"Added a skeleton at {place}. Read it, complete it and delete its `draft` line. Then compile."
    )
