"""`clausewright runs`."""

import json
from collections import Counter
from typing import Any

import click

from clausewright.cli.common import names_argument, text_or_json_option
from clausewright.history.runs import headers, read_end, read_results, recorded_specs, run_ids, specs_named
from clausewright.history.tables import text_table
from clausewright.history.wording import run_state
from clausewright.model.results import RunHeader
from clausewright.workspace.project import open_project

_COLUMNS = ("run", "spec", "prompt_version", "state", "pass", "fail", "error", "note")


@click.command()
@names_argument
@click.option("--limit", default=20, show_default=True, type=click.IntRange(1), help="How many to list.")
@text_or_json_option
def command(names: tuple[str, ...], limit: int, output_format: str) -> None:
    """List the recorded runs, newest first."""
    project = open_project()
    root = project.root
    specs = specs_named(project, names) or recorded_specs(root)
    found = sorted(
        (h for spec in specs for h in headers(root, spec, run_ids(root, spec))), key=lambda h: h.id
    )
    first_prompts = {(h.spec, h.prompt_version): h.prompt_digest for h in reversed(found)}
    rows = [_row(root, h, first_prompts[h.spec, h.prompt_version]) for h in reversed(found[-limit:])]
    if output_format == "json":
        click.echo(json.dumps({"format": 1, "runs": rows}, indent=2))
    elif not rows:
        click.echo("No run has been recorded. Run a suite with pytest first.")
    else:
        click.echo(text_table(_COLUMNS, ([row[column] for column in _COLUMNS] for row in rows)))
        if len(found) > limit:
            click.echo(f"… and {len(found) - limit:,} older. --limit lists more.")


def _row(root: str, header: RunHeader, first_prompt: str) -> dict[str, Any]:
    state = run_state(read_end(root, header))
    statuses = Counter(result.status for result in read_results(root, header))
    notes = ["prompt changed under the same version"] if header.prompt_digest != first_prompt else []
    notes += [f"agent {header.agent}"] if header.agent else []
    counts = (statuses["pass"], statuses["fail"], statuses["error"])
    cells = (header.id, header.spec, header.prompt_version, state, *counts, "; ".join(notes))
    return dict(zip(_COLUMNS, cells, strict=True)) | {"started": header.started}
