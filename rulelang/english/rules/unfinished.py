"""A text that leaves a part out, as rules with blanks, and the question that asks for it."""

from collections.abc import Sequence

from rulelang.english.rules.comments import uncommented
from rulelang.english.rules.near_rules import near_rules
from rulelang.language.blanks import has_blanks, worded
from rulelang.language.tree import Rule

# Each blank's question, and what stands for it in the example.
_ASKED = {
    "[which cards]": ("Which cards?", "hearts"),
    "[when]": ("When?", "a king is played"),
    "[what happens]": ("What happens then?", "lowest wins"),
    "add [how much]": ("How much is added?", "add 2"),
    "subtract [how much]": ("How much is taken off?", "subtract 2"),
    "by [how much]": ("By how much?", "by 2"),
    "worth [how much]": ("How much are they worth?", "worth 5"),
    "[how much]": ("Which number?", "7"),
}


def unfinished(text: str) -> tuple[Rule, ...]:
    """The text's rules with blanks in them, or () if it leaves nothing out or is not understood."""
    found = near_rules(uncommented(text))
    if not found or not has_blanks(found[0].rules):
        return ()
    respelt = sum(bool(change.read_as) for change in found[0].near.changes)
    # A blank fits so many words that a few slips could make one of anything.
    return found[0].rules if 2 * respelt < len(text.split()) else ()


def asking(rules: Sequence[Rule]) -> str:
    """Such as `How much is added? Say it like: add 2 to red cards`."""
    example, questions = worded(rules).replace("\n", "; "), []
    for blank, (question, filling) in _ASKED.items():
        if blank in example:
            questions.append(question)
            example = example.replace(blank, filling)
    return f"{' '.join(questions)} Say it like: {example}"
