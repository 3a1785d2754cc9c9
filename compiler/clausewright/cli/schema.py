"""`clausewright schema`."""

import json
from typing import Literal

import click

from clausewright.cases.definition import json_schema


@click.command()
@click.argument("file", type=click.Choice(["cases", "suite"]))
def command(file: Literal["cases", "suite"]) -> None:
    """Print the JSON Schema of cases.yaml or suite.yaml, for an editor to complete and check them."""
    click.echo(json.dumps(json_schema(file), indent=2))
