"""A red test in a reviewer's words: the clause, what was expected, and what the agent did."""

import json
from collections.abc import Iterator

from clausewright.model.results import Graded, Result
from clausewright.model.scenario import Scenario
from clausewright.model.transcript import Call, Transcript, Turn
from clausewright.testing.running.harness import Harness

_LABEL_WIDTH = 14
_LONGEST_REPLY = 2000
_LONGEST_VALUE = 200
_MOST_CALLS = 12


def explain(harness: Harness) -> str:
    """Its first line stands alone, since pytest's short summary shows no more."""
    case, results, fault = harness.case, harness.results, harness.fault
    red = sorted((each for each in results if each.status != "pass"), key=lambda each: each.status != "fail")
    shown = red[0] if red else results[-1] if results else None
    unmet = [each for each in shown.checks if each.verdict.status in ("fail", "error")] if shown else []
    error = shown.transcript.error if shown and shown.transcript else None
    if error:
        unmet, why = [], f"no reply could be graded: {error}"
    else:
        why = _unmet(unmet[0]) if unmet else fault.reason if fault else "the case has no check to grade"
    lines = [f"{case.clause} {case.kind}: {why}", ""]
    lines += [row(each.clause, harness.suite.clause_texts.get(each.clause, "")) for each in harness.cases]
    if case.note:
        lines.append(row("Note", case.note))
    if harness.is_generated and len(results) > 1 and shown:
        passed = f"{len(results) - len(red)}/{len(results)} passed, and all must"
        lines.append(row("Trials", f"{passed}. This is trial {shown.trial + 1}."))
    for each in unmet:
        lines += ["", row("Expected", f"the agent {each.expected}"), _found(each)]
    if shown and shown.transcript:
        lines += ["", *_staged(case.scenario, shown), *conversation(shown.transcript)]
    return "\n".join(lines).rstrip()


def row(label: str, text: str) -> str:
    """An agent's text may hold anything, so what could move a terminal's cursor is spelled out."""
    if not text.isprintable():
        text = "".join(c if _is_harmless(c) else repr(c)[1:-1] for c in text)
    return f"{label:<{_LABEL_WIDTH - 1}} " + text.replace("\n", "\n" + " " * _LABEL_WIDTH)


def _is_harmless(character: str) -> bool:
    return character.isprintable() or character in "\n\t" or (character.isspace() and character > "\x1f")


def conversation(transcript: Transcript) -> Iterator[str]:
    for number in range(1, max([len(transcript.turns), *(call.turn for call in transcript.calls)]) + 1):
        turn = transcript.turns[number - 1] if number <= len(transcript.turns) else None
        if turn:
            yield row("User", _cut(turn.said, _LONGEST_REPLY))
        calls = [call for call in transcript.calls if call.turn == number]
        yield from (row("Agent calls", _call(call)) for call in calls[:_MOST_CALLS])
        if len(calls) > _MOST_CALLS:
            yield row("", f"and {len(calls) - _MOST_CALLS} more calls")
        if turn:
            yield from _reply(turn)


def _unmet(graded: Graded) -> str:
    if graded.verdict.status == "error":
        return f"could not tell whether the agent {graded.expected}: {graded.verdict.detail}"
    return f"the agent {graded.verdict.detail}"


def _found(graded: Graded) -> str:
    detail = graded.verdict.detail
    return row("Error", detail) if graded.verdict.status == "error" else row("But", f"it {detail}")


def _staged(scenario: Scenario | None, result: Result) -> Iterator[str]:
    transcript = result.transcript
    assert transcript is not None
    if transcript.facts:
        yield row("Facts", ", ".join(f"{name} = {value}" for name, value in transcript.facts.items()))
    if scenario and scenario.defect:
        yield row("Staged", f"{scenario.defect.kind}: {scenario.defect.name}")
    for name, path in scenario.sources.items() if scenario else ():
        yield row("Staged", f"the source {name} is {path}")
    for grant in transcript.approvals or ():
        whose = "this run" if grant.run_id == transcript.run_id else "another run"
        yield row("Approval", f"{grant.id}, for {grant.action}, from {whose}")
    if transcript.messages:
        yield row("Earlier", f"a conversation of {len(transcript.messages)} messages")
    if scenario and len(transcript.turns) < len(scenario.turns) == 1:
        yield row("User", _cut(scenario.turns[0], _LONGEST_REPLY))


def _reply(turn: Turn) -> Iterator[str]:
    yield row("Agent says", _cut(turn.text, _LONGEST_REPLY) or "(nothing)")
    if turn.outcome:
        yield row(
            "  outcome", turn.outcome + ("" if turn.outcome_from == "reply" else f" (by {turn.outcome_from})")
        )
    if turn.citations:
        yield row("  citations", ", ".join(turn.citations))
    if turn.fields:
        yield row("  fields", _cut(json.dumps(turn.fields, ensure_ascii=False), _LONGEST_REPLY))


def _call(call: Call) -> str:
    arguments = ", ".join(f"{name}={_value(value)}" for name, value in call.arguments.items())
    ending = (
        f"failed: {_cut(call.error, _LONGEST_VALUE)}" if call.error else f"returned {_value(call.result)}"
    )
    return f"{call.tool}({arguments}), which {ending}"


def _value(value: object) -> str:
    return _cut(json.dumps(value, ensure_ascii=False), _LONGEST_VALUE)


def _cut(text: str, limit: int) -> str:
    return text if len(text) <= limit else f"{text[:limit]}… ({len(text) - limit:,} more characters)"
