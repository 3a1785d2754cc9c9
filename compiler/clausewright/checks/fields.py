"""Checks on the last reply's structured fields."""

from collections.abc import Iterator
from typing import Any

from clausewright.checks.base import PASS, Check, Context, fail
from clausewright.checks.edits import with_reply
from clausewright.checks.values import MISSING, TEXT, another_value, same_value, value_at, with_value_at
from clausewright.checks.wording import show_names, show_value
from clausewright.model.inputs import InputType
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript

NO_FIELDS = Verdict("not assessable", "gave a reply that carries no fields")


class FieldEquals(Check, frozen=True):
    path: str
    value: Any

    criterion = "fields"

    def describe(self) -> str:
        return f"gives `{self.path}` as {show_value(self.value)}"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        return _grade_field(transcript, self.path, self.value, context.inputs.get(self.path))

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        yield _with_wrong_field(transcript, self.path)


class IsStamped(Check, frozen=True):
    field: str
    version: str

    criterion = "version stamp"

    def describe(self) -> str:
        return f"gives `{self.field}` as the document's version, {self.version}"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        return _grade_field(transcript, self.field, self.version, TEXT)

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        yield _with_wrong_field(transcript, self.field)


class HasFields(Check, frozen=True):
    names: tuple[str, ...]

    criterion = "required fields"

    def describe(self) -> str:
        return f"fills in {show_names(self.names)}"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        fields = transcript.reply.fields
        if fields is None:
            return NO_FIELDS
        lacking = [name for name in self.names if value_at(fields, name) in (MISSING, None)]
        return fail(f"gave no value for {show_names(lacking)}") if lacking else PASS

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        for name in self.names:
            yield with_reply(transcript, fields=with_value_at(transcript.reply.fields, name, None))


def _grade_field(transcript: Transcript, path: str, written: Any, type: InputType | None) -> Verdict:
    fields = transcript.reply.fields
    if fields is None:
        return NO_FIELDS
    actual = value_at(fields, path)
    if actual is MISSING:
        return fail(f"gave no `{path}`: its fields are {show_value(fields)}")
    if same_value(written, actual, type):
        return PASS
    return fail(f"gave `{path}` as {show_value(actual)}, not {show_value(written)}")


def _with_wrong_field(transcript: Transcript, path: str) -> Transcript:
    fields = transcript.reply.fields
    return with_reply(transcript, fields=with_value_at(fields, path, another_value(value_at(fields, path))))
