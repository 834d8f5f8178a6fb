"""The wordings of measures, rank orders, the gap, the suit circle and the sets that take sums."""

import pytest

import rulelang
from rulelang import RuleError, parse
from rulelang.language.ruleset import one_line
from tests.english.test_phrases import INVENTIVE

ACE_HIGH = "from best to worst, ranks go A, K, Q, J, 10, 9, 8, 7, 6, 5, 4, 3, 2"
TWO_HIGH = "from best to worst, ranks go 2, A, K, Q, J, 10, 9, 8, 7, 6, 5, 4, 3"
CIRCLE = "hearts beat spades, spades beat diamonds, diamonds beat clubs, clubs beat hearts"
WORDINGS = {
    ACE_HIGH: [
        "Ranking (weakest first): 2 3 4 5 6 7 8 9 T J Q K A",
        "The ranks run from two (lowest) up to ace (highest).",
        "A (high), K, Q, J, 10, 9, 8, 7, 6, 5, 4, 3, 2 (low)",
        "cards rank A (high) K Q J 10 9 8 7 6 5 4 3 2 (low)",
        "(high) A K Q J 10 9 8 7 6 5 4 3 2 (low)",
        "The cards in each suit rank, from highest to lowest: A-K-Q-J-10-9-8-7-6-5-4-3-2.",
        "Ascending order of rank is 2, 3, 4, ..., 10, J, Q, K, A.",
        "The order of the cards, from low to high, is 2 through 10, jack, queen, king, ace",
        "cards rank A K Q J 10 9 8 7 6 5 4 3 2, with aces high",
        "A K Q … 2, high to low",
    ],
    TWO_HIGH: [
        "2 > A > K > Q > J > 10 > 9 > 8 > 7 > 6 > 5 > 4 > 3",
        "3 < 4 < 5 < 6 < 7 < 8 < 9 < 10 < J < Q < K < A < 2",
        "we play 2 > A > K > Q > J > 10 ... 3",
        "3 4 5 6 7 8 9 10 j q k a 2 low to high",
        "from 3 (low) to 2 (high)",
        "ranks go 2, A, K down to 3, best first",
        "twos are highest, then aces, kings, queens and so on down to threes",
    ],
    "from best to worst, hearts go A, 10, K, Q, J, 9, 8, 7, 6, 5, 4, 3, 2": [
        "hearts rank, from high to low, A, 10, K-2",
    ],
    "ranks wrap around, starting from 8": [
        INVENTIVE[28],
        "ranks wrap around with 7 high",
        "the order starts at 8 and wraps around",
    ],
    "ranks wrap around, starting from the ace": ["it wraps around, the king is the highest"],
    "ranks go in alphabetical order": [INVENTIVE[32], "first alphabetically wins"],
    "cards are worth the sum of their digits": [INVENTIVE[26], "highest digit sum wins"],
    "cards are worth their remainder when divided by 5": [INVENTIVE[27], "everything mod 5"],
    "cards are worth the number of letters in their rank": [INVENTIVE[31], "longest name wins"],
    "cards are worth the number of letters in their rank; lowest wins": ["shortest word wins"],
    "hearts are squared": ["square the hearts", "hearts are worth their value squared"],
    "clubs are halved, rounding down": ["divide clubs by 2 and round down"],
    "black cards are halved, rounding up": ["black cards count half (round up)"],
    "cards are worth the total of their colour": ["cards are worth their color total"],
    "paired cards are worth the total of their rank": [INVENTIVE[33]],
    "farthest from any other card wins": [INVENTIVE[22], "the most isolated card wins"],
    "closest to another card wins": ["the card with the smallest gap to another card wins"],
    CIRCLE: [
        INVENTIVE[7],
        "clubs beat hearts beat spades beat diamonds beat clubs",
        "hearts beat spades. diamonds beat clubs. spades beat diamonds. clubs beat hearts",
    ],
    "add 2 to square numbers": ["cards that are square get +2", "perfect squares get +2"],
    "factors of 12 always win": ["numbers that go into 12 win"],
    "cards next to another card always win": [INVENTIVE[23], "consecutive cards win"],
    "cards that add up to 15 with another card always win": ["two cards that make 15 win"],
    "cards in the longest run always win": ["the longest run wins"],
    "the suit with the highest total always wins": ["the suit that adds up to the most wins"],
    "only cards other than aces can win": ["only everything except aces can win"],
    "if a king is played, lowest wins": ["unless no king is played, lowest wins"],
    "add 2 to hearts that are multiples of 3": ["add 2 to multiples of 3 that are hearts"],
    "the majority suit except twos always wins": ["the majority suit except twos always win"],
}


@pytest.mark.parametrize(
    ("text", "canonical"),
    [(text, canonical) for canonical, texts in WORDINGS.items() for text in (canonical, *texts)],
)
def test_a_wording_is_read(text, canonical):
    assert one_line(parse(text)) == canonical


@pytest.mark.parametrize(
    ("text", "parts"),
    [
        ("ranks go 2, A, K-3", [TWO_HIGH, "ranks go 3, 4, 5"]),
        ("A K Q J 10 9 8 7 6 5 4 3 2", [ACE_HIGH, "ranks go 2, 3, 4"]),
        ("high to low: A-K-Q-J-10-8-7-6-5-4-3-2", ["no place to nines"]),
        ("high to low: A K Q Q 10 9 8 7 6 5 4 3 2", ["names Q twice", "no place to jacks"]),
        ("high to low: A (low) K Q J 10 9 8 7 6 5 4 3 2", ["which end of the order"]),
        ("hearts are halved", ["halved, rounding down", "halved, rounding up"]),
        ("hearts are divided by 3, rounding up", ["only by 2"]),
        ("cards are worth their remainder when divided by 0", ["2 or more"]),
        ("double the hearts, then add the digits", ["; cards are worth", "; hearts are worth"]),
        ("highest suit total wins", ["total always wins", "the total of their suit"]),
        ("longest name wins (three, six)", ["the best are not threes and sixes"]),
        ("cards that add up to 27 with another card win", ["2 to 26"]),
        ("factors of 0 win", ["factor of 0"]),
        ("hearts beat spades beat clubs beat hearts", ["all four suits"]),
        ("rock paper scissors: hearts beat spades beat diamonds beat clubs", []),
    ],
)
def test_a_refusal_says_why(text, parts):
    with pytest.raises(RuleError) as raised:
        parse(text)
    message = raised.value.problems[0].message
    assert [part for part in parts if part not in message] == []


def test_dots_that_end_a_rule_are_no_range():
    assert len(parse("ignore 2, 3, 4... 5, 6 and 7 always win")) == 2


@pytest.mark.parametrize(
    "text",
    [
        "square everything. " * 3,
        # The least and the most that a suit can total both leave 1, and what lies between does not.
        "cards are worth the total of their suit. mod 90. square everything. square everything",
        "add 5 for each other card of the same rank. only the last digit counts for aces. "
        "cards except aces are worth 0. subtract 1 from aces. " + "square the aces. " * 4,
        "if a king is played, both all cards are squared, and hearts are squared, otherwise both "
        "all cards are squared, and clubs are squared\n" * 8,
    ],
    ids=range(4),
)
def test_squares_cannot_pass_the_limit_on_values(text):
    with pytest.raises(RuleError, match="±1,000,000"):
        parse(text)


def test_a_square_can_reach_the_limit_on_values():
    rank = rulelang.compile("aces are worth -1000; aces are squared")
    assert str(rank("KC AS")) == "AS > KC"
