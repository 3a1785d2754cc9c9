"""`clausewright check`."""

import sys

import click

from clausewright.cli.building import run_check
from clausewright.cli.common import format_option, names_argument, root_option


@click.command()
@names_argument
@click.option("--staged", is_flag=True, help="Judge what is in git's index, not what is on disk.")
@click.option("--full", is_flag=True, help="Compile every spec in memory, whatever its manifest says.")
@format_option
@root_option
def command(names: tuple[str, ...], staged: bool, full: bool, output_format: str, root: str) -> None:
    """Give compile's verdict without writing anything.

    Also fails on generated files that are out of date, edited or left over.
    """
    sys.exit(run_check(names, output_format, root, staged=staged, full=full))
