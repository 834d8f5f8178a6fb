"""Everyday words that could mean two questions get no answer, and the player picks one."""

import pytest

import rulelang

# Each with a secret under which its senses have different answers.
TWO_SENSES = {
    "Does the rule use a number?": "add 2 to spades",
    "Is it about one number?": "add 2 to spades",
    "Does it involve a suit?": "suits rank spades, hearts, diamonds, clubs",
    "Is it about colour?": "add 2 to spades",
    "Does the rule name a specific card?": "if a queen is played, lowest wins",
    "Is low good?": "cards below 8 always win",
    "Do low cards win?": "cards below 8 always win",
    "Is bigger better?": "cards below 8 always win",
    "If a king is played, is low good?": "if a king is played, cards below 8 always win",
    "Can a low card win?": "highest wins",
    "Is the highest card bad?": "the rank of the highest card cannot win",
    "Are middle cards better?": "cards between 5 and 9 always win",
    "Is there a card that always wins?": "aces always win",
    "Is the king of spades the best card?": "highest wins",
    "Is the ace of clubs the worst card?": "highest wins",
    "Are red cards worth more?": "red cards always win",
    "Is a jack worth more than a king?": "jacks always win",
    "Are hearts better than spades?": "hearts always win",
    "Are hearts the best?": "add 2 to hearts",
    "Are some suits better than others?": "red cards always win",
    "Do the suits have an order?": "ties go to spades, hearts, diamonds, clubs",
    "Are clubs last?": "ties go to spades, hearts, diamonds, clubs",
    "Do clubs finish last?": "ties go to spades, hearts, diamonds, clubs",
    "Do spades come first?": "ties go to spades, hearts, diamonds, clubs",
    "Is it alphabetical?": "suits rank clubs, diamonds, hearts, spades",
    "Is it alphabetical order?": "suits rank clubs, diamonds, hearts, spades",
    "Does the suit come before the number?": "hearts always win",
    "When the numbers are equal, does the suit decide?": "add 2 to hearts",
    "Does only one suit get a bonus?": "add 2 to hearts\nadd 3 to clubs",
    "Do I have to play the highest card to win?": "hearts always win",
    "If I play the only heart, do I win?": "hearts always win",
    "Is the trump suit hearts or clubs?": "hearts always win",
}


@pytest.mark.parametrize(("question", "secret"), TWO_SENSES.items())
def test_each_sense_is_offered_and_is_answered_as_itself(question, secret):
    declined = rulelang.ask(secret, question, players=3)
    assert declined.answer is None
    assert declined.suggestions == rulelang.ask("lowest wins", question).suggestions
    answers = [rulelang.ask(secret, text, players=3) for text in declined.suggestions]
    assert tuple(answer.reading for answer in answers) == declined.suggestions
    assert {answer.answer for answer in answers} == {True, False}


def test_the_other_card_matters_at_a_table_of_two():
    secret = "if a king is played, lowest wins"
    assert rulelang.ask(secret, "does it depend on the other cards?", players=2).answer is True


@pytest.mark.parametrize(
    ("question", "yes", "no"),
    [
        (
            "Is there a suit other than clubs that matters?",
            "black cards rank last",
            "add 2 to clubs",
        ),
        ("Are clubs the only special suit?", "add 2 to clubs", "add 2 to clubs\nspades rank last"),
        (
            "Do at least two suits lose points?",
            "subtract 1 from red cards",
            "subtract 1 from clubs",
        ),
        ("Could a 3 beat an 8 from the same suit?", "odd cards always win", "clubs always win"),
        ("Do a red 4 and a black 4 draw?", "lowest wins", "ties go to red cards"),
        (
            "Do we add all three cards together?",
            "if the total is odd, lowest wins",
            "add 2 to threes",
        ),
        ("Does even a tiny club beat a big heart?", "clubs always win", "add 2 to clubs"),
    ],
)
def test_wording_with_one_sense_tells_two_near_secrets_apart(question, yes, no):
    assert [rulelang.ask(secret, question, players=3).answer for secret in (yes, no)] == [
        True,
        False,
    ]
