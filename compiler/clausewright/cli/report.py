"""`clausewright report`."""

import click

from clausewright.cli.common import name_argument, open_spec
from clausewright.workflows.report import write_report


@click.command()
@name_argument
@click.option(
    "--run", "selector", default="latest", metavar="RUN", help="A run id, a prompt version or `previous`."
)
@click.option(
    "--output", "-o", type=click.Path(dir_okay=False), help="Instead of .clausewright/reports/NAME.html."
)
def command(name: str | None, selector: str, output: str | None) -> None:
    """Draw the HTML matrix with the latest run's results in it.

    It runs nothing, and exits 0 once the page is written, whatever the results.
    """
    project, name = open_spec(name)
    path, view = write_report(project, name, selector, output)
    click.echo("\n".join([f"{view.verdict}: {view.score}. {view.tally}", *view.caveats, f"Wrote {path}"]))
