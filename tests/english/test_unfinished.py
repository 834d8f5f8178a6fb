"""What a text leaves out becomes a blank, and is asked for. It is never invented."""

import pytest

from rulelang import RuleError, parse, suggest
from rulelang.english.rules.unfinished import unfinished
from rulelang.language.blanks import worded

LEFT_OUT = {
    "red cards get a bonus": "add [how much] to red cards",
    "hearts are worth more": "add [how much] to hearts",
    "I think harts are worth a bit less": "subtract [how much] from hearts",
    "something is added to spades": "add [how much] to spades",
    "add a few points to clubs": "add [how much] to clubs",
    "there's a penalty for kings": "subtract [how much] from kings",
    "clubs lose points": "subtract [how much] from clubs",
    "odd cards are multiplied": "multiply odd cards by [how much]",
    "jacks are worth something else": "jacks are worth [how much]",
    "closest to some number wins": "closest to [how much] wins",
    "cards above a certain number are out": "cards above [how much] cannot win",
    "one suit always wins": "[which cards] always win",
    "some cards get a boost": "add [how much] to [which cards]",
    "sometimes the lowest wins": "if [when], lowest wins",
    "if there's a queen": "if a queen is played, [what happens]",
    "kings are out and hearts get extra": "kings cannot win\nadd [how much] to hearts",
}


@pytest.mark.parametrize(("text", "blanked"), LEFT_OUT.items())
def test_what_is_left_out_is_a_blank_and_is_asked_for(text, blanked):
    assert worded(unfinished(text)) == blanked
    assert suggest(text) == ()
    with pytest.raises(RuleError) as caught:
        parse(text)
    question, example = caught.value.problems[0].message.split(" Say it like: ")
    assert question.endswith("?")
    assert len(parse(example)) == len(unfinished(text))


@pytest.mark.parametrize(
    "text", ["harts get a bonus of 2", "I don't think hearts get a bonus", "pass the crisps", ""]
)
def test_a_whole_rule_or_no_rule_has_no_blanks(text):
    assert unfinished(text) == ()
