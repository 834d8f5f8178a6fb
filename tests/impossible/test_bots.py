import random
from dataclasses import replace

import pytest

import rulelang
from rulelang.impossible.actions import Ask, Guess, Pass, Play
from rulelang.impossible.belief import Belief
from rulelang.impossible.bots import LEVELS, Strategy
from rulelang.language.ruleset import RuleSet, rules_of
from tests.games import PLAYERS, lone_bot_game, race, table_for

BOTS = dict.fromkeys(PLAYERS[1:], "strong")


@pytest.mark.parametrize("difficulty", [1, 2, 3])
def test_the_strong_player_wins_and_sooner_than_the_easy_one(difficulty):
    secret = rulelang.generate(difficulty=difficulty, seed=12)
    strong, easy = (lone_bot_game(secret, level, 11) for level in ("strong", "easy"))
    assert strong.winner == "Ann"
    assert rulelang.compare(strong.turns[-1].guessed, secret).same
    assert len(strong.rounds) < len(easy.rounds)
    assert easy.tokens["Ann"] == 3


def test_every_level_guesses_early_and_each_wins_sooner_than_the_one_below():
    secrets = [rulelang.generate(difficulty=1, seed=seed) for seed in range(3)]
    games = [[race(secret, level, 5) for secret in secrets] for level in LEVELS]
    for view in (view for own in games for view in own):
        assert min(turn.after for turn in view.turns if turn.action == "guess") <= 6
    easy, medium, strong = (sum(len(view.rounds) for view in own) for own in games)
    assert easy > medium > strong


def test_answers_and_wrong_guesses_narrow_the_belief():
    table = table_for("add 5 to red cards", rounds=1)
    first = Belief(table.view("Ann")).leaders[0]
    table.act("Bob", Guess(str(RuleSet(first))))
    assert first not in Belief(table.view("Ann")).leaders
    for rules in Belief(table.act("Ann", Ask("does the suit matter?"))).leaders:
        assert rulelang.ask(RuleSet(rules), "does the suit matter?").answer


def test_its_question_is_answered_both_ways_by_what_is_left():
    belief = Belief(table_for("add 2 to red cards. lowest wins", rounds=2).view("Ann"))
    question = belief.best_question(random.Random(0))
    assert {rulelang.ask(RuleSet(r), question).answer for r in belief.leaders} == {True, False}


def test_it_plays_the_card_that_tells_most():
    belief = Belief(table_for("lowest wins", rounds=1).view("Ann"))
    belief.leaders = [rules_of(rulelang.parse(f"hearts {t}")) for t in ("win", "cannot win")]
    belief.weights = belief.weights[:2]
    hand = list(rulelang.parse_cards("2C 9S 5H KD"))
    assert str(belief.best_card(hand, random.Random(0))) == "5H"


def test_it_spends_its_last_tokens_rather_than_keep_them():
    view = table_for("add 2 to red cards. closest to 7 wins", rounds=2).view("Ann")
    bot = Strategy("strong", "1")
    assert bot.turn(view, "token") is None
    assert isinstance(bot.turn(replace(view, rounds_left=1), "token"), Guess)


@pytest.mark.parametrize(("cooperative", "winners"), [(False, BOTS), (True, [None])])
def test_bots_wait_for_a_person_and_cooperatively_leave_them_the_guess(cooperative, winners):
    table = table_for("lowest wins", real_deck=False, bots=BOTS, cooperative=cooperative, seed=1)
    while not (view := table.view("Ann")).over:
        assert not table.let_bots_move()
        assert all(turn.after < len(view.rounds) for turn in view.turns)
        table.act("Ann", Play(view.hand[0]) if view.rounds_left else Pass())
        assert table.let_bots_move()
    assert view.winner in winners
    assert cooperative != any(turn.action == "guess" for turn in view.turns)


def believes(belief, secret):
    return any(rulelang.compare(RuleSet(rules), secret).same for rules in belief.leaders)


@pytest.mark.parametrize("secret", ["add 2 to red cards", "subtract 2 from black cards"])
def test_a_question_of_form_keeps_whichever_wording_agrees(secret):
    table = table_for(secret, rounds=1)
    before = Belief(table.view("Ann"))
    after = Belief(table.act("Ann", Ask("is anything subtracted?")))
    assert rulelang.parse(secret) in map(RuleSet, after.leaders)
    assert 0 < after.count < before.count


def test_a_wording_that_the_catalogue_lacks_does_not_lose_its_behaviour():
    table = table_for("add 20 to odd cards", rounds=9)
    assert believes(Belief(table.act("Ann", Ask("is there maths?"))), "odd cards always win")


def test_only_the_answers_that_were_heard_are_counted():
    table = table_for("add 2 to red cards. lowest wins", rounds=1)
    before = Belief(table.view("Ann")).count
    table.act("Ann", Ask("is anything added?"))
    assert Belief(table.view("Ann")).count < 0.7 * before
    assert Belief(table.view("Bob")).count == before


def test_an_answer_to_another_reading_of_the_words_is_not_trusted():
    view = table_for("lowest wins", rounds=3).act("Ann", Ask("does the lowest card win?"))
    older = replace(view.turns[0], reading="Is the top always exactly the lowest?", answer=False)
    assert believes(Belief(replace(view, story=(*view.rounds, older))), "lowest wins")


def test_it_asks_questions_of_every_sort():
    table = table_for("add 2 to red cards. lowest wins", rounds=1)
    asked = {Belief(table.view(name)).best_question(random.Random(0)) for name in PLAYERS}
    for words in (["any rule"], ["points", "value"], ["beat", "ever win"]):
        assert any(word in question for question in asked for word in words), words
