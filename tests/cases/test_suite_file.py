import json
import sys

import msgspec
import pytest
import yaml
from jsonschema import Draft7Validator

from clausewright.cases import load
from clausewright.cases.definition import json_schema
from clausewright.model.suite import Suite
from clausewright.workspace.files import DiskFiles
from tests.cases.reading import case_text, findings, load_texts, one_case, suite
from tests.support import REPOSITORY

EVERYTHING = """
agent: {provider: OpenAI, model: 4.10, temperature: null, seed: '7', prompt: table.csv}
prompt_version: 1.10
timeout: 0.5
depends_on: [table.csv, ../../src/**/*.py]
outcomes: {refuse: cannot}
tools:
  pay:
  look:
    read_only: yes
    parameters: {type: string, limit: optional integer, unit: {enum: [1, kg]}}
    when: {arguments: {id: 007}, returns: null}
  list:
    parameters: {type: object, properties: {n: {type: integer, maximum: 5}}}
properties:
  json: {type: valid-json}
  tier: {type: grounding, tier: a, match: b, similarity: c, gate: 0.7}
  state: {type: enum, field: state, values: [no, 1.10]}
rubrics: {polite: It is polite., clear: {rubric: It is clear., pass_at: 5}}
"""


def test_values_take_the_types_of_the_model():
    loaded = suite(EVERYTHING)
    agent = loaded.agent
    assert (agent.provider, agent.model, agent.temperature, agent.seed) == ("openai", "4.10", None, 7)
    assert (loaded.prompt_version, loaded.timeout, loaded.outcomes) == ("1.10", 0.5, {"refuse": ("cannot",)})
    assert (agent.prompt, *loaded.depends_on) == (
        "specs/demo/table.csv",
        "specs/demo/table.csv",
        "src/**/*.py",
    )
    assert (loaded.properties["tier"].gate, loaded.properties["state"].values) == (0.7, ("no", "1.10"))
    assert [(one.arguments, one.returns) for one in loaded.tools["look"].when] == [({"id": "007"}, None)]
    assert loaded.tools["look"].read_only is True
    assert [rubric.pass_at for rubric in loaded.rubrics.values()] == [4, 5]
    assert msgspec.json.decode(msgspec.json.encode(loaded), type=Suite) == loaded


def test_parameters_become_a_json_schema():
    tools = suite(EVERYTHING).tools
    properties = {"type": {"type": "string"}, "limit": {"type": "integer"}, "unit": {"enum": [1, "kg"]}}
    assert tools["look"].parameters == {
        "type": "object",
        "properties": properties,
        "required": ["type", "unit"],
    }
    assert tools["list"].parameters == {
        "type": "object",
        "properties": {"n": {"type": "integer", "maximum": 5}},
    }


def test_null_may_be_the_type_of_a_parameter():
    parameters = suite("tools: {t: {parameters: {n: {type: [string, null]}}}}").tools["t"].parameters
    assert parameters["properties"] == {"n": {"type": ["string", "null"]}}


def test_a_dependency_is_looked_for_beside_the_spec_and_then_from_the_root(project):
    project.write("specs/a/suite.yaml", "depends_on: [agent.py, src/*.py, specs/a/agent.py]")
    for path in ("specs/a/agent.py", "agent.py", "src/b.py"):
        project.write(path, "")
    loaded = load(DiskFiles(project.root), "specs/a")
    assert loaded.suite.depends_on == ("specs/a/agent.py", "src/*.py", "specs/a/agent.py")


def test_a_command_may_be_one_string():
    assert suite("agent: {command: python 'my agent.py' -v}").agent.command == ("python", "my agent.py", "-v")


@pytest.mark.parametrize("text", ["", "# nothing yet", "---\n", "agent:\ntools:\n"])
def test_an_empty_file_gives_the_defaults(text):
    assert suite(text) == Suite()


