"""What each read-back plainly means, worked out from the stacks and from the secret's text.

It shares no code with the questions. None is for an answer that could fairly go either way.
"""

import itertools
import re
from functools import partial

from rulelang.cards import DECK, SUITS, Card
from tests import reference
from tests.questions.table import ALL, BLACK, RED, SETS, Table, all_of, any_of, ranks, suits

# Each takes the table, and then what fills the slots: the cards of a set, or else the words.
MEANINGS = {}
NAMES = {cards: name for name, cards in SETS.items()}
EACH_SUIT, COLOURS = [suits(suit) for suit in SUITS], [suits(*RED), suits(*BLACK)]
END = {"highest": max, "lowest": min, "higher": max, "lower": min}


def same_suit(one, other):
    return one.suit == other.suit


def same_rank(one, other):
    return one.rank == other.rank


def colour(card):
    return card.suit in RED


def nearer(end, alike=lambda one, other: True):
    return lambda a, b: a.rank != b.rank and END[end](a.rank, b.rank) == a.rank and alike(a, b)


def says(t, words):
    return bool(re.search(words, t.text, re.MULTILINE))


def bounded(surely, perhaps):
    return True if surely else None if perhaps else False


def no(answer):
    return None if answer is None else not answer


# ---- Who beats whom.


def others_matter(t):
    # A table of two is asked about rounds of three.
    return bounded(any(len(ways) > 1 for ways in t.meetings.values()), t.size == 2)


def most_suits(t, suit, way):
    leads = [t.does_better(*(suit, other)[::way]) for other in EACH_SUIT if other != suit]
    return bounded(leads.count(True) > 1, leads.count(False) < 2)


def suit_place(t, suit, place):
    place = ("best", "second best", "third best", "worst").index(place)
    return any_of(
        all_of(t.does_better(*(suit, o)[:: -1 if o in over else 1]) for o in others)
        for others in [[other for other in EACH_SUIT if other != suit]]
        for over in itertools.combinations(others, place)
    )


def colour_place(t, name, place):
    own, other = COLOURS if name == "red" else COLOURS[::-1]
    way = 1 if place == "best" else -1
    return any_of(
        all_of(t.does_better(*(suit, rival)[::way]) for rival in EACH_SUIT if rival <= other)
        for suit in EACH_SUIT
        if suit <= own
    )


def is_top(t, end, cards, top):
    return [card.rank == END[end](c.rank for c in cards) for card in top]


def can_end_win(t, end):
    return any(
        any(is_top(t, end, cards, top))
        for cards, top in t.tops
        if len(top) < len(cards) and len({card.rank for card in cards}) > 1
    )


def second_wins(t, end):
    rounds = [(c, top) for c, top in t.tops if len({card.rank for card in c}) == len(c)]
    second = -2 if end == "highest" else 1
    return all(top == [sorted(c, key=lambda card: card.rank)[second]] for c, top in rounds)


def only_breaks_ties(t):
    numbers = itertools.combinations(range(1, 14), 2)
    is_by_number = all(len(t.ways(ranks(a), ranks(b))) == 1 for a, b in numbers)
    return is_by_number and 1 in t.ways(alike=same_rank)


def in_round(t, *cards):
    return reference.stack(t.rules, [Card(rank, suit) for rank, suit in cards])


