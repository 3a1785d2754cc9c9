"""Binding a property as suite.yaml declares it, and grading made-up output by it."""

import msgspec

from clausewright.checks.grading import grade_check
from clausewright.checks.properties import bind, faults
from clausewright.model.properties import AnyProperty
from clausewright.model.transcript import Transcript, Turn

SKILLS = """\
role,name,weight
Analyst,SQL,1.0
Analyst,C++,0.9
Analyst,Data modelling,0.8
Analyst,AWS Solutions Architect – Associate,0.7
Analyst,Storytelling,0.2
Designer,Figma,1.0
Intern,Filing,0.1
"""


class Context:
    def __init__(self, files=None, inputs=(), code=None):
        self.files = {"spec/skills.csv": SKILLS} | (files or {})
        self.inputs = dict.fromkeys(inputs)
        self.load = (code or {}).__getitem__
        self.read = self.files.__getitem__


def declare(declaration):
    return msgspec.convert(declaration, AnyProperty)


def faults_of(declaration, files=None):
    return list(faults(declare(declaration), "spec", Context(files).files.get))


def check_of(declaration, **parameters):
    return bind("it", declare(declaration), parameters, "spec")


def reply(output, said="Plan it.", **facts):
    """Text stands as the reply's text, and anything else as its fields."""
    parts = {"text": output} if isinstance(output, str) else {"text": "Done.", "fields": output}
    return Transcript((Turn(said, outcome="answer", **parts),), facts=facts)


def graded(check, transcript, context=None):
    """The verdict, once JSON in the text has had the same, and a pass has had each of its violations fail."""
    context = context or Context()
    verdict = grade_check(check, transcript, context)
    forms = [transcript]
    if transcript.reply.fields:
        text = msgspec.json.encode(transcript.reply.fields).decode()
        forms.append(reply(text, transcript.reply.said, **transcript.facts))
    for form in forms:
        before = msgspec.json.encode(form)
        assert grade_check(check, form, context) == verdict
        if verdict.status == "pass":
            statuses = [check.grade(each, context).status for each in check.violations(form, context)]
            assert set(statuses) == {"fail"}
        assert msgspec.json.encode(form) == before
    return verdict


def assert_verdict(verdict, status, words=""):
    assert (verdict.status, words in verdict.detail) == (status, True), verdict
