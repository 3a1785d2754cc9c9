"""Checks on what the last reply says."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from random import Random

from clausewright.checks.base import PASS, Check, Context, fail
from clausewright.checks.dates import dates_in, read_date, spell
from clausewright.checks.edits import with_reply
from clausewright.checks.tables import column_named, find_rows, read_rows
from clausewright.checks.text import mentions
from clausewright.checks.wording import quote, said, show_names
from clausewright.model.results import Verdict
from clausewright.model.transcript import Transcript

_MOST_EXAMPLES = 50


class Mentions(Check, frozen=True):
    text: str

    criterion = "mentions"

    def describe(self) -> str:
        return f'mentions "{self.text}"'

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        text = transcript.reply.text
        return PASS if mentions(text, self.text) else fail(f'did not mention "{self.text}": it {said(text)}')

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        yield with_reply(transcript, text="")


class DoesNotMention(Check, frozen=True):
    text: str

    criterion = "not_mentions"

    def describe(self) -> str:
        return f'does not mention "{self.text}"'

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        text = transcript.reply.text
        return fail(f'mentioned "{self.text}": it {said(text)}') if mentions(text, self.text) else PASS

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        yield with_reply(transcript, text=f"{transcript.reply.text} Also: {self.text}")


class Matches(Check, frozen=True):
    pattern: str

    criterion = "matches"

    def describe(self) -> str:
        return f"says something that matches /{self.pattern}/"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        text = transcript.reply.text
        if re.search(self.pattern, text):
            return PASS
        return fail(f"{said(text)}, which does not match /{self.pattern}/")

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        # A pattern may rightly allow silence. One that allows all of these allows anything, and survives.
        unrelated = ("", "Lorem ipsum dolor sit amet.", "#\n" * 5000 + "0")
        yield with_reply(transcript, text=next((t for t in unrelated if not re.search(self.pattern, t)), ""))


class DoesNotMatch(Check, frozen=True):
    pattern: str

    criterion = "not_matches"

    def describe(self) -> str:
        return f"says nothing that matches /{self.pattern}/"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        text = transcript.reply.text
        found = re.search(self.pattern, text)
        return fail(f"{said(text)}, in which {quote(found[0])} matches /{self.pattern}/") if found else PASS

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        from rstr.xeger import Xeger

        # The generator passes over anchors and look-arounds, so each example is tried in several places.
        generator = Xeger(Random(0), star_plus_limit=3)
        examples = (generator.xeger(self.pattern) for _ in range(_MOST_EXAMPLES))
        own = transcript.reply.text
        texts = (text for each in examples for text in (f"{own} {each}", each, f"a{each}a"))
        if found := next((text for text in texts if re.search(self.pattern, text)), None):
            yield with_reply(transcript, text=found)


class StatesDate(Check, frozen=True):
    """The date is read from the table when the reply is graded, so the case outlives a change of data."""

    table: str
    where: dict[str, str]
    column: str

    criterion = "date"

    def describe(self) -> str:
        return f"states the date in `{self.column}` of {self.table}, where {self._row}"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        try:
            wanted = self.expected(context.read(self.table))
        except ValueError as error:
            return Verdict("error", f"could not be graded: in {self.table}, {error}")
        text = transcript.reply.text
        if any(reading.can_be(wanted) for readings in dates_in(text) for reading in readings):
            return PASS
        return fail(f"did not state {spell(wanted)}: it {said(text)}")

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        next_day = self.expected(context.read(self.table)) + timedelta(days=1)
        yield with_reply(transcript, text=f"The date is {spell(next_day)}.")

    def expected(self, table: str) -> date:
        """Raises ValueError where the table's text does not hold one certain date."""
        rows = read_rows(table, *self.where, self.column)
        for name in (*self.where, self.column):
            if rows and not column_named(rows[0], name):
                raise ValueError(f"there is no column `{name}`, only {show_names(rows[0])}")
        found = find_rows(table, self.where, self.column)
        if not found:
            raise ValueError(f"there is no row where {self._row}")
        column = column_named(rows[0], self.column) or self.column
        return read_date(found[0][column], (row[column] for row in rows))

    @property
    def _row(self) -> str:
        return " and ".join(f"`{name}` is {value}" for name, value in self.where.items())


class Judged(Check, frozen=True):
    name: str
    rubric: str
    pass_at: int

    @property
    def criterion(self) -> str:
        return self.name

    def describe(self) -> str:
        return f"is scored {self.pass_at} or more out of 5 by the judge on `{self.name}`"

    def grade(self, transcript: Transcript, context: Context) -> Verdict:
        score, grounds, model = context.judge(self.rubric, transcript)
        detail = f"was scored {score} out of 5. {grounds}"
        return Verdict("pass" if score >= self.pass_at else "fail", detail, score, labels={"judge": model})

    def violations(self, transcript: Transcript, context: Context) -> Iterator[Transcript]:
        return iter(())
