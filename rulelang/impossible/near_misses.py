"""Wrong guesses that differ from the secret only in their ties, or in which rule decides first."""

import itertools
from collections.abc import Iterable, Iterator

import numpy as np

from rulelang.impossible.story import NearMiss
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import TieBreak, flattened
from rulelang.ranking.compare import same
from rulelang.ranking.compiler import Rules, stacked, table_of
from rulelang.ranking.rounds import DECK_AS_ROUND, LARGEST_EXACT, PIECE, Rounds, every_round, sample

# Rules that tie nearly every card contradict nothing, and are near nothing. So of the pairs that
# either side puts in order, both must do so for this share. "Only hearts can win" shares 0.44 with
# "hearts always win".
_SHARED = 0.25


def near_miss(secret: RuleSet, wrong_guess: RuleSet, players: int) -> NearMiss | None:
    own, guess = rules_of(secret), rules_of(wrong_guess)
    if any(same(own, other, players) for other in _reordered(guess)):
        return "order"
    plain = _without_tie_breaks(own), _without_tie_breaks(guess)
    # "Below 7" for "below 9" moves only ties, but it is the number that needs another look.
    if plain[0] != plain[1] and _kinds(plain[0]) == _kinds(plain[1]):
        return None
    pairs = {(own, guess), plain}
    return "ties" if any(_only_breaks_ties(*pair, players) for pair in pairs) else None


def _reordered(rules: Rules) -> Iterator[Rules]:
    """With two rules swapped, or one moved past others."""
    for first, last in itertools.combinations(range(len(rules)), 2):
        one, *between, other = rules[first : last + 1]
        ways = (other, *between, one), (other, one, *between), (*between, other, one)
        yield from ((*rules[:first], *way, *rules[last + 1 :]) for way in dict.fromkeys(ways))


def _without_tie_breaks(rules: Rules) -> Rules:
    return tuple(rule for rule in rules if not isinstance(rule, TieBreak))


def _kinds(rules: Rules) -> list[str]:
    return sorted(rule.form.name for rule in flattened(rules))


def _only_breaks_ties(one: Rules, other: Rules, players: int) -> bool:
    """Whether one of them keeps all of the other's order, and at most separates some of its ties.

    It is not enough that they never put two cards in opposite orders. That holds of "add 2" and
    "add 3", and a player who was told to look at the ties would be led away from the number.
    """
    ordered = np.zeros(3, int)
    for rounds in _rounds_for(one, other, players):
        first, second = (t[:, None] < t for t in (stacked(one, rounds), stacked(other, rounds)))
        ordered += [np.count_nonzero(pairs) for pairs in (first & second, first, second)]
        if ordered[0] < ordered[1:].min():
            return False
    return bool(ordered[0] >= _SHARED * ordered.max())


def _rounds_for(one: Rules, other: Rules, players: int) -> Iterable[Rounds]:
    if table_of(one) is not None and table_of(other) is not None:
        return [DECK_AS_ROUND]
    return every_round(players) if players < LARGEST_EXACT else [sample(players, PIECE)]
