"""`clausewright export`."""

import os

import click

from clausewright.history.database import export
from clausewright.model.diagnostics import UsageError
from clausewright.model.wording import counted
from clausewright.workspace.project import open_project


@click.command()
@click.argument("target", metavar="FILE.duckdb", type=click.Path(dir_okay=False))
@click.option("--replace", is_flag=True, help="Replace the file if it exists.")
def command(target: str, replace: bool) -> None:
    """Write the whole history to a DuckDB file that stands alone."""
    if not target.lower().endswith(".duckdb"):
        raise UsageError(
            f"{target} does not end in .duckdb. For CSV or Parquet, use COPY in `clausewright sql`."
        )
    if os.path.lexists(target) and not replace:
        raise UsageError(f"{target} exists. Pass --replace to replace it.")
    sizes = export(open_project().root, target)
    click.echo(f"Wrote {target}: {counted(sizes['runs'], 'run')}, {counted(sizes['eval_runs'], 'result')}.")
