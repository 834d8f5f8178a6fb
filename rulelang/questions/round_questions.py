"""Questions about play in one round that is spelt out, or in the rounds of some kind."""

import itertools
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from rulelang.cards import DECK, INDEX, MOST_PLAYERS, RANK_NAMES, Card, colour_of
from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.combine import both, is_empty, opposite
from rulelang.language.conditions import AtLeast, Condition, More, Played, Total
from rulelang.language.printer import node_text
from rulelang.language.sets import (
    ALL,
    CardSet,
    Either,
    Except,
    Named,
    OneCard,
    Rank,
    printed,
    reads_worth,
)
from rulelang.questions import aim_questions, card_questions
from rulelang.questions.probe import Probe, inside
from rulelang.questions.question import Amount, Question, name_of, one_of, weighing
from rulelang.ranking import evaluator
from rulelang.ranking.rounds import Array, Rounds
from rulelang.wording import listed

means = Meanings()

_MOST_DEALS = 4**6
_OUTCOMES = {"win": "win", "last": "come last", "lose": "lose"}


@dataclass(frozen=True)
class Laid:
    """A card of the round. Its suit may be left open, or be given only by colour."""

    rank: int
    suit: str | None = None

    @property
    def cards(self) -> list[Card]:
        own = (card for card in DECK if card.rank == self.rank)
        return [card for card in own if self.suit in (None, card.suit, colour_of(card.suit))]

    def __str__(self) -> str:
        if len(self.cards) == 1:
            return name_of(OneCard(self.cards[0]))
        rank = str(self.rank) if 2 <= self.rank <= 10 else RANK_NAMES[self.rank]
        name = f"{self.suit or ''} {rank}".strip()
        return f"{'an' if name[0] in 'a8' else 'a'} {name}"


@dataclass(frozen=True)
class Deal:
    """The cards of a round, and the one that the asker played, if that was said."""

    cards: tuple[Laid, ...]
    mine: Laid | None = None


@means
def laid(
    card: Card | None = None, rank: int = 0, suit: str | None = None, colour: str | None = None
) -> tuple[Laid, ...]:
    return (Laid(card.rank, card.suit) if card else Laid(rank, suit or colour),)


@means
def laid_alike(ranks: int, number: int = 2) -> tuple[Laid, ...]:
    if not 2 <= number <= 4:
        raise Senseless
    return (Laid(ranks),) * number


@means
def laid_out(laids: Sequence[tuple[Laid, ...]]) -> tuple[Laid, ...]:
    return tuple(itertools.chain(*laids))


@means
def deal(spreads: Sequence[tuple[Laid, ...]], mine: tuple[Laid, ...] = ()) -> Deal:
    cards = (*mine, *itertools.chain(*spreads))
    if not 2 <= len(cards) <= MOST_PLAYERS or len(mine) > 1:
        raise Senseless
    return Deal(cards, *mine)


@means
def both_play(laid: tuple[Laid, ...]) -> Deal:
    return deal([laid, laid] if len(laid) == 1 else [laid])


@means
def all_of_suit(spread: tuple[Laid, ...], suit: str) -> Deal:
    if any(laid.suit for laid in spread):
        raise Senseless
    return deal([tuple(Laid(laid.rank, suit) for laid in spread)])


def _rounds(deal: Deal) -> Rounds:
    """Every round that the cards could be."""
    choices = [[INDEX[card] for card in laid.cards] for laid in deal.cards]
    if np.prod([len(choice) for choice in choices]) > _MOST_DEALS:
        raise Senseless
    hands = [hand for hand in itertools.product(*choices) if len(set(hand)) == len(hand)]
    if not hands:
        raise Senseless
    return Rounds(np.array(hands).T)


