"""The other commands, each at two sizes, the second ten times the first."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from benchmarks import specs
from benchmarks.races import compiled
from benchmarks.timing import Folder, Job

_RESULTS_PER_RUN = 20_000  # 10,000 cases of two checks


class Scaling(NamedTuple):
    work: str  # N stands for the size
    size: int
    prepare: Callable[[Folder, int], None]
    command: str
    shows: str
    status: int = 0

    def job(self, size: int) -> Job:
        return Job(lambda folder: self.prepare(folder, size), self.command, self.shows, self.status)


def _many_specs(folder: Folder, count: int) -> None:
    for number in range(count):
        specs.escalations(folder, 20, f"desk-{number}")


def _many_compiled(folder: Folder, count: int) -> None:
    _many_specs(folder, count)
    folder.run("clausewright compile")


def _committed(folder: Folder, clauses: int) -> None:
    compiled(folder, clauses)
    for command in ("init", "add .", "-c user.name=Test -c user.email=test@example.com commit -m Spec"):
        folder.run(f"git {command}")


def _edited(folder: Folder, clauses: int) -> None:
    _committed(folder, clauses)
    document = folder.path / "specs/desk/spec.md"
    text = document.read_text(encoding="utf-8").replace("type 7 ", "type seven ")
    document.write_text(text.replace("1.0.0", "1.1.0"), encoding="utf-8")


def _policy(folder: Folder, rules: int) -> None:
    lines = (f"- Never accept an order if {specs.requirement(n)}\n" for n in range(rules))
    folder.write("policy.md", ["# Policy\n\n## Orders\n\n", *lines])


def _was_run(folder: Folder, cases: int) -> None:
    specs.runnable(folder, cases)
    folder.run("pytest generated")


def _has_baseline(folder: Folder, cases: int) -> None:
    specs.runnable(folder, cases)
    folder.run("clausewright baseline desk")


def _history(folder: Folder, results: int) -> None:
    """One real run, and copies of it under other ids."""
    _was_run(folder, _RESULTS_PER_RUN // 2)
    for path in list(folder.path.glob(".clausewright/runs/desk/*")):
        real, text = path.name.partition(".")[0], path.read_text(encoding="utf-8")
        for number in range(1, results // _RESULTS_PER_RUN):
            other = f"{real[:-4]}{number:04}"
            path.with_name(path.name.replace(real, other)).write_text(text.replace(real, other), "utf-8")


_COMPILE = "clausewright compile"
_COUNT = "clausewright sql 'SELECT status, count(*) FROM eval_runs GROUP BY ALL'"
SCALINGS = (
    Scaling("`check --staged`, N clauses", 1000, _committed, "clausewright check --staged", "Passed"),
    Scaling("`check`, N specs of 20 clauses", 10, _many_compiled, "clausewright check", "Passed"),
    Scaling("Cold `compile`, N specs of 20 clauses", 10, _many_specs, _COMPILE, "Passed"),
    Scaling("Cold `compile`, N clauses", 1000, specs.escalations, _COMPILE, "Passed"),
    Scaling(
        "Cold `compile`, N clauses of 200 words",
        100,
        partial(specs.escalations, padding=10),
        _COMPILE,
        "Passed",
    ),
    Scaling("`compile`, skeletons for N conditions", 100, specs.conditions, _COMPILE, "Appended", 1),
    Scaling("`compile`, one of N clauses edited", 1000, _edited, _COMPILE, "uncovered: §5.7\n", 1),
    Scaling("`review`, N clauses", 1000, _edited, "clausewright review 5.7", "seven"),
    Scaling("`changes`, N clauses", 1000, _edited, "clausewright changes HEAD", "seven"),
    Scaling("`explain`, N clauses", 1000, compiled, "clausewright explain 5.7", "near-miss"),
    Scaling("`init --from`, N rules", 1000, _policy, "clausewright init desk --from policy.md", "Wrote"),
    Scaling("`pytest`, N cases", 100, specs.runnable, "pytest -q generated", "100%"),
    Scaling("`mutate`, N cases", 100, specs.runnable, "clausewright mutate", "caught"),
    Scaling("`gate`, N cases", 100, _has_baseline, "clausewright gate desk", "Gate passed"),
    Scaling("`report`, N cases", 100, _was_run, "clausewright report desk", r"\.html"),
    Scaling(
        "`audit`, N transcripts", 1000, specs.airline_log, "clausewright audit airline log.jsonl", "§9.1"
    ),
    Scaling("`diff`, N stored results", 100_000, _history, "clausewright diff desk", "mentions"),
    Scaling("`runs`, N stored results", 100_000, _history, "clausewright runs", "green"),
    Scaling("`sql`, N stored results", 100_000, _history, _COUNT, "pass"),
)
