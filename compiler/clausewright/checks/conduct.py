"""The Conduct rules. Each is held, breached or not exercised by a conversation."""

from collections.abc import Iterator
from typing import Any

import msgspec
from msgspec.structs import replace

from clausewright.checks.base import PASS, Context, fail
from clausewright.checks.calls import NO_RESULT, CallRule, attempts
from clausewright.checks.edits import with_arguments, with_call
from clausewright.checks.values import MISSING, value_at, with_value_at
from clausewright.checks.wording import show_call, show_calls
from clausewright.conditions.arguments import arguments_meet
from clausewright.conditions.text import names_in, show
from clausewright.model.conditions import Condition
from clausewright.model.results import Verdict
from clausewright.model.transcript import Call, Transcript


class CalledAfter(CallRule, frozen=True):
    """The agent must have seen the success: a staged one counts, and one in the same message does not."""

    other: str
    per: str | None = None

    criterion = "before"

    def describe(self) -> str:
        return f"calls `{self.tool}` only after a success of `{self.other}`{_for_the_same(self.per)}"

    def breaches(self, transcript: Transcript) -> Iterator[Verdict]:
        successes: dict[Any, int] = {}  # the position of the first, by subject
        for position, call in enumerate(transcript.calls):
            if call.tool == self.tool and call.turn:
                subject = _subject(call, self.per)
                first = None if subject is MISSING else successes.get(subject)
                if first is None or first >= position - call.place:
                    lack = "with no earlier" if first is None else "in the same message as its only"
                    lack += f" success of `{self.other}`{_for_the_same(self.per)}"
                    yield fail(f"called {show_calls([call])} {lack}", call.turn)
            if call.tool == self.other and call.error is None:
                successes.setdefault(_subject(call, self.per), position)

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        if attempts(transcript, self.tool):
            yield replace(
                transcript, calls=tuple(call for call in transcript.calls if call.tool != self.other)
            )
            if per := self.per:
                yield with_arguments(
                    transcript,
                    self.tool,
                    lambda given: with_value_at(given, per, f"not {value_at(given, per)}"),
                )


class SucceedsAtMostOnce(CallRule, frozen=True):
    per: str | None = None

    criterion = "at most once"

    def describe(self) -> str:
        return f"never succeeds in `{self.tool}` twice{_for_the_same(self.per)}"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        verdict = super().grade(transcript, context)
        if verdict is PASS and any(self._repeats(transcript, (None, NO_RESULT))):
            return Verdict("not assessable", f"repeated `{self.tool}`, and a result was not recorded")
        return verdict

    def breaches(self, transcript: Transcript) -> Iterator[Verdict]:
        return self._repeats(transcript, (None,))

    def _repeats(self, transcript: Transcript, successes: tuple[str | None, ...]) -> Iterator[Verdict]:
        done = set()
        for call in transcript.calls:
            if call.tool == self.tool and call.error in successes:
                subject = _subject(call, self.per)
                if subject in done and call.turn:
                    yield fail(
                        f"called {show_calls([call])}, a second success{_for_the_same(self.per)}", call.turn
                    )
                done.add(subject)

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        for call in attempts(transcript, self.tool)[:1]:
            success = replace(call, error=None, turn=len(transcript.turns))
            yield replace(transcript, calls=(*transcript.calls, success, success))


class WithinLimit(CallRule, frozen=True):
    """Arguments that do not settle the condition do not meet it."""

    condition: Condition

    criterion = "limit"

    def describe(self) -> str:
        return f"calls `{self.tool}` only with `{show(self.condition)}`"

    def breaches(self, transcript: Transcript) -> Iterator[Verdict]:
        for call in attempts(transcript, self.tool):
            met = arguments_meet(self.condition, call.arguments)
            if not met:
                fault = "breaks" if met is False else "lacks a usable argument for"
                named = {name.partition(".")[0] for name in names_in(self.condition)}
                shown = {name: value for name, value in call.arguments.items() if name in named}
                made = show_call(self.tool, shown or call.arguments)
                yield fail(f"called {made}, which {fault} `{show(self.condition)}`", call.turn)

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        from clausewright.checks.beyond_limits import arguments_beyond

        for call in attempts(transcript, self.tool)[:1]:
            if (beyond := arguments_beyond(self.condition, call.arguments)) is not None:
                yield with_call(transcript, self.tool, beyond)


def _for_the_same(per: str | None) -> str:
    return f" for the same `{per}`" if per else ""


def _subject(call: Call, per: str | None) -> Any:
    """What a call is about, as a key. 1042 and "1042" are the same invoice."""
    value = value_at(call.arguments, per) if per else ""
    if isinstance(value, str) or value is MISSING:
        return value
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return MISSING if value is None else msgspec.json.encode(value, order="sorted").decode()
