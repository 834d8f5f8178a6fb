"""Plain words for why a sentence was refused, and what to try instead."""

import itertools
import re
from collections.abc import Iterator, Sequence

from rulelang.cards import RANK_NAMES, plural_name
from rulelang.english.parser.refusals import Stuck
from rulelang.english.parser.vocabulary import Vocabulary, Word, pieces
from rulelang.language.sets import Rank
from rulelang.language.transforms import Worth
from rulelang.language.tree import Rule
from rulelang.wording import listed, quoted

EXAMPLES = 'Try a wording like "add 2 to hearts" or "lowest wins".'
NO_SENSE = f"These words do not make a rule. {EXAMPLES}"
COMMENT = "If it is a comment, put it on a line of its own, with a space after the #."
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
        r"|\bin (your )?hand\b"
    ),
}
# Why the speaker believes a guess is no part of it.
_REASON = r"\b(because|cause|cuz|since|that'?s why|which is why|which explains|like in)\b"
# What to say instead, by the sort of thing that was said. The first that fits is given.
_HINTS = {
    r"\b(don'?t (think|believe)|doubt|isn'?t|it'?s not|(is|are) not|n'?t always|so much for)\b": (
        'Say what the rule is, not what it is not, as in "clubs cannot win".'
    ),
    r"\b(usually|sometimes|often|mostly (win|lose)s?|almost|tends?|generally|rarely|likely)\b": (
        'A rule holds every time. Say when, as in "if a king is played, lowest wins".'
    ),
    r"%|\bper ?cent\b": 'Give a whole number, as in "hearts get +2" or "hearts count double".',
    r"\b(wild|special|magic|lucky)\b": (
        'Say what the cards do, as in "twos always win" or "twos are worth 15".'
    ),
    r"\b(worth (a (bit|lot) )?(more|less|extra)|bonus|penalty|boost|some (points|extra))$"
    r"|\b(add|subtract) (to|from|points|something|some)\b|\bgets? (more|extra|at least|about)\b": (
        'Say exactly how much, as in "hearts are worth 2 more".'
    ),
    r"\b(to do with|something|somehow|depends|about the)\b": (
        'Say which cards, and what they do, as in "hearts always win".'
    ),
    r"\b(next to|either side of|beside)\b": (
        'Name the ranks, as in "queens get +3", or say "cards next to another card".'
    ),
    r"^(those|these|they|that one)\b": 'Name the cards, as in "hearts cannot win".',
    r"\b(either|or maybe|or was it|or is it|wait|hang on|i mean)\b": (
        'Give one guess, from the start, as in "add 2 to hearts".'
    ),
}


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


def hint(text: str) -> str | None:
    return next((say for sort, say in _HINTS.items() if re.search(sort, text.lower())), None)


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
    known = vocabulary.parts
    return [w for w in pieces(text) if w.text.isalpha() and w.text.lower() not in known]


def looks_like_title(text: str, vocabulary: Vocabulary) -> bool:
    words = [word for word in pieces(text) if word.text.isalpha()]
    return text.endswith(":") or (
        len(words) > 1 and 2 * len(_unknown(text, vocabulary)) >= len(words)
    )


def attempts(text: str) -> int:
    """How many of its respellings may be parsed."""
    return 1 if len(pieces(text)) > LONG_SENTENCE else _MOST_ATTEMPTS


def respellings(text: str, vocabulary: Vocabulary) -> Iterator[str]:
    """The text with its unknown words respelled, or cut in two; the likeliest first."""
    slips = [word for word in _unknown(text, vocabulary) if len(word.text) > 2]
    if not 0 < len(slips) <= _MOST_SLIPS:
        return
    choices = [[*_halves(slip.text, vocabulary), *vocabulary.near(slip.text)] for slip in slips]
    for words in itertools.islice(itertools.product(*choices), attempts(text)):
        attempt = text
        for slip, word in reversed(list(zip(slips, words, strict=True))):
            attempt = attempt[: slip.start] + word + attempt[slip.end :]
        yield attempt


def _halves(word: str, vocabulary: Vocabulary) -> list[str]:
    word = word.lower()[:30]
    cuts = [(word[:at], word[at:]) for at in range(3, len(word) - 2)]
    return [" ".join(cut) for cut in cuts if all((half,) in vocabulary.phrases for half in cut)]
