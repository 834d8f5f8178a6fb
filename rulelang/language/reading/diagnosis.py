"""Plain words for why a sentence was refused, and what to try instead."""

import itertools
import re
from collections.abc import Iterator, Sequence

from rulelang.cards import RANK_NAMES, plural_name
from rulelang.errors import listed, quoted
from rulelang.language.sets import Rank
from rulelang.language.transforms import Worth
from rulelang.language.tree import Rule
from rulelang.parsing.refusals import Stuck
from rulelang.parsing.vocabulary import Vocabulary, Word, pieces

NO_SENSE = 'These words do not make a rule. Try a wording like "add 2 to hearts" or "lowest wins".'
TITLE = "If this line is a title or a note, start it with #."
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
_MOST_SLIPS = 3
_MOST_ATTEMPTS = 6
# A suggestion is parsed before it is offered, which for a long sentence is too slow to repeat.
LONG_SENTENCE = 25

_AS_A_VALUE = r"(?i)\b((?<!well )as|like|(clos|near)\w* to|(far|fur|away)\w* from) (the |an? )?"
_WHO = r"(person|player|people|players|one|whoever|who)"
_FORBIDDEN = {
    "earlier rounds or the round's number": (
        r"\b(last|previous|earlier|prior|next|first|second|third|odd|even|other|alternate|"
        r"alternating|final)[ -](numbered )?(round|rounds|trick|tricks|hand|hands|turn|time|winner)"
        r"|\bround (number|\d|one|two|three)|\b(round|turn) before|\bso far\b|\bin a row\b"
        r"|\balready (been )?(played|won)|\bpreviously\b|\balternat|\bprevious\b"
    ),
    "the order in which cards are played": (
        rf"\b(first|last|second) ({_WHO}|card (played|down|put|laid|to))\b|\bfirst card\b"
        r"|\b(play|plays|played|goes|went|down) (first|last)\b|\bturn order\b|\b(led|lead|leads)\b"
        r"|\b(fastest|slowest|quickest|follow suit)\b|\border (of play|played|you|they|we)\b"
    ),
    "players or seats": (
        r"\b(left|right) of\b|\bto (the|your|my|their) (left|right)\b|\b(seat|seats|seated|sitting"
        r"|clockwise|dealer|oldest|youngest|tallest|birthday|wearing|tokens?)\b|\bnext to\b"
    ),
    "cards that were not played": (
        r"\brule ?master\b|\b(draws|drawn|random|dice|coin)\b|\bin (your )?hand\b"
    ),
}


def forbidden(text: str) -> str | None:
    """Why no wording of this could be a secret, if it is about more than the round's cards."""
    for subject, pattern in _FORBIDDEN.items():
        if re.search(pattern, text.lower()):
            return f"A secret depends only on this round's cards, never on {subject}."
    return None


def borrowed_value(text: str, rules: Sequence[Rule]) -> str | None:
    """In "aces are high, jacks count as aces", the second "aces" could be 1 or 14."""
    values = {
        r.cards.rank: r.number for r in rules if isinstance(r, Worth) and isinstance(r.cards, Rank)
    }
    for rank, value in values.items():
        named = _AS_A_VALUE + rf"{RANK_NAMES[rank]}s?\b"
        is_swap = values.get(value) == rank
        if rank not in range(2, 11) and value != rank and not is_swap and re.search(named, text):
            return (
                f"{plural_name(rank).capitalize()} are worth {value} here, "
                f"so naming one as a value could mean {rank} or {value}. Give the number."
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


def _unknown(text: str, vocabulary: Vocabulary) -> list[Word]:
    known = {part for phrase in vocabulary.phrases for part in phrase}
    return [w for w in pieces(text) if w.text.isalpha() and w.text.lower() not in known]


def looks_like_title(text: str, vocabulary: Vocabulary) -> bool:
    words = [word for word in pieces(text) if word.text.isalpha()]
    return text.endswith(":") or (
        len(words) > 1 and 2 * len(_unknown(text, vocabulary)) >= len(words)
    )


def respellings(text: str, vocabulary: Vocabulary) -> Iterator[str]:
    """The text with its unknown words respelled, or cut in two; the likeliest first."""
    slips = [word for word in _unknown(text, vocabulary) if len(word.text) > 2]
    if not 0 < len(slips) <= _MOST_SLIPS:
        return
    choices = [[*_halves(slip.text, vocabulary), *vocabulary.near(slip.text)] for slip in slips]
    attempts = 1 if len(pieces(text)) > LONG_SENTENCE else _MOST_ATTEMPTS
    for words in itertools.islice(itertools.product(*choices), attempts):
        attempt = text
        for slip, word in reversed(list(zip(slips, words, strict=True))):
            attempt = attempt[: slip.start] + word + attempt[slip.end :]
        yield attempt


def _halves(word: str, vocabulary: Vocabulary) -> list[str]:
    word = word.lower()[:30]
    cuts = [(word[:at], word[at:]) for at in range(3, len(word) - 2)]
    return [" ".join(cut) for cut in cuts if all((half,) in vocabulary.phrases for half in cut)]
