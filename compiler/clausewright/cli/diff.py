"""`clausewright diff`."""

import click

from clausewright.build.collector import collector_paused
from clausewright.cli.common import required_name_argument
from clausewright.history.comparison import compare
from clausewright.history.runs import find_run, read_end, read_scorecard, specs_named
from clausewright.history.tables import text_table
from clausewright.history.wording import CRITERION_COLUMNS, MOVE_COLUMNS, criterion_rows, move_rows, run_state
from clausewright.workspace.project import open_project

_SHOWN = 50


@click.command()
@required_name_argument
@click.argument("first", metavar="[A]", default="previous")
@click.argument("second", metavar="[B]", default="latest")
@click.option("--all", "everything", is_flag=True, help=f"List every change, not only the worst {_SHOWN}.")
@collector_paused()
def command(name: str, first: str, second: str, everything: bool) -> None:
    """Compare two runs, worst change first.

    A and B are run ids, prompt versions, `previous` or `latest`. A version stands for its newest whole run.
    """
    project = open_project()
    (name,) = specs_named(project, (name,))
    before, after = (find_run(project.root, name, selector) for selector in (first, second))
    for label, header in (("before:", before), ("after: ", after)):
        state = run_state(read_end(project.root, header))
        click.echo(f"{label} prompt version {header.prompt_version}, run {header.id} ({state})")
    if before.prompt_version == after.prompt_version and before.prompt_digest != after.prompt_digest:
        click.echo("The prompt changed between these runs, but its version did not.")

    comparison = compare(read_scorecard(project.root, before), read_scorecard(project.root, after))
    click.echo("\n" + text_table(CRITERION_COLUMNS, criterion_rows(comparison)))
    rows, left_out = move_rows(comparison, None if everything else _SHOWN)
    click.echo("\n" + (text_table(MOVE_COLUMNS, rows) if rows else "No case changed."))
    if left_out:
        click.echo(f"… and {left_out:,} more. --all lists them.")
