"""The transforms in which a measure of a card becomes its value.

The evaluator knows only the three shapes: a measure of the printed rank, of the value so far, or
of the round.
"""

from abc import abstractmethod
from dataclasses import replace
from typing import Any

from rulelang.cards import KING, RANK_NAMES, RANKS, SUITS
from rulelang.language import costs
from rulelang.language.changes import UsuallyOfAll
from rulelang.language.forms import Form
from rulelang.language.ideas import Idea, Ideas, totalling_alike
from rulelang.language.sets import ALL, Rank, Trait

_WHOLE_SUIT = sum(RANKS)
_LARGEST_TOTAL = {"rank": len(SUITS) * KING, "suit": _WHOLE_SUIT, "colour": 2 * _WHOLE_SUIT}
# Far past the limit on values. Without it, the bound of thirty squares would fill the memory.
_VAST = 1 << 32
_WORTH = "{cards:or_cards} [are|is] worth "


class Measure(UsuallyOfAll):
    @property
    def own_complexity(self) -> int:
        return 2


class OfRank(Measure):
    """It reads the printed rank, so it replaces any earlier change."""

    @abstractmethod
    def of(self, rank: int) -> int: ...

    def bound(self, before: int, cards_in_round: int) -> int:
        return max(before, KING)

    def outcomes(self, value: int) -> tuple[int, ...]:
        return min(map(self.of, RANKS)), max(map(self.of, RANKS))

    def outcomes_for(self, rank: int, value: int) -> tuple[int, ...]:
        return (self.of(rank),)


class OfValue(Measure):
    @abstractmethod
    def of(self, value: Any) -> Any:
        """The measure of a whole number, or of each in an array."""

    @abstractmethod
    def between(self, low: int, high: int) -> tuple[int, ...]:
        """How far it may take the values between two, beyond what it makes of those two."""

    def bound(self, before: int, cards_in_round: int) -> int:
        return before

    def outcomes(self, value: int) -> tuple[int, ...]:
        return (self.of(value),)


class RankOrder(OfRank):
    """All thirteen ranks, the best first."""

    ranks: tuple[int, ...]

    forms = (Form("rank_order", "from best to worst, {cards:or_ranks} [go|goes] {ranks}"),)
    gist = "puts the ranks in another order"
    ideas = (Idea.RANK_ORDER,)

    @property
    def is_possible(self) -> bool:
        return sorted(self.ranks) == list(RANKS)

    @property
    def own_complexity(self) -> int:
        # A rank that is out of place is two things to guess: which it is, and where it goes.
        return 1 + self._is_turned + 2 * len(self.moved)

    @property
    def own_effort(self) -> float:
        moved = sum(costs.ALWAYS_WIN + Rank(rank).effort for rank in self.moved)
        return self._is_turned * costs.LOWEST + moved

    @property
    def moved(self) -> tuple[int, ...]:
        """The fewest ranks that must be moved to make it from the usual order, or its reverse."""
        in_line = self._in_line
        return tuple(rank for rank in self.ranks if rank not in in_line)

    def put_back(self, rank: int) -> "RankOrder":
        """With a moved rank in line again."""
        in_line = self._in_line
        usual = sorted((*in_line, rank), reverse=not self._is_turned)
        ranks = [other for other in self.ranks if other != rank]
        at = usual.index(rank)
        ranks.insert(ranks.index(usual[at - 1]) + 1 if at else ranks.index(usual[1]), rank)
        return replace(self, ranks=tuple(ranks))

    @property
    def _is_turned(self) -> bool:
        first, second, *_ = self._in_line
        return first < second

    @property
    def _in_line(self) -> tuple[int, ...]:
        """The most ranks that keep the usual order, or its reverse, the best first."""
        return max(_rising(self.ranks[::-1])[::-1], _rising(self.ranks), key=len)

    def of(self, rank: int) -> int:
        return KING - self.ranks.index(rank)


def _rising(ranks: tuple[int, ...]) -> tuple[int, ...]:
    """The longest selection that only goes up."""
    found: list[tuple[int, ...]] = []
    for rank in ranks:
        found.append((*max((run for run in found if run[-1] < rank), key=len, default=()), rank))
    return max(found, key=len)


class Wrapped(OfRank):
    """The usual order, with `start` the lowest rank and the ace after the king."""

    start: int

    forms = (Form("wrapped", "{cards:or_ranks} [wrap|wraps] around, starting from {start}"),)
    gist = "puts the ranks in another order"
    ideas = Idea.RANK_ORDER, Idea.WRAPPING
    own_complexity = 3
    own_effort = costs.ODDITY + costs.OTHER_NUMBER

    @property
    def is_possible(self) -> bool:
        return self.start in RANKS

    def of(self, rank: int) -> int:
        return (rank - self.start) % KING + 1


