"""docs/models.md and docs/judge.md, followed as a reader would, with a stand-in for their local server."""

import csv
import re

from tests.manual import examples, follow, steps
from tests.model_server import ModelServer, Says, judgment, output_in
from tests.support import REPOSITORY, Scratch

LOCAL = "http://127.0.0.1:8080/v1"


def test_a_model_as_the_agent(example):
    fields = {"decision": "none", "reason": "a rate", "policy_version": "1.2.0"}
    reply = {"outcome": "answer", "text": "$85", "citations": ["schedule#electrical"], "fields": fields}
    (settings,) = examples("models", "yaml")
    assert LOCAL in settings
    with ModelServer(Says(calls=[("reply_to_user", reply)])) as server:
        agent = settings.replace(LOCAL, server.url())
        example.replace("specs/invoice-review/suite.yaml", "agent: agent:review\n", agent)
        assert re.search(r"Cases +1 of \d+ passed", follow(example, "models")[-1])
    assert len(server.seen) == 1


def test_the_switch_that_adds_a_judged_criterion(project):
    folder = "specs/invoice-extraction"
    project.copy_spec("invoice-extraction")
    assert examples("judge", "yaml")[0] in project.read(f"{folder}/suite.yaml")
    rows = csv.DictReader(project.read(f"{folder}/judged/model-labelled.csv").splitlines())
    labels = {row["output"]: int(row["label"]) for row in rows}
    with ModelServer(lambda seen: judgment("billed", labels.get(output_in(seen), 5))) as server:
        project.replace(f"{folder}/suite.yaml", LOCAL, server.url())
        *_, tested, calibrated = follow(project, "judge")
        assert "20 of 20 passed" in tested
        assert "Calibrated: quadratic kappa is at least 0.6" in calibrated
        assert len(server.seen) == 2 + 12

        server.script = [judgment("a quote that was never written", 5)]
        project.replace(f"{folder}/suite.yaml", "model: local", "model: another")
        project.cli("compile", expect=0)
        assert "evidence is not in the output" in project.pytest(expect=1).output


def test_the_command_for_a_real_server():
    [(command, _)] = steps(*examples("architecture", "console"))
    one_test = "tests/models/test_real_model.py -k 'chat_agent and openai' -p no:cacheprovider"
    with ModelServer(Says("Hello.")) as server:
        command = command.replace(LOCAL.removesuffix("/v1"), server.url().removesuffix("/v1"))
        Scratch(REPOSITORY).run("sh", "-c", f"{command} {one_test}", expect=0)
    assert len(server.seen) == 3