ROUND = (2, "clubs"), (7, "hearts"), (13, "diamonds")
SAID = "In a round of the 2 of clubs, the 7 of hearts and the king of diamonds, "
MEANINGS |= {
    "Does the suit of a card ever matter?": lambda t: not t.is_decided_by(lambda c: c.rank),
    "Does the suit or colour of a card ever matter?": lambda t: (
        not t.is_decided_by(lambda c: c.rank)
    ),
    "Does the number of a card ever matter?": lambda t: not t.is_decided_by(lambda c: c.suit),
    "Can you always ignore the suit of a card?": lambda t: t.is_decided_by(lambda c: c.rank),
    "Is the number of a card all that matters?": lambda t: t.is_decided_by(lambda c: c.rank),
    "Is the suit of a card all that matters?": lambda t: t.is_decided_by(lambda c: c.suit),
    "Is the colour of a card all that matters?": lambda t: t.is_decided_by(colour),
    "Do both the suit and the number matter?": lambda t: (
        not (t.is_decided_by(lambda c: c.rank) or t.is_decided_by(lambda c: c.suit))
    ),
    "Does the order of play ever matter?": lambda t: False,
    "Can the other cards change which of two cards is better?": others_matter,
    "Can you judge a card by itself?": lambda t: no(others_matter(t)),
    "Does the {end} printed number always win?": lambda t, end: all(
        all(is_top(t, end, *each)) for each in t.tops
    ),
    "Can the {end} printed number ever win?": can_end_win,
    "Does the second {end} printed number always win, when no two match?": second_wins,
    "Of two cards of the same suit, does the {way} number always win?": lambda t, way: (
        t.ways(alike=nearer(way, same_suit)) <= {1}
    ),
    "Does a higher number always beat a lower number?": lambda t: (
        t.ways(alike=nearer("higher")) <= {1}
    ),
    "Can a lower number ever beat a higher number?": lambda t: 1 in t.ways(alike=nearer("lower")),
    "Among {wide}, does the {way} number always win?": lambda t, a, way: (
        t.ways(a, a, nearer(way)) <= {1}
    ),
    "Can two cards ever tie?": lambda t: 0 in t.ways(),
    "Can two cards with different numbers ever tie?": lambda t: 0 in t.ways(alike=nearer("lower")),
    "Can two cards ever tie for first?": lambda t: any(len(top) > 1 for _, top in t.tops),
    "Do two cards with the same number always tie?": lambda t: t.ways(alike=same_rank) <= {0},
    "Can a round have no winner?": lambda t: not all(any(live) for _, live in t.stacks.values()),
    "Is there always a winner?": lambda t: all(any(live) for _, live in t.stacks.values()),
    "Do {cards} always beat every other card?": lambda t, a: t.against(a) <= {1},
    "Does {card} always beat every other card?": lambda t, a: t.against(a) <= {1},
    "Does {card} always lose to every other card?": lambda t, a: t.against(a) <= {-1},
    "Does {card} always win or tie for first?": lambda t, a: -1 not in t.against(a),
    "Does {card} always beat {card}?": lambda t, a, b: t.against(a, b) <= {1},
    "Does {card} always tie with {card}?": lambda t, a, b: t.against(a, b) <= {0},
    "Do {suit} always beat {suit}?": lambda t, a, b: t.against(a, b) <= {1},
    "Do {rank} always beat {rank} of the same suit?": lambda t, a, b: (
        t.against(a, b, same_suit) <= {1}
    ),
    "Do {rank} always tie with {rank} of the same suit?": lambda t, a, b: (
        t.against(a, b, same_suit) <= {0}
    ),
    "Do {suit} always beat {suit} of the same number?": lambda t, a, b: (
        t.against(a, b, same_rank) <= {1}
    ),
    "Can {rank} ever beat {rank}?": lambda t, a, b: 1 in t.against(a, b),
    "Can {rank} ever beat {rank} of the same suit?": lambda t, a, b: (
        1 in t.against(a, b, same_suit)
    ),
    "Can {suit} ever beat {suit} of the same number?": lambda t, a, b: (
        1 in t.against(a, b, same_rank)
    ),
    "Can a lower number ever beat a higher number of the same suit?": lambda t: (
        1 in t.ways(alike=nearer("lower", same_suit))
    ),
    "Can {suit} ever tie with {suit}?": lambda t, a, b: 0 in t.against(a, b),
    "Can any other card ever beat {cards}?": lambda t, a: -1 in t.against(a),
    "Are {rank} always the worst, alone or tied?": lambda t, a: 1 not in t.against(a),
    "Can {cards} ever win?": lambda t, a: bool(t.winners & a),
    "Can only {cards} win?": lambda t, a: t.winners <= a,
    "Do face cards of one suit always tie?": lambda t: (
        t.ways(SETS["face cards"], SETS["face cards"], same_suit) <= {0}
    ),
    "Is there one card that always beats every other card?": lambda t: any(
        t.against({card}) <= {1} for card in DECK
    ),
    "Is there a card that always wins or ties for first?": lambda t: any(
        -1 not in t.against({card}) for card in DECK
    ),
    "Do {kind} usually do better than the other cards?": lambda t, a: t.does_better(a, ALL - a),
    "Do {rank} usually do worse than the other cards?": lambda t, a: t.does_better(ALL - a, a),
    "Do cards below 7 usually do better than cards above 7?": lambda t: t.does_better(
        SETS["cards below 7"], SETS["cards above 7"]
    ),
    "Do {suit} usually do better than {suit}?": Table.does_better,
    "Do {suit} usually do better than most other suits?": partial(most_suits, way=1),
    "Do {suit} usually do worse than most other suits?": partial(most_suits, way=-1),
    "Are {suit} usually the {place} suit?": suit_place,
    "Is a {colour} suit usually the {extreme} suit?": colour_place,
    "From best to worst, do the suits usually go {order}?": lambda t, order: all_of(
        t.does_better(SETS[a], SETS[b]) for a, b in itertools.pairwise(order.split(", "))
    ),
    "Does some suit usually do better than another?": lambda t: any_of(
        itertools.starmap(t.does_better, itertools.permutations(EACH_SUIT, 2))
    ),
    "Is one suit better than all the others?": lambda t: any_of(
        suit_place(t, suit, "best") for suit in EACH_SUIT
    ),
    "Is one colour better than the other?": lambda t: any_of(
        [t.does_better(*COLOURS), t.does_better(*COLOURS[::-1])]
    ),
    "Does the suit matter only for breaking ties?": only_breaks_ties,
    "Are {suit} and {suit} treated the same?": lambda t, a, b: t.is_same_if_swapped(
        (NAMES[a], NAMES[b])
    ),
    "Are all four suits treated the same?": lambda t: all(
        map(t.is_same_if_swapped, itertools.pairwise(SUITS))
    ),
    "Are red and black treated the same?": lambda t: any(
        t.is_same_if_swapped(*zip(RED, black, strict=True)) for black in (BLACK, BLACK[::-1])
    ),
    SAID + "does the 7 of hearts win?": lambda t: [s[1] for s in in_round(t, *ROUND)] == [0, True],
    SAID + "does the 2 of clubs come last?": lambda t: (
        (tiers := in_round(t, *ROUND)[0])[0] == max(tiers)
    ),
    SAID + "is there a tie for first?": lambda t: in_round(t, *ROUND)[0].count(0) > 1,
    SAID + "is there a winner?": lambda t: any(in_round(t, *ROUND)[1]),
    SAID + "does the 2 of clubs beat the 7 of hearts?": lambda t: (
        (tiers := in_round(t, *ROUND)[0])[0] < tiers[1]
    ),
    "Is there any difference between {suit} and {suit}?": lambda t, a, b: (
        not t.is_same_if_swapped((NAMES[a], NAMES[b]))
    ),
    "If a king is played, can {cards} ever win?": lambda t, a: bool(
        t.given(lambda cards: any(card.rank == 13 for card in cards)).winners & a
    ),
    "If no heart is played, does the highest printed number always win?": lambda t: all(
        all(is_top(t, "highest", *each))
        for each in t.given(lambda cards: all(card.suit != "hearts" for card in cards)).tops
    ),
}

