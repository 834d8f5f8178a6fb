"""Talk with unknown words in it is passed over only where it cannot bear on the rule."""

import pytest

from rulelang import RuleError, parse, suggest
from rulelang.english.parser.vocabulary import Vocabulary, grammar_text
from rulelang.english.rules.grammar import GRAMMAR
from rulelang.language.ruleset import one_line
from rulelang.questions.reading import GRAMMAR as QUESTIONS

PASSED_OVER = """
Fasten your seatbelts, it's {} | Having thought about it, I'd say {} | Gustavo, I think {}
We've narrowed it down to {} | Let me fetch my glasses. {} | Cunning devil! {}
I bet you anything it's {} | after all that i think {} | my elbow throbs i think {}
Going by the last two rounds, {} | No wonder she won, {} | {}, that's why Sam won
{} thats why my king lost | {}, just like in poker | {}. That explains the last round
{} because Leo's 3 of clubs beat me | It would appear that {}
"""
LEAD_INS = """
On Tuesdays, {} | Ben was wrong, {} | Tuesdays, it's {} | On Tuesdays, I think {}
Rainy days, it's {} | Periodically, it's {} | Occasionally, I think {} | Every so often, it's {}
At weekends, it's {} | For beginners, it's {} | When Ben deals, I'd say {} | If it rains, it's {}
Late in the game, it's {} | Shovels rock, I think {} | The warm ones rock, it's {}
Harts rule, I think {} | Jokers are wild, it's {} | Spdes dubble, I think {}
It's all topsy turvy, I think {} | Last week, it's {} | Ben fibbed, {} | I dispute that {}
I dreamt that {} | I question whether it's {} | Ben reckons {} | Myth: {} | I misremembered that {}
nobody believes me when i say {} | Against Ben, it's {} | I was convinced, {}
Going by spelling, {} | Going by the suit, {} | Based on age, {} | From round 3, {}
Given a king, {} | Impasse, it's {} | Let me scramble them, {} | From the last round, {}
I'm hopeless on Fridays, it's {} | With Ben dealing, I think {}
"""
SENTENCES = """
Only on Tuesdays. {} | This is a fib. {} | Here comes a lie! {} | Shovels rock! {} | Nonsense! {}
Sometimes! {} | Jokers are wild! {} | Harts dubbled! {} | I dreamt this. {} | Ben's theory. {}
I was told this. {} | Not this! {} | Every other round! {} | Weekends! {} | I doubt this. {}
Kings too! {} | I think shovels rock. {} | My discarded idea. {} | Upside down! {} | For Ben! {}
I'm joking. {} | Pears cancel! {} | We ruled this out. {} | Opposite day! {} | Rarely! {}
Lowst wns! {} | I take this back. {} | Here's a whopper! {} | In Spain! {} | Just at night! {}
"""
TAILS = """
{}. I goofed, it's spades win | {}. Whoopsie, I think spades win | {}, rather, spades win
{}. Come to think of it, spades win | {}, on second thoughts, spades win | {}, at least | {}, a bit
{}, then like in golf | {}, today | next go, {} | {}. my elbow slipped i think spades win
{} because I fibbed | {}, that's why I fibbed | {}, as if | {}, I fibbed | {}, said Ben
{}, on Tuesdays | {}, that's why I was wrong | {} since Sam won | {} because it's Tuesday
{} because of the weather | {} because kings beat queens | {}, like fun
{} because they get plus 10 | {}, that's why clubs lose | {}, that's why my king is worth 0
{} because my king was a 2 | {}, that's why Sam won and clubs lose points
{} because jokers are wild | {}, that's why Sam won but only once
{}, which is why I don't believe it | {} if Sam won | {} because a heart won last round
{}, that's why shovels are fab | {}, unlike in bridge | {}, just like in my dreams
{}, that's why my kings always lose | {} when my king lost | {}, no wonder nobody believes it
{}, that's why I gave it up | {} because I'm lying | {}, that's why Sam won, not
{}, that's how it isn't | {}, the second is lowest | {} because Clubs won
"""


def frames(text):
    return [frame for line in text.strip().splitlines() for frame in line.split(" | ")]


@pytest.mark.parametrize("frame", frames(PASSED_OVER))
def test_talk_that_cannot_bear_on_the_rule_is_passed_over(frame):
    for rule in ("hearts get plus 2", "lowest wins"):
        assert parse(frame.format(rule)) == parse(rule)


@pytest.mark.parametrize("frame", frames(LEAD_INS) + frames(SENTENCES) + frames(TAILS))
def test_talk_that_may_limit_deny_or_add_a_rule_is_refused(frame):
    with pytest.raises(RuleError):
        parse(frame.format("hearts win"))


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("the first rule is no clubs, the second is low wins", "clubs cannot win; lowest wins"),
        ("1- clubs are out 2- lowest wins", "clubs cannot win; lowest wins"),
        ("A. Clubs are out. B. Lowest wins.", "clubs cannot win; lowest wins"),
        ("clubs are minus 3, so my 10 was only a 7", "subtract 3 from clubs"),
        ("if any1 plays a king low winsss", "if a king is played, lowest wins"),
    ],
)
def test_a_reading(text, reading):
    assert one_line(parse(text)) == reading


@pytest.mark.parametrize("text", ["clubs are minus 3, so my 10 was a 6", "KKK wins", "redd wins"])
def test_a_false_example_or_a_slip_is_refused(text):
    with pytest.raises(RuleError):
        parse(text)


def test_text_speak_hides_no_word_of_a_grammar():
    short = Vocabulary(grammar_text(["text_speak"], ".words")).parts
    assert not short & (GRAMMAR.vocabulary.parts | QUESTIONS.vocabulary.parts)


@pytest.mark.parametrize(
    "text",
    [
        "I take back what I said about black beating red",
        "there goes my theory that the second highest wins",
        "the warm ones get two",
        "aces are worth a lot",
        "divide the black cards by 3",
    ],
)
def test_nothing_is_suggested_from_what_is_withdrawn_or_unknown(text):
    assert suggest(text) == ()


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("spades get plus too", "add 2 to spades"),
        ("balck ones allways win", "black cards always win"),
        ("Without the face cards, lowest wins", "face cards cannot win; lowest wins"),
    ],
)
def test_the_first_suggestion(text, reading):
    assert one_line(suggest(text)[0].rules) == reading
