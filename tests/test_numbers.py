"""Any number given to a public function either works or raises a RuleLangError."""

from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import rulelang
from rulelang import liars
from rulelang.arguments import seed_of
from rulelang.errors import RuleLangError

HUGE = 10**5000


@pytest.mark.parametrize("seed", [None, 0, -7, 2**256, np.int8(5)])
def test_an_ordinary_seed_is_unchanged(seed):
    assert seed_of(seed) == seed


def test_huge_seeds_are_folded_and_still_differ():
    folded = {seed_of(seed) for seed in (HUGE, HUGE + 1, -HUGE)}
    assert len(folded) == 3
    assert all(0 <= seed < 2**63 for seed in folded)


@pytest.mark.parametrize("seed", [1.5, "7", np.arange(3), [HUGE]], ids=lambda s: type(s).__name__)
def test_a_seed_is_a_whole_number(seed):
    with pytest.raises(RuleLangError, match="whole number"):
        seed_of(seed)


CALLS = {
    "seed": lambda n: rulelang.generate(difficulty=1, seed=n),
    "difficulty": lambda n: len(rulelang.generate(difficulty=n, seed=1)),
    "generate players": lambda n: rulelang.generate(difficulty=1, seed=1, players=n),
    "check players": lambda n: rulelang.check("lowest wins", players=n).table,
    "compare players": lambda n: rulelang.compare("lowest wins", "red wins", players=n),
    "ask players": lambda n: rulelang.ask("lowest wins", "can a king win?", players=n),
    "solve difficulty": lambda n: rulelang.solve("2H > 5S > 9C > KD", difficulty=n).best,
    "rank": lambda n: rulelang.compile("lowest wins")([rulelang.Card(n, "hearts")]),
    "bot seed": lambda n: liars.bot("random", seed=n).move(VIEW),
    "odds total": lambda n: liars.odds("pair of tens", total=n),
    "table total": lambda n: liars.odds_table(hand="KH", total=n),
    "any total": lambda n: liars.odds_of_any("flush", total=n),
}
MISPLACED = {
    "parse": rulelang.parse,
    "cards": rulelang.parse_cards,
    "a card": lambda n: rulelang.parse_cards([n]),
    "suit": lambda n: rulelang.Card(7, n),
    "many": lambda n: rulelang.compile("lowest wins").many([[n, 60]]),
    "question": lambda n: rulelang.ask("lowest wins", n),
    "stacks": rulelang.solve,
    "a stack": lambda n: rulelang.solve([n]),
    "bid": liars.parse_bid,
    "level": liars.bot,
    "view": lambda n: liars.bot("random").move(n),
    "kind": lambda n: liars.odds_of_any(n, total=9),
}
VIEW = liars.View(seat=0, hand="KH", counts=[1, 1])
ODD = [HUGE, -HUGE, 2**64, 2.5, float("nan"), float("inf"), True, 2j, np.arange(2), [HUGE]]
ODD += [Fraction(HUGE, 3), Decimal("sNaN"), np.float32(2)]


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_an_odd_number_works_or_is_refused_in_plain_words(call):
    for number in ODD:
        with suppress(RuleLangError):
            call(number)


@pytest.mark.parametrize("call", MISPLACED.values(), ids=MISPLACED)
def test_a_number_where_none_belongs_is_refused(call):
    for number in ODD:
        with pytest.raises(RuleLangError):
            call(number)


@pytest.mark.parametrize("call", CALLS.values(), ids=CALLS)
def test_a_numpy_integer_is_as_good_as_a_plain_one(call):
    assert call(np.int8(2)) == call(np.uint64(2)) == call(2)


def test_a_huge_seed_gives_the_same_secret_again():
    assert rulelang.generate(seed=HUGE) == rulelang.generate(seed=HUGE)
