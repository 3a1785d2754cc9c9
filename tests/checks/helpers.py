"""Made-up transcripts, and a context over files held in memory."""

import json

from clausewright.model.inputs import InputType
from clausewright.model.transcript import Transcript, Turn

SCHEDULE = "# Rates\n\n## Electrical\n\n$85 an hour.\n\n```\n## Roofing\n```\n\n## Fees & charges\n"
LEDGER = "invoice_id,contractor,due\n1042,Acme,2027-03-04\n1043,Brook,2027-03-18\n"


class Context:
    def __init__(self, score=5, escalation_tool=None, ledger=LEDGER):
        self.inputs = {"invoice_id": InputType("text"), "amount": InputType("decimal", 2)}
        self.escalation_tool = escalation_tool
        self.files = {"schedule.md": SCHEDULE, "ledger.csv": ledger}
        self.score = score
        self.judgments = 0

    def read(self, path):
        return self.files[path]

    def judge(self, rubric, transcript):
        self.judgments += 1
        return self.score, "It is polite.", "stand-in"


def said(text="", outcome="answer", *, citations=(), fields=None, earlier=(), **rest):
    turns = (*earlier, Turn("A request.", text, outcome, citations=citations, fields=fields))
    return Transcript(
        turns, **{"run_id": "now", "approvals": (), "sources": {"schedule": "schedule.md"}} | rest
    )


def called(*calls, **rest):
    return said(calls=calls, **rest)


def user(content):
    return {"role": "user", "content": content}


def says(content):
    return {"role": "assistant", "content": content}


def call(tool, call_id="c", /, **arguments):
    made = {"id": call_id, "type": "function", "function": {"name": tool, "arguments": json.dumps(arguments)}}
    return {"role": "assistant", "content": None, "tool_calls": [made]}


def result(content, call_id="c"):
    return {"role": "tool", "tool_call_id": call_id, "content": content}


def record(*messages, **keys):
    return json.dumps(keys | {"messages": [user("Hello."), *messages]})
