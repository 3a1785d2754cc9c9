"""`clausewright calibrate`."""

import json
import sys

import click

from clausewright.cli.common import name_argument, open_spec, text_or_json_option
from clausewright.workflows.calibrating.calibration import settings_of, store
from clausewright.workflows.calibrating.measuring import measure
from clausewright.workflows.calibrating.report import figures, report
from clausewright.workflows.fresh_plan import fresh_plan


@click.command()
@name_argument
@text_or_json_option
@click.option("--no-cache", is_flag=True, help="Ask the judge again about every output.")
def command(name: str | None, output_format: str, no_cache: bool) -> None:
    """Measure the judge against outputs that your people have labelled.

    Writes calibration.json beside the spec, to be committed. Exits 1 if kappa is below the floor.
    """
    project, name = open_spec(name)
    plan = fresh_plan(project, name)
    wanted = settings_of(plan)[1]
    calibration = measure(project, plan, not no_cache, _show_progress if sys.stderr.isatty() else None)
    path = store(project, plan, calibration)
    found = figures(calibration, wanted)
    click.echo(
        json.dumps(found, indent=2) if output_format == "json" else "\n".join(report(calibration, wanted))
    )
    click.echo(f"Wrote {path}.", err=True)
    sys.exit(0 if found["passed"] else 1)


def _show_progress(done: int, total: int) -> None:
    click.echo(f"\rJudged {done} of {total}" if done < total else "\r\x1b[K", nl=False, err=True)
