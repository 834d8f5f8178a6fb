"""Hints, a little more each time: how many secrets fit, a card to play, then each rule in turn."""

import random
from typing import assert_never

from rulelang.errors import GameError
from rulelang.impossible.belief import Belief
from rulelang.impossible.story import Hint
from rulelang.impossible.view import View
from rulelang.language import measures, tree
from rulelang.language.ruleset import RuleSet, rules_of


def next_hint(view: View, secret: RuleSet | None) -> Hint:
    if secret is None:
        raise GameError("Only the RuleMaster knows this secret, so ask them for a hint.")
    if not view.offers_hints:
        raise GameError("Hints are for cooperative games.")
    if not view.rounds:
        raise GameError("Play a round first: a hint comes from the stacks.")
    after = len(view.rounds)
    given = {hint.kind for hint in view.hints if hint.after == after}
    if "count" not in given:
        return Hint(view.you, after, "count", _how_many(Belief(view)))
    can_play = view.rounds_left and view.you not in view.down
    if given == {"count"} and can_play and len((belief := Belief(view)).leaders) > 1:
        card = belief.best_card(list(view.hand) or belief.unseen(), random.Random(after))
        return Hint(view.you, after, "card", "A card worth playing", card)
    rules = rules_of(secret)
    told = [hint.after for hint in view.hints if hint.kind == "rule"]
    if told.count(after) == len(rules):
        raise GameError("That is every hint for this round.")
    at = len(told) % len(rules)
    return Hint(view.you, after, "rule", f"{'Another' if at else 'One'} rule {gist(rules[at])}")


def _how_many(belief: Belief) -> str:
    count = belief.count
    if not count:
        return "No everyday secret fits, so this one is unusual"
    about = f"About {float(f'{count:.2g}'):,.0f}" if count > 100 else count
    fit = "secret still fits" if count == 1 else "secrets still fit"
    return f"{about} everyday {fit} what you know"


def gist(rule: tree.Rule) -> str:
    """What the rule does, in words that give away no set and no number."""
    match rule:
        case tree.Add(_, number):
            return "adds to some cards" if number >= 0 else "subtracts from some cards"
        case tree.Multiply():
            return "multiplies some cards"
        case tree.Worth():
            return "gives some cards a fixed value"
        case tree.Mirror() | tree.LastDigit():
            return "reads the numbers in another way"
        case measures.RankOrder() | measures.Wrapped():
            return "puts the ranks in another order"
        case measures.Alphabetical() | measures.Letters():
            return "goes by how the ranks are spelt"
        case measures.DigitSum():
            return "reads the numbers in another way"
        case measures.Remainder() | measures.Halved():
            return "is about dividing"
        case measures.Squared():
            return "multiplies some cards, but not by a fixed number"
        case tree.AddPerMatch() | measures.GroupTotal():
            return "changes a card's value by the other cards that are played"
        case tree.Filter(cards, keeps):
            does = "lets only some cards win" if keeps else "stops some cards from winning"
            return does + ", depending on the other cards" * cards.reads_round
        case tree.Trump(cards, first):
            does = "puts some cards above the others" if first else "puts some cards last"
            return does + ", depending on the other cards" * cards.reads_round
        case tree.SuitOrder():
            return "puts the suits in an order"
        case tree.SuitCircle():
            return "sets the suits against each other, with none always on top"
        case tree.Gap(closest):
            return f"is about being {'close to' if closest else 'far from'} the other cards"
        case tree.Extreme(highest, 1):
            return "keeps the usual order" if highest else "turns the order round"
        case tree.Extreme():
            return "moves a runner-up to the top"
        case tree.Distance(closest, target):
            point = "a number" if isinstance(target, int) else "the middle of the round"
            return f"is about being {'close to' if closest else 'far from'} {point}"
        case tree.NoNumbers():
            return "takes no notice of the numbers"
        case tree.Among():
            return "orders some cards in a way of their own"
        case tree.TieBreak():
            return "breaks ties"
        case tree.If():
            return "changes with the cards that are in the round"
    assert_never(rule)
