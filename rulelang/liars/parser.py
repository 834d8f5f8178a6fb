"""Reads a bid as it is spoken, or says why it cannot."""

import re
from dataclasses import replace

from rulelang.cards import ACE, RANK_LETTERS
from rulelang.english.parser.failures import Stuck, TooAmbiguous
from rulelang.english.parser.grammar import Grammar
from rulelang.english.parser.spelling import speller
from rulelang.english.parser.vocabulary import Word, pieces, tidy
from rulelang.errors import RuleLangError, Senseless
from rulelang.liars.bids import BIDS, Bid, place
from rulelang.liars.meanings import means
from rulelang.wording import listed, quoted

GRAMMAR = Grammar(["cards", "bids"], means)
_LONGEST = 200
_MOST_WORDS = 16
_HOW = 'A bid sounds like "king high", "pair of tens" or "heart flush".'
_BY_NAME = {str(bid): bid for bid in BIDS}
_LETTERS = {"T": 10} | {letter: rank for rank, letter in RANK_LETTERS.items()}
_LETTER = "|".join(_LETTERS)


def parse_bid(text: str) -> Bid:
    """The bid that the words name, such as "pair of tens" or "kings full of eights"."""
    if not isinstance(text, str):
        raise RuleLangError(f"Expected the words of a bid, not {quoted(text)}.")
    # Saved games hold these names, so replaying one never has to build the parser.
    if text in _BY_NAME:
        return _BY_NAME[text]
    words = _words(text[: _LONGEST + 1])
    if len(text) > _LONGEST or len(words) > _MOST_WORDS:
        raise RuleLangError(f"That is too long to be a bid. {_HOW}")
    if not words:
        raise RuleLangError(f"The bid is empty. {_HOW}")
    try:
        readings: list[Bid] = GRAMMAR.readings(words)
    except Stuck as stuck:
        raise RuleLangError(f"{quoted(text)} is not a bid. {_why(stuck, words)}") from None
    except Senseless as objection:
        raise RuleLangError(f"{quoted(text)} is not a bid. {str(objection) or _HOW}") from None
    except TooAmbiguous:
        raise RuleLangError(f"{quoted(text)} can be read in too many ways. {_HOW}") from None
    if len(readings) > 1:
        choices = listed([f'"{bid}"' for bid in sorted(readings, key=place)], "or")
        raise RuleLangError(f"{quoted(text)} could be {choices}. Say which.")
    return readings[0]


def as_bid(bid: Bid | str) -> Bid:
    return bid if isinstance(bid, Bid) else parse_bid(bid)


def _words(text: str) -> list[Word]:
    bare = re.sub(r"""[-,.:;!"()]|(?<!\w)'|'(?!\w)""", " ", tidy(text))
    words = GRAMMAR.vocabulary.look_up(pieces(bare))
    for at, word in enumerate(words):
        following = words[at + 1] if at + 1 < len(words) else None
        if word.text.lower() == "a" and following and _takes_an_article(following):
            words[at] = replace(word, senses={"_ARTICLE": None})
        elif word.text.lower() == "a" and following and following.text.lower() == "a":
            words[at] = replace(word, senses={"RANK": ACE})
        elif not word.senses and re.fullmatch(f"({_LETTER}){{2,}}", word.text.upper()):
            ranks = tuple(_LETTERS[letter] for letter in re.findall(_LETTER, word.text.upper()))
            words[at] = replace(word, senses={"SHORTHAND": ranks})
    return words


def _takes_an_article(word: Word) -> bool:
    """In "a straight" and "a high card" the A is no ace, though in "A high" it is."""
    names = {"LONG", "SUIT", "TWO_PAIR", "FULL_HOUSE"}
    return word.text.lower() == "high card" or not names.isdisjoint(word.senses)


def _why(stuck: Stuck, words: list[Word]) -> str:
    for word in words:
        if not word.senses:
            near = speller(GRAMMAR.vocabulary).corrections(word.text.lower())
            advice = f'Did you mean "{near[0]}"?' if near else _HOW
            return f"No bid has the word {quoted(word.text)}. {advice}"
    if stuck.word is None:
        expected = listed([heading.words for heading in stuck.expected], "or")
        return f"It stops where {expected or 'more'} should follow. {_HOW}"
    return f"The word {quoted(stuck.word.text)} does not fit there. {_HOW}"
