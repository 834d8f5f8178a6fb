"""Each construction is read alone and beside others, and is refused where it has two meanings."""

import itertools

import pytest

from rulelang import RuleError, parse, suggest
from rulelang.english.rules.suggest import table_readings
from rulelang.language.ruleset import one_line

BRIDGE = "spades, hearts, diamonds, clubs"
# One wording of each construction. Any two of them can be said in a row.
PARTS = {
    "the cards go low to high": "lowest wins",
    "put the kings at the back": "kings rank last",
    "pairs float to the top": "paired cards always win",
    "black cards count negatively": "multiply black cards by -1",
    "diamonds take away 4": "subtract 4 from diamonds",
    "at equal rank red beats black": "ties go to red cards",
    "**one-eyed jacks** cannot win": "the jack of hearts and the jack of spades cannot win",
}
READ = {
    # Direction
    "it goes from low to high": "lowest wins",
    "red wins. Blacks go low to high": "red cards always win; among black cards, lowest wins",
    "hearts are trump and they go low to high": "hearts always win; among hearts, lowest wins",
    "low to high, clubs, diamonds, hearts, spades": f"suits rank {BRIDGE}",
    "from low to high, the suits are clubs, diamonds, hearts, spades": f"suits rank {BRIDGE}",
    f"{BRIDGE}, then low to high": f"suits rank {BRIDGE}; lowest wins",
    # Position
    "pictures first, then low before high": "face cards always win; lowest wins",
    "hearts first, then spades, then the rest": "hearts always win; spades always win",
    "spades first, then hearts, then diamonds and clubs last": f"suits rank {BRIDGE}",
    "double the hearts first, then add 2 to clubs": "multiply hearts by 2; add 2 to clubs",
    "the winner is whoever came second": "second highest wins",
    "aces rank above kings": "aces are worth 14",
    "Faces beat numbers. Numbers beat aces.": "face cards always win; number cards always win",
    # What a card does by being there
    "if theres a queen its backwards": "if a queen is played, lowest wins",
    "threes turn the order upside down": "if a three is played, lowest wins",
    "a king makes hearts trump": "if a king is played, hearts always win",
    "if there's an ace, the ace kills the king": "if an ace is played, kings cannot win",
    "if all four suits are represented, it flips": "if every suit is played, lowest wins",
    "Reds win. A two flips the order.": "red cards always win; if a two is played, lowest wins",
    # Values
    "red is positive and black is negative": "multiply black cards by -1",
    "red is plus, black is minus": "multiply black cards by -1",
    "if it's a club, take away 4": "subtract 4 from clubs",
    "hearts are worth 100% more": "multiply hearts by 2",
    "kings carry no value": "kings are worth 0",
    "spades are worth 4 extra, hearts 3": "add 4 to spades; add 3 to hearts",
    "aces count 11, kings 4": "aces are worth 11; kings are worth 4",
    "hearts +2, aces 14": "add 2 to hearts; aces are worth 14",
    # Filters, ties and sets
    "you have to play a black card or you can't win": "only black cards can win",
    "where ranks are equal, the black card ranks higher": "ties go to black cards",
    "if two or more players play cards of the same rank, they cancel": "paired cards cannot win",
    "C < D < H < S": f"suits rank {BRIDGE}",
    "ties go SHDC": f"ties go to {BRIDGE}",
    "numbers that start with the letter T win": "twos, threes and tens always win",
    "only the three times table can win": "only multiples of 3 can win",
    # As rule sheets put it
    "Hearts shall not win.": "hearts cannot win",
    "Only cards bearing a prime number may win.": "only prime cards can win",
    "The card with the greatest difference from 7 is ranked first.": "farthest from 7 wins",
    "Rank cards by proximity to 8, resolving ties in favour of clubs.": (
        "closest to 8 wins; ties go to clubs"
    ),
    "Evens precede odds. Within each group, rank from low to high.": (
        "even cards always win; lowest wins"
    ),
    "In the absence of a king, clubs serve as trumps.": "if no king is played, clubs always win",
    "The trump suit is set by the lowest card.": "the suit of the lowest card always wins",
    "Numerical values are ignored. Red wins.": "numbers do not matter; red cards always win",
    "The round can only be won with a black card.": "only black cards can win",
    "biggest loses, smallest wins": "lowest wins",
    # Defaults add no rule, and undo none.
    "Aces are low and kings are high. Add 2 to hearts.": "add 2 to hearts",
    "add 5 to even cards; aces are low": "add 5 to even cards",
    "There are no trumps. Lowest wins.": "lowest wins",
    "hearts are trump, the other suits are equal": "hearts always win",
    "if a king is played hearts are trump, otherwise there are no trumps": (
        "if a king is played, hearts always win"
    ),
    "Add 2 to hearts. Cards rank from king (high) to ace (low).": "add 2 to hearts",
    "Add 2 to hearts. Aces are worth 1.": "add 2 to hearts; aces are worth 1",
    "faces are 10 but kings are high": "face cards are worth 10; kings are worth 14",
    "Suits have no bearing. Cards of equal rank tie. Lowest wins.": "lowest wins",
    "Spades are trumps. If no trump is played, the highest card wins.": "spades always win",
    "Cards rank in the usual order, except that aces are high.": "aces are worth 14",
    # The same words are a rule where they insist, or follow a change of value.
    "add 10 to red cards, but aces are always lowest": "add 10 to red cards; aces are worth 1",
    "add 13 to black cards but aces are low": "add 13 to black cards; aces are worth 1",
    "hearts are trump; kings are still high": "hearts always win; kings are worth 14",
    "add 5 to odd cards; aces are low": "add 5 to odd cards; aces are worth 1",
    "add 1 to queens; kings are high": "add 1 to queens; kings are worth 14",
    # What is said to come later does.
    f"suits go {BRIDGE} but after that faces rank last": (
        f"suits rank {BRIDGE}; face cards rank last"
    ),
    "Hearts are trump. But then kings rank last.": "hearts always win; kings rank last",
    "hearts are trump but next spades are trump": "hearts always win; spades always win",
    "add 2 to reds, then double hearts last": "add 2 to red cards; multiply hearts by 2",
    # Markdown
    "*2 for hearts, 3* for clubs": "multiply hearts by 2; multiply clubs by 3",
    "add *2* to hearts. *closest to 7*": "add 2 to hearts; closest to 7 wins",
    "```text\nlowest wins\n```": "lowest wins",
    "> 1. **Lowest** wins\n> 2. _Hearts_ are `trump`": "lowest wins; hearts always win",
    "hearts *2 and clubs *3": "multiply hearts by 2; multiply clubs by 3",
}
# Each is refused, and this is offered first.
OFFERED = {
    "numbers beat faces": "number cards always win",
    "face cards rank below number cards": "face cards rank last",
    "queens are above kings and jacks": "queens are worth 14",
    "lowest wins, but if a king is played it goes backwards": (
        "lowest wins; if a king is played, highest wins"
    ),
    "the lowest heart wins, or if there is none, the highest card": (
        "hearts always win; among hearts, lowest wins"
    ),
    "Spades are trumps. The highest spade wins.": "spades always win",
    "If a queen is played, the order is reversed and the lowest card wins.": (
        "if a queen is played, lowest wins"
    ),
    "A card is worth its distance from 7. The lowest score wins.": "closest to 7 wins",
    "red beats black, but if a king is played it's the other way round": (
        "if a king is played, red cards rank last, otherwise red cards always win"
    ),
    "hearts are trump, and if there's a queen it goes backwards": (
        "hearts always win; if a queen is played, lowest wins"
    ),
    "Spades are trumps. The lowest trump wins.": "spades always win; among spades, lowest wins",
}
REFUSED = {
    "the odd one out wins": "two ways",
    "reds first, low to high": "two ways",
    "add 2 to hearts and clubs first, then double the spades": "two ways",
    "clubs lose 2, hearts 3": "two ways",
    "Low to high\nclubs, diamonds, hearts, spades": "which way the order is listed",
    "Closest to 7 wins. If a king is played, the order is reversed.": "what is turned over",
    f"Suits rank {BRIDGE}. A queen reverses the order.": "what is turned over",
    "hearts get +2, but if a king is played it's the opposite": "what is turned over",
    "Spades are trumps. Lowest wins. The highest trump wins.": "highest wins",
    "Red cards count their face value. Add 2 to hearts.": "changes some red cards",
    "ties go to hearts; if a king is played it's the other way round": "what is turned over",
    "ties go to hearts; if a king is played reverse it": "what is turned over",
    "hearts are trump, but there are no trumps if a king is played": "goes against",
    "if a king is played there are no trumps, hearts are trump": "goes against",
    "ties go to hearts but ties stand if a king is played": "goes against",
    "lowest wins, cards rank as usual if a king is played": "line 1",
    "hearts are trump but it's normal if a king is played": "line 1",
    "if a king is played cards rank in the usual order, lowest wins": "line 1",
    "all cards are negative except hearts are positive": "goes against",
    "black cards are negative but spades are plus": "goes against",
    "kings win, all other cards are equal": "stops too soon",
    "hearts always win, the rest are equal": "stops too soon",
    "add 2 to red cards; double hearts first": "in the order written",
    "double hearts last, add 2 to red cards": "in the order written",
    "cards rank from low to high as usual": "the usual order",
    "Cards rank low to high. Aces are high.": "the usual order",
    "hearts are worth 150%": "150% cannot be used",
    "~~lowest wins~~": "does not fit",
}


