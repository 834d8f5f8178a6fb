"""What an honest RuleMaster would say, for each sort of question."""

import pytest

import rulelang

ORDER = "from best to worst, ranks go 2, A, K, Q, J, 10, 9, 8, 7, 6, 5, 4, 3"
CIRCLE = "hearts beat spades, spades beat diamonds, diamonds beat clubs, clubs beat hearts"
IF_KING = "if a king is played, lowest wins"

# A question, a secret that makes it true, and one that makes it false.
BESIDE_ANOTHER_RULE = [
    ("is it closest to some number?", "closest to 7 wins. hearts always win", "hearts always win"),
    ("does the lowest card win?", "lowest wins. clubs cannot win", "clubs cannot win"),
    ("does the lowest card win?", IF_KING, "ties go to the lower card"),
    ("does the lowest card always win?", "lowest wins. ties go to red cards", IF_KING),
    ("is the trump suit a red one", "diamonds always win", "clubs always win. hearts +2"),
    ("is a red suit trump?", "diamonds always win", "clubs always win"),
    ("does the highest card still win?", "ties go to red cards", "hearts always win"),
    ("do spades always lose?", "hearts and spades cannot win", "hearts cannot win"),
    ("do spades always lose?", "black cards cannot win", "if a king is played, spades rank last"),
    ("are spades special?", "add 2 to spades. hearts cannot win", "hearts cannot win"),
    ("are spades special?", "add 2 to black cards", "add 2 to face cards"),
    ("are spades trump?", "spades always win. kings cannot win", "add 5 to spades"),
    ("is there a trump suit?", "spades always win. kings cannot win", "spades cannot win"),
    ("does red beat black?", "red always wins. kings cannot win", "red +13. lowest wins"),
    ("do face cards beat number cards?", "faces always win. hearts cannot win", "lowest wins"),
    ("are kings trump?", "kings always win. lowest wins", "ties go to red cards"),
    ("are aces high?", "aces are high. lowest wins", "lowest wins"),
    ("is the ace worth 14?", "aces are worth 14. hearts +2", "aces always win"),
    ("are red cards worth more points?", "red +2. lowest wins", "red cards always win"),
    ("do hearts get a bonus?", "hearts +2. red cards -5", "face cards +2"),
    ("is it still highest wins?", "hearts +2. clubs cannot win", "closest to 7 wins"),
    (
        "do the rules put all four suits in an order?",
        "suits rank hearts, clubs, spades, diamonds. aces win",
        "red wins",
    ),
    ("are there cards that can never win?", "paired cards cannot win", "lowest wins"),
]
FORM = [
    ("is it closest to some number?", "closest to 1 wins", "closest to the average wins"),
    ("does lowest win?", "multiply all cards by -1. hearts always win", "second lowest wins"),
    ("is anything subtracted?", "subtract 2 from black cards", "add 2 to red cards"),
    ("is it about odd cards?", "even cards always win", "kings are worth 0"),
    ("are kings special?", "face cards rank last", "odd cards always win"),
    ("are aces special?", "only number cards can win", "only red cards can win"),
    ("is 7 special?", "closest to 7 wins", "prime cards always win"),
    ("does a king trigger something?", IF_KING, "kings always win"),
    ("does it matter how many reds are played?", "the majority colour wins", "red cards +2"),
    ("is the bonus odd?", "hearts +3", "hearts +2. clubs x3"),
    ("is there adding or subtracting?", "hearts -3", "hearts x2"),
    ("does it affect more than one suit?", "hearts +1. clubs cannot win", "hearts +1"),
    ("does the rule affect every card?", "lowest wins", "ties go to red cards"),
    ("does it only affect some cards?", "hearts +1", "lowest wins"),
    ("can only one suit win?", "only hearts can win", "hearts cannot win"),
    ("is there a specific number in the rule?", "closest to 7 wins", "hearts always win"),
    ("is one of the face cards banned?", "queens cannot win", "hearts cannot win"),
    ("do all red cards get a bonus?", "red cards +2", "hearts +2"),
    (
        "are ties broken by number?",
        "numbers do not matter. ties go to the lower card",
        "red wins ties",
    ),
    ("is it that if a king is played lowest wins", f"hearts +1. {IF_KING}", "lowest wins"),
    ("is it the furthest from 7?", "farthest from 7 wins. clubs win", "closest to 7 wins"),
    ("does the middle card win?", "closest to the median wins", "closest to 2 wins"),
]
MEASURES_AND_ROUND_SETS = [
    ("is there maths?", "cards are worth the sum of their digits", ORDER),
    ("is there maths?", "cards that add up to 15 with another card always win", CIRCLE),
    ("is there division?", "hearts are halved, rounding down", "hearts are squared"),
    ("are hearts squared?", "hearts are squared", "square numbers always win"),
    ("do hearts get extra points?", "hearts are squared", "hearts are halved, rounding up"),
    ("does it use the alphabet?", "ranks go in alphabetical order", ORDER),
    ("is a two worth 13?", f"{ORDER}. hearts +1", "ranks wrap around, starting from 8"),
    ("is a king worth 4?", "cards are worth the sum of their digits", "kings cannot win"),
    ("can a card be worth 0?", "cards are worth their remainder when divided by 5", ORDER),
    ("can a card be worth more than 40?", "cards are worth the total of their suit", "hearts x3"),
    ("does the total matter?", "the suit with the highest total always wins", CIRCLE),
    ("do runs matter?", "cards next to another card always win", "paired cards always win"),
    ("is it about square numbers?", "square numbers always win", "factors of 12 always win"),
    ("is it about distance?", "farthest from any other card wins", "second highest wins"),
    ("is it rock paper scissors?", CIRCLE, "suits rank hearts, spades, diamonds, clubs"),
    ("does it depend on the other cards?", CIRCLE, "ranks wrap around, starting from 8"),
    ("does a 7 beat an 8?", "ranks wrap around, starting from 8", ORDER),
]
PLAY = [
    ("with two red cards does the bigger one win?", "clubs +2", "hearts +2"),
    ("if the cards are 3, 7, 9 and a king, does the 7 win?", "closest to 7 wins", "lowest wins"),
    ("if I play 5H and the others are 2C 9D KS do I win?", "hearts win", "only clubs can win"),
    ("out of 2C 3C 4C does the 4 win?", "hearts win", "clubs cannot win"),
    ("with 2C 9D KS, does the 2 beat the king?", IF_KING, "if an ace is played, lowest wins"),
    ("if no king is played, does the lowest card win?", "lowest wins", IF_KING),
    ("if a king is played, does the lowest card win?", f"{IF_KING}. hearts win", "hearts win"),
    (
        "if an ace is played does lowest win",
        "if an ace is played, lowest wins",
        "aces are worth 14",
    ),
    ("If only even cards are played, is there a winner?", "odds win", "only odds can win"),
    ("If Leo has 6C and I have 6D, do I win?", "diamonds always win", "clubs always win"),
    ("do two nines tie?", "lowest wins", "ties go to red cards"),
    ("is it bad to play a spade?", "black cards -1", "hearts +2"),
    ("is one colour better than the other?", "ties go to black cards", "the majority colour wins"),
    ("can the queen of spades lose?", "lowest wins", "the queen of spades always wins"),
    ("can the lowest card ever win?", "hearts +5", "ties go to red cards"),
    ("can more than one person win?", "lowest wins", "ties go to spades, hearts, clubs, diamonds"),
]
IN_OTHER_WORDS = [
    ("is there a remainder?", "only the last digit counts", "hearts are halved, rounding up"),
    ("do the digits matter?", "cards are worth their remainder when divided by 10", "reds x10"),
    ("is there adding?", "cards are worth the total of their suit", "hearts x2"),
    ("is anything added?", "hearts +1", "cards are worth the total of their suit"),
    ("is it about just one suit?", "everything except hearts gets +2", "red cards +2"),
    ("does one card beat everything?", "lowest wins. hearts win", "lowest wins"),
    ("are numbers ignored?", "numbers do not matter", "kings cannot win"),
    ("does the bonus go to a whole colour?", "red cards +3", "hearts +3"),
    ("is the trigger a face card?", IF_KING, "kings always win"),
    ("is being far from the middle good?", "farthest from 7 wins", "closest to 7 wins"),
    ("if two fives are played, does the red one win?", "red wins ties", "black wins ties"),
    ("if two clubs are played, does the higher one win?", "hearts +2", "lowest wins"),
]
BRIDGE = "suits rank spades, hearts, diamonds, clubs"
SUIT_ORDER = [
    ("is the top suit spades?", "add 1 to spades", "black cards always win"),
    ("are hearts second?", BRIDGE, "spades always win"),
    ("do clubs come last in the order?", "ties go to spades, hearts, diamonds, clubs", "reds +1"),
    ("is the best suit a red one?", "red cards always win", BRIDGE),
    ("are hearts above clubs in the order?", BRIDGE, "spades always win"),
    ("do hearts beat spades?", CIRCLE, BRIDGE),
    ("is it bridge order?", BRIDGE, "black cards always win"),
]


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    BESIDE_ANOTHER_RULE + FORM + MEASURES_AND_ROUND_SETS + PLAY + IN_OTHER_WORDS + SUIT_ORDER,
)
def test_the_question_and_its_read_back_get_both_answers(question, yes, no):
    reading = rulelang.ask(yes, question).reading
    for text in (question, reading):
        assert rulelang.ask(yes, text) == rulelang.Answer(True, reading)
        assert rulelang.ask(no, text) == rulelang.Answer(False, reading)


def test_a_rare_kind_of_round_is_found_at_a_large_table():
    question = "if everybody plays a club does anyone win"
    assert rulelang.ask("clubs cannot win", question, players=10).answer is False
