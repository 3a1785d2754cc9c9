import json
import threading
from datetime import date
from http.server import BaseHTTPRequestHandler, HTTPServer

import pydantic
import pytest

from clausewright.checks.properties import schema_check, tier_report
from clausewright.checks.properties.schema_versions import breaking_changes, snapshots
from clausewright.model.results import Graded, Result
from tests.properties.grading import Context, assert_verdict, check_of, faults_of, graded, reply

FIELDS = {"total": {"type": "number"}, "due": {"type": "string", "format": "date"}}
INVOICE = {"type": "object", "required": ["total"], "properties": FIELDS}
DECLARED = {"type": "schema", "schema": "s.json"}


class Invoice(pydantic.BaseModel):
    total: float
    due: date | None = None


def files(schema, **others):
    return {f"spec/{name}.json": json.dumps(each) for name, each in {"s": schema, **others}.items()}


def grade(output, reference="s.json", schema=INVOICE, **others):
    context = Context(files(schema, **others), code={"models:Invoice": Invoice})
    return graded(schema_check(reference, "spec"), reply(output), context)


@pytest.mark.parametrize("reference", ["s.json", "models:Invoice"])
@pytest.mark.parametrize(
    ("output", "status", "words"),
    [
        ({"total": 1.5, "due": "2030-03-04"}, "pass", ""),
        ({"due": "2030-03-04"}, "fail", "missing field"),
        ({"total": [1]}, "fail", "wrong type: `total`"),
        ({"total": 1, "due": "04/03/2030"}, "fail", "wrong value: `due`"),
        ({"due": "soon"}, "fail", "schema: missing field"),
        ('{"total": 1', "fail", "does not parse"),
        ('{"total": NaN}', "fail", "does not parse"),
        ('Here: {"total": 1}', "fail", "does not parse"),
        ('```json\n{"total": 1}\n```', "fail", "code fence"),
        ("", "fail", "does not parse"),
    ],
)
def test_output_validates(reference, output, status, words):
    assert_verdict(grade(output, reference), status, words)


@pytest.mark.parametrize(
    "name", ["date", "date-time", "time", "email", "uri", "uuid", "duration", "hostname"]
)
def test_no_standard_format_is_passed_unchecked(name):
    assert grade({"x": "no good"}, schema={"properties": {"x": {"format": name}}}).status != "pass"


def test_a_time_is_as_the_standard_writes_it():
    assert grade({"x": "10:00:00Z"}, schema={"properties": {"x": {"format": "time"}}}).status == "pass"


@pytest.mark.parametrize("name", ["int32", "double", "decimal", "password", "path"])
def test_a_format_of_another_tool_is_only_a_note(name):
    assert faults_of(DECLARED, files({"properties": {"x": {"format": name}}})) == []


def test_output_that_does_not_parse_is_reported_first():
    verdicts = [grade({"total": 1, "due": "soon"}), grade({"x": 1}), grade({"y": 1}), grade("{")]
    results = [Result("c", "§1.1", "conforms", "fail", (Graded("schema", "", each),)) for each in verdicts]
    assert tier_report(results).splitlines()[1:] == [
        "  does not parse: 1",
        "  missing field: 2",
        "  wrong value: 1",
    ]


def test_a_schema_may_refer_to_files_of_the_project():
    schema = {"required": ["lines"], "properties": {"lines": {"items": {"$ref": "line.json"}}}}
    line = {
        "$id": "https://example.com/line",
        "properties": {"cost": {"$ref": "#/$defs/cost"}, "part": {"$ref": "s.json"}},
        "$defs": {"cost": {"type": "number"}},
    }
    assert faults_of(DECLARED, files(schema, line=line)) == []
    assert_verdict(grade({"lines": [{"cost": 1}]}, schema=schema, line=line), "pass")
    nested = {"lines": [{"part": {"lines": [{"cost": "x"}]}}]}
    assert_verdict(grade(nested, schema=schema, line=line), "fail", "`lines.0.part.lines.0.cost`")


