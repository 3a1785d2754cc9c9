"""`clausewright mutate`."""

import sys

import click

from clausewright.cli.common import echo_diagnostics, names_argument, some_specs
from clausewright.model.diagnostics import DiagnosticError, RefusalError
from clausewright.workflows.mutating.mutate import mutate
from clausewright.workflows.mutating.report import report
from clausewright.workspace.project import open_project


@click.command()
@names_argument
@click.option("--agent", metavar="MODULE:FUNCTION|URL", help="Run this agent in place of suite.yaml's.")
@click.option("-v", "--verbose", is_flag=True, help="List each mutant that was caught, and by what.")
def command(names: tuple[str, ...], agent: str | None, verbose: bool) -> None:
    """Show that each case catches a misbehaving agent.

    Runs the suite once, changes its transcripts into the misbehaviours that each clause forbids, and
    grades those. Exits 1 if any survives, or if the suite does not pass.
    """
    project = open_project()
    is_sound = True
    for position, name in enumerate(some_specs(project, names)):
        if position:
            print(flush=True)
        try:
            plan, mutants = mutate(project, name, agent)
        except DiagnosticError as error:
            echo_diagnostics(project, error.diagnostics)
        except RefusalError as error:
            print(f"error: {error}", file=sys.stderr)
        else:
            print("\n".join(report(plan, mutants, verbose)))
            if not any(mutant.fate == "survived" for own in mutants.values() for mutant in own):
                continue
        is_sound = False
    sys.exit(0 if is_sound else 1)
