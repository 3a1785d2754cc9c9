"""Clausewright against the fastest peer at each piece of work."""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from benchmarks import peers, specs
from benchmarks.timing import Folder, Job

_PARSE_ONLY = (
    "import json\nprint(sum(bool(json.loads(line)) for line in open('log.jsonl', 'rb')), 'parsed')\n"
)


class Race(NamedTuple):
    work: str
    ours: Job
    peer: str
    theirs: Job


def races() -> Iterator[Race]:
    sizes = (50, 1000, 10_000)
    for n in sizes:
        unchanged = Job(partial(compiled, clauses=n), "clausewright check", f"{n:,} of {n:,} clauses")
        yield Race(f"`check`, nothing changed, {n:,} clauses", unchanged, "reqcov", peers.reqcov(n))
    for peer, job in (("reqcov", peers.reqcov), ("TRLC + LOBSTER", peers.lobster)):
        for n in sizes:
            cold = Job(
                partial(specs.escalations, clauses=n), "clausewright compile", f"{n:,} of {n:,} clauses"
            )
            yield Race(f"Cold `compile`, {n:,} clauses", cold, peer, job(n))
    for n in sizes:
        yield Race(f"`pytest`, {n:,} instant cases", _suite(n), "pydantic-evals", peers.pydantic_evals(n))
    yield Race("`pytest`, 10,000 instant cases", _suite(10_000), "bare pytest", peers.bare_pytest(10_000))
    slow = (200, 0.2, 32)
    yield Race(
        "`pytest`, 200 cases of 200 ms, 32 at once",
        _suite(*slow),
        "pydantic-evals",
        peers.pydantic_evals(*slow),
    )
    audit = Job(_log, "clausewright audit airline log.jsonl", "100,000")
    yield Race(
        "`audit`, 100,000 transcripts",
        audit,
        "only `json.loads`",
        Job(_log, "python parse.py", "100000 parsed"),
    )


def compiled(folder: Folder, clauses: int) -> None:
    specs.escalations(folder, clauses)
    folder.run("clausewright compile")


def _suite(cases: int, delay: float = 0, concurrency: int = 1) -> Job:
    prepare = partial(specs.runnable, cases=cases, delay=delay, concurrency=concurrency)
    return Job(prepare, "pytest -q generated --junitxml=results.xml", f"{cases:,} of {cases:,} passed")


def _log(folder: Folder) -> None:
    specs.airline_log(folder, 100_000)
    folder.write("parse.py", [_PARSE_ONLY])