@pytest.mark.parametrize("keyword", ["$ref", "$dynamicRef"])
def test_a_remote_reference_is_never_fetched(keyword):
    requests = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            requests.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        schema = {keyword: f"http://127.0.0.1:{server.server_port}/s.json"}
        found, verdict = faults_of(DECLARED, files(schema)), grade({"total": 1}, schema=schema)
        server.shutdown()
    assert (requests, verdict.status) == ([], "error")
    assert "never fetched" in found[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "not a JSON Schema"),
        ('{"type": "object",\n}', "line"),
        ('{"maximum": NaN}', "NaN"),
        ('{"required": ["a"], "required": ["b"]}', "`required` is given twice"),
        ("true", "not a JSON Schema"),
        ("{}", "constrains nothing"),
        ('{"total": "number"}', "constrains nothing"),
        ('{"type": "decimal"}', "at $.type"),
        ('{"type": "object", "requried": ["total"]}', "Did you mean `required`"),
        ('{"items": {"format": "datetime"}}', "Did you mean `date-time`"),
        ('{"items": {"format": "URL"}}', "Did you mean `uri`"),
        ('{"type": "object", "dependencies": {"a": ["b"]}}', "another draft"),
        ('{"$ref": "#/$defs/gone"}', "leads nowhere"),
        ('{"$ref": "gone.json"}', "no schema file spec/gone.json"),
        ('{"$ref": "../../s.json"}', "outside the project"),
    ],
)
def test_an_unusable_schema_is_found_when_compiling(text, words):
    [fault] = faults_of(DECLARED, {"spec/s.json": text})
    assert words in fault


def with_total(total):
    return INVOICE | {"properties": FIELDS | {"total": total}}


@pytest.mark.parametrize(
    ("new", "change"),
    [
        (INVOICE | {"title": "Invoice", "version": "2"}, None),
        (INVOICE | {"properties": FIELDS | {"note": {"type": "string"}}}, None),
        (with_total({"type": ["number"], "description": "With tax."}), None),
        (with_total({"$ref": "#/$defs/n"}) | {"$defs": {"n": {"type": "number"}}}, None),
        (INVOICE | {"required": ["total", "due"]}, "`due` is a new required field"),
        (INVOICE | {"required": []}, "`total` is no longer required"),
        (INVOICE | {"properties": {"total": FIELDS["total"]}}, "`due` was removed"),
        (with_total({"type": "string"}), 'the `type` of `total` changed from "number" to "string"'),
        (with_total({"type": "number", "minimum": 0}), "`total` gained `minimum`: 0"),
        (with_total({}), "`total` lost `type`"),
        (INVOICE | {"additionalProperties": False}, "the output gained `additionalProperties`: false"),
    ],
)
def test_breaking_changes(new, change):
    assert breaking_changes(INVOICE, new) == ([change] if change else [])


def test_a_break_is_found_inside_a_recursive_schema():
    def tree(*required):
        children = {"anyOf": [{"items": {"$ref": "#/$defs/node"}}, {"type": "null"}]}
        nodes = {"node": {"required": list(required), "properties": {"children": children}}}
        return {"properties": {"root": {"$ref": "#/$defs/node"}}, "$defs": nodes}

    assert breaking_changes(tree(), tree()) == []
    assert breaking_changes(tree(), tree("id"))[0] == "`root.id` is a new required field"


def test_snapshots_carry_each_schemas_version():
    checks = [
        schema_check("s.json", "spec"),
        schema_check("models:Invoice", "spec"),
        check_of(DECLARED | {"version": "7"}),
    ]
    context = Context(files(INVOICE | {"version": 2}), code={"models:Invoice": Invoice})
    taken = snapshots(checks, context.read, context.load)
    versions = {name: each.version for name, each in taken.items()}
    assert versions == {"it": "7", "models:Invoice": "unversioned", "spec/s.json": "2"}
    assert taken["models:Invoice"].schema["required"] == ["total"]
    assert snapshots(checks, context.read, None).keys() == {"it", "spec/s.json"}
