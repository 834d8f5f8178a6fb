"""Questions for the bots to choose among. They are made, not read, since reading takes time."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

from rulelang.cards import DECK, RANKS
from rulelang.language.ideas import Idea
from rulelang.language.node import walk
from rulelang.language.sets import ALL, CardSet, Named, OneCard, Rank, printed
from rulelang.questions import (
    aim_questions,
    card_questions,
    end_questions,
    form_questions,
    group_questions,
    order_questions,
    parts,
    value_questions,
)
from rulelang.questions.question import SOME_CARDS, Question
from rulelang.ranking.compiler import Rules

T = TypeVar("T")
SORTS = ("form", "values", "play")
_EACH_SORT = 12
_IDEAS = (
    Idea.MATHS,
    Idea.ADDING,
    Idea.SUBTRACTING,
    Idea.MULTIPLYING,
    Idea.FIXING,
    Idea.TARGET,
    Idea.CUTOFF,
    Idea.PARITY,
)
_PLAIN = (*parts.GROUPS["suit"], *parts.GROUPS["colour"], Named("face"))


def some_questions(secrets: Sequence[Rules], dice: random.Random) -> list[list[Question]]:
    """Some of each sort, about the cards and numbers that these secrets hold."""
    rules = [rule for secret in secrets for rule in secret]
    named = [own for rule in rules for own in rule.sets if own != ALL and printed(own)]
    sets = _mixed(list(dict.fromkeys([*named, *_PLAIN])), dice)
    nodes = (node for rule in rules for node in walk(rule))
    numbers = sorted({number.said for node in nodes for number in node.own_numbers})
    cards: list[CardSet] = list(map(OneCard, _mixed(DECK, dice)))
    sorts = (
        _form(sets[:5], _mixed(numbers, dice)[:2]),
        _values(sets[:3], cards, dice),
        _play(sets[:3], cards),
    )
    return [_mixed(questions, dice)[:_EACH_SORT] for questions in sorts]


def _mixed(items: Iterable[T], dice: random.Random) -> list[T]:
    """Only `random()` gives the same numbers in every version of Python."""
    return sorted(items, key=lambda _: dice.random())


def _form(sets: Sequence[CardSet], numbers: Sequence[int]) -> list[Question]:
    return [
        *map(form_questions.uses, _IDEAS),
        *map(form_questions.singles_out, sets),
        *(form_questions.has_number("any", parts.past("above", number)) for number in numbers),
        group_questions.one_group("suit"),
        aim_questions.banned(SOME_CARDS),
        end_questions.lowest_wins(),
    ]


def _values(
    sets: Sequence[CardSet], cards: Sequence[CardSet], dice: random.Random
) -> list[Question]:
    subjects = list(map(parts.these_cards, sets))
    ones = list(map(parts.these_cards, cards[-3:]))
    return [
        *(value_questions.worth_more_than_usual(s, more) for s in subjects for more in (1, 0)),
        *map(value_questions.keeps_value, [*ones, parts.these_cards(Rank(_mixed(RANKS, dice)[0]))]),
        value_questions.can_be_worth(
            SOME_CARDS, parts.past("above", _mixed(range(13, 18), dice)[0])
        ),
        value_questions.can_be_worth(SOME_CARDS, parts.past("below", 1)),
    ]


def _play(sets: Sequence[CardSet], cards: Sequence[CardSet]) -> list[Question]:
    return [
        *map(card_questions.always_beats, cards[:8], cards[8:16]),
        *map(card_questions.can_win, sets),
        order_questions.matters("suit"),
        order_questions.others_matter(),
    ]
