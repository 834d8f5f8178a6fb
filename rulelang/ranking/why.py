"""Why each card of a round stands where it does, and why it beats the next."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import assert_never

from rulelang.cards import Card
from rulelang.language.conditions import Condition, Total
from rulelang.language.node import walk
from rulelang.language.printer import PLACES, node_text, rule_text, set_text
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.set_printer import rank_name
from rulelang.language.sets import Named, OfRound, Trait, reads_worth
from rulelang.language.transforms import Transform
from rulelang.language.tree import (
    Aim,
    Among,
    Distance,
    Extreme,
    Filter,
    Gap,
    If,
    NoNumbers,
    Rule,
    SuitCircle,
    SuitOrder,
    TieBreak,
    Trump,
)
from rulelang.ranking import evaluator
from rulelang.ranking.compiler import one_round
from rulelang.ranking.in_force import in_force, stated
from rulelang.ranking.membership import is_met, members
from rulelang.ranking.sums import group, sums
from rulelang.wording import listed

_Level = Trump | SuitOrder | SuitCircle | TieBreak
_OPPOSITES = {"red": "black", "black": "red", "odd": "even", "even": "odd"}


@dataclass(frozen=True)
class Reason:
    card: Card
    # 1 is the top, and tied cards share a place.
    place: int
    value: int
    out: bool
    # What the rules made of this card, where that cannot be seen on its face.
    steps: tuple[str, ...]
    # Why it beats the next card or ties with it, and the rule that decides so. The last has none.
    against_next: str
    decided_by: Rule | None

    @property
    def words(self) -> str:
        return "; ".join(filter(None, [*self.steps, self.against_next]))


@dataclass(frozen=True)
class Why:
    """What is to be noticed about the whole round, and then each card, the best first."""

    remarks: tuple[str, ...]
    cards: tuple[Reason, ...]


def why(rules: RuleSet, cards: Sequence[Card]) -> Why:
    played = _Round(rules_of(rules), cards)
    seats = sorted(range(len(cards)), key=played.tier.__getitem__)
    reasons = []
    for seat, below in zip(seats, [*seats[1:], None], strict=True):
        words, rule = ("", None) if below is None else played.against(seat, below)
        standing = played.tier[seat] + 1, played.worth[seat], not played.key[seat]
        reasons.append(Reason(cards[seat], *standing, tuple(played.steps(seat)), words, rule))
    remarks = (f"{remark[0].upper()}{remark[1:]}." for remark in played.remarks())
    return Why(tuple(dict.fromkeys(remarks)), tuple(reasons))


class _Round:
    """One round, taken through the evaluator's own steps."""

    def __init__(self, written: Sequence[Rule], cards: Sequence[Card]) -> None:
        self.written, self.cards, self.rounds = written, cards, one_round(cards)
        self.aim, self.rules = in_force(written, self._holds)
        working = evaluator.evaluate(written, self.rounds)
        self.key: list[int] = working.key[:, 0].tolist()
        self.tier: list[int] = evaluator.tiers_of(working)[:, 0].tolist()
        changes = [rule for rule in self.rules if isinstance(rule, Transform)]
        self.value, self.sums = sums(changes, self.rounds)
        self.worth: list[int] = self.value[:, 0].tolist()
        self.filters: list[Filter] = []
        self.amongs: list[Among] = []
        self.bands: list[_Level] = []
        self.tie_breaks: list[_Level] = []
        for rule in self.rules:
            match rule:
                case Filter():
                    self.filters.append(rule)
                case Among():
                    self.amongs.append(rule)
                case Trump() | SuitOrder() | SuitCircle():
                    self.bands.append(rule)
                case TieBreak():
                    self.tie_breaks.append(rule)
                case _ if isinstance(rule, Transform | Aim | If):
                    pass
                case _:
                    assert_never(rule)

    def _holds(self, condition: Condition) -> bool:
        return bool(is_met(condition, self.rounds)[0])

    def _ban(self, seat: int) -> Filter | None:
        bans = (f for f in self.filters if not evaluator.stays_in(f, self.rounds, self.value)[seat])
        return next(bans, None)

    def _aiming(self, seat: int) -> tuple[Aim, Aim | Among]:
        """The card's aim, and the rule that gives it."""
        own = (a for a in self.amongs if members(a.cards, self.rounds, self.value)[seat, 0])
        among = next(own, None)
        return (among.aim, among) if among else (self.aim, self.aim)

    def _aims(self) -> list[Aim]:
        return [self._aiming(seat)[0] for seat, key in enumerate(self.key) if key]

    def _level(self, rule: _Level, seat: int) -> int:
        return int(evaluator.band(rule, self.rounds, self.value)[seat, 0])

    def _score(self, seat: int) -> int:
        return int(evaluator.score(self._aiming(seat)[0], self.value)[seat, 0])

    def remarks(self) -> Iterator[str]:
        for rule in self.written:
            if isinstance(rule, If):
                yield self._settled(rule)
        for node in (node for rule in self.rules for node in walk(rule)):
            if isinstance(node, OfRound):
                yield self._picked(node)
        for aim in self._aims():
            if isinstance(aim, Distance) and not isinstance(aim.target, int):
                ordered, size = sorted(self.worth), len(self.worth)
                taken = ordered[(size - 1) // 2 : size // 2 + 1]
                taken = ordered if aim.target == "average" else taken
                yield f"the {aim.target} is {_number(sum(taken) / len(taken))}"
        standing = len(set(self.key) - {0})
        if isinstance(self.aim, Extreme) and 0 < standing < self.aim.place and any(self.tier):
            yield f"no card that can win is {PLACES[self.aim.place]}, so none moves to the top"

    def _settled(self, rule: If) -> str:
        holds = self._holds(rule.condition)
        fact = stated(rule.condition, holds)
        if isinstance(rule.condition, Total):
            total = sum(card.rank for card in self.cards)
            fact = fact.replace("the total is", f"the total is {total}, which is")
        # An aim may have lost to that of an earlier "if".
        branch = rule.then if holds else rule.otherwise
        follows = [rule_text(r) for r in branch if r == self.aim or not isinstance(r, Aim)]
        return f"{fact}, so {', and '.join(follows)}" if follows else fact

    def _picked(self, cards: OfRound) -> str:
        """Which cards the round puts in the set. They are always whole ranks, suits or colours."""
        inside = members(cards, self.rounds, self.value)[:, 0]  # type: ignore[arg-type]
        held = (card for card, is_in in zip(self.cards, inside, strict=True) if is_in)
        trait: Trait = getattr(cards, "trait", "rank")
        groups = [group(card, trait) for card in sorted(held, key=lambda card: card.rank)]
        names = listed([name.removesuffix(" cards") for name in dict.fromkeys(groups)])
        return f"{node_text(cards)}: {names or 'none'}"

    def steps(self, seat: int) -> Iterator[str]:
        ban = self._ban(seat)
        # The sum of a card that is out matters only if it put it out, or others are measured by it.
        measured = any(isinstance(a, Distance | Gap) and a.needs_round for a in self._aims())
        if self.sums[seat] and (not ban or reads_worth(ban.cards) or measured):
            yield self.sums[seat]
        if ban:
            yield f"out: {rule_text(ban)}"
            return
        for rule in self.bands:
            if isinstance(rule, SuitCircle):
                yield _bouts(rule, self.cards[seat], self.cards)
        match aim := self._aiming(seat)[0]:
            case Distance(_, target):
                scales = {"average": len(self.cards), "median": 2}
                scale = 1 if isinstance(target, int) else scales[target]
                gap = _number(abs(self._score(seat)) / scale)
                yield f"exactly {_point(aim)}" if gap == "0" else f"{gap} away from {_point(aim)}"
            case Gap():
                yield f"{abs(self._score(seat))} from the nearest card"
            case Extreme() | NoNumbers():
                pass
            case _:
                assert_never(aim)

    def against(self, upper: int, lower: int) -> tuple[str, Rule]:
        """The first thing that tells two neighbours apart, in the order that the evaluator asks."""
        if ban := self._ban(lower):
            return "the rest are out" if self.key[upper] else "tied with the next", ban
        if self.key[upper] < self.key[lower]:
            assert isinstance(self.aim, Extreme)
            end = "highest" if self.aim.highest else "lowest"
            end = "best" if self.bands or self.tie_breaks or self.amongs else end
            return f"{PLACES[self.aim.place]} {end} goes on top", self.aim
        for band in self.bands:
            if self._level(band, upper) != self._level(band, lower):
                return self._by_level(band, upper, lower), band
        aim, rule = self._aiming(upper)
        if self._score(upper) != self._score(lower):
            among = f"among {set_text(rule.cards)}, " if isinstance(rule, Among) else ""
            return among + self._by_aim(aim, upper, lower), rule
        level = self._level_by(aim, upper)
        for tie in self.tie_breaks:
            if self._level(tie, upper) != self._level(tie, lower):
                return f"{level}, but {self._by_level(tie, upper, lower)}", tie
        return f"tied: {level}", rule

    def _by_level(self, rule: _Level, upper: int, lower: int) -> str:
        match rule:
            case Trump(Named(name), first) if name in _OPPOSITES:
                over, under = (name, _OPPOSITES[name])[:: 1 if first else -1]
                return f"{over} beats {under}"
            case SuitOrder() | TieBreak(SuitOrder()):
                return f"{self.cards[upper].suit} beat {self.cards[lower].suit}"
            case SuitCircle():
                return f"{self.cards[upper].suit} score more than {self.cards[lower].suit}"
            case Trump() | TieBreak():
                return rule_text(rule)
        assert_never(rule)

    def _by_aim(self, aim: Aim, upper: int, lower: int) -> str:
        match aim:
            case Extreme(highest):
                values = self.worth[upper], self.worth[lower]
                as_printed = not any(self.sums)
                over, under = (rank_name(value) if as_printed else value for value in values)
                return f"{over} {'beats' if highest else 'is lower than'} {under}"
            case Distance(closest) | Gap(closest):
                return "closer wins" if closest else "farther wins"
            case NoNumbers():
                raise AssertionError("It scores every card alike.")
        assert_never(aim)

    def _level_by(self, aim: Aim, seat: int) -> str:
        match aim:
            case Extreme():
                worth = self.worth[seat]
                is_changed = any(own for at, own in enumerate(self.sums) if self.worth[at] == worth)
                return f"each is worth {worth}" if is_changed else "the same number"
            case Distance(closest) | Gap(closest):
                return "equally close" if closest else "equally far"
            case NoNumbers():
                return rule_text(aim)
        assert_never(aim)


def _point(aim: Distance) -> str:
    return str(aim.target) if isinstance(aim.target, int) else f"the {aim.target}"


def _number(number: float) -> str:
    text = f"{number:.2f}".rstrip("0").removesuffix(".")
    return text if round(number, 2) == number else f"about {text}"


def _bouts(circle: SuitCircle, card: Card, cards: Sequence[Card]) -> str:
    at = circle.suits.index(card.suit)
    rivals = (circle.suits[(at + way) % len(circle.suits)] for way in (1, -1))
    won, lost = (sum(other.suit == suit for other in cards) for suit in rivals)
    return f"beats {won} and loses to {lost}, which scores {won - lost}"