@pytest.mark.parametrize(("text", "rules"), READ.items())
def test_read(text, rules):
    assert one_line(parse(text)) == rules


def test_any_two_constructions_can_be_said_in_a_row():
    for (one, first), (other, second) in itertools.permutations(PARTS.items(), 2):
        assert one_line(parse(f"{one}, and then {other}")) == f"{first}; {second}"


@pytest.mark.parametrize(("text", "rules"), OFFERED.items())
def test_offered_but_not_read(text, rules):
    with pytest.raises(RuleError):
        parse(text)
    assert one_line(suggest(text)[0].rules) == rules


@pytest.mark.parametrize(("text", "why"), REFUSED.items())
def test_refused_with_the_reason(text, why):
    with pytest.raises(RuleError, match=why):
        parse(text)


def test_a_player_is_asked_whether_low_aces_are_only_a_reminder():
    as_a_rule = "add 5 to odd cards; aces are worth 1"
    plain = table_readings("add 5 to odd cards; aces are low")
    assert list(map(one_line, plain)) == [as_a_rule, "add 5 to odd cards"]
    for text in (as_a_rule, "add 5 to odd cards but aces are low"):
        assert list(map(one_line, table_readings(text))) == [as_a_rule]


def test_a_percentage_is_never_offered_as_a_number():
    assert not suggest("hearts get 20% more")


def test_a_fault_inside_markdown_is_marked_where_it_was_typed():
    with pytest.raises(RuleError) as refused:
        parse("> **add 2 to diamnods**")
    assert refused.value.problems[0].column == len("> **add 2 to d")
