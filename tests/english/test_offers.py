"""An offer makes sense or is not made, and where the words leave a choice, both are offered."""

import random

import pytest

from rulelang import RuleError, parse, suggest
from rulelang.impossible.wording import offers
from rulelang.language.ruleset import one_line, rules_of
from rulelang.language.transforms import Transform
from rulelang.language.tree import Trump
from rulelang.ranking.compare import same

CARDS = ["hearts", "red cards", "black cards", "sevens", "even cards", "even kings"]
DOES = ["win", "go last", "are out", "get +2", "get +0", "are worth 7", "are reversed"]
JOINTS = [" and ", ", ", " but ", ". ", " so "]


def muddle(draw):
    """A few rules that are likely to overlap, with a slip or some chatter."""
    rules = [f"{draw.choice(CARDS)} {draw.choice(DOES)}" for _ in range(draw.randint(1, 3))]
    rules += draw.choice([[], [], rules[:1], ["only reds can win"]])
    text = draw.choice(JOINTS).join(draw.sample(rules, len(rules)))
    return draw.choice([f"gosh, {text}", text.replace("cards", "crads").replace("ear", "aer")])


def offered(text):
    """Each suggestion and each "Did you mean" for a text that is refused."""
    try:
        parse(text)
    except RuleError as error:
        respelt = [problem.suggestion for problem in error.problems if problem.suggestion]
        return [*respelt, *(str(found.rules) for found in suggest(text))]
    return []


def test_every_offer_parses_and_each_of_its_rules_acts():
    draw = random.Random(19)
    texts = [muddle(draw) for _ in range(24)]
    found = {offer: text for text in texts for offer in offered(text)}
    assert len(found) > 12
    for offer, text in found.items():
        rules = rules_of(parse(offer))
        assert len(set(rules)) == len(rules), text
        for rule in rules:
            # A bonus for a whole band changes its values, though it cannot show in a stack.
            is_value = isinstance(rule, Transform)
            beside = tuple(r for r in rules if not (is_value and isinstance(r, Trump)))
            assert not same(beside, tuple(r for r in beside if r != rule)), (text, offer)


@pytest.mark.parametrize(
    "text",
    [
        "either spades or clubs get plus 2",
        "my jack of clubs lost",
        "why did the spade win",
        "Pat said closest to 9 wins but she's wrong",
        "lucky numbers always win",
        "clubs are out and something about the queens",
        "lowest wins if the dog barks",
        "spades almost always win",
        "add 3 or 4 to clubs",
        "the club won again",
        "is there a trump suit?",
        "Mum swears it's closest to seven",
        "Leo's theory is that the lowest card wins",
        "According to Gran, clubs are trumps",
        "Cancel my guess that reds get plus two",
        "Imagine if clubs were trumps",
        "In poker the ace would be high",
        "Hearts have been on top twice now",
        "Aces high was a terrible guess",
        "It is not the hearts that win",
        "hearts win or spades win",
        "clubs hover and diamonds sink",
        "you chop off the first digit, so a jack is a one",
        "If the moon isn't shining, so lowest wins",
    ],
)
def test_nothing_is_offered_that_drops_a_part_of_what_was_said(text):
    assert suggest(text) == ()


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        ("hearts win, in other words spades win", ["hearts always win", "spades always win"]),
        ("Hearts win. In other words, spades win.", ["hearts always win", "spades always win"]),
        ("double the hearts, and again", ["multiply hearts by 4", "multiply hearts by 2"]),
        ("add 3 to clubs and then again", ["add 6 to clubs", "add 3 to clubs"]),
        (
            "You add up each suit and the suit with the biggest total is trumps",
            ["the suit with the highest total always wins"],
        ),
        (
            "Add up each suit. The suit with the biggest total is trumps.",
            ["the suit with the highest total always wins"],
        ),
    ],
)
def test_an_explanation_is_not_read_as_a_second_rule(text, readings):
    found, error = offers(text)
    assert error
    assert {one_line(offer.rules) for offer in found[: len(readings)]} == set(readings)


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("my six of spades lost to a four, so I reckon spades lose 3", "subtract 3 from spades"),
        ("Nobody loves a boaster, the lowest card gets it", "lowest wins"),
        ("the lowest spade wins, spades come first", "spades always win; lowest wins"),
        (
            "hang on hang on let me think about this one, is it that spades are dubbled and if "
            "theres a tie the lower card takes it",
            "multiply spades by 2; ties go to the lower card",
        ),
        ("clubs are rubbish, they go last", "clubs rank last"),
        ("The king never tidies his room, so face cards go last", "face cards rank last"),
        ("Two heads are better than one: pairs win", "paired cards always win"),
        ("Nobody puts the seven in a corner! Closest to seven wins", "closest to 7 wins"),
        ("Diamonds are a girl's best friend, so they get plus four", "add 4 to diamonds"),
        ("Kings have lost their crowns and are worth one", "kings are worth 1"),
        ("Eight is the campfire, get as close to it as you can", "closest to 8 wins"),
        ("Every diamond gets a sticker worth four points", "add 4 to diamonds"),
        ("Piggy bank: everything under six gets ten bonus points", "add 10 to cards below 6"),
        ("Sam said lowest but I think hearts are trumps", "hearts always win"),
        ("our team reckons that the clubs are dubbled", "multiply clubs by 2"),
    ],
)
def test_a_story_or_a_restatement_adds_no_rule(text, first):
    found, error = offers(text)
    assert error
    assert one_line(found[0].rules) == first


SUITS = "suits rank spades, clubs, diamonds, hearts"


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        (f"{SUITS} but face cards are at the bottom", f"face cards rank last; {SUITS}"),
        (f"{SUITS}. But face cards are at the bottom.", f"face cards rank last; {SUITS}"),
        ("reds are trump, but kings are trump", "kings always win; red cards always win"),
        ("hearts are trump but spades rank last", "hearts always win; spades rank last"),
        ("hearts are trump and then kings are trump", "hearts always win; kings always win"),
        ("hearts always win\nkings always win", "hearts always win; kings always win"),
        ("red wins, in other words black ranks last", "red cards always win"),
        (
            "hearts are trump but kings rank last and they get +2",
            "kings rank last; hearts always win; add 2 to kings",
        ),
    ],
)
def test_words_that_settle_the_order_have_one_reading(text, reading):
    (only,), error = offers(text)
    assert (one_line(only.rules), only.note, error) == (reading, "", None)


def test_a_plain_and_between_two_bands_is_offered_in_both_orders():
    text = f"{SUITS} and face cards are at the bottom"
    found, _ = offers(text)
    assert [(one_line(parse(offer.text)), offer.note) for offer in found] == [
        (f"{SUITS}; face cards rank last", "the suit decides first"),
        (f"face cards rank last; {SUITS}", '"face cards rank last" decides first'),
    ]
    assert found[0].rules == parse(text)
