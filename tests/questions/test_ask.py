import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulelang
from rulelang.questions.reading import GRAMMAR
from tests.questions.test_senses import TWO_SENSES

CASES = Path(__file__).parent.parent / "cases"
SUIT_ORDER = "suits rank spades, hearts, diamonds, clubs"
TIE_BREAK = "ties go to spades, hearts, diamonds, clubs"
COLOUR_ONLY = "red cards always win. numbers do not matter"

# A question, a secret that makes it true, and one that makes it false.
QUESTIONS = [
    ("Does the suit matter?", "only the majority suit can win", "only paired cards can win"),
    ("Does the suit matter?", "add 1 to clubs", "add 2 to red cards. add 2 to black cards"),
    ("Does color matter?", "red beats black", "lowest wins"),
    ("Does the number matter?", SUIT_ORDER, COLOUR_ONLY),
    (
        "Does the number matter?",
        "majority suit always wins",
        "majority suit wins. numbers do not matter",
    ),
    ("Are the suits irrelevant?", "closest to the average wins", "hearts +1"),
    ("Does the highest card still win?", "aces cannot win", "hearts +1"),
    ("Does low card win?", "closest to 1 wins", "closest to 2 wins"),
    ("Does the second highest win?", "second highest wins", "highest wins"),
    ("Does red beat black?", "add 13 to red cards", "add 12 to red cards"),
    ("Does a 10 always beat a 3?", "add 6 to hearts", "add 7 to hearts"),
    ("Would a king beat a queen?", "hearts are trump", "face cards are worth 10"),
    ("Would the 7 of hearts beat the 9 of clubs?", "add 3 to hearts", "add 2 to hearts"),
    ("does AS always beat 2H", "lowest wins", "paired cards always win. lowest wins"),
    ("Can a black card ever beat a red card?", "add 11 to red cards", "add 12 to red cards"),
    ("Can a lower card beat a higher card?", "add 2 to clubs", "add 1 to clubs"),
    ("Do pairs beat singles?", "paired cards always win", "add 3 to paired cards"),
    ("Can a face card win?", "face cards are worth 2", "face cards cannot win"),
    ("Is there a trump suit?", "multiply clubs by 14", "red cards always win"),
    ("Is there a trump colour?", "red cards always win", "hearts always win"),
    ("Is there a trump?", "red cards always win", "add 2 to hearts"),
    ("Can a 7 or higher win?", "lowest wins", "only cards below 7 can win"),
    ("Are spades trump?", SUIT_ORDER, "hearts are trump"),
    ("Do spades always win?", "spades are trump", "only black cards can win"),
    ("Do clubs always lose?", "clubs rank last", "red cards cannot win"),
    ("Does the king of spades always win or tie for first?", "highest wins", "aces are high"),
    ("Is the ace the worst card?", "highest wins", "hearts are trump"),
    ("Are aces high?", "aces always win", "aces are worth 13"),
    ("Can there be a tie?", "hearts +1", TIE_BREAK),
    ("Do two cards with the same number always tie?", "lowest wins", TIE_BREAK),
    (
        "Does it depend on what other people play?",
        "second lowest wins",
        "if the total is above 99, lowest wins",
    ),
    ("Are hearts and diamonds the same?", "add 2 to clubs", "add 2 to hearts"),
    ("Are red and black treated the same?", "the majority colour wins", "add 2 to hearts"),
    ("Is there any difference between clubs and spades?", "clubs +1", "black +1"),
    ("Are all four suits treated the same?", "only the majority suit can win", "red +1"),
    ("Are hearts special?", "hearts cannot win", "black cards cannot win"),
    ("Are red cards worth more points?", "black cards -2", "black +2. lowest wins"),
    ("Are diamonds worth fewer points?", "diamonds -1", "diamonds +1"),
    ("Is one suit better than the others?", "clubs +1", "clubs -1"),
    ("Are all the face cards worth the same?", "face cards cannot win", "face cards +1"),
    ("Is it closest to some number?", "closest to 5 wins", "lowest wins"),
    ("Is it closest to 7?", "closest to 7 wins", "closest to 6 wins"),
    ("Is it just about the color?", COLOUR_ONLY, "hearts are trump. numbers do not matter"),
    (
        "Is it just about the color?",
        "majority colour wins. numbers do not matter",
        "majority suit wins. numbers do not matter",
    ),
    ("Is it only about the suit?", f"{SUIT_ORDER}. numbers do not matter", SUIT_ORDER),
    ("Is it only about the numbers?", "only paired cards can win", "hearts +1"),
    ("If two cards are the same suit, does the higher one win?", "hearts x2", "aces are high"),
    ("Does any rule put the suits in an order that comes before numbers?", SUIT_ORDER, TIE_BREAK),
    ("Is suit only a tiebreaker?", TIE_BREAK, "hearts +1"),
    ("Are there cards that can never win?", "clubs cannot win", "hearts +1"),
    ("Is there one card that always wins?", "hearts +1", "second highest wins"),
    ("Is the order just backwards?", "multiply all cards by -1", "number cards are reversed"),
    ("Are the number cards in normal order?", "aces are high", "number cards are reversed"),
]


