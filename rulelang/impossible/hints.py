"""Hints, a little more each time: how many secrets fit, a card to play, then each rule in turn."""

import random

from rulelang.errors import GameError
from rulelang.impossible.belief import Belief
from rulelang.impossible.story import Hint
from rulelang.impossible.view import View
from rulelang.language.ruleset import RuleSet, rules_of


def next_hint(view: View, secret: RuleSet | None) -> Hint:
    if secret is None:
        raise GameError("Only the RuleMaster knows this secret, so ask them for a hint.")
    if view.settings.held_back:
        raise GameError("The groups are racing each other, so there are no hints.")
    if not view.offers_hints:
        raise GameError("Hints are for cooperative games.")
    if not view.rounds:
        raise GameError("Play a round first: a hint comes from the stacks.")
    after = len(view.rounds)
    given = {hint.kind for hint in view.hints if hint.after == after} - {"given"}
    if "count" not in given:
        return Hint(view.you, after, "count", _how_many(Belief(view)))
    # A shared phone asks as the table, which is dealt no hand to pick from.
    has_cards = view.hand or view.settings.real_deck
    can_play = view.rounds_left and view.you not in view.down and has_cards
    if given == {"count"} and can_play and len((belief := Belief(view)).leaders) > 1:
        card = belief.best_card(list(view.hand) or belief.unseen(), random.Random(after))
        return Hint(view.you, after, "card", "A card worth playing", card)
    rules = rules_of(secret)
    told = [hint.after for hint in view.hints if hint.kind == "rule"]
    if told.count(after) == len(rules):
        raise GameError("That is every hint for this round.")
    at = len(told) % len(rules)
    return Hint(view.you, after, "rule", f"{'Another' if at else 'One'} rule {rules[at].gist}")


def _how_many(belief: Belief) -> str:
    count = belief.count
    if not count:
        return "No everyday secret fits, so this one is unusual"
    about = f"About {float(f'{count:.2g}'):,.0f}" if count > 100 else count
    fit = "secret still fits" if count == 1 else "secrets still fit"
    return f"{about} everyday {fit} what you know"
