"""`clausewright compile`."""

import sys

import click

from clausewright.cli.building import run_compile
from clausewright.cli.common import format_option, names_argument, root_option


@click.command()
@names_argument
@format_option
@root_option
def command(names: tuple[str, ...], output_format: str, root: str) -> None:
    """Write the tests, the matrix and skeletons for missing cases.

    Compiles the named specs, or all of them. Exits 1 until every clause has all of its cases.
    """
    sys.exit(run_compile(names, output_format, root))
