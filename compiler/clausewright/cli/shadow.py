"""`clausewright shadow`."""

import click

from clausewright.cli.common import open_spec, required_name_argument
from clausewright.model.diagnostics import Diagnostic
from clausewright.render.diagnostics import printable
from clausewright.workflows.shadowing.report import shadow_report
from clausewright.workflows.shadowing.shadow import shadow


@click.command()
@required_name_argument
@click.argument("log", metavar="LOG.jsonl", type=click.Path(exists=True, dir_okay=False))
@click.option(
    "--live",
    metavar="GIT-REF|log",
    help="The live version's commit, or `log` to use its recorded replies.  [default: the baseline's commit]",
)
@click.option("--limit", type=click.IntRange(1), help="Stop after this many requests; a later call goes on.")
def command(name: str, log: str, live: str | None, limit: int | None) -> None:
    """Give logged requests to the live version and to the candidate here, until the window is full.

    Tools are stubs or the log's recordings, and output goes only to the table shadow_runs.
    """
    project, name = open_spec(name)
    click.echo(shadow_report(shadow(project, name, log, live, limit, _warn)))


def _warn(each: Diagnostic) -> None:
    """Without the source line, which is a customer's request."""
    click.echo(
        f"{each.place.path}:{each.place.line}: warning[{each.code}]: {printable(each.message)}", err=True
    )
