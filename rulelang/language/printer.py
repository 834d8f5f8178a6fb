"""The canonical wording of rules. All of it parses back to the same tree."""

from typing import assert_never

from rulelang.cards import RANK_LETTERS, RANK_NAMES
from rulelang.language.conditions import AtLeast, Condition, More, Played, Total
from rulelang.language.measures import (
    Alphabetical,
    DigitSum,
    GroupTotal,
    Halved,
    LastDigit,
    Letters,
    RankOrder,
    Remainder,
    Squared,
    Wrapped,
)
from rulelang.language.set_printer import FIRST_RELEASE, FLUENT, Wording, end_text
from rulelang.language.sets import (
    ALL,
    CardSet,
    Named,
    OneCard,
    Rank,
)
from rulelang.language.transforms import (
    REVERSED,
    Add,
    AddPerMatch,
    Mirror,
    Multiply,
    Worth,
)
from rulelang.language.tree import (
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

MOST_WORDS = 60
_PLACES = {1: "", 2: "second ", 3: "third "}


def rule_text(rule: Rule) -> str:
    text = _text(rule, FLUENT)
    # A rule that just fitted the limit must not be worded past it.
    return text if len(text.split()) <= MOST_WORDS else _text(rule, FIRST_RELEASE)


def is_canonical(text: str, rule: Rule) -> bool:
    """Whether that is how this release or an earlier one prints the rule."""
    return any(text == _text(rule, say) for say in (FLUENT, FIRST_RELEASE))


def set_text(cards: CardSet, last: str = "and") -> str:
    return FLUENT.text(cards, last)


def is_singular(cards: CardSet) -> bool:
    return FLUENT.is_singular(cards)


def _text(rule: Rule, say: Wording) -> str:
    match rule:
        case Add(cards, number):
            return _adding(say, number, cards)
        case Multiply(cards, number):
            return f"multiply {say.text(cards)} by {number}"
        case Worth(cards, number):
            return f"{_doing(say, cards, 'are', 'is')} worth {number}"
        case Mirror(cards, total):
            mirrored = "reversed" if total == REVERSED else "upside down"
            return f"{_doing(say, cards, 'are', 'is')} {mirrored}"
        case LastDigit(cards):
            return "only the last digit counts" + (
                "" if cards == ALL else f" for {say.text(cards)}"
            )
        case RankOrder(cards, ranks):
            order = ", ".join(RANK_LETTERS[rank] for rank in ranks)
            return f"from best to worst, {_measured(say, cards, 'go', 'goes', 'ranks')} {order}"
        case Wrapped(cards, lowest):
            first = lowest if 2 <= lowest <= 10 else f"the {RANK_NAMES[lowest]}"
            return (
                f"{_measured(say, cards, 'wrap', 'wraps', 'ranks')} around, starting from {first}"
            )
        case Alphabetical(cards):
            return f"{_measured(say, cards, 'go', 'goes', 'ranks')} in alphabetical order"
        case Letters(cards):
            return _worth_its(say, cards, "the number of letters in {} rank")
        case DigitSum(cards):
            return _worth_its(say, cards, "the sum of {} digits")
        case Remainder(cards, divisor):
            return _worth_its(say, cards, f"{{}} remainder when divided by {divisor}")
        case GroupTotal(cards, trait):
            return _worth_its(say, cards, f"the total of {{}} {trait}")
        case Squared(cards):
            return f"{_doing(say, cards, 'are', 'is')} squared"
        case Halved(cards, up):
            return f"{_doing(say, cards, 'are', 'is')} halved, rounding {'up' if up else 'down'}"
        case AddPerMatch(cards, number, trait):
            start = _adding(say, number, None if cards == ALL else cards)
            return f"{start} for each other card of the same {trait}"
        case Filter(cards, keeps):
            return (
                f"only {say.narrowed(cards)} can win" if keeps else f"{say.text(cards)} cannot win"
            )
        case Trump(cards, True):
            return _doing(say, cards, "always win", "always wins")
        case Trump(cards):
            return _doing(say, cards, "rank last", "ranks last")
        case SuitOrder(suits):
            return f"suits rank {', '.join(suits)}"
        case SuitCircle(suits):
            pairs = zip(suits, (*suits[1:], suits[0]), strict=True)
            return ", ".join(f"{over} beat {under}" for over, under in pairs)
        case Gap(closest):
            return f"{'closest to another' if closest else 'farthest from any other'} card wins"
        case Extreme(highest, place):
            return f"{_PLACES[place]}{end_text(highest)} wins"
        case Distance(closest, target):
            point = target if isinstance(target, int) else f"the {target}"
            return f"{'closest to' if closest else 'farthest from'} {point} wins"
        case NoNumbers():
            return "numbers do not matter"
        case Among(cards, aim):
            return f"among {say.narrowed(cards)}, {_text(aim, say)}"
        case TieBreak(by):
            return f"ties go to {_tie_winner(say, by)}"
        case If(condition, (), otherwise):
            return f"unless {condition_text(condition, say)}, {_branch(say, otherwise)}"
        case If(condition, then, otherwise):
            rest = f", otherwise {_branch(say, otherwise)}" if otherwise else ""
            return f"if {condition_text(condition, say)}, {_branch(say, then)}{rest}"
    assert_never(rule)


def condition_text(condition: Condition, say: Wording = FLUENT) -> str:
    match condition:
        case Played(cards, "most"):
            return f"most cards are {say.narrowed(cards, 'or')}"
        case Played(Named() | Rank() as cards, share) if cards != ALL:
            one = _one_of(say, cards)
            article = "an" if one[0] in "aeo" else "a"
            return f"{article if share == 'any' else 'no'} {one} is played"
        case Played(OneCard() as cards, share):
            return f"{say.text(cards)} is {'' if share == 'any' else 'not '}played"
        case Played(cards, share):
            return f"{share} {say.counted(cards)} are played"
        case AtLeast(cards, number):
            return f"at least {number} {say.counted(cards)} are played"
        case More(cards, than):
            return f"more {say.counted(cards)} than {say.counted(than)} are played"
        case Total(kind, number):
            return f"the total is {kind}" + ("" if number is None else f" {number}")
    assert_never(condition)


def _adding(say: Wording, number: int, cards: CardSet | None) -> str:
    verb, to = ("add", "to") if number >= 0 else ("subtract", "from")
    return f"{verb} {abs(number)}" + (f" {to} {say.text(cards)}" if cards else "")


def _doing(say: Wording, cards: CardSet, plural: str, singular: str) -> str:
    return f"{say.text(cards)} {singular if say.is_singular(cards) else plural}"


def _measured(say: Wording, cards: CardSet, plural: str, singular: str, everything: str) -> str:
    return f"{everything} {plural}" if cards == ALL else _doing(say, cards, plural, singular)


def _worth_its(say: Wording, cards: CardSet, measure: str) -> str:
    own = "its" if say.is_singular(cards) else "their"
    return f"{_measured(say, cards, 'are', 'is', 'cards')} worth {measure.format(own)}"


def _tie_winner(say: Wording, by: Trump | SuitOrder | Extreme) -> str:
    match by:
        case Trump(cards):
            return say.text(cards)
        case SuitOrder(suits):
            return ", ".join(suits)
        case Extreme(highest):
            return f"the {'higher' if highest else 'lower'} card"


def _branch(say: Wording, rules: tuple[Rule, ...]) -> str:
    texts = [_text(rule, say) for rule in rules]
    return texts[0] if len(texts) == 1 else "both " + ", and ".join(texts)


def _one_of(say: Wording, cards: Named | Rank) -> str:
    return RANK_NAMES[cards.rank] if isinstance(cards, Rank) else say.text(cards)[:-1]
