import random
from dataclasses import fields, replace

import pytest

import rulelang
from rulelang.impossible.game import apply, ask_event, guess_event, replay, round_event, start_event
from rulelang.impossible.player import Belief, Bot, view_of
from rulelang.impossible.turns import review
from rulelang.language.ruleset import RuleSet
from rulelang.solving.simulate import random_game
from tests.games import PLAYERS, lone_bot_game


def game_of(text, rounds, cooperative=False):
    secret = rulelang.parse(text)
    game = replay([start_event(PLAYERS, secret, cooperative=cooperative, blind=True)])
    for stack in random_game(secret, 4, random.Random(1))[:rounds]:
        game = apply(game, round_event(game, [card for tier in stack for card in tier]))
    return game


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_the_strong_player_wins_and_sooner_than_the_easy_one(difficulty):
    secret = rulelang.generate(difficulty=difficulty, seed=11)
    strong, easy = (lone_bot_game(secret, level, 11) for level in ("strong", "easy"))
    assert strong.winner == "Ann"
    assert rulelang.compare(strong.turns[-1].guessed, secret).same
    assert len(strong.rounds) < len(easy.rounds)
    assert easy.tokens["Ann"] == 3


@pytest.mark.parametrize(("cooperative", "heard"), [(False, 0), (True, 1)])
def test_a_view_has_no_secret_and_no_private_answers(cooperative, heard):
    game = apply(game_of("lowest wins", 3, cooperative), ask_event("Bob", "?", "?", True))
    view = view_of(game, "Ann")
    assert len(view.turns) == heard
    assert not any(isinstance(getattr(view, field.name), RuleSet) for field in fields(view))


def test_answers_and_wrong_guesses_narrow_the_belief():
    game = game_of("add 2 to red cards", 1)
    before = Belief(view_of(game, "Ann"))
    first = RuleSet(before.leaders[0])
    assert (
        before.leaders[0]
        not in Belief(view_of(apply(game, guess_event("Bob", "", first, False)), "Ann")).leaders
    )
    asked = apply(game, ask_event("Ann", "does the suit matter?", "", True))
    for rules in Belief(view_of(asked, "Ann")).leaders:
        assert rulelang.ask(RuleSet(rules), "does the suit matter?").answer


def test_its_question_is_answered_both_ways_by_what_is_left():
    belief = Belief(view_of(game_of("add 2 to red cards. lowest wins", 2), "Ann"))
    question = belief.best_question(random.Random(0))
    assert {rulelang.ask(RuleSet(r), question).answer for r in belief.leaders} == {True, False}


def test_it_plays_the_card_that_tells_most():
    belief = Belief(view_of(game_of("lowest wins", 1), "Ann"))
    texts = ("hearts always win", "hearts cannot win")
    belief.leaders = [rulelang.parse(text)._rules for text in texts]
    belief.weights = belief.weights[:2]
    assert (
        str(belief.best_card(list(rulelang.parse_cards("2C 9S 5H KD")), random.Random(0))) == "5H"
    )


def test_it_spends_its_last_tokens_rather_than_keep_them():
    view = view_of(game_of("add 2 to red cards. closest to 7 wins", 2), "Ann")
    bot = Bot("strong", "1")
    assert bot.turn(view, "token") is None
    assert bot.turn(replace(view, rounds_left=1), "token").action == "guess"


def test_the_review_names_the_rounds_that_mattered():
    game = game_of("add 2 to hearts", 13)
    guess = rulelang.parse("highest wins")
    found = review(apply(game, guess_event("Bob", "", guess, False)))
    differing = [rulelang.compile(guess)(past.cards).tiers != past.stack for past in game.rounds]
    assert found.contradictions[0][1] == differing.index(True) + 1
    for count, expected in ((found.known_after, True), (found.known_after - 1, False)):
        stacks = [str(rulelang.compile(game.secret)(past.cards)) for past in game.rounds[:count]]
        assert (rulelang.solve(stacks, difficulty=1).best == game.secret) is expected
    assert not review(game_of("ties go to red cards", 3)).in_catalogue
