"""The options that `compile` and `check` share."""

import click

from clausewright.cli.formats import FORMATS

format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(FORMATS),
    default="text",
    help="text (the default), concise (a line for each finding), json, or github (annotations).",
)
root_option = click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False),
    default=".",
    help="The project's root, if it is not the working directory.",
)
