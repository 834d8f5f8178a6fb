"""The rounds of the guided minute and of the television's example, stacked by the real ranker."""

from functools import cache
from typing import NamedTuple

from rulelang import Card, Ranker, RuleSet, parse, parse_cards
from rulelang.impossible.theories import surprises
from rulelang.ranking.stacks import Stack, cards_of


class Round(NamedTuple):
    played: tuple[Card, ...]
    stack: Stack

    @property
    def winner(self) -> Card:
        return self.stack[0][0]

    @property
    def highest(self) -> Card:
        return max(cards_of(self.stack), key=lambda card: card.rank)

    @property
    def is_surprise(self) -> bool:
        return bool(surprises(self.stack))


class Lesson(NamedTuple):
    """The learner plays two cards of the hand, predicts the `test`, and then picks a guess.

    `rounds` has each round for each card that might be played. `guesses` has the test as each guess
    would stack it.
    """

    secret: RuleSet
    hand: tuple[Card, ...]
    rounds: tuple[dict[Card, Round], ...]
    test: Round
    guesses: dict[RuleSet, Round]


class Example(NamedTuple):
    """The wrong guess fits the winners of the first two rounds, and the third rules it out."""

    secret: RuleSet
    wrong: RuleSet
    rounds: tuple[Round, ...]


def _round(rules: RuleSet, cards: str) -> Round:
    played = tuple(parse_cards(cards))
    return Round(played, Ranker(rules)(played).tiers)


@cache
def lesson() -> Lesson:
    secret, hand = parse("hearts always win"), tuple(parse_cards("3H 6C 9D QS"))
    rounds = tuple(
        {card: _round(secret, f"{card} {others}") for card in hand}
        for others in ("8S JC 5D", "KS 2H 7C")
    )
    guesses = parse("lowest wins"), secret, parse("red cards always win")
    tests = {guess: _round(guess, "KC 10D 4H 2S") for guess in guesses}
    return Lesson(secret, hand, rounds, tests[secret], tests)


@cache
def example() -> Example:
    """Its secret is not the lesson's, which people are working out in the same room."""
    secret = parse("black cards always win")
    rounds = (_round(secret, cards) for cards in ("9H 3S KD 6D", "QH 7D 8H 5C", "JD 10C 2H 4S"))
    return Example(secret, parse("lowest wins"), tuple(rounds))
