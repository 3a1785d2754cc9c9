"""Grading a logged conversation, which may lack what a run of the suite always records."""

from clausewright.checks.base import Context
from clausewright.checks.grading import NO_ANSWER, grade_check
from clausewright.checks.properties import PassesFunction, PropertyCheck
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript
from clausewright.plan import RunRule


def grade_record(rule: RunRule, transcript: Transcript, context: Context) -> Verdict:
    """A record's output belongs to its last reply, which is an answer unless something says otherwise."""
    check = rule.check
    if reads_the_answer(rule) and transcript.reply.outcome not in ("answer", None):
        return NO_ANSWER
    if isinstance(check, PropertyCheck):
        return check.grade_record(transcript, context)
    return grade_check(check, transcript, context)


def reads_the_answer(rule: RunRule) -> bool:
    """A function of the user's own is given the whole conversation, however it ended."""
    return rule.on_answers and not isinstance(rule.check, PassesFunction)
