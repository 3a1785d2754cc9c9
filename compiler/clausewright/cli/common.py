"""What the commands share.

A command reports failure by raising DiagnosticError or RefusalError (exit 1) or UsageError (exit 2).
"""

import sys
from collections.abc import Iterable

import click

from clausewright.model.diagnostics import Diagnostic, DiagnosticError, UsageError
from clausewright.render.diagnostics import render_diagnostics, wants_colour
from clausewright.workspace.project import Project, open_project


def complete_spec_names(context: click.Context, parameter: click.Parameter, start: str) -> list[str]:
    try:
        return [name for name in open_project().spec_names() if name.startswith(start)]
    except DiagnosticError:
        return []


names_argument = click.argument("names", nargs=-1, metavar="[NAME]...", shell_complete=complete_spec_names)
name_argument = click.argument("name", required=False, shell_complete=complete_spec_names)
required_name_argument = click.argument("name", shell_complete=complete_spec_names)
spec_option = click.option(
    "--spec", metavar="NAME", shell_complete=complete_spec_names, help="Which spec, if there are several."
)
format_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(("text", "concise", "json", "github")),
    default="text",
    help="text (the default), concise (a line for each finding), json, or github (annotations).",
)
text_or_json_option = click.option(
    "--format",
    "output_format",
    type=click.Choice(("text", "json")),
    default="text",
    help="text (the default), or json.",
)
root_option = click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False),
    default=".",
    help="The project's root, if it is not the working directory.",
)


def some_specs(project: Project, names: tuple[str, ...] = ()) -> list[str]:
    """The named specs, or all of them. Never none, since a command that did nothing must not pass."""
    found = project.spec_names(names)
    if not found:
        raise UsageError(f"There is no {project.specs}/NAME/spec.md here. Run this from the project's root.")
    return found


def open_spec(name: str | None) -> tuple[Project, str]:
    """The project here, and the name of this spec or of its only one."""
    project = open_project()
    found = some_specs(project, (name,) if name else ())
    if len(found) > 1:
        raise UsageError(f"Name one of the specs: {', '.join(found)}.")
    return project, found[0]


def echo_diagnostics(project: Project, diagnostics: Iterable[Diagnostic]) -> None:
    """For findings that do not stop the command."""
    sys.stderr.write(render_diagnostics(diagnostics, project.files, wants_colour(sys.stderr)))
