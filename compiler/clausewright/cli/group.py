"""The `clausewright` command. A subcommand's module is loaded only when it is run."""

from importlib import import_module
from typing import Any

import click
from click.shell_completion import CompletionItem

from clausewright.cli.failures import interrupted
from clausewright.model.diagnostics import did_you_mean

COMMANDS = {
    "Write a spec": {
        "init": "Start a spec, from nothing or from an existing policy.",
        "number": "Give numbers to a document's new text.",
        "explain": "Explain a clause or a diagnostic code.",
        "schema": "Print a JSON Schema for editors.",
    },
    "Build the suite": {
        "compile": "Write the tests, the matrix and skeletons for missing cases.",
        "check": "Give compile's verdict without writing anything.",
    },
    "Change the document": {
        "review": "Confirm that a reworded clause's cases still hold.",
        "renumber": "Point cases at the new numbers of clauses that moved.",
        "changes": "List the clauses that changed since a git commit.",
    },
    "Test the tests": {
        "mutate": "Show that each case catches a misbehaving agent.",
        "calibrate": "Measure the judge against labelled examples.",
    },
    "Look at results": {
        "runs": "List the recorded runs.",
        "diff": "Compare two runs.",
        "report": "Draw the matrix with a run's results in it.",
        "sql": "Query the recorded results.",
        "export": "Write the recorded results to a DuckDB file.",
    },
    "Guard a release": {
        "baseline": "Keep a run as the standard for later ones.",
        "gate": "Fail if the agent is worse than its baseline.",
        "shadow": "Run a candidate beside the live version on logged requests.",
        "approvals": "Import reviewers' approvals of live output.",
        "promote": "Make a shadowed candidate the baseline.",
    },
    "Watch production": {
        "audit": "Check recorded conversations against the document.",
        "drift": "Run the gate on the live version with every cache off.",
        "incident": "Turn a conversation that went wrong into a case.",
    },
}
_SUMMARIES = {name: summary for commands in COMMANDS.values() for name, summary in commands.items()}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUMMARIES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in _SUMMARIES:
            command: click.Command = import_module(f"clausewright.cli.{cmd_name}").command
            command.name = cmd_name
            return command
        if not ctx.resilient_parsing and not cmd_name.startswith("-"):
            ctx.fail(f"No such command '{cmd_name}'. {did_you_mean(cmd_name, list(_SUMMARIES))}".strip())
        return None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, _SUMMARIES))
        for activity, commands in COMMANDS.items():
            with formatter.section(activity):
                formatter.write_dl([(name.ljust(width), summary) for name, summary in commands.items()])

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[CompletionItem]:
        names = [
            CompletionItem(n, help=summary) for n, summary in _SUMMARIES.items() if n.startswith(incomplete)
        ]
        return names + click.Command.shell_complete(self, ctx, incomplete)

    def invoke(self, ctx: click.Context) -> Any:
        """Click would give an interruption the status of a finding."""
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            ctx.exit(interrupted())


@click.group(
    cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100}
)
@click.version_option(package_name="clausewright", prog_name="clausewright", message="%(prog)s %(version)s")
def group() -> None:
    """Compile an AI agent's governing document into a pytest suite and a traceability matrix.

    Run commands from the project's root. Run the compiled suite with `pytest generated/`.
    """
