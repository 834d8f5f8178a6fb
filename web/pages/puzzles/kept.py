"""What a browser has kept of puzzles. static/progress.mjs stores it, and sends it with each tap.

A puzzle's entry is its result's mark and the date it was opened, then on a second line the saved
attempt, and then the pinned theory. Browsers hold entries for good, so this cannot change.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date

from rulelang import RuleLangError
from rulelang.impossible.story import parse_saved
from rulelang.puzzles.addresses import Place, date_in
from rulelang.puzzles.attempt import Attempt
from rulelang.puzzles.record import Record, Result, result_after, result_of, settled

from ..visits import Fields

# Even if every letter is escaped, this leaves a request room for decades of results.
_LONGEST = 7_000


@dataclass(frozen=True)
class Kept:
    """`text` is the entry named `entry`. While it `is_blank`, the browser has yet to send it."""

    today: date
    is_blank: bool = False
    record: Record = field(default_factory=lambda: Record({}))
    rungs: dict[str, Result | None] = field(default_factory=dict)
    entry: str = ""
    text: str = ""
    opened: date | None = None

    @classmethod
    def sent(cls, fields: Fields) -> "Kept":
        return cls(
            date_in(fields["today"]) or date.today(),
            record=Record.read(fields["days"]),
            rungs={rung[:-1]: result_of(rung[-1]) for rung in fields["rungs"].split()},
            entry=fields["stored"],
            text=fields["kept"],
            opened=date_in(fields["kept"][1:11]) or date_in(fields["opened"]),
        )

    @property
    def result(self) -> Result | None:
        return result_of(self.text[:1])

    @property
    def is_over(self) -> bool:
        return self.result is not None and self.result.state != "begun"

    def of(self, place: Place) -> "Progress":
        if self.entry != place.entry:
            blank = replace(self, is_blank=True, text="", opened=None)
            return Progress(blank, Attempt(place.puzzle))
        _, saved, theory = f"{self.text}\n\n".split("\n", 2)
        attempt, pin = None, ""
        with suppress(RuleLangError):
            attempt = Attempt.resume(place.puzzle, saved) if saved or not self.text else None
        with suppress(RuleLangError):
            pin = theory.strip() and str(parse_saved(theory.strip()))
        opened = replace(self, opened=self.opened or self.today)
        return Progress(opened, attempt or Attempt(place.puzzle), pin, is_damaged=not attempt)


@dataclass(frozen=True)
class Progress:
    kept: Kept
    attempt: Attempt
    pin: str = ""
    is_damaged: bool = False

    def after(self, place: Place, attempt: Attempt, pin: str) -> "Progress":
        """Its `kept` is what the browser will have, once it has stored the new entry."""
        kept, opened = self.kept, self.kept.opened or self.kept.today
        result = result_after(attempt, place.day, opened=opened, today=kept.today)
        result = settled(kept.result, result)
        text = f"{result.mark}{opened}\n{attempt.saved()}\n{'' if attempt.ending else pin}"
        # Room is left for the ending.
        if len(text) > _LONGEST and not attempt.ending:
            raise RuleLangError("This puzzle can hold no more tries. You can still solve it.")
        record = Record({**kept.record.results, place.day: result}) if place.day else kept.record
        return Progress(replace(kept, text=text, record=record), attempt, pin)