@pytest.mark.parametrize(
    ("text", "code", "column", "words"),
    [
        ("concurency: 4", "CW302", 1, "Did you mean `concurrency`?"),
        ("judge: {provider: openai, model: m, api_key: made-up}", "CW302", 37, "`api_key_env`"),
        ("outcomes: {refused: sorry}", "CW302", 12, "Did you mean `refuse`?"),
        ("properties: {p: {type: enum, field: a, values: b, extra: c}}", "CW302", 51, "field, values"),
        ("properties: {p: {field: a}}", "CW304", 17, "no `type`"),
        ("agent: {provider: openai}", "CW304", 1, "needs `model`"),
        ("judge: {model: m}", "CW304", 1, "needs `provider`"),
        ("repeats: 0", "CW305", 10, "at least 1"),
        ("repeats: 1.5", "CW305", 10, "whole number"),
        ("timeout: nan", "CW305", 10, "a number"),
        ("timeout: 30s", "CW305", 10, "a number"),
        ("rubrics: {r: {rubric: x, pass_at: 1}}", "CW305", 35, "at least 2"),
        ("properties: {p: {type: groundng}}", "CW305", 24, "Did you mean `grounding`?"),
        ("tools: {t: {read_only: maybe}}", "CW305", 24, "true or false"),
        ("tools: {t: {parameters: {n: str}}}", "CW305", 29, "Did you mean `string`?"),
        ("tools: {t: {parameters: {n: {type: strng}}}}", "CW305", 36, "Did you mean `string`?"),
        ("agent: agent.py", "CW305", 8, "module:function"),
        ("agent: {url: 'http://me:made-up@127.0.0.1/'}", "CW305", 14, "no password"),
        ("judge: {provider: openai, model: m, api_key_env: sk-made-up}", "CW305", 50, "never the key"),
        ("outcomes: {refuse: []}", "CW306", 12, "is empty"),
        ("retired: {some-case: }", "CW306", 11, "is empty"),
        ("depends_on: ../../../a.py", "CW003", 13, "outside the project"),
        ("agent: {command: a, url: 'http://127.0.0.1/'}", "CW311", 21, "cannot both"),
        ("agent: {command: a, model: m}", "CW311", 21, "no effect"),
    ],
)
def test_a_mistake_is_placed_and_explained(text, code, column, words):
    loaded = load_texts({"suite.yaml": f"{text}\nerror_prefix: Error"})
    assert findings(loaded) == [(code, 1, column)]
    said = f"{loaded.diagnostics[0].message} {loaded.diagnostics[0].fix}"
    assert words in said
    assert "made-up" not in said
    assert (loaded.suite.error_prefix, loaded.suite_readable) == ("Error", False)


def test_a_second_document_is_reported():
    assert findings(load_texts({"suite.yaml": "repeats: 2\n---\ntimeout: 5"})) == [("CW312", 3, 1)]


def test_loading_imports_no_heavy_library(example):
    code = "import sys, clausewright.cases as c, clausewright.workspace.files as f\n"
    code += "print(len(c.load(f.DiskFiles('.'), 'specs/invoice-review').entries) > 0, *sys.modules)"
    printed = example.run(sys.executable, "-c", code, expect=0).stdout.split()
    assert printed[0] == "True"
    assert not {"pydantic", "jsonschema", "openai", "anthropic"} & set(printed)


@pytest.mark.parametrize("file", ["cases", "suite"])
def test_the_published_schema_is_current(project, file):
    """To bring it up to date: clausewright schema FILE > docs/schemas/FILE.schema.json"""
    published = json.loads((REPOSITORY / f"docs/schemas/{file}.schema.json").read_bytes())
    assert json.loads(project.cli("schema", file, expect=0).stdout) == published
    Draft7Validator.check_schema(published)


def accepts(file, text):
    """Read as an editor reads it: with numbers and booleans, and with dates as text."""
    document = json.loads(json.dumps(yaml.safe_load(text), default=str))
    return Draft7Validator(json_schema(file)).is_valid(document)


def test_the_schemas_accept_what_the_loader_accepts():
    body = "say: 5\ntags: eu\ngiven:\nmessages: {role: user, content: 1}\ntools: {t: {returns: }}\n"
    body += "expect: {outcome: Ask, mentions: no, calls: [a, {b: {c: 1}}, {tool: d}], properties: [e]}"
    assert one_case(body)
    assert accepts("cases", case_text(body))
    assert accepts("suite", EVERYTHING)
    for path in REPOSITORY.glob("specs/**/*.yaml"):
        assert accepts("suite" if path.stem == "suite" else "cases", path.read_text(encoding="utf-8")), path


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("cases", "- kind: holds"),
        ("cases", case_text("expect: {mention: a}")),
        ("cases", case_text("expect: {outcome: maybe}")),
        ("suite", "repeats: 0"),
        ("suite", "properties: {p: {type: enum}}"),
    ],
)
def test_the_schemas_reject_mistakes(file, text):
    assert not accepts(file, text)
