"""`clausewright number`."""

import sys

import click

from clausewright.authoring.specs import document_path, number_document
from clausewright.build.collector import collector_paused
from clausewright.cli.common import echo_diagnostics, names_argument, some_specs
from clausewright.parse import parse_document
from clausewright.parse.problems import LOOSE_TEXT
from clausewright.workspace.files import read_text
from clausewright.workspace.project import open_project


@click.command()
@names_argument
@collector_paused()
def command(names: tuple[str, ...]) -> None:
    """Give numbers to a document's new text, in place.

    No existing number changes, and none that a case or reviewed.lock refers to is given again.
    Exits 1 if some text is left outside any clause.
    """
    project = open_project()
    all_numbered = True
    for name in some_specs(project, names):
        path, given = document_path(project, name), number_document(project, name)
        numbers = ", ".join(f"§{number}" for number in given)
        click.echo(f"{path}: numbered {numbers}." if given else f"{path}: nothing to number.")
        _, diagnostics = parse_document(path, read_text(project.files, path) or "")
        echo_diagnostics(project, diagnostics)
        all_numbered &= not any(found.code == LOOSE_TEXT.code for found in diagnostics)
    sys.exit(0 if all_numbered else 1)
