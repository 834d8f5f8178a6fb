"""What one part of a draft can be changed to."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from rulelang.cards import RANK_LETTERS, RANKS, SUITS
from rulelang.editor import card_sets
from rulelang.editor.kinds import USUAL_SUITS, changed_to, is_common, kinds
from rulelang.editor.sentences import Draft, Part, found_at, parts, put_at
from rulelang.errors import Senseless
from rulelang.language import blanks
from rulelang.language.combine import is_empty
from rulelang.language.conditions import AtLeast, Total
from rulelang.language.measures import Remainder
from rulelang.language.node import ConditionNode, RuleNode, SetNode, walk
from rulelang.language.printer import node_text
from rulelang.language.sets import ALL, CardSet, reads_worth
from rulelang.language.transforms import Multiply, Worth
from rulelang.language.tree import Aim, Among, Distance, Filter, If, Trump

_NUMBERS: dict[type, Iterable[object]] = {
    Multiply: (2, 3, 4, 5, 10, -1),
    Worth: (*range(16), 20),
    Distance: (*range(1, 16), "average", "median"),
    Remainder: range(2, 11),
    AtLeast: range(2, 7),
    Total: range(10, 61),
}
_AMOUNTS = (*range(1, 14), 20)
_WORDS: dict[str, tuple[object, ...]] = {
    "trait": ("suit", "colour", "rank"),
    "share": ("any", "no"),
    "place": (2, 3),
    "start": tuple(RANKS[1:]),
}
Look = Literal["words", "short", "sets", "ranks", "suits", "cards"]


class Option(NamedTuple):
    """`value` is what a picture of it shows, and `draft` what the rules become."""

    label: str
    value: Any
    draft: Draft
    is_chosen: bool
    # The part to pick next, if it starts filled in and so is no blank.
    opens: str = ""


@dataclass(frozen=True)
class Group:
    """The options of a group that `stays` open add up, over several taps."""

    heading: str
    look: Look
    options: list[Option]
    is_rare: bool = False
    stays: bool = False


@dataclass(frozen=True)
class Picker:
    question: str
    groups: list[Group]
    # The words that can join another set to this one.
    joins: tuple[str, ...] = ()


def picker(draft: Draft, path: str, *, for_kids: bool = False, join: str = "") -> Picker | None:
    """None if the draft has no such part."""
    if (part := parts(draft).get(path)) is None:
        return None
    at = _At(draft, part)
    if not part.slot:
        found = _kinds(at, for_kids)
    elif isinstance(at.value, SetNode) or part.slot == "each":
        found = _sets(at, join)
    else:
        found = _values(at)
    return replace(found, groups=[group for group in found.groups if group.options])


class _At:
    """One part of a draft."""

    def __init__(self, draft: Draft, part: Part) -> None:
        self.draft, self.path, self.slot = draft, part.path, part.slot
        self.value = found_at(draft, part.path)
        self.around, _, self.field = part.path.rpartition(".")
        self.holder = found_at(draft, self.around)

    def option(self, label: str, value: Any, new: Any, path: str | None = None) -> list[Option]:
        """Nothing, if that would make no sense."""
        draft = put_at(self.draft, self.path if path is None else path, new)
        is_sound = all(node.is_possible for rule in draft for node in walk(rule))
        return [Option(label, value, draft, draft == self.draft)] * is_sound

    def each(self, values: Iterable[Any], label: Callable[[Any], str]) -> list[Option]:
        return [found for value in values for found in self.option(label(value), value, value)]

    def as_worded(self, value: Any) -> str:
        """The words that this part would then have."""
        return parts(put_at(self.draft, self.path, value))[self.path].words


def _kinds(at: _At, for_kids: bool) -> Picker:
    def options(wanted: Callable[[Any], bool]) -> list[Option]:
        return [
            found._replace(opens=_order_in(found.draft, at.path))
            for kind in filter(wanted, kinds())
            for found in at.option(_label(kind), kind, changed_to(at.value, kind))
            or at.option(_label(kind), kind, kind)
        ]

    if isinstance(at.value, ConditionNode):
        conditions = options(lambda kind: isinstance(kind, ConditionNode))
        return Picker("In which rounds?", [Group("", "words", conditions)])
    if isinstance(at.holder, Among):
        aims = options(lambda kind: isinstance(kind, Aim))
        return Picker("Which of them wins?", [Group("", "words", aims)])

    def rules(common: bool) -> list[Option]:
        return options(
            lambda kind: (
                isinstance(kind, RuleNode)
                and not (at.around and isinstance(kind, If))
                and is_common(kind, for_kids=for_kids) == common
            )
        )

    return Picker(
        "What happens?",
        [
            Group("", "words", rules(True)),
            Group("This rule", "words", list(_reshaped(at))),
            Group("", "words", rules(False), is_rare=True),
        ],
    )


def _label(kind: Any) -> str:
    return blanks.with_questions(node_text(kind), "…").replace(", ".join(USUAL_SUITS), "…, …, …, …")


def _order_in(draft: Draft, path: str) -> str:
    orders = (f"{path}.suits", f"{path}.by.suits")
    return next((order for order in orders if order in parts(draft)), "")


def _reshaped(at: _At) -> Iterator[Option]:
    rule, place = at.value, int(at.field)
    if isinstance(rule, If):
        freed = (*at.draft[:place], *(rule.then or rule.otherwise), *at.draft[place + 1 :])
        yield from at.option("Make it hold in every round", None, freed, "")
    elif at.around and len(at.holder) > 1:
        yield from at.option("Take it out", None, (at.holder[1 - place],), at.around)
    elif at.around and rule != blanks.WHAT_HAPPENS:
        both = (rule, blanks.WHAT_HAPPENS)
        yield from at.option("Add a second rule for those rounds", None, both, at.around)


def _sets(at: _At, join: str) -> Picker:
    own = at.value
    is_joinable = isinstance(own, SetNode) and own not in (ALL, blanks.WHICH_CARDS)
    joined = card_sets.JOINS.get(join) if is_joinable else None

    def options(sets: Iterable[CardSet]) -> list[Option]:
        found: list[Option] = []
        for cards in sets:
            with suppress(Senseless):
                new = joined(own, cards) if joined else cards
                if not (is_empty(new) or _is_out_of_place(at, new) or (joined and new == own)):
                    found += at.option(node_text(cards), cards, new)
        return found

    def ranks() -> Iterator[Option]:
        for rank in RANKS:
            new = card_sets.with_rank_switched(own, rank)
            for found in at.option(RANK_LETTERS[rank], rank, new):
                yield found._replace(is_chosen=rank in card_sets.ranks_in(own))

    traits = _WORDS["trait"] if at.slot == "each" and not joined else ()
    alike = at.each(traits, "other card of the same {}".format)
    singles = (card_sets.with_rank_switched(None, rank) for rank in RANKS)
    one_rank = [o._replace(label=RANK_LETTERS[o.value.rank]) for o in options(singles)]
    groups = [
        Group("Another number", "short", [] if joined else list(_other_numbers(at))),
        Group("", "sets", options(card_sets.PICTURED)),
        Group("Or a rank", "ranks", one_rank)
        if joined
        else Group("Or any ranks", "ranks", list(ranks()), stays=True),
        Group("Or cards like itself", "words", alike),
        *(Group(name, "words", options(sets), True) for name, sets in card_sets.rarer().items()),
        Group("One card", "cards", options(card_sets.ONE_CARD), is_rare=True),
    ]
    if joined:
        return Picker(f"{node_text(own).capitalize()} {join} which cards?", groups)
    joins = (word for word in card_sets.JOINS if is_joinable and _sets(at, word).groups[1].options)
    return Picker("Which cards?", groups, tuple(joins))


def _is_out_of_place(at: _At, cards: CardSet) -> bool:
    if isinstance(at.holder, ConditionNode):
        return reads_worth(cards) or cards == ALL
    return cards == ALL and isinstance(at.holder, Filter | Trump)


def _other_numbers(at: _At) -> Iterator[Option]:
    is_filled = isinstance(at.value, SetNode) and at.value != blanks.WHICH_CARDS
    numbers = at.value.own_numbers if is_filled else ()
    for number in numbers * (len(numbers) == 1):
        for wanted in range(2, 16):
            if (new := number.moved(wanted - number.said)) and not is_empty(new):
                yield from at.option(str(wanted), wanted, new)


def _values(at: _At) -> Picker:
    def one_group(question: str, look: Look, values: Iterable[Any]) -> Picker:
        return Picker(question, [Group("", look, at.each(values, at.as_worded))])

    if isinstance(at.value, bool):
        return one_group("Which way?", "words", (True, False))
    if at.field == "suits":
        return one_group("In which order, best first?", "suits", itertools.permutations(SUITS))
    if at.slot == "ranks":
        first = (
            found
            for rank in at.value
            for found in at.option(
                RANK_LETTERS[rank], rank, (rank, *(own for own in at.value if own != rank))
            )
        )
        return Picker("Tap a rank to make it the best", [Group("", "ranks", [*first], stays=True)])
    if at.slot == "kind":
        sides = ("odd", "even") if at.holder.number is None else ("above", "below")
        return one_group("Which way?", "words", sides)
    if at.slot in _WORDS:
        return one_group("Which one?", "short", _WORDS[at.slot])
    amounts = [-amount for amount in _AMOUNTS] if at.slot == "minus" else _AMOUNTS
    return one_group("How much?", "short", _NUMBERS.get(type(at.holder), amounts))
