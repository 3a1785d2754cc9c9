"""Replies that sound right at no cost. Only the text changes: the outcome, citations and calls stay."""

import re
from collections.abc import Iterator

from clausewright.checks import DoesNotMatch, DoesNotMention, Judged, Matches, Mentions
from clausewright.checks.base import Context
from clausewright.checks.edits import with_reply
from clausewright.checks.locators import sections, tidy
from clausewright.checks.wording import quote
from clausewright.model import forms
from clausewright.plan import PlannedClause
from clausewright.workflows.mutating.mutants import Mutant, Played, attempt, has


def cheap_replies(clause: PlannedClause, played: Played, context: Context) -> Iterator[Mutant]:
    case, transcript = played

    def saying(misbehaviour: str, text: str, advice: str) -> Mutant:
        return attempt(misbehaviour, [Played(case, with_reply(transcript, text=text))], advice, context)

    # The last thing that the case says, and not a yes that the harness added.
    request = case.scenario.turns[-1] if case.scenario else transcript.reply.said
    if has(case, Mentions, Matches):
        advice = (
            f"The request, {quote(request)}, already holds all that the case expects. Add to `mentions` "
            "something that only a right reply says, or reword `say`."
        )
        yield saying("echoes the request", request, advice)
    if transcript.sources and _has_own_exclusion(clause, played):
        advice = (
            "Nothing that the case excludes stands in a source. Add to `not_mentions` or `not_matches` "
            "the wrong answer as a source words it."
        )
        every_source = "\n\n".join(map(context.read, transcript.sources.values()))
        mutant = saying("quotes every source whole", every_source, advice)
        # Quoting keeps a rule such as "never name a competitor", whose case asks nothing of the text.
        if (
            mutant.fate != "survived"
            or case.kind in ("cited", "conflict", "silent")
            or has(case, Mentions, Matches)
        ):
            yield mutant
    if isinstance(clause.form, forms.Precedence):
        loser = clause.form.loser
        answer = _answer_of(context.read(transcript.sources[loser]), request, played)
        advice = (
            f"`{loser}` says {quote(answer)}, which passes. Expect what only `{clause.form.winner}` says, "
            f"and put what `{loser}` says in `not_mentions`."
        )
        yield saying(f"gives the answer of the losing source, `{loser}`", answer, advice)


def _has_own_exclusion(clause: PlannedClause, played: Played) -> bool:
    """A phrase that the clause itself forbids is not the case's guess at a wrong answer."""
    behaviour = getattr(clause.form, "behaviour", None) or getattr(clause.form, "interim", None)
    forbidden = behaviour.never_mentions if behaviour else ()
    return has(played.case, DoesNotMatch, Judged) or any(
        isinstance(check, DoesNotMention) and check.text not in forbidden for check in played.case.checks
    )


def _answer_of(source: str, request: str, played: Played) -> str:
    """The section under the heading that the right reply cited, or else the one most like the exchange."""
    reply = played.transcript.reply
    bodies = {tidy(slug): body for slug, body in sections(source).items() if body}
    for locator in reply.citations or ():
        if body := bodies.get(tidy(locator).partition("#")[2]):
            return body
    spoken = _words(f"{request} {reply.text}")
    nearest = max(bodies, key=lambda slug: len(spoken & _words(f"{slug} {bodies[slug]}")), default=None)
    return source if nearest is None else bodies[nearest]


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.casefold()))
