"""`clausewright init`."""

import sys
from pathlib import Path
from textwrap import shorten

import click

from clausewright.authoring.importing import import_policy, untested_passages
from clausewright.authoring.specs import check_new_name, create_document, document_path
from clausewright.authoring.starter import starter_document
from clausewright.authoring.suggestions import suggest
from clausewright.build.collector import collector_paused
from clausewright.cli.common import echo_diagnostics
from clausewright.model.diagnostics import RefusalError, has_errors
from clausewright.model.document import Document
from clausewright.parse import parse_document
from clausewright.render.diagnostics import printable
from clausewright.workspace.files import decode
from clausewright.workspace.project import open_project


@click.command()
@click.argument("name")
@click.option(
    "--from",
    "policy",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="A policy in Markdown. Its rules are numbered, and no word is changed.",
)
@collector_paused()
def command(name: str, policy: Path | None) -> None:
    """Start a spec, from nothing or from an existing policy.

    Writes specs/NAME/spec.md, and never overwrites one.
    """
    project = open_project()
    check_new_name(project, name)
    text = import_policy(name, decode(policy.read_bytes(), str(policy))) if policy else starter_document(name)
    document, diagnostics = parse_document(document_path(project, name), text)
    if not document.clauses and len(diagnostics) == 1:
        raise RefusalError(f"{policy} holds no text that could be a rule, so nothing was written.")
    create_document(project, name, text)
    click.echo(f"Wrote {document.path}, with {len(document.clauses)} {'' if policy else 'example '}clauses.")
    if policy:
        _echo_advice(document)
    echo_diagnostics(project, diagnostics)
    click.echo(f"\nEdit it, then run `clausewright compile {name}` to get a skeleton for each case.")
    sys.exit(has_errors(diagnostics))


def _echo_advice(document: Document) -> None:
    for suggestion, clauses in suggest(document.clauses).items():
        click.echo(f"\nThese look like {suggestion.looks_like}, and deserve a stricter form:")
        for clause in clauses:
            above = clause.context[-1] if clause.context else ""
            lead_in = shorten(above, 40, placeholder=" …") if above.endswith(":") else ""
            _echo_entry(clause.id, f"{lead_in} {clause.text}")
        for form in suggestion.forms:
            _echo_entry("form", form)
    if passages := list(untested_passages(document.text)):
        click.echo("\nThese stay commentary, and get no tests. If one is a rule, make it a clause:")
        for line, words in passages:
            _echo_entry(f"line {line}", words)


def _echo_entry(label: str, text: str) -> None:
    click.echo(f"  {label:<9} {printable(shorten(text, 96, placeholder=' …'))}")