@pytest.mark.parametrize(("question", "yes", "no"), QUESTIONS)
def test_each_question_gets_both_answers(question, yes, no):
    assert rulelang.ask(yes, question).answer is True
    assert rulelang.ask(no, question).answer is False


@pytest.mark.parametrize(
    "question", ["Does last round matter?", "do seats matter", "Does turn order matter?"]
)
def test_nothing_outside_the_round_matters(question):
    assert rulelang.ask("only paired cards can win", question).answer is False


def test_the_size_of_the_table_can_change_the_answer():
    asked = [
        rulelang.ask("only paired cards can win", "can a 2 beat a king?", players=n)
        for n in (2, 3, 6)
    ]
    assert [answer.answer for answer in asked] == [False, True, True]


def test_the_common_questions_are_answered_and_those_for_a_person_are_not():
    answered = 0
    for line in (CASES / "questions.txt").read_text(encoding="utf-8").splitlines():
        question, meaning = line.split(" | ")
        answer = rulelang.ask("add 2 to diamonds", question).answer
        # Those with a hint need only the secret's wording, unless they are about the game so far.
        is_personal = meaning == "needs a human" and '"if"' not in question
        is_of_the_game = re.search("last (round|winner|guess)|recorded", meaning)
        assert answer is None or not (is_personal or is_of_the_game), question
        # Words with two plain senses are understood too, and the player picks one.
        answered += answer is not None or question in TWO_SENSES
    assert answered >= 68


@pytest.mark.parametrize(
    "question",
    [
        "Does the suit not matter?",
        "Doesn't red beat black?",
        "Does red beat black on Tuesdays?",
        "Does red beat black unless a king is played?",
        "Does the suit matter more than the number?",
        "Are hearts trump or are spades?",
        "Can a card worth more than 13 win?",
        "Are hearts better than spades?",
        "Are hearts or spades trump?",
        "Can a spade beat everything?",
        "Does the number of cards matter?",
        "does a black to beat a red queen",
        "is it a mean one",
        "does the rule ever change",
        "would the 3 of clubs win",
        "Q spades beats 5H",
        "is the trump suit hearts or diamonds",
    ],
)
def test_a_question_that_is_half_understood_goes_to_a_person(question):
    assert rulelang.ask("red beats black", question) == rulelang.Answer(None, question)


@pytest.mark.parametrize("question", ["", " ? ", "does red " * 40, None])
def test_what_is_no_question_is_refused(question):
    with pytest.raises(rulelang.RuleLangError):
        rulelang.ask("lowest wins", question)


PHRASES = sorted(" ".join(phrase) for phrase in GRAMMAR.vocabulary.phrases)
CARD_WORDS = [
    "hearts",
    "red",
    "kings",
    "pairs",
    "everything",
    "7H",
    "cards above 13",
    "red and odd",
]


@given(
    st.sampled_from(["does", "can", "are", "is there"]),
    st.sampled_from(CARD_WORDS),
    st.sampled_from(["beat", "win", "special", "high", "worth more", "the same as"])
    | st.sampled_from(PHRASES),
    st.sampled_from(["", *CARD_WORDS]),
)
def test_any_words_get_an_answer_or_go_to_a_person(verb, cards, middle, rivals):
    answer = rulelang.ask("pairs get +2", f"{verb} {cards} {middle} {rivals}", players=3)
    assert answer.answer is None or answer.reading.endswith("?")


def test_a_secret_that_names_no_suit_is_not_searched_for_one(monkeypatch):
    monkeypatch.delattr("rulelang.questions.probe.Probe.changes_with")
    for question, answer in ("does the suit matter?", False), ("are all suits the same?", True):
        assert rulelang.ask("second highest wins", question).answer is answer
