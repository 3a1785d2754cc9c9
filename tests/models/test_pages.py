"""docs/models.md and docs/judge.md, followed as a reader would, with a stand-in for their local server."""

import csv
import re
import shlex

from tests.cases.test_pages import page
from tests.model_server import ModelServer, Says, judgment, output_in
from tests.run.test_pages import FENCE

LOCAL = "http://127.0.0.1:8080/v1"


def blocks(name, language):
    return [body for kind, _, body in FENCE.findall(page(name)) if kind == language]


def run_commands(project, name):
    lines = "".join(blocks(name, "sh")).splitlines()
    return [project.run(*shlex.split(line), expect=0).output for line in lines]


def test_a_model_as_the_agent(example):
    fields = {"decision": "none", "reason": "a rate", "policy_version": "1.2.0"}
    reply = {"outcome": "answer", "text": "$85", "citations": ["schedule#electrical"], "fields": fields}
    (settings,) = blocks("models.md", "yaml")
    assert LOCAL in settings
    with ModelServer(Says(calls=[("reply_to_user", reply)])) as server:
        agent = settings.replace(LOCAL, server.url())
        example.replace("specs/invoice-review/suite.yaml", "agent: agent:review\n", agent)
        assert re.search(r"Cases +1 of \d+ passed", run_commands(example, "models.md")[-1])
    assert len(server.seen) == 1


def test_the_switch_that_adds_a_judged_criterion(project):
    folder = "specs/invoice-extraction"
    project.copy_spec("invoice-extraction")
    assert blocks("judge.md", "yaml")[0] in project.read(f"{folder}/suite.yaml")
    rows = csv.DictReader(project.read(f"{folder}/judged/model-labelled.csv").splitlines())
    labels = {row["output"]: int(row["label"]) for row in rows}
    with ModelServer(lambda seen: judgment("billed", labels.get(output_in(seen), 5))) as server:
        project.replace(f"{folder}/suite.yaml", LOCAL, server.url())
        *_, tested, calibrated = run_commands(project, "judge.md")
        assert "20 of 20 passed" in tested
        assert "Calibrated: quadratic kappa is at least 0.6" in calibrated
        assert len(server.seen) == 2 + 12

        server.script = [judgment("a quote that was never written", 5)]
        project.replace(f"{folder}/suite.yaml", "model: local", "model: another")
        project.cli("compile", expect=0)
        assert "evidence is not in the output" in project.pytest(expect=1).output