# ---- What cards are worth.

VALUED = r"add|subtract|multiply|worth|reversed|upside|squared|halved|digit| go(es)? |wrap"


def moves(t, cards, way):
    """Yes if the rules always move them all, and no if no rule could have moved any."""
    moved = [(value - card.rank) * way > 0 for card, value in t.worths(cards)]
    is_plain = len(re.findall(VALUED, t.text)) < 2 and not says(t, r"^(if|unless) ")
    return bounded(all(moved), any(moved) or not is_plain)


def suits_moved(t, way, allows):
    each = [moves(t, suit, way) for suit in EACH_SUIT]
    fits = [allows(n) for n in range(each.count(True), 5 - each.count(False))]
    return bounded(all(fits), any(fits))


MEANINGS |= {
    "Does more than 1 suit get extra points?": lambda t: suits_moved(t, 1, lambda n: n > 1),
    "Does exactly 1 suit get extra points?": lambda t: suits_moved(t, 1, lambda n: n == 1),
    "Do exactly 2 suits lose points?": lambda t: suits_moved(t, -1, lambda n: n == 2),
    "Do {cards} get extra points?": partial(moves, way=1),
    "Do {cards} lose points?": partial(moves, way=-1),
    "Do some cards change in value?": lambda t: bounded(
        any(card.rank != value for card, value in t.worths(ALL)), says(t, VALUED)
    ),
    "Do {cards} always keep their printed value?": lambda t, a: all(
        card.rank == value for card, value in t.worths(a)
    ),
    "Can some cards ever be worth more than {number} points?": lambda t, n: any(
        value > n for _, value in t.worths(ALL)
    ),
    "Can {cards} ever be worth less than {number} points?": lambda t, a, n: any(
        value < n for _, value in t.worths(a)
    ),
    "Is {card} worth {number} points?": lambda t, a, n: {v for _, v in t.worths(a)} == {n},
    "Are {rank} worth {number} points?": lambda t, a, n: bounded(
        {v for _, v in t.worths(a)} == {n}, says(t, rf"worth {n}\b| go(es)? |wrap")
    ),
    "Are {suit} worth more points than {suit}?": Table.is_worth_more,
    "Are {rank} worth more points than {rank}?": Table.is_worth_more,
    "Are {suit} worth more than usual or than the rest?": lambda t, a: any_of(
        [moves(t, a, 1), all_of(t.is_worth_more(a, other) for other in EACH_SUIT if other != a)]
    ),
    "Do aces count as the highest cards of their suit?": lambda t: bounded(
        says(t, r"\Aaces (are worth 14|always win)\Z"), says(t, rf"{VALUED}|win|last")
    ),
}
