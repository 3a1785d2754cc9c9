"""Whether everything that a case names exists."""

from collections.abc import Collection, Iterable, Iterator

from clausewright.checks.locators import heading_slugs, tidy
from clausewright.clauses.vocabulary import Vocabulary
from clausewright.model.cases import Entry
from clausewright.model.diagnostics import Diagnostic, did_you_mean
from clausewright.trace.dates import DataDates, lookup_faults
from clausewright.trace.problems import ILL_TYPED_FACT, UNKNOWN_REFERENCE
from clausewright.trace.tables import table_faults


class References:
    def __init__(self, spec: Vocabulary, entries: list[Entry]) -> None:
        self.spec = spec
        self.data_dates = DataDates(spec, entries)

    def faults(self, entry: Entry) -> list[Diagnostic]:
        case, expect, spec = entry.case, entry.case.expect, self.spec
        found: list[Diagnostic] = []
        if case.facts or case.given:
            found += self._fact_faults(entry)
        if spec.suite.tools and (case.tools or expect.calls or expect.never_calls):
            called = [call.tool for call in expect.calls]
            found += _unknown(entry, ("tools",), case.tools, spec.tools, "a tool")
            found += _unknown(entry, ("expect", "calls"), called, spec.tools, "a tool")
            found += _unknown(entry, ("expect", "never_calls"), expect.never_calls, spec.tools, "a tool")
            found += table_faults(case.tools, entry.origin, spec)
        if case.sources:
            found += _unknown(entry, ("sources",), case.sources, spec.sources, "a source")
            for path in case.sources.values():
                spec.read(path)
        if expect.properties:
            declared = spec.suite.properties
            found += _unknown(entry, ("expect", "properties"), expect.properties, declared, "a property")
        if expect.judge:
            found += self._judge_faults(entry)
        if expect.cites:
            found += self._locator_faults(entry)
        if expect.date:
            found += lookup_faults(entry, expect.date, spec)
        if expect.mentions and self.data_dates.tables:
            found += self.data_dates.copies_in(entry)
        return found

    def _fact_faults(self, entry: Entry) -> Iterator[Diagnostic]:
        case, inputs = entry.case, self.spec.inputs
        for key, facts in (("facts", case.facts), ("given", case.given)):
            yield from _unknown(entry, (key,), facts, inputs, "in the Inputs table")
            for name, text in facts.items():
                try:
                    if name in inputs:
                        inputs[name].read(text)
                except ValueError as error:
                    message = f"`{name}` is {inputs[name]}, and `{text}` is not: {error}"
                    fix = f"{did_you_mean(text, list(inputs[name].choices))}Write a value of that type."
                    yield ILL_TYPED_FACT.at(entry.origin.of(key, name), message, fix, case.clause)
        for name in case.given:
            if name in case.facts:
                message = f"`{name}` is under both `facts` and `given`"
                yield ILL_TYPED_FACT.at(entry.origin.of("given", name), message, "Keep one.", case.clause)

    def _judge_faults(self, entry: Entry) -> Iterator[Diagnostic]:
        suite, keys = self.spec.suite, ("expect", "judge")
        yield from _unknown(entry, keys, entry.case.expect.judge, suite.rubrics, "a rubric")
        if suite.judge is None:
            fix = "Add `judge: {provider, model}` to suite.yaml."
            yield UNKNOWN_REFERENCE.at(entry.origin.of(*keys), "no judge is set", fix, entry.case.clause)

    def _locator_faults(self, entry: Entry) -> Iterator[Diagnostic]:
        paths = self.spec.sources | entry.case.sources
        for index, locator in enumerate(entry.case.expect.cites):
            source, _, slug = tidy(locator).partition("#")
            if source in paths:
                text = self.spec.read(paths[source])
                # A source that cannot be read is reported on its own.
                if text is None or slug in heading_slugs(text):
                    continue
            known = [
                f"{name}#{heading}"
                for name, path in paths.items()
                for heading in sorted(heading_slugs(self.spec.read(path) or ""))
            ]
            fix = f"{did_you_mean(locator, known)}A locator is source#heading-slug."
            message = f"`{locator}` does not resolve to a heading of a source"
            yield UNKNOWN_REFERENCE.at(
                entry.origin.of("expect", "cites", index), message, fix, entry.case.clause
            )


def _unknown(
    entry: Entry, keys: tuple[str, ...], names: Iterable[str], known: Collection[str], what: str
) -> Iterator[Diagnostic]:
    for index, name in enumerate(names):
        if name not in known:
            choices = list(known)
            listed = (
                f"Choose from {', '.join(choices[:12])}, or declare it." if choices else "Declare it first."
            )
            place = entry.origin.of(*keys, name if isinstance(names, dict) else index)
            fix = did_you_mean(name, choices) or listed
            yield UNKNOWN_REFERENCE.at(place, f"`{name}` is not {what}", fix.strip(), entry.case.clause)
