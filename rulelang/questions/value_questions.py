"""Questions about what cards are worth once the rules have changed their values."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from rulelang.cards import ACE, DECK, KING
from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.combine import may_overlap
from rulelang.language.ideas import Idea
from rulelang.language.sets import ALL, CardSet, OneCard, is_colour, is_suit, printed
from rulelang.language.transforms import Transform
from rulelang.language.tree import Among, Rule, flattened
from rulelang.questions.form_questions import uses
from rulelang.questions.ideas import SOME_ROUNDS, acted_on, cells, is_within, members
from rulelang.questions.parts import GROUPS, exactly, past
from rulelang.questions.probe import Probe, in_set, inside
from rulelang.questions.question import (
    SOME_CARDS,
    Amount,
    Question,
    Subject,
    are,
    deck_mask,
    name_of,
    of_wording,
    plural,
    weighing,
)
from rulelang.ranking import evaluator
from rulelang.ranking.rounds import Array, Rounds, sample

means = Meanings()

_MOVES: dict[str, tuple[str, Callable[[Array, Array], Array]]] = {
    "gaining": ("get extra points", np.greater),
    "losing": ("lose points", np.less),
    "changing": ("change in value", np.not_equal),
}
_SAID: dict[str, str] = {
    Idea.ADDING: "add {amount} to {name}",
    Idea.SUBTRACTING: "subtract {amount} from {name}",
    Idea.MULTIPLYING: "multiply {name}{by}",
    Idea.DIVIDING: "divide {name}",
    Idea.SQUARING: "square {name}",
    Idea.REVERSING: "reverse {name}",
    Idea.FIXING: "give {name} a fixed value",
}
_SHORT = {"doubling": (Idea.MULTIPLYING, 2), "tripling": (Idea.MULTIPLYING, 3)}
_BY_AMOUNT = {"gaining": Idea.ADDING, "losing": Idea.SUBTRACTING}
# Less than this between two averages is the noise of a sample.
_NOISE = 0.2


@dataclass(frozen=True)
class Change:
    kind: str
    amount: Amount | None = None


@means
def change(
    action: str = "", perk: str = "", move: str = "", amount: Amount | None = None
) -> Change:
    kind = action or perk or move
    if amount and kind not in (*_BY_AMOUNT, *_BY_AMOUNT.values(), Idea.MULTIPLYING):
        raise Senseless
    if kind in _SHORT:
        return Change(_SHORT[kind][0], exactly(_SHORT[kind][1]))
    return Change(_BY_AMOUNT.get(kind, kind) if amount else kind, amount)


@means
def moves_by(moves_by: str, amount: Amount) -> Change:
    return Change(moves_by, amount)


@means
def signed(sign: str, number: int) -> Change:
    return Change(
        {"plus": "adding", "times": "multiplying"}.get(sign, Idea.SUBTRACTING), exactly(number)
    )


@means
def worth_so_much_more(amount: Amount, more_or_less: int) -> Change:
    return Change(Idea.ADDING if more_or_less else Idea.SUBTRACTING, amount)


def _values(probe: Probe, rounds: Rounds) -> Array:
    return evaluator.evaluate(probe.only(Transform).rules, rounds).value


def _steps(probe: Probe) -> Iterator[tuple[Transform, Array]]:
    """Each rule that changes values, with what it alone would make of some rounds."""
    rounds = sample(*SOME_ROUNDS)
    for rule in flattened(probe.rules):
        if isinstance(rule, Transform):
            yield rule, _values(probe.of(rule), rounds)


def _concerns(touched: Array, subject: Subject) -> bool:
    """Whether the touched cards take in the subject, or all come from it."""
    return any(
        is_within(cells(cards), touched) or (not subject.whole and is_within(touched, cells(cards)))
        for cards in subject.choices
    )


def _parts(rule: Rule) -> Iterator[Array]:
    return (cells(part) for own in acted_on(rule) or (ALL,) for part in members(own))


def _moved(probe: Probe, subject: Subject, kind: str) -> bool:
    face, moves = sample(*SOME_ROUNDS).trait("rank"), _MOVES[kind][1]
    for rule, value in _steps(probe):
        for part in _parts(rule):
            moved = moves(value, face) & part
            # "Face cards are worth 11" takes points from the face cards, though not from each.
            if _concerns(moved, subject) or any(
                is_within(cells(cards), part) and is_within(part, cells(cards)) and moved.any()
                for cards in subject.choices
            ):
                return True
    return False


@means
def changed(subject: Subject, change: Change) -> Question:
    kind, amount = change.kind, change.amount
    if kind in _MOVES:
        return Question(
            f"{subject.do} {_MOVES[kind][0]}?",
            lambda probe: _moved(probe, subject, kind),
            by_wording=True,
            weight=subject.weight,
        )
    # A total uses adding, but adds nothing to a card.
    if subject == SOME_CARDS and not amount and kind != Idea.ADDING:
        return weighing(subject.weight, uses(Idea(kind)))

    def test(probe: Probe) -> bool:
        for rule in flattened(probe.rules):
            numbers = np.array([number.said for number in rule.own_numbers], int)
            inner = (rule, rule.aim) if isinstance(rule, Among) else (rule,)
            does_it = any(Idea(kind) in node.ideas for node in inner)
            fits = does_it and (amount is None or amount.allows(numbers).any())
            if fits and any(_concerns(part, subject) for part in _parts(rule)):
                return True
        return False

    text = amount.text if amount else "points"
    said = _SAID[kind].format(amount=text, name=subject.name, by=f" by {text}" if amount else "")
    return Question(f"Does any rule {said}?", test, by_wording=True, weight=subject.weight)


@means
def done_to(
    action: str = "", perk: str = "", amount: Amount | None = None, party: Subject = SOME_CARDS
) -> Question:
    return changed(party, change(action, perk, amount=amount))


@means
def taken_off(party: Subject) -> Question:
    return done_to(Idea.SUBTRACTING, party=party)


@means
def done_at_all(action: str) -> Question:
    if action == "changing":
        raise Senseless  # "Does the rule change?" is not about values.
    return uses(Idea.ADDING) if action == Idea.ADDING else done_to(action)


@means
def is_it_signed(sign: str, number: int, party: Subject = SOME_CARDS) -> Question:
    return weighing(2, changed(party, signed(sign, number)))


@means
def some_changed(some: Subject, change: Change) -> Question:
    return changed(some, change)


@means
def any_changed() -> Question:
    return changed(SOME_CARDS, Change("changing"))


@means
def party_changed(party: Subject, change: Change) -> Question:
    return changed(party, change)


@means
def party_fixed(party: Subject) -> Question:
    return given_fixed_value(party)


@means
def given_fixed_value(subject: Subject) -> Question:
    return changed(subject, Change(Idea.FIXING))


def _ever_worth(probe: Probe, cards: CardSet, test: Callable[[Array, Array], Array]) -> bool:
    """Whether one of the cards ever has a value and a printed number that pass the test."""
    values = probe.only(Transform)
    return any(
        (in_set(cards, rounds) & test(_values(values, rounds), rounds.trait("rank"))).any()
        for rounds in values.rounds(pairwise=printed(cards) is not None)
    )


def _points(amount: Amount) -> str:
    return amount.text + ("" if amount.text[-1].isalpha() else f" point{plural(amount)}")


@means
def can_be_worth(party: Subject, amount: Amount) -> Question:
    if party.whole or len(party.choices) > 1:
        raise Senseless
    (cards,) = party.choices
    return Question(
        f"Can {party.name} ever be worth {_points(amount)}?",
        lambda probe: _ever_worth(probe, cards, lambda value, _: amount.allows(value)),
        by_wording=True,
        weight=party.weight + 1,
    )


@means
def is_worth(subject: Subject, amount: Amount) -> Question:
    if subject == SOME_CARDS:
        return can_be_worth(subject, amount)
    if len(subject.choices) > 1:
        raise Senseless
    (cards,) = subject.choices

    def test(probe: Probe) -> bool:
        # A later bonus on one suit does not take back "aces are worth 14".
        for rule, value in () if isinstance(cards, OneCard) else _steps(probe):
            is_set = Idea.FIXING in rule.ideas or Idea.RANK_ORDER in rule.ideas
            covers = any(is_within(cells(cards), part) for part in _parts(rule))
            if is_set and covers and amount.allows(value[cells(cards)]).all():
                return True
        return not _ever_worth(probe, cards, lambda value, _: ~amount.allows(value))

    # "Worth more than 10" is not "worth more than the tens".
    reading = f"{subject.are} worth {_points(amount)}?"
    return Question(reading, test, by_wording=True, weight=subject.weight + 1)


@means
def end_value_is(end: str, amount: Amount) -> Question:
    """The highest value is over 15 if any is. That it is under 15 says more, of all of them."""
    if not amount.text.startswith("more" if end.startswith("high") else "less"):
        raise Senseless
    return can_be_worth(SOME_CARDS, amount)


@means
def worthless(subject: Subject) -> Question:
    return is_worth(subject, exactly(0))


@means
def party_is_worth(party: Subject, amount: Amount) -> Question:
    return is_worth(party, amount)


@means
def counts_as(subject: Subject, level: int) -> Question:
    """It gives way, since "a red 4" is a card and does not say that red is 4."""
    (cards, *others) = subject.choices
    if others or len({card.rank for card in printed(cards) or ()}) > 3:
        raise Senseless
    return weighing(-1, is_worth(subject, exactly(level)))


@means
def keeps_value(subject: Subject) -> Question:
    if len(subject.choices) > 1 or subject == SOME_CARDS:
        raise Senseless
    (cards,) = subject.choices
    return Question(
        f"{subject.do} always keep {'its' if subject.singular else 'their'} printed value?",
        lambda probe: not _ever_worth(probe, cards, np.not_equal),
        by_wording=True,
        weight=subject.weight,
    )


@means
def all_keep_value() -> Question:
    return keeps_value(Subject("all cards", (ALL,), True, weight=2))


def _average_values(probe: Probe) -> Array:
    """Of each card of the deck."""
    rounds = probe.only(Transform).typical(pairwise=True)
    cards = rounds.cards.ravel()
    total = np.bincount(cards, _values(probe, rounds).ravel(), len(DECK))
    return np.asarray(total / np.maximum(1, np.bincount(cards, minlength=len(DECK))))


def _exceeds(average: Array, cards: CardSet, others: CardSet, more: int) -> bool:
    gap = average[inside(cards)].mean() - average[inside(others)].mean()
    return bool((gap if more else -gap) > _NOISE)


@means
def worth_more_than(cards: CardSet, more: int, others: CardSet) -> Question:
    deck_mask(cards), deck_mask(others)
    if may_overlap(cards, others):
        raise Senseless
    return of_wording(
        f"{are(cards)} worth {'more' if more else 'fewer'} points than {name_of(others)}?",
        lambda probe: _exceeds(_average_values(probe), cards, others, more),
    )


@means
def worth_more_than_usual(subject: Subject, more: int) -> Question:
    return changed(subject, Change("gaining" if more else "losing"))


@means
def worth_extra(subject: Subject) -> Question:
    return weighing(subject.weight + 1, worth_more(subject, 1))


@means
def some_worth_more(some: Subject, more: int) -> Question:
    return worth_more_than_usual(some, more)


@means
def some_worth_more_than(some: Subject, more: int, rank: int) -> Question:
    """Asked of the ends of the usual order, beyond which a card needs a rule to take it."""
    if rank != (KING if more else ACE):
        raise Senseless
    return can_be_worth(some, past("above" if more else "below", rank))


@means
def worth_more(subject: Subject, more: int) -> Question:
    """Taking 2 from black makes red worth more, as surely as adding 2 to red does."""
    than_usual = worth_more_than_usual(subject, more)
    if not all(is_suit(cards) or is_colour(cards) for cards in subject.choices):
        return than_usual

    def test(probe: Probe) -> bool:
        average = _average_values(probe)
        return than_usual.test(probe) or any(
            all(
                _exceeds(average, cards, s, more)
                for s in GROUPS["suit"]
                if not may_overlap(cards, s)
            )
            for cards in subject.choices
        )

    reading = f"{subject.are} worth {'more' if more else 'less'} than usual or than the rest?"
    return Question(reading, test, by_wording=True, weight=subject.weight)
