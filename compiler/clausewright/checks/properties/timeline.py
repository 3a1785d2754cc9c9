"""Timeline: the weeks follow from the hours, and the label from the time left before a deadline."""

from collections.abc import Iterator
from datetime import datetime

from msgspec.structs import replace

from clausewright.checks.base import Context
from clausewright.checks.properties.base import PropertyCheck, not_given
from clausewright.checks.properties.names import normalise
from clausewright.checks.properties.output import (
    FACTS,
    REMOVED,
    BrokenOutputError,
    checked_number,
    edited,
    find,
    find_number,
    find_one,
    find_optional,
    output_of,
)
from clausewright.checks.values import as_number
from clausewright.checks.wording import show_value
from clausewright.model.properties import Timeline
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript

LABELS = {"Stretch": 0.0, "On track": 1.0, "Ahead": 1.25}
_ROUNDING = 1e-9  # so that a figure exactly on a limit is not pushed over it by binary fractions


class TimelineAddsUp(PropertyCheck, frozen=True):
    declared: Timeline

    def describe(self) -> str:
        declared = self.declared
        weeks = f"`{declared.weeks}` within {declared.tolerance:g} of"
        label = f", and with a deadline the right `{declared.label}`" if declared.label else ""
        return f"gives {weeks} `{declared.total_hours}` ÷ `{declared.weekly_hours}`{label}"

    def assess(self, transcript: Transcript, context: Context) -> Verdict:
        output, declared = output_of(transcript), self.declared
        weekly = self._weekly_hours(transcript)
        if weekly is None:
            return not_given(declared.weekly_hours)
        total, stated = self._total_hours(transcript), find_number(output, declared.weeks)
        faults = []
        if abs(stated - total / weekly) > declared.tolerance + _ROUNDING:
            faults.append(
                f"stated {stated:g} weeks, but {total:g} hours at {weekly:g} a week take {total / weekly:.1f}"
            )
        days = self._days_left(transcript, context)
        if declared.label and days is not None:
            available = max(days, 0) * weekly / 7
            right, given = self._label(available / total), find_optional(output, declared.label)
            if not isinstance(given, str) or normalise(given) != normalise(right):
                did = f"gave no `{declared.label}`" if given is None else f"labelled it {show_value(given)}"
                faults.append(
                    f"{did}, but {available:.0f} hours left for {total:g} of work is {show_value(right)}"
                )
        return Verdict("fail" if faults else "pass", "; ".join(faults))

    def grade_record(self, record: Transcript, context: Context) -> Verdict:
        """The weeks can still be wrong in a record that lacks the dates, but the label cannot be right."""
        declared = self.declared
        lacking = [path for path in (declared.deadline, declared.now) if path and not _fact(path, record)]
        if not lacking:
            return super().grade_record(record, context)
        weeks_alone = TimelineAddsUp(self.name, replace(declared, label=None, deadline=None, now=None))
        verdict = weeks_alone.grade_record(record, context)
        if verdict.status != "pass":
            return verdict
        labelled = find_optional(output_of(record), str(declared.label)) is not None
        had_no_deadline = lacking[0] == declared.deadline and record.facts and not labelled
        return super().grade_record(record, context) if had_no_deadline else not_given(lacking[0])

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        output, declared = output_of(transcript), self.declared
        location, weeks = find_one(output, declared.weeks)
        yield edited(
            transcript, (location, checked_number(weeks, declared.weeks) + int(2 * declared.tolerance) + 1)
        )
        if declared.label and self._days_left(transcript, context) is not None:
            location, given = find_one(output, declared.label)
            yield edited(transcript, (location, REMOVED))
            for label in declared.labels or LABELS:
                if normalise(label) != normalise(given):
                    yield edited(transcript, (location, label))

    def _label(self, ratio: float) -> str:
        labels = self.declared.labels or LABELS
        reached = [label for label, least in labels.items() if ratio + _ROUNDING >= least]
        return max(reached, key=labels.__getitem__)

    def _total_hours(self, transcript: Transcript) -> float:
        path = self.declared.total_hours
        parts = [checked_number(hours, path) for _, hours in find(output_of(transcript), path)]
        if (total := sum(parts)) <= 0 or min(parts) < 0:
            raise BrokenOutputError(f"planned {min([total, *parts]):g} hours in `{path}`")
        return total

    def _weekly_hours(self, transcript: Transcript) -> float | None:
        path = self.declared.weekly_hours
        if path.startswith(FACTS):
            fact = _fact(path, transcript)
            hours = float(as_number(fact) or fact) if fact else None
        else:
            hours = find_number(output_of(transcript), path)
        if hours is not None and not hours > 0:
            raise BrokenOutputError(f"planned for {hours:g} hours a week in `{path}`")
        return hours

    def _days_left(self, transcript: Transcript, context: Context) -> int | None:
        declared = self.declared
        if declared.deadline is None or declared.now is None:
            return None
        deadline, now = _fact(declared.deadline, transcript), _fact(declared.now, transcript)
        if not deadline:
            # A misspelt name must not look like a case with no deadline.
            if declared.deadline.removeprefix(FACTS) not in context.inputs.keys() | transcript.facts.keys():
                raise ValueError(f"`{declared.deadline}` names no input of the document's Inputs table")
            return None
        if not now:
            raise ValueError(f"the case has a deadline, but no `{declared.now}` to count from")
        return (datetime.fromisoformat(deadline).date() - datetime.fromisoformat(now).date()).days


def _fact(path: str, transcript: Transcript) -> str | None:
    return transcript.facts.get(path.removeprefix(FACTS))
