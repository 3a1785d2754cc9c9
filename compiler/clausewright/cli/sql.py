"""`clausewright sql`."""

import json

import click

from clausewright.history.database import query
from clausewright.history.tables import text_table
from clausewright.workspace.project import open_project


@click.command()
@click.argument("statement", metavar="QUERY")
@click.option("--format", "style", type=click.Choice(["text", "json"]), default="text", show_default=True)
def command(statement: str, style: str) -> None:
    """Query the recorded results with DuckDB.

    The tables are eval_runs, runs, transcripts, shadow_runs and approvals. `DESCRIBE eval_runs` lists one's
    columns.
    """
    columns, rows = query(open_project().root, statement)
    if style == "json":
        click.echo(json.dumps([dict(zip(columns, row, strict=True)) for row in rows], indent=2, default=str))
    else:
        click.echo(text_table(columns, rows))
