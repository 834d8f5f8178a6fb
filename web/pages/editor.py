"""The sheet for a rule: what was typed, its readings as sentences, and the picker for a part."""

from dataclasses import dataclass

from rulelang import RuleError, RuleSet
from rulelang.editor import sentences
from rulelang.editor.options import Picker, picker
from rulelang.editor.sentences import Draft, Part
from rulelang.editor.showing import showing_round
from rulelang.impossible.wording import Offer, offers
from rulelang.language import blanks
from rulelang.language.ruleset import rules_of
from rulelang.ranking.why import Why, why

from .visits import Fields


@dataclass(frozen=True)
class Reading:
    """It has no `offer` while it has blanks, or rules that cannot stand together."""

    draft: Draft
    offer: Offer | None = None
    shown: Why | None = None

    @property
    def text(self) -> str:
        return blanks.worded(self.draft)

    @property
    def lines(self) -> list[list[Part]]:
        return sentences.sentences(self.draft)

    @property
    def blank(self) -> Part | None:
        return next((part for line in self.lines for part in line if part.is_blank), None)

    def without(self, at: int) -> str:
        return blanks.worded(sentences.without(self.draft, at))

    def moved_up(self, at: int) -> str:
        return blanks.worded(sentences.moved_up(self.draft, at))

    @property
    def with_another(self) -> str:
        return blanks.worded(sentences.with_another(self.draft) or ())


@dataclass(frozen=True)
class Editor:
    """Its taps send `what`, and the browser keeps its unsent words under the name `draft`."""

    what: str
    draft: str
    text: str
    # The field is rewritten only when a tap has changed it, never under the typist.
    fill: bool
    readings: list[Reading]
    error: RuleError | None
    # While a part is being picked, the only reading is the one that has it.
    part: str = ""
    picker: Picker | None = None
    # An earlier rule to start from, and what to call it.
    earlier: tuple[str, str] | None = None

    @property
    def is_on_blank(self) -> bool:
        return sentences.parts(self.readings[0].draft)[self.part].is_blank

    @property
    def start(self) -> str:
        return Reading(()).with_another


def typed(fields: Fields) -> tuple[str, bool]:
    """The field's words after this tap, and whether the tap changed them."""
    before = fields["text"].replace("\r\n", "\n")
    text = "" if fields["clear"] else fields["use"] or before
    return text, text != before


def reading_of(rules: RuleSet) -> Reading:
    return Reading(rules_of(rules))


def editor(
    fields: Fields,
    what: str,
    draft: str,
    *,
    style: str = "classic",
    earlier: tuple[str, str] | None = None,
) -> Editor:
    text, fill = typed(fields)
    if base := sentences.read_draft(fields["base"] or text if fields["part"] else ""):
        # After a choice, the next blank is asked for at once.
        blank = Reading(base).blank
        part = blank.path if blank and fields["part"] == "next" else fields["part"]
        if found := picker(base, part, for_kids=style == "kids", join=fields["join"]):
            return Editor(what, draft, text, fill, [Reading(base)], None, part, found)
    return Editor(what, draft, text, fill, *readings_of(text), earlier=earlier)


def readings_of(text: str) -> tuple[list[Reading], RuleError | None]:
    if not text.strip():
        return [], None
    built = sentences.read_draft(text)
    if built and blanks.has_blanks(built):
        return [Reading(built)], None
    found, error = offers(text)
    if built and error:
        return [Reading(built)], error
    cards = showing_round([offer.rules for offer in found]) if found else ()
    readings = [
        # A rule that adds nothing yet, such as "highest wins", stays while it is being worked on.
        Reading(built if built and not at else rules_of(o.rules), o, why(o.rules, cards))
        for at, o in enumerate(found)
    ]
    if error:
        from rulelang.english.rules.unfinished import unfinished

        readings[:0] = map(Reading, filter(None, [unfinished(text)]))
    return readings, error
