"""`clausewright sql`."""

import json

import click

from clausewright.cli.common import text_or_json_option
from clausewright.history.database import query
from clausewright.history.tables import text_table
from clausewright.workspace.project import open_project


@click.command()
@click.argument("statement", metavar="QUERY")
@text_or_json_option
def command(statement: str, output_format: str) -> None:
    """Query the recorded results with DuckDB.

    The tables are eval_runs, runs, transcripts, shadow_runs and approvals. `DESCRIBE eval_runs` lists one's
    columns.
    """
    columns, rows = query(open_project().root, statement)
    if output_format == "json":
        click.echo(json.dumps([dict(zip(columns, row, strict=True)) for row in rows], indent=2, default=str))
    else:
        click.echo(text_table(columns, rows))
