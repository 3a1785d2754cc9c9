"""Against a real server that speaks both protocols. `-s` shows what the model did.

CLAUSEWRIGHT_MODEL_URL=http://127.0.0.1:8080 pytest -m real_model -s
"""

import json
import os
import re

import pytest

from clausewright.history.runs import read_run
from tests.model_server import PROVIDERS

URL = os.environ.get("CLAUSEWRIGHT_MODEL_URL", "").rstrip("/")
MODEL = os.environ.get("CLAUSEWRIGHT_MODEL", "local")
# The ways in which a model can let a case down. Anything else is a fault in talking to its server.
MODELS_OWN = re.compile(
    r"judge's|judge quoted|judge gave|cut off|outcome|not declared|model (was|called)|empty"
)

pytestmark = [
    pytest.mark.real_model,
    pytest.mark.skipif(not URL, reason="CLAUSEWRIGHT_MODEL_URL is not set"),
    pytest.mark.parametrize("provider", PROVIDERS),
]


def address(provider):
    return URL + "/v1" * (provider == "openai")


def run_cases(project, name, selection):
    print(project.pytest(f"generated/{name}", "-k", selection).output)
    results = [result for result in read_run(project.root, name).results if result.transcript]
    for result in results:
        errors = [check.verdict.detail for check in result.checks if check.verdict.status == "error"]
        assert all(map(MODELS_OWN.search, errors))
    return results


def test_the_chat_agent(project, provider):
    limits = "max_tokens: 150, max_steps: 3"
    agent = f"provider: {provider}, model: {MODEL}, base_url: '{address(provider)}', {limits}"
    project.copy_spec("airline")
    project.replace("specs/airline/suite.yaml", "agent:respond", f"{{{agent}}}\nconcurrency: 1\ntimeout: 500")
    project.cli("compile", expect=0)
    results = run_cases(project, "airline", "test_1_ or test_2_1_")
    assert [result.transcript.model["provider"] for result in results] == [provider] * 3


def test_the_judge(project, provider):
    folder = "specs/invoice-extraction"
    suite = f"{folder}/suite.yaml"
    project.copy_spec("invoice-extraction")
    project.replace(suite, "provider: openai\n  model: local", f"provider: {provider}\n  model: {MODEL}")
    project.replace(suite, "http://127.0.0.1:8080/v1", f"{address(provider)}\n  timeout: 500")
    project.replace(suite, "max_tokens: 300", "max_tokens: 200")
    project.write(f"{folder}/cases/summaries.yaml", project.read(f"{folder}/judged/summaries.yaml"))
    project.cli("compile", expect=0)

    calibrated = project.cli("calibrate", "invoice-extraction", "--format", "json")
    print(calibrated.output)
    figures = json.loads(calibrated.stdout)
    found = figures["criteria"]["faithful-summary"]
    assert calibrated.returncode == (not figures["passed"])
    assert found["n"] + len(found["errors"]) == 12
    assert all(map(MODELS_OWN.search, found["errors"]))
    assert len(run_cases(project, "invoice-extraction", "judged")) >= 2