def _seats(deal: Deal, cards: CardSet | None) -> tuple[list[int], str]:
    """Where "the 7", "the heart" or "I" sit, and what to call that."""
    if cards is None:
        seats = [0] if deal.mine else []
    else:
        held = printed(cards) or frozenset()
        seats = [at for at, laid in enumerate(deal.cards) if held.issuperset(laid.cards)]
    if not 0 < len(seats) < len(deal.cards):
        raise Senseless
    if cards is not None and len(seats) > 1:
        return seats, f"one of the {name_of(cards).removeprefix('the ')}"
    laid = deal.cards[seats[0]]
    if sum(set(laid.cards) >= set(other.cards) for other in deal.cards) > 1:
        raise Senseless
    return seats, f"the {str(laid).partition(' ')[2]}"


def _in_round(
    deal: Deal, asks: str, passes: Callable[[Array, Array], Array], by_wording: bool = False
) -> Question:
    rounds = _rounds(deal)
    always = "always " if rounds.count > 1 else ""

    def test(probe: Probe) -> bool:
        working = evaluator.evaluate(probe.rules, rounds)
        return bool(passes(evaluator.tiers_of(working), working.key > 0).all())

    cards = listed(list(map(str, deal.cards)), "and")
    return Question(f"In a round of {cards}, {asks.format(always)}?", test, by_wording)


@means
def round_outcome(deal: Deal, outcome: str = "win", cards: CardSet | None = None) -> Question:
    seats, name = _seats(deal, cards)
    if len(deal.cards) == 2:
        one, other = _as_set(deal.cards[seats[0]]), _as_set(deal.cards[1 - seats[0]])
        return _duel(one, other) if outcome == "win" else _duel(other, one)

    def passes(tiers: Array, live: Array) -> Array:
        wins = ((tiers[seats] == 0) & live[seats]).any(axis=0)
        is_last = (tiers[seats] == tiers.max(axis=0)).any(axis=0)
        return np.asarray({"win": wins, "lose": ~wins, "last": is_last}[outcome])

    return _in_round(deal, f"does {name} {{}}{_OUTCOMES[outcome]}", passes, outcome != "last")


@means
def rival_wins(deal: Deal) -> Question:
    # With a third player, "she" could be either of the others.
    if len(deal.cards) != 2:
        raise Senseless
    return round_outcome(deal, "lose")


@means
def takes_on(mine: tuple[Laid, ...], spread: tuple[Laid, ...], outcome: str) -> Question:
    return round_outcome(deal([spread], mine), outcome)


@means
def round_beats(deal: Deal, cards: CardSet, rivals: CardSet) -> Question:
    (own, name), (others, rival) = _seats(deal, cards), _seats(deal, rivals)
    if len(own + others) != 2 or own == others:
        raise Senseless
    asks = f"does {name} {{}}beat {rival}"
    return _in_round(deal, asks, lambda tiers, _: tiers[own[0]] < tiers[others[0]])


@means
def round_ties(deal: Deal) -> Question:
    if len(deal.cards) == 2 and deal.cards[0] != deal.cards[1]:
        return card_questions.ties_with(*map(_as_set, deal.cards))
    asks = "is there {}a tie for first"
    return _in_round(deal, asks, lambda tiers, _: (tiers == 0).sum(axis=0) > 1)


@means
def two_tie(two_alike: tuple[Laid, ...]) -> Question:
    return weighing(1, round_ties(deal([two_alike])))


@means
def unlike_two_tie(two_alike: tuple[Laid, ...], trait: str) -> Question:
    if trait == "rank":
        raise Senseless
    if trait == "suit":
        return two_tie(two_alike)
    return round_ties(Deal(tuple(Laid(two_alike[0].rank, colour) for colour in ("red", "black"))))


@means
def both_tie(laids: Sequence[tuple[Laid, ...]]) -> Question:
    if sum(map(len, laids)) != 2:
        raise Senseless
    return weighing(-1, round_ties(deal(laids)))


