"""Plain words for why a sentence was refused."""

import re

from rulelang.english.parser.failures import Stuck
from rulelang.wording import listed, quoted

EXAMPLES = 'Try a wording like "add 2 to hearts" or "lowest wins".'
NO_SENSE = f"These words do not make a rule. {EXAMPLES}"
COMMENT = "If it is a comment, put it on a line of its own, with a space after the #."
# By the key of a vocabulary heading. Nearly anything may follow most words, so only the first
# group that fits is named.
_EXPECTED = (
    ("verb", 'a rule, such as "add 2 to hearts", "red cards always win" or "lowest wins"'),
    ("does", 'what the cards do, such as "always win", "cannot win" or "are worth 5"'),
    ("word", ""),
    ("colour", "a suit, a colour, a rank or a kind of card (face, odd, even, prime)"),
    ("number", ""),
    ("suit", ""),
    ("joint", "the end of the rule"),
)

_WHO = r"(person|player|people|players|one|whoever|who)"
_FORBIDDEN = {
    "earlier rounds or the round's number": (
        r"\b(last|previous|earlier|prior|next|first|second|third|odd|even|other|alternate|"
        r"alternating|final)[ -](numbered )?(round|rounds|trick|tricks|hand|hands|turn|winner)\b"
        r"|\bround (number|\d|one|two|three)|\b(round|turn) before|\b(played|won|seen) so far\b"
        r"|\b(rounds|times|twice|wins) in a row\b|\b(won|played|than) last time\b"
        r"|\balready (been )?(played|won)|\bpreviously\b|\balternat(e|es|ing|ely)\b"
        r"|\bprevious\b(?! (guess|answer|theory|rule))"
    ),
    "the order in which cards are played": (
        rf"\b(first|last|second) ({_WHO} (to|who|that|down)|person|player)\b|\bfirst card\b"
        r"|\b(last|second) card (played|down|put|laid|to)\b|\bturn order\b|\bfollow suit\b"
        r"|\b(play|plays|played|went|down|whoever goes) (first|last)\b|\border (of play|played)\b"
        r"|\b(led|lead|leads)\b(?! (me|to))|\b(fastest|slowest|quickest)\b|\border (you|they|we)\b"
    ),
    "players or seats": (
        r"\b(left|right) of\b|\b(to|on) (the|your|my|their) (left|right)\b|\b(seat|seats|seated"
        r"|sitting|clockwise|dealer|oldest|youngest|tallest|wearing)\b|\b(whose|their) birthday\b"
        r"|\b(most|fewest|more|fewer|no|each|every|per) tokens?\b|\btokens? (left|you)\b"
        r"|\bnext to (me|you|him|her|us)\b|\b(person|player|whoever is|sits) next to\b"
    ),
    "cards that were not played": (
        r"\brule ?master('s (card|hand)| (\w+ )?(draws|picks|chooses|plays|says|holds))"
        r"|\b(drawn|dice|coin|at random|randomly|random (card|suit|number))\b"
        r"|\bin (your |my )?hand\b"
    ),
}
# Why the speaker believes a guess is no part of it.
_REASON = r"\b(because|cause|cuz|since|that'?s why|which is why|which explains|like in)\b"


def forbidden(text: str) -> str | None:
    """Why no wording of this could be a secret, if it is about more than the round's cards."""
    guess = re.split(_REASON, text.lower())[0]
    for subject, pattern in _FORBIDDEN.items():
        if re.search(pattern, guess):
            return (
                f"A secret depends only on this round's cards, never on {subject}. "
                'Say it by number, suit or colour, as in "hearts always win".'
            )
    return None


def stuck(error: Stuck) -> str:
    if error.word is None:
        start = "The rule stops too soon."
    elif error.word.senses:
        start = f"{quoted(error.word.text)} does not fit here."
    else:
        start = f"{quoted(error.word.text)} is not a word that rules use."
    return f"{start} {expecting(error)}".rstrip()


def expecting(error: Stuck) -> str:
    """The likeliest few of the things that could have come next."""
    for key, words in _EXPECTED:
        if found := [heading.words for heading in error.expected if heading.key == key]:
            return f"Expected {words or listed(found, 'or')}."
    return ""


def two_readings(first: str, second: str) -> str:
    return (
        f"This can be read in two ways. Write the one that you mean:\n  1. {first}\n  2. {second}"
    )