class Alphabetical(OfRank):
    forms = (Form("alphabetical", "{cards:or_ranks} [go|goes] in alphabetical order"),)
    gist = "goes by how the ranks are spelt"
    ideas = Idea.RANK_ORDER, Idea.SPELLING
    own_effort = costs.FAR_FETCHED

    def of(self, rank: int) -> int:
        return sum(name >= RANK_NAMES[rank] for name in RANK_NAMES.values())


class Letters(OfRank):
    forms = (Form("letters", _WORTH + "the number of letters in [their|its] rank"),)
    gist = "goes by how the ranks are spelt"
    ideas = (Idea.SPELLING,)
    own_effort = costs.FAR_FETCHED

    def of(self, rank: int) -> int:
        return len(RANK_NAMES[rank])


class LastDigit(OfValue):
    forms = (
        Form("last_digit", "only the last digit counts", cards=ALL),
        Form("last_digit_of", "only the last digit counts for {cards}"),
    )
    gist = "reads the numbers in another way"
    ideas = Idea.MATHS, Idea.DIGITS
    own_effort = costs.ODDITY

    def of(self, value: Any) -> Any:
        return abs(value) % 10

    def between(self, low: int, high: int) -> tuple[int, ...]:
        return 0, 9


class DigitSum(OfValue):
    forms = (Form("digit_sum", _WORTH + "the sum of [their|its] digits"),)
    gist = "reads the numbers in another way"
    ideas = Idea.MATHS, Idea.DIGITS
    own_effort = costs.ODDITY

    def of(self, value: Any) -> Any:
        # Each carry trades ten for one, so it takes nine from the sum.
        total = left = abs(value)
        for _ in str(left if isinstance(left, int) else left.max())[1:]:
            left = left // 10
            total = total - 9 * left
        return total

    def between(self, low: int, high: int) -> tuple[int, ...]:
        return 0, 9 * len(str(max(-low, high)))


class Remainder(OfValue):
    """Never negative: -1 leaves 4 when divided by 5."""

    divisor: int

    forms = (Form("remainder", _WORTH + "[their|its] remainder when divided by {divisor:number}"),)
    gist = "is about dividing"
    ideas = Idea.MATHS, Idea.DIVIDING, Idea.MULTIPLES
    own_complexity = 3
    own_effort = costs.ODDITY + costs.OTHER_NUMBER

    @property
    def is_possible(self) -> bool:
        return self.divisor > 1

    def bound(self, before: int, cards_in_round: int) -> int:
        return max(before, self.divisor)

    def of(self, value: Any) -> Any:
        # NumPy divides by a constant several times faster than it takes a remainder.
        return value - value // self.divisor * self.divisor

    def between(self, low: int, high: int) -> tuple[int, ...]:
        return () if low // self.divisor == high // self.divisor else (0, self.divisor - 1)


class Squared(OfValue):
    forms = (Form("squared", "{cards} [are|is] squared"),)
    gist = "multiplies some cards, but not by a fixed number"
    ideas = Idea.MATHS, Idea.MULTIPLYING, Idea.SQUARING
    own_effort = costs.ODDITY

    def bound(self, before: int, cards_in_round: int) -> int:
        return max(before, min(before, _VAST) ** 2)

    def of(self, value: Any) -> Any:
        return value * value

    def between(self, low: int, high: int) -> tuple[int, ...]:
        return (0,) if low < 0 < high else ()


class Halved(OfValue):
    """Rounding down is towards the lower number, so -3 becomes -2."""

    up: bool

    forms = (Form("halved", "{cards} [are|is] halved, rounding {up:down|up}"),)
    gist = "is about dividing"
    ideas = Idea.MATHS, Idea.DIVIDING
    own_effort = costs.ODDITY

    def of(self, value: Any) -> Any:
        return (value + self.up) >> 1

    def between(self, low: int, high: int) -> tuple[int, ...]:
        return ()


class GroupTotal(Measure):
    """The printed numbers of the round's cards with the same trait, its own included."""

    trait: Trait

    forms = (Form("group_total", _WORTH + "the total of [their|its] {trait}"),)
    gist = "changes a card's value by the other cards that are played"
    needs_round = True
    own_effort = costs.FAR_FETCHED

    @property
    def ideas(self) -> Ideas:
        return totalling_alike(self.trait)

    def bound(self, before: int, cards_in_round: int) -> int:
        return max(before, min(KING * cards_in_round, _LARGEST_TOTAL[self.trait]))

    def outcomes(self, value: int) -> tuple[int, ...]:
        return 1, _LARGEST_TOTAL[self.trait]
