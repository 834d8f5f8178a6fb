"""What each production of grammar/english/bids.lark means, or what it lacks."""

from collections import Counter
from collections.abc import Sequence
from typing import NoReturn

from rulelang.cards import ACE, RANK_NAMES, plural_name
from rulelang.english.parser.meanings import Ambiguous, Meanings
from rulelang.errors import Senseless
from rulelang.liars.bids import ACE_HIGH, LADDER, SETS, STRAIGHTS, Bid, Kind

means = Meanings()

_KEY_OF = {bid: key for key, bid in LADDER.items()}
_KIND_OF_SETS = {sets: kind for kind, sets in SETS.items()}
# The names that say a top card too.
_NICKNAMES = {
    "royal flush": (Kind.STRAIGHT_FLUSH, ACE),
    "steel wheel": (Kind.STRAIGHT_FLUSH, 5),
    "wheel": (Kind.STRAIGHT, 5),
    "broadway": (Kind.STRAIGHT, ACE),
}
_FIVE_IN_A_ROW = "A straight is five ranks in a row, from ace to five up to ten to ace."


def _lacks(what: str, part: str, example: Bid) -> Senseless:
    return Senseless(f'{what.capitalize()} needs {part}, as in "{example}".')


def _named(name: str, *ranks: int) -> Bid:
    kind = Kind(name)
    if len(ranks) < len(SETS[kind]):
        filled = (*ranks, *(rank for rank in (13, 8) if rank not in ranks))
        example = _named(name, *filled[: len(SETS[kind])])
        match kind:
            case Kind.TWO_PAIR:
                raise _lacks(name, "its second pair" if ranks else "its two ranks", example)
            case Kind.FULL_HOUSE:
                raise _lacks(f"a {name}", "its pair" if ranks else "its two ranks", example)
            case _:
                raise _lacks(f"a {name}" if SETS[kind] < (3,) else name, "its rank", example)
    if len(set(ranks)) < len(ranks):
        raise Senseless(
            f"The two ranks of {'' if kind is Kind.TWO_PAIR else 'a '}{name} must differ."
        )
    if kind is Kind.TWO_PAIR:
        ranks = tuple(sorted(ranks, key=ACE_HIGH.index, reverse=True))
    return LADDER[kind, ranks, ""]


def _from_ranks(ranks: Sequence[int]) -> Bid:
    """The bid that is exactly these cards."""
    distinct, counts = zip(*Counter(ranks).most_common(), strict=True)
    if counts in _KIND_OF_SETS:
        return _named(_KIND_OF_SETS[counts].value, *distinct)
    if len(ranks) == len(distinct) == 5:
        return straight(run(ranks))
    raise Senseless("Those cards are not one combination, and a bid has no kickers.")


@means
def named(name: str, two_ranks: Sequence[int] = ()) -> Bid:
    return _named(name, *two_ranks)


@means
def in_turn(ranks: tuple[int, ...]) -> tuple[int, ...]:
    return ranks


@means
def plurals_in_turn(plurals: tuple[int, ...]) -> tuple[int, ...]:
    return plurals


@means
def high_card(rank: int) -> Bid:
    return _named("high card", rank)


@means
def of_a_kind(set: str, ranks: Sequence[int] = ()) -> Bid:
    return _named(set, *ranks)


@means
def so_many(count: str, plural: int) -> Bid:
    return _named(count, plural)


@means
def two_pair(plurals: Sequence[int]) -> Bid:
    return _named("two pair", *plurals)


@means
def full_house(ranks: Sequence[int], full_house: str = "full house") -> Bid:
    return _named(full_house, *ranks)


@means
def over(plurals: Sequence[int]) -> Ambiguous:
    return Ambiguous([two_pair(plurals), full_house(plurals)])


