"""The canonical wording of sets and rules. All of it parses back to the same tree."""

from typing import assert_never

from rulelang.cards import RANK_LETTERS, RANK_NAMES, Card, plural_name
from rulelang.errors import listed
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
from rulelang.language.sets import (
    ALL,
    FACE,
    NUMBER,
    AddsUp,
    Both,
    ByTotal,
    CardSet,
    Crowd,
    Either,
    Except,
    Factors,
    Like,
    LongestRun,
    Matched,
    Multiples,
    Named,
    NextTo,
    OneCard,
    Range,
    Rank,
    Squares,
    is_colour,
    is_suit,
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

_PLACES = {1: "", 2: "second ", 3: "third "}
_MOST_CARDS_IN_WORDS = 3


def rule_text(rule: Rule) -> str:
    match rule:
        case Add(cards, number):
            return _adding(number, cards)
        case Multiply(cards, number):
            return f"multiply {set_text(cards)} by {number}"
        case Worth(cards, number):
            return f"{_doing(cards, 'are', 'is')} worth {number}"
        case Mirror(cards, total):
            return (
                f"{_doing(cards, 'are', 'is')} {'reversed' if total == REVERSED else 'upside down'}"
            )
        case LastDigit(cards):
            return "only the last digit counts" + (
                "" if cards == ALL else f" for {set_text(cards)}"
            )
        case RankOrder(cards, ranks):
            order = ", ".join(RANK_LETTERS[rank] for rank in ranks)
            return f"from best to worst, {_measured(cards, 'go', 'goes', 'ranks')} {order}"
        case Wrapped(cards, lowest):
            first = lowest if 2 <= lowest <= 10 else f"the {RANK_NAMES[lowest]}"
            return f"{_measured(cards, 'wrap', 'wraps', 'ranks')} around, starting from {first}"
        case Alphabetical(cards):
            return f"{_measured(cards, 'go', 'goes', 'ranks')} in alphabetical order"
        case Letters(cards):
            return _worth_its(cards, "the number of letters in {} rank")
        case DigitSum(cards):
            return _worth_its(cards, "the sum of {} digits")
        case Remainder(cards, divisor):
            return _worth_its(cards, f"{{}} remainder when divided by {divisor}")
        case GroupTotal(cards, trait):
            return _worth_its(cards, f"the total of {{}} {trait}")
        case Squared(cards):
            return f"{_doing(cards, 'are', 'is')} squared"
        case Halved(cards, up):
            return f"{_doing(cards, 'are', 'is')} halved, rounding {'up' if up else 'down'}"
        case AddPerMatch(cards, number, trait):
            start = _adding(number, None if cards == ALL else cards)
            return f"{start} for each other card of the same {trait}"
        case Filter(cards, keeps):
            return f"only {set_text(cards)} can win" if keeps else f"{set_text(cards)} cannot win"
        case Trump(cards, True):
            return _doing(cards, "always win", "always wins")
        case Trump(cards):
            return _doing(cards, "rank last", "ranks last")
        case SuitOrder(suits):
            return f"suits rank {', '.join(suits)}"
        case SuitCircle(suits):
            pairs = zip(suits, (*suits[1:], suits[0]), strict=True)
            return ", ".join(f"{over} beat {under}" for over, under in pairs)
        case Gap(closest):
            return f"{'closest to another' if closest else 'farthest from any other'} card wins"
        case Extreme(highest, place):
            return f"{_PLACES[place]}{_end(highest)} wins"
        case Distance(closest, target):
            point = target if isinstance(target, int) else f"the {target}"
            return f"{'closest to' if closest else 'farthest from'} {point} wins"
        case NoNumbers():
            return "numbers do not matter"
        case Among(cards, aim):
            return f"among {set_text(cards)}, {rule_text(aim)}"
        case TieBreak(by):
            return f"ties go to {_tie_winner(by)}"
        case If(condition, (), otherwise):
            return f"unless {condition_text(condition)}, {_branch(otherwise)}"
        case If(condition, then, otherwise):
            rest = f", otherwise {_branch(otherwise)}" if otherwise else ""
            return f"if {condition_text(condition)}, {_branch(then)}{rest}"
    assert_never(rule)


def condition_text(condition: Condition) -> str:
    match condition:
        case Played(cards, "most"):
            return f"most cards are {set_text(cards, 'or')}"
        case Played(Named() | Rank() as cards, share) if cards != ALL:
            one = _one_of(cards)
            article = "an" if one[0] in "aeo" else "a"
            return f"{article if share == 'any' else 'no'} {one} is played"
        case Played(OneCard() as cards, share):
            return f"{set_text(cards)} is {'' if share == 'any' else 'not '}played"
        case Played(cards, share):
            return f"{share} {_counted(cards)} are played"
        case AtLeast(cards, number):
            return f"at least {number} {_counted(cards)} are played"
        case More(cards, than):
            return f"more {_counted(cards)} than {_counted(than)} are played"
        case Total(kind, number):
            return f"the total is {kind}" + ("" if number is None else f" {number}")
    assert_never(condition)


def set_text(cards: CardSet, last: str = "and") -> str:
    match cards:
        case Named(name):
            return name if is_suit(cards) else f"{name} cards"
        case Rank(rank):
            return plural_name(rank)
        case OneCard(card):
            return f"the {_card_name(card)}"
        case Multiples(number):
            return f"multiples of {number}"
        case Factors(number):
            return f"factors of {number}"
        case Squares():
            return "square numbers"
        case ByTotal(trait, highest):
            return f"the {trait} with the {_end(highest)} total"
        case Matched("rank"):
            return f"{_adjective(cards)} cards"
        case Range() | Matched() | NextTo() | AddsUp() | LongestRun():
            return f"cards {_qualifier(cards)}"
        case Crowd(trait, most):
            return f"the {'majority' if most else 'minority'} {trait}"
        case Like(trait, highest):
            return f"the {trait} of the {_end(highest)} card"
        case Both(members):
            return _described(list(members))
        case Either(members):
            return _list(members, last)
        case Except(base, Named("face" | "number" | "prime" as name)) if base == ALL:
            return f"non-{name} cards"
        case Except(base, removed):
            return f"{'everything' if base == ALL else set_text(base)} except {set_text(removed)}"
    assert_never(cards)


def _end(highest: bool) -> str:
    return "highest" if highest else "lowest"


def _adding(number: int, cards: CardSet | None) -> str:
    verb, to = ("add", "to") if number >= 0 else ("subtract", "from")
    return f"{verb} {abs(number)}" + (f" {to} {set_text(cards)}" if cards else "")


def _doing(cards: CardSet, plural: str, singular: str) -> str:
    return f"{set_text(cards)} {singular if is_singular(cards) else plural}"


def _measured(cards: CardSet, plural: str, singular: str, everything: str) -> str:
    return f"{everything} {plural}" if cards == ALL else _doing(cards, plural, singular)


def _worth_its(cards: CardSet, measure: str) -> str:
    own = "its" if is_singular(cards) else "their"
    return f"{_measured(cards, 'are', 'is', 'cards')} worth {measure.format(own)}"


def is_singular(cards: CardSet) -> bool:
    match cards:
        case OneCard() | Crowd() | Like() | ByTotal():
            return True
        case Except(base, removed):
            return base == ALL and removed not in (FACE, NUMBER, Named("prime"))
        case Named() | Rank() | Multiples() | Range() | Matched() | Both() | Either():
            return False
        case Factors() | Squares() | NextTo() | AddsUp() | LongestRun():
            return False
    assert_never(cards)


def _tie_winner(by: Trump | SuitOrder | Extreme) -> str:
    match by:
        case Trump(cards):
            return set_text(cards)
        case SuitOrder(suits):
            return ", ".join(suits)
        case Extreme(highest):
            return f"the {'higher' if highest else 'lower'} card"


def _branch(rules: tuple[Rule, ...]) -> str:
    texts = list(map(rule_text, rules))
    return texts[0] if len(texts) == 1 else "both " + ", and ".join(texts)


def _one_of(cards: Named | Rank) -> str:
    return RANK_NAMES[cards.rank] if isinstance(cards, Rank) else set_text(cards)[:-1]


def _counted(cards: CardSet) -> str:
    text = set_text(cards, "or")
    if isinstance(cards, Crowd | Like | ByTotal):
        return f"cards in {text}"
    return text.replace("everything except", "cards except")


def _card_name(card: Card) -> str:
    return f"{card.rank if 2 <= card.rank <= 10 else RANK_NAMES[card.rank]} of {card.suit}"


def _list(members: tuple[CardSet, ...], last: str) -> str:
    cards = [member.card for member in members if isinstance(member, OneCard)]
    if len(cards) == len(members) > _MOST_CARDS_IN_WORDS:
        return listed(list(map(str, cards)), last)
    if len(cards) in (0, len(members)) and not any(isinstance(m, Both | Except) for m in members):
        return listed(list(map(set_text, members)), last)
    # After "red kings and", a listener could not tell whether the queens are red too.
    return " as well as ".join(
        _described([member]) if isinstance(member, Except) else set_text(member)
        for member in members
    )


def _adjective(cards: CardSet) -> str:
    match cards:
        case Matched("rank", shared):
            return "paired" if shared else "unpaired"
        case Named(name) if is_colour(cards) or name in ("odd", "even", "prime"):
            return name
        case Named() | Rank() | OneCard() | Multiples() | Range() | Matched() | Crowd() | Like():
            return ""
        case Factors() | Squares() | NextTo() | AddsUp() | LongestRun() | ByTotal():
            return ""
        case Both() | Either() | Except():
            return ""
    assert_never(cards)


def _qualifier(cards: CardSet) -> str:
    match cards:
        case Range("between", (low, high), True) if low == high:
            return f"worth exactly {low}"
        case Range("between", (low, high), worth):
            return f"{'worth ' if worth else ''}between {low} and {high}"
        case Range(kind, (number,), True):
            return f"worth {'more' if kind == 'above' else 'less'} than {number}"
        case Range(kind, (number,)):
            return f"{kind} {number}"
        case Matched("suit" | "colour" as trait, shared):
            return f"sharing their {trait}" if shared else f"alone in their {trait}"
        case Crowd() | Like() | ByTotal():
            return f"in {set_text(cards)}"
        case NextTo():
            return "next to another card"
        case AddsUp(total):
            return f"that add up to {total} with another card"
        case LongestRun():
            return "in the longest run"
        case (
            Named() | Rank() | OneCard() | Multiples() | Factors() | Squares() | Range() | Matched()
        ):
            return ""
        case Both() | Either() | Except():
            return ""
    assert_never(cards)


def _described(members: list[CardSet]) -> str:
    """Adjectives, one noun, what qualifies it, and a clause for each member left."""
    nouns = [m for m in members if not (_adjective(m) or _qualifier(m) or isinstance(m, Except))]
    noun = min(nouns, key=lambda cards: cards in (FACE, NUMBER), default=None)
    # "Odd number cards" would mean all odd cards.
    before = [m for m in members if _adjective(m) and (noun != NUMBER or is_colour(m))]
    before.sort(key=is_colour)
    # Only another clause can follow one that starts with "that".
    after = sorted(filter(_qualifier, members), key=lambda cards: isinstance(cards, AddsUp))
    words = [*map(_adjective, before), set_text(noun).removeprefix("the ") if noun else "cards"]
    words += map(_qualifier, after)
    for member in members:
        if isinstance(member, Except):
            words.append(f"that are not {set_text(member.removed)}")
        elif member not in (noun, *before, *after):
            words.append(f"that are {_adjective(member) or set_text(member)}")
    return ("the " if isinstance(noun, OneCard) else "") + " ".join(words)
