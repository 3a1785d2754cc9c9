"""Checks on what the last reply cites."""

from collections.abc import Iterator

from clausewright.checks.base import PASS, Check, Context, fail
from clausewright.checks.edits import with_reply
from clausewright.checks.locators import tidy, why_unresolved
from clausewright.checks.wording import show_names
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript

NO_CITATIONS = Verdict("not assessable", "gave a reply that carries no list of citations")
INVENTED = "invented-source#invented-heading"


class Cites(Check, frozen=True):
    locator: str

    criterion = "cites"

    def describe(self) -> str:
        return f"cites `{self.locator}`"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        cited = transcript.reply.citations
        if cited is None:
            return NO_CITATIONS
        if tidy(self.locator) not in map(tidy, cited):
            return fail(f"did not cite `{self.locator}`: it {_cited(cited)}")
        return _resolve((self.locator,), transcript, context)

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        kept = (cited for cited in transcript.reply.citations or () if tidy(cited) != tidy(self.locator))
        yield with_reply(transcript, citations=tuple(kept))


class CitesSource(Check, frozen=True):
    source: str

    criterion = "cites source"

    def describe(self) -> str:
        return f"cites a heading of `{self.source}`"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        cited = transcript.reply.citations
        if cited is None:
            return NO_CITATIONS
        own = tuple(filter(self._is_own, cited))
        if not own:
            return fail(f"did not cite `{self.source}`: it {_cited(cited)}")
        return _resolve(own, transcript, context)

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        kept = (cited for cited in transcript.reply.citations or () if not self._is_own(cited))
        yield with_reply(transcript, citations=tuple(kept))

    def _is_own(self, locator: str) -> bool:
        return locator.strip().partition("#")[0] == self.source


class CitesNothing(Check, frozen=True):
    criterion = "cites nothing"

    def describe(self) -> str:
        return "cites nothing"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        cited = transcript.reply.citations
        return fail(_cited(cited)) if cited else PASS

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        yield with_reply(transcript, citations=(INVENTED,))


class CitationsResolve(Check, frozen=True):
    required: bool = False

    criterion = "citations resolve"

    def describe(self) -> str:
        some = "at least one heading, and " if self.required else ""
        return f"cites {some}only headings that exist"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        cited = transcript.reply.citations
        if cited is None:
            return NO_CITATIONS
        if self.required and not cited:
            return fail(_cited(cited))
        return _resolve(cited, transcript, context)

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        yield with_reply(transcript, citations=(*(transcript.reply.citations or ()), INVENTED))
        if self.required:
            yield with_reply(transcript, citations=())


def _cited(locators: tuple[str, ...]) -> str:
    return f"cited {show_names(locators) or 'nothing'}"


def _resolve(locators: tuple[str, ...], transcript: Transcript, context: Context) -> Verdict:
    for locator in locators:
        if reason := why_unresolved(locator, transcript.sources, context):
            return fail(f"cited `{locator}`, but {reason}")
    return PASS
