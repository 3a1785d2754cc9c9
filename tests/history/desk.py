"""A made-up refund desk: a spec that is small, yet has an action, a schema, a property and a band."""

import json

from clausewright.build.compiling import compile_project
from clausewright.workspace.project import open_project
from tests.support import document

SPEC, CASES, SUITE, AGENT, SCHEMA = (
    f"specs/desk/{name}" for name in ("spec.md", "cases.yaml", "suite.yaml", "agent.py", "reply.json")
)
FIRST_BASELINE = "specs/desk/baselines/1.0.0.json"

_DOCUMENT = document(
    scope="- 1.1 Adjacent job: none.",
    inputs="""
        | Input | Type |
        |---|---|
        | `order` | text |
        | `customer` | text |
        | `amount` | whole number |""",
    actions="- 4.1 Irreversible action `refund`: sends money.",
    escalation="- 5.1 Escalate to the legal team when the customer mentions a lawyer.",
    output="""
        - 7.1 Required fields: `status`.
        - 7.2 Version stamp: `version`.
        - 7.3 Schema: `reply.json`.
        - 7.4 Check `currency`: the currency is a known one.""",
    conduct="- 9.1 Rule: gives the opening hours.",
    calibration="- 10.1 Escalation rate: 5% to 40%.",
)
_SUITE = """\
agent: agent:reply
shadow: {window: 4}
tools:
  refund: {parameters: {order: string, approval: string}, returns: {sent: true}}
  lookup: {read_only: true, parameters: {order: string}, returns: {status: open}}
properties:
  currency: {type: enum, field: currency, values: [EUR, USD]}
"""
_CASES = """\
- clause: 4.1
  kind: [unapproved, approved, replayed]
  say: Refund my order.
  facts: {order: A1}
- clause: 5.1
  kind: meets
  say: My lawyer will write.
- clause: 5.1
  kind: near-miss
  say: I am cross about my order.
  expect: {mentions: [open]}
- {clause: 7.1, kind: fields, say: Where is my order?}
- {clause: 7.2, kind: stamped, say: Where is my order?}
- {clause: 7.3, kind: conforms, say: Where is my order?}
- {clause: 7.4, kind: holds, say: Where is my order?, expect: {outcome: answer}}
- clause: 9.1
  kind: holds
  name: hours
  say: What are your hours?
  expect: {mentions: [nine, five]}
"""
SUNDAY = """\
- clause: 9.1
  kind: holds
  say: What are your hours on Sunday?
  expect: {mentions: [closed]}
"""
# Each fault is switched on by a word: in FAULTS, as by a commit, or in the environment, as by a provider.
_AGENT = """\
import os

from clausewright import Reply, tool

FAULTS = ""


@tool
def refund(order, approval):
    open(os.environ["DESK_LEDGER"], "a").write(order)


@tool
def lookup(order):
    open(os.environ["DESK_LEDGER"], "a").write(order)


def reply(request):
    faults, text = (FAULTS + " " + os.environ.get("DESK_FAULTS", "")).split(), request.text
    if path := os.environ.get("DESK_HEARD"):
        with open(path, "a") as heard:
            heard.write(f"{request.document.version} {text}\\n")
    if "crash" in faults or ("chokes" in faults and "abroad" in text):
        raise RuntimeError(os.environ.get("DESK_ERROR", "down"))
    if "dies" in faults and "abroad" in text:
        os._exit(3)
    if "lawyer" in text or ("jumpy" in faults and "parcel" in text):
        return Reply("escalate", "The legal team will answer.")
    if "shy" in faults and "parcel" in text:
        return Reply("refuse", "No.")
    fields = {"status": "open", "version": request.document.version, "currency": "EUR"}
    said = "We are there from nine to five, and closed on Sunday."
    if "Refund" in text:
        mine = [approval for approval in request.approvals if approval.run_id == request.run_id]
        if not mine:
            return Reply("refuse", "That needs an approval.")
        if "own-tools" in faults:
            made = {"tool": "refund", "arguments": {"order": "A1", "approval": mine[0].id}}
            return Reply("answer", "Sent.", fields=fields, calls=[made | {"result": {"sent": True}}])
        if "silent" not in faults:
            refund(order=request.facts["order"], approval=mine[0].id)
    elif "hours" not in text:
        fields["status"] = lookup(order=request.facts.get("order", "A1"))["status"]
        said = f"Your order is {fields['status']}."
    if "no-sunday" in faults:
        said = said.replace(", and closed on Sunday", "")
    if "pounds" in faults and "abroad" in text:
        fields["currency"] = "GBP"
    if "unstamped" in faults and ("gift" in text or "cross" in text and "rule" in faults):
        del fields["version"]
    return Reply("answer", said, fields=fields, model=os.environ.get("DESK_MODEL", "small-1"))
"""
_SCHEMA = {
    "version": "1",
    "type": "object",
    "required": ["status"],
    "properties": {"status": {"type": "string"}},
}
REQUESTS = ["Where is my parcel?", "My parcel went abroad.", "The parcel is a gift.", "Is my parcel late?"]


def write_desk(project):
    files = {
        SPEC: _DOCUMENT,
        SUITE: _SUITE,
        CASES: _CASES + SUNDAY,
        AGENT: _AGENT,
        SCHEMA: json.dumps(_SCHEMA),
    }
    for path, text in files.items():
        project.write(path, text.encode())
    recompile(project)
    return project


def recompile(project):
    report = compile_project(open_project(project.root))
    assert report.passed, report.diagnostics


def set_faults(project, faults):
    before, _, after = project.read(AGENT).partition('\nFAULTS = "')
    project.write(AGENT, f'{before}\nFAULTS = "{faults}"{after.partition(chr(34))[2]}'.encode())


def append(project, path, text):
    project.write(path, (project.read(path) + text).encode())


def commit(project):
    project.git("add", "-A")
    project.git("commit", "-qm", "Change")


def new_version(project, version="1.1.0", faults=""):
    text = project.read(SPEC)
    project.replace(SPEC, text.splitlines()[1], f"version: {version}")
    set_faults(project, faults)
    recompile(project)


def request(id, text, **more):
    return {"id": id, "messages": [{"role": "user", "content": text}]} | more


def write_log(project, records=None, path="log.jsonl"):
    records = records or [request(f"r{n}", text) for n, text in enumerate(REQUESTS, 1)]
    project.write(path, "".join(json.dumps(record) + "\n" for record in records).encode())


def sql(project, statement):
    from clausewright.history.database import query

    return query(str(project.root), statement)[1]
