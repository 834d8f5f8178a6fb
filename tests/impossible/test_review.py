"""When the review says that a secret could have been known."""

import pytest

import rulelang
from rulelang.cards import parse_cards
from rulelang.catalogue.effort import effort_bits
from rulelang.games.driver import Role
from rulelang.impossible import telling
from rulelang.impossible.actions import End, GetHint, StackRound
from rulelang.impossible.review import review
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.language.tree import HIGHEST
from rulelang.ranking.compiler import stack_text
from tests.games import played, table_for


def fits(rules, stacks):
    rank = rulelang.compile(rules)
    again = (rank([card for tier in stack for card in tier]).tiers for stack in stacks)
    return all([*map(set, a)] == [*map(set, b)] for a, b in zip(again, stacks, strict=True))


def test_a_rule_that_never_showed_could_not_have_been_known():
    table = table_for("aces are worth 14")
    table.act(Role.TABLE, StackRound(tuple(parse_cards("KH 9S 5D 2C"))))
    view = table.act(Role.TABLE, End())
    assert [text for text, _ in telling.looking_back(view, review(view))] == [
        'The stacks were not enough to be sure: "highest wins" fitted them too.'
    ]


@pytest.mark.parametrize(
    ("difficulty", "style", "seed"),
    [(1, "kids", 1), (1, "classic", 1), (2, "classic", 2)],
)
def test_the_review_agrees_with_the_stacks_the_solver_and_the_hints(difficulty, style, seed):
    secret = rulelang.generate(difficulty=difficulty, style=style, seed=seed)
    table, hints = table_for(secret, real_deck=False, cooperative=True, seed=seed), []
    for _ in range(8):
        hints.append(played(table, 1).act(Role.TABLE, GetHint()).hints[-1].text)
    view = table.act(Role.TABLE, End())
    found, rules = review(view), rules_of(secret)

    assert found.stood_out_after
    seen = view.stacks[: found.stood_out_after]
    for at in range(len(rules)):
        assert not fits(RuleSet(rules[:at] + rules[at + 1 :] or (HIGHEST,)), seen)
    for other in rulelang.solve(map(stack_text, seen), difficulty=difficulty).candidates:
        if effort_bits(rules_of(other)) <= effort_bits(rules) + 2:
            assert rulelang.compare(other, secret).same

    alone = [n for n, hint in enumerate(hints, 1) if hint.startswith("1 everyday secret ")]
    assert alone == ([*range(found.known_after, 9)] if found.known_after else [])
    if not found.known_after:
        assert fits(found.rival, view.stacks) and not rulelang.compare(found.rival, secret).same
