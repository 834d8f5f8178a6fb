"""The canonical wording of rules: each node's form, with its slots filled."""

from collections.abc import Callable
from functools import cache
from typing import Any

from rulelang.cards import RANK_LETTERS, RANK_NAMES
from rulelang.language.forms import Form
from rulelang.language.node import Node
from rulelang.language.set_printer import FIRST_RELEASE, FLUENT, PLAIN_SLOTS, Wording, rank_name
from rulelang.language.sets import ALL, CardSet, Rank, Trait, has_singular
from rulelang.language.tree import Extreme, Rule, SuitOrder, Trump

MOST_WORDS = 60
PLACES = {2: "second", 3: "third"}


def rule_text(rule: Rule) -> str:
    text = _text(rule, FLUENT)
    # A rule that just fitted the limit must not be worded past it.
    return text if len(text.split()) <= MOST_WORDS else _text(rule, FIRST_RELEASE)


def is_canonical(text: str, rule: Rule) -> bool:
    """Whether that is how this release or an earlier one prints the rule."""
    return any(text == _text(rule, say) for say in (FLUENT, FIRST_RELEASE))


def node_text(node: Node) -> str:
    """Of a condition, or of any other part of a rule."""
    return set_text(node) if isinstance(node, CardSet) else _text(node, FLUENT)


def set_text(cards: CardSet, last: str = "and") -> str:
    return FLUENT.text(cards, last)


def is_singular(cards: CardSet) -> bool:
    return FLUENT.is_singular(cards)


def words_of(node: Node, words: str) -> str:
    """Some of its form's words, with their slots filled."""
    return Form("", words).filled(node, _slots(FLUENT), lambda: is_singular(node.sets[0]))


def _text(node: Node, say: Wording) -> str:
    return node.form.filled(node, _slots(say), lambda: say.is_singular(node.sets[0]))


@cache
def _slots(say: Wording) -> dict[str, Callable[[Any], str]]:
    """How each kind of slot is worded."""
    return PLAIN_SLOTS | {
        "cards": say.text,
        "only": say.narrowed,
        "most": say.majority,
        "counted": say.counted,
        "or_ranks": lambda cards: "ranks" if cards == ALL else say.text(cards),
        "or_cards": lambda cards: "cards" if cards == ALL else say.text(cards),
        "one": _one,
        "a_card": lambda cards: f"{'an' if _one(cards)[0] in 'aeo' else 'a'} {_one(cards)}",
        "each": lambda each: _each(each, say),
        "share": str,
        "minus": lambda number: str(-number),
        "place": PLACES.__getitem__,
        "target": lambda point: str(point) if isinstance(point, int) else f"the {point}",
        "start": lambda rank: "the " * rank_name(rank).isalpha() + rank_name(rank),
        "ranks": lambda ranks: ", ".join(map(RANK_LETTERS.__getitem__, ranks)),
        "suits": ", ".join,
        "circle": _circle,
        "tie_winner": lambda by: _tie_winner(by, say),
        "aim": lambda aim: _text(aim, say),
        "condition": lambda condition: _text(condition, say),
        "branch": lambda rules: _branch(rules, say),
    }


def _one(cards: CardSet) -> str:
    return RANK_NAMES[cards.rank] if isinstance(cards, Rank) else set_text(cards).removesuffix("s")


def _each(each: CardSet | Trait, say: Wording) -> str:
    if isinstance(each, str):
        return f"other card of the same {each}"
    return f"{_one(each)} played" if has_singular(each) else f"of the {say.counted(each)} played"


def _circle(suits: tuple[str, ...]) -> str:
    pairs = zip(suits, (*suits[1:], suits[0]), strict=True)
    return ", ".join(f"{over} beat {under}" for over, under in pairs)


def _tie_winner(by: Trump | SuitOrder | Extreme, say: Wording) -> str:
    match by:
        case Trump(cards):
            return say.text(cards)
        case SuitOrder(suits):
            return ", ".join(suits)
        case Extreme(highest):
            return f"the {'higher' if highest else 'lower'} card"


def _branch(rules: tuple[Rule, ...], say: Wording) -> str:
    texts = [_text(rule, say) for rule in rules]
    return texts[0] if len(texts) == 1 else "both " + ", and ".join(texts)
