"""The same work, written for each peer in its own format."""

from collections.abc import Callable

from benchmarks.specs import requirement
from benchmarks.timing import Folder, Job

_CLAUSES_PER_FILE = 50
_TRLC_SETTINGS = """\
inputs: [rules]
conversion-rules:
  - {package: rules, record-type: Clause, namespace: req, description-fields: [wording]}
"""
_LOBSTER_SETTINGS = """\
requirements "Clauses" { source: "clauses.lobster"; }
activity "Cases" { source: "cases.lobster"; trace to: "Clauses"; }
"""
_LOBSTER_COMMANDS = """\
lobster-trlc --config trlc.yaml --out clauses.lobster
lobster-python --activity --out cases.lobster tests
lobster-report
lobster-html-report --out matrix.html
lobster-ci-report
"""
_EVALUATION = """\
import asyncio
from pydantic_evals import Case, Dataset
from pydantic_evals.evaluators import Contains, EqualsExpected

async def respond(text):
    if {delay}:
        await asyncio.sleep({delay})
    return text.replace("Word", "heard")

cases = [Case(inputs=f"Word {{n}}", expected_output=f"heard {{n}}") for n in range({cases})]
dataset = Dataset(name="desk", cases=cases, evaluators=[EqualsExpected(), Contains(value="heard")])
report = dataset.evaluate_sync(respond, max_concurrency={concurrency}, progress=False)
print(sum(all(each.value for each in case.assertions.values()) for case in report.cases), "passed")
"""


def _two_tests_each(folder: Folder, clauses: int, source: Callable[[int, str], str]) -> None:
    for first in range(1, clauses + 1, _CLAUSES_PER_FILE):
        numbers = range(first, min(first + _CLAUSES_PER_FILE, clauses + 1))
        tests = [source(n, f"test_{n}_{kind}") for n in numbers for kind in ("meets", "misses")]
        folder.write(f"tests/test_from_{first}.py", ["import pytest\n", *tests])


def reqcov(clauses: int) -> Job:
    def prepare(folder: Folder) -> None:
        folder.write("reqcov.yml", [r"{id_pattern: 'R\d+', requirements: [rules.md], tests: [tests/*.py]}"])
        rules = (f"## R{n} Clause\nEscalate when {requirement(n)}\n\n" for n in range(1, clauses + 1))
        folder.write("rules.md", rules)
        _two_tests_each(
            folder, clauses, lambda n, name: f'\n@pytest.mark.req("R{n}")\ndef {name}():\n    assert {n}\n'
        )

    return Job(prepare, "reqcov check", rf"\b{clauses}\b", tool="reqcov")


def lobster(clauses: int) -> Job:
    def prepare(folder: Folder) -> None:
        folder.write("trlc.yaml", [_TRLC_SETTINGS])
        folder.write("lobster.conf", [_LOBSTER_SETTINGS])
        folder.write("rules/types.rsl", ["package rules\ntype Clause { wording String }\n"])
        rules = (
            f'Clause R{n} {{ wording = "Escalate when {requirement(n)}" }}\n' for n in range(1, clauses + 1)
        )
        folder.write("rules/clauses.trlc", ["package rules\n", *rules])
        _two_tests_each(
            folder,
            clauses,
            lambda n, name: f"\ndef {name}():\n    # lobster-trace: rules.R{n}\n    assert {n}\n",
        )

    return Job(prepare, _LOBSTER_COMMANDS, rf"\b{clauses * 2}\b", tool="lobster")


def pydantic_evals(cases: int, delay: float = 0, concurrency: int | None = None) -> Job:
    script = _EVALUATION.format(cases=cases, delay=delay, concurrency=concurrency)
    return Job(
        lambda folder: folder.write("evaluate.py", [script]),
        "python evaluate.py",
        f"{cases} passed",
        tool="pydantic-evals",
    )


def bare_pytest(cases: int) -> Job:
    """The floor for any plugin: functions with a marker and a fixture, their assertions not rewritten."""

    def prepare(folder: Folder) -> None:
        folder.write("pytest.ini", ["[pytest]\nmarkers = clause\n"])
        fixture = "import pytest\n\n@pytest.fixture\ndef agent():\n    return str.upper\n"
        tests = (
            f'\n@pytest.mark.clause("{n}")\ndef test_{n}(agent):\n    assert agent("w{n}") == "W{n}"\n'
            for n in range(cases)
        )
        folder.write("test_desk.py", [fixture, *tests])

    return Job(prepare, "pytest -q --assert=plain --junitxml=results.xml", f"{cases} passed", tool="pytest")
