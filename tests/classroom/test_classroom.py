"""Dealing a class into groups, and what its board may show."""

import random
from functools import reduce

import pytest

from rulelang import GameError, Ranker, parse
from rulelang.classroom import board
from rulelang.classroom.groups import MOST_PUPILS, SIZES, Classroom, Group, own_name
from rulelang.classroom.teaching import Teaching
from rulelang.impossible import engine
from rulelang.impossible.actions import Guess, Play


def class_of(count, size=4):
    return reduce(Classroom.joined, map(str, range(count)), Classroom(size=size))


def sizes(classroom):
    return [len(group.pupils) for group in classroom.groups]


@pytest.mark.parametrize("size", SIZES)
def test_any_class_starts_with_everyone_and_no_group_of_one(size):
    arrived = class_of(1, size)
    for count in range(2, 32):
        arrived = arrived.joined(f"pupil {count}")
        dealt = arrived.dealt(size, random.Random(count))
        assert max(sizes(dealt)) - min(sizes(dealt)) <= 1 and dealt.ready().groups == dealt.groups
        for classroom in (arrived.ready(), dealt):
            assert sorted(classroom.pupils) == sorted(arrived.pupils)
            assert 2 <= min(sizes(classroom)) <= max(sizes(classroom)) <= size + 1


def test_pupils_who_were_each_moved_out_alone_start_together():
    classroom = class_of(3).moved("0", 2).moved("1", 3)
    assert (sizes(classroom), sizes(classroom.ready())) == ([1, 1, 1], [3])


def test_a_class_has_its_limits():
    with pytest.raises(GameError, match="at least two pupils"):
        class_of(1).ready()
    with pytest.raises(GameError, match="is full"):
        class_of(MOST_PUPILS + 1)
    with pytest.raises(GameError, match="already a group called"):
        class_of(8).group_named(1, "group 2")


def test_a_late_comer_goes_to_the_smallest_group_that_can_deal_them_in():
    playing = class_of(10).begun("lowest wins", {1: 1, 2: 2, 3: 3})
    assert sizes(playing.joined("Ann")) == [4, 4, 3]
    assert sizes(playing.joined("Ann", shunned={1, 3})) == [4, 5, 2]


def test_a_taken_name_is_numbered_and_still_fits():
    assert own_name(" ann ", ["Ann", "Ann 2"]) == "ann 3"
    assert own_name("x" * 30, ["x" * 30]) == "x" * 26 + " 2"


def guessed(secret, *guesses):
    """One group, in which a pupil makes each guess after six rounds."""
    names, rules = ("Ann", "Bob", "Cy", "Dee"), parse(secret)
    setup = engine.Setup(
        players=names, secret=rules, blind=True, real_deck=False, seed=1, held_back=True
    )
    table = engine.start(setup)
    for name in names * 6:
        table.act(name, Play(table.view(name).hand[0]))
    for name, text in zip(names, guesses, strict=False):
        table.act(name, Guess(text))
    classroom = Classroom(groups=(Group(1, names, 1),), secret=str(rules), phase="playing")
    return Teaching(classroom, {1: table})


@pytest.mark.parametrize(
    ("secret", "near"),
    [
        ("add 4 to diamonds", "add 6 to diamonds"),
        ("lowest red card wins", "lowest wins"),
        ("lowest red card wins", "red cards always win"),
    ],
)
def test_the_board_has_the_words_only_of_guesses_that_are_far_out(secret, near):
    (tile,) = board.tiles(guessed(secret, near, "closest to 7 wins", secret))
    assert tile.guesses == (("Bob", "closest to 7 wins"), ("Ann", ""))
    assert (tile.standing, tile.winner, tile.round) == ("has it", "Cy", 6)


def test_the_debrief_sets_each_wrong_guess_beside_a_round_against_it():
    guesses = ("lowest wins", "add 4 to diamonds; the 2 of clubs cannot win", "spades win")
    playing = guessed("add 4 to diamonds", *guesses, "hearts win")
    with pytest.raises(GameError):
        board.debrief(playing)
    revealed = Teaching(playing.classroom.revealed(), playing.tables)
    revealed.settled()
    debrief = board.debrief(revealed)
    assert [len(slide.misses) for slide in debrief.slides] == [3, 1]
    misses = debrief.slides[0].misses
    assert [miss.round is None for miss in misses] == [False, True, False]
    for miss, text in zip(misses, guesses, strict=True):
        cards = [card for tier in miss.stacks.secret for card in tier]
        for stack, rules in zip(miss.stacks, (debrief.secret, parse(text)), strict=True):
            assert [*map(set, stack)] == [*map(set, Ranker(rules)(cards).tiers)]
        assert miss.stacks.secret != miss.stacks.guess