@means
def pair_beats(two_alike: tuple[Laid, ...], laid: tuple[Laid, ...]) -> Question:
    return weighing(1, round_outcome(deal([two_alike, laid]), "win", Rank(two_alike[0].rank)))


@means
def round_has_winner(deal: Deal) -> Question:
    return _in_round(
        deal, "is there {}a winner", lambda _, live: np.asarray(live.any(axis=0)), True
    )


def _as_set(laid: Laid) -> CardSet:
    if len(laid.cards) == 1:
        return OneCard(laid.cards[0])
    return both(Rank(laid.rank), Named(laid.suit) if laid.suit else ALL)


def _duel(one: CardSet, other: CardSet) -> Question:
    if isinstance(one, Rank) and isinstance(other, Rank):
        return card_questions.beats_in_suit(one, other)
    return card_questions.always_beats(one, other)


# ---- Rounds of some kind.


def _sayable(cards: CardSet) -> CardSet:
    """After "if hearts and spades are played" it is not clear whether one is enough."""
    if cards == ALL or isinstance(cards, Either) or reads_worth(cards) or is_empty(cards):
        raise Senseless
    return cards


@means
def any_there(cards: CardSet) -> Condition:
    return Played(_sayable(cards), "any")


@means
def none_there(cards: CardSet) -> Condition:
    return Played(_sayable(cards), "no")


@means
def all_there(cards: CardSet) -> Condition:
    if inside(cards).sum() < 2:
        raise Senseless
    return Played(opposite(_sayable(cards)), "no")


@means
def most_there(cards: CardSet) -> Condition:
    return Played(_sayable(cards), "most")


@means
def so_many_there(number: int, cards: CardSet) -> Condition:
    if not 1 < number <= min(4, len(printed(cards) or ())):
        raise Senseless
    return AtLeast(_sayable(cards), number)


@means
def more_there(cards: CardSet, others: CardSet) -> Condition:
    return More(_sayable(cards), _sayable(others))


@means
def total_is(amount: Amount) -> Condition:
    *words, last = amount.text.split()
    if last == "number":
        return Total("odd" if "odd" in words else "even")
    if words[-1:] != ["than"]:
        raise Senseless
    return Total("above" if words[0] == "more" else "below", int(last))


@means
def in_such_rounds(given: Condition, asking: Question) -> Question:
    first, *others = asking.senses
    found = [_in_such_rounds(given, first)]
    for other in others:
        with suppress(Senseless):
            found.append(_in_such_rounds(given, other))
    return one_of(*found)


def _in_such_rounds(given: Condition, asking: Question) -> Question:
    question = asking.in_some_rounds or asking
    if question.by_wording or question.reading.startswith(("If ", "In a round")):
        raise Senseless
    return Question(
        f"If {_given_text(given)}, {question.reading[0].lower()}{question.reading[1:]}",
        lambda probe: question.test(probe.given(given)),
        by_wording=asking.by_wording,
        weight=asking.weight - 1,
        is_doubtful=asking.is_doubtful,
    )


@means
def one_of_two_wins(cards: CardSet, kind: str) -> Question:
    """In "if two fives are played, does the red one win?" it is a five, against the other."""
    return weighing(1, card_questions.always_beats(both(cards, Named(kind)), cards))


@means
def end_of_two_wins(cards: CardSet, end: str) -> Question:
    return weighing(1, card_questions.end_wins_among(cards, end))


@means
def played_makes(one_played: Condition, asking: Question) -> Question:
    return in_such_rounds(one_played, asking)


@means
def played_wins(cards: CardSet) -> Question:
    return weighing(1, aim_questions.always_wins(cards))


@means
def without(cards: CardSet, asking: Question) -> Question:
    return in_such_rounds(none_there(cards), asking)


def _given_text(given: Condition) -> str:
    if isinstance(given, Played) and given.share == "no" and isinstance(given.cards, Except):
        return f"all the cards are {name_of(opposite(given.cards))}"
    return node_text(given)
