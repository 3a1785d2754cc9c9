"""`clausewright compile`."""

import sys

import click

from clausewright.cli.build_options import format_option, root_option
from clausewright.cli.building import run_compile
from clausewright.cli.common import names_argument


@click.command("compile")
@names_argument
@format_option
@root_option
def command(names: tuple[str, ...], output_format: str, root: str) -> None:
    """Write the tests, the matrix and skeletons for missing cases.

    Compiles the named specs, or all of them. Exits 1 until every clause has all of its cases.
    """
    sys.exit(run_compile(names, output_format, root))