@means
def both(groups: Sequence[Bid]) -> Bid:
    keys = [_KEY_OF[group] for group in groups]
    if keys[0][1] == keys[1][1]:
        raise Senseless("The two ranks of two pair or a full house must differ.")
    return _from_ranks([ranks[0] for kind, ranks, _ in keys for _ in range(SETS[kind][0])])


@means
def both_named(name: str, groups: Sequence[Bid]) -> Bid:
    bid = both(groups)
    if _KEY_OF[bid][0] is not Kind(name):
        raise Senseless(f'Those cards are "{bid}", which is no {name}.')
    return bid


@means
def spaced(ranks: tuple[int, ...]) -> Bid | Ambiguous:
    bid = _from_ranks(ranks)
    # "3 3" may as well be short for "3 3s".
    if ranks in ((3, 3), (4, 4)):
        return Ambiguous([bid, _from_ranks(ranks[:1] * ranks[0])])
    return bid


@means
def shorthand(shorthand: Sequence[int]) -> Bid:
    return _from_ranks(shorthand)


@means
def run(ranks: Sequence[int]) -> int:
    for top, straight in STRAIGHTS.items():
        if sorted(ranks) == sorted(straight):
            return top
    raise Senseless(_FIVE_IN_A_ROW)


@means
def run_together(shorthand: Sequence[int]) -> int:
    return run(shorthand)


@means
def ends(ranks: tuple[int, int]) -> int:
    for top, straight in STRAIGHTS.items():
        if set(ranks) == {top, straight[0]}:
            return top
    raise Senseless(_FIVE_IN_A_ROW)


@means
def bottom(rank: int) -> int:
    for top, straight in STRAIGHTS.items():
        if rank == straight[0]:
            return top
    raise Senseless(_FIVE_IN_A_ROW)


@means
def five_cards(long: str, suits: Sequence[str] = (), tops: Sequence[int] = ()) -> Bid:
    """A flush, straight or straight flush, from its name and its details in any order."""
    kind, implied = _NICKNAMES.get(long) or (Kind(long), None)
    if len(suits) > 1:
        raise Senseless("A bid names one suit at most.")
    suit = suits[0] if suits else "hearts"
    if kind is Kind.FLUSH:
        if tops:
            raise Senseless(f'A flush names only its suit, as in "{LADDER[kind, (), suit]}".')
        if not suits:
            raise _lacks("a flush", "its suit", LADDER[kind, (), suit])
        return LADDER[kind, (), suit]
    if len(tops) > 1 or not STRAIGHTS.keys() >= set(tops):
        raise Senseless(_FIVE_IN_A_ROW)
    top = tops[0] if tops else implied
    if implied and top != implied:
        raise Senseless(f"A {long} is always {RANK_NAMES[implied]} high.")
    suited = LADDER[Kind.STRAIGHT_FLUSH, (top or 9,), suit]
    plain = LADDER[Kind.STRAIGHT, (top or 9,), ""]
    if kind is Kind.STRAIGHT and suits:
        raise Senseless(f'A straight has no suit. Say "{plain}" or "{suited}".')
    bid = plain if kind is Kind.STRAIGHT else suited
    missing = ["its top card"] * (not top) + ["its suit"] * (bid is suited and not suits)
    if missing:
        raise _lacks(f"a {long}", " and ".join(missing), bid)
    return bid


@means
def flush(suit: str) -> Bid:
    return five_cards("flush", suits=[suit])


@means
def straight(span: int) -> Bid:
    return five_cards("straight", tops=[span])


@means
def uncounted(plural: int, rank: int | None = None) -> NoReturn:
    many = plural_name(plural)
    raise Senseless(f'Say how many {many}: "pair of {many}", "three {many}" or "four {many}".')


@means
def one_card(rank: int, suit: str) -> NoReturn:
    raise Senseless(f'One card is bid without its suit, as in "{_named("high card", rank)}".')


@means
def only_a_suit(suit: str) -> NoReturn:
    raise Senseless(f'A suit needs its combination, as in "{flush(suit)}".')
