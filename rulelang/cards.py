"""The deck, and cards as people type them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from rulelang.errors import CardError
from rulelang.wording import quoted

SUITS = ("clubs", "diamonds", "hearts", "spades")
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
ACE, JACK, QUEEN, KING = 1, 11, 12, 13
FEWEST_PLAYERS, MOST_PLAYERS = 2, 10
RANKS = range(ACE, KING + 1)
# 7.0 and NumPy's 7 are equal to 7, but cannot index a list or would overflow.
_PLAIN_RANKS = {rank: rank for rank in RANKS}
RANK_LETTERS = dict(enumerate(("A", *"23456789", "10", "J", "Q", "K"), ACE))
_NUMBER_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
RANK_NAMES = dict(enumerate(("ace", *_NUMBER_NAMES, "jack", "queen", "king"), ACE))


@dataclass(frozen=True, repr=False)
class Card:
    """A playing card: a rank from 1 (ace) to 13 (king), and a suit such as "hearts"."""

    rank: int
    suit: str

    def __post_init__(self) -> None:
        try:
            rank = _PLAIN_RANKS[self.rank]
        except (KeyError, TypeError):
            rank = None
        if rank is None or not isinstance(self.suit, str) or self.suit not in SUITS:
            rank_given, suit_given = quoted(self.rank), quoted(self.suit)
            raise CardError(
                f"No card has the rank {rank_given} and the suit {suit_given}. "
                'Write Card(13, "hearts"), or parse_cards("KH").'
            )
        object.__setattr__(self, "rank", rank)

    def __str__(self) -> str:
        return RANK_LETTERS[self.rank] + self.suit[0].upper()

    def __repr__(self) -> str:
        return f"<{self}>"


DECK = tuple(Card(rank, suit) for suit in SUITS for rank in RANKS)
INDEX = {card: index for index, card in enumerate(DECK)}

Cards = str | Iterable[Card | str]


def colour_of(suit: str) -> str:
    return "red" if suit in ("diamonds", "hearts") else "black"


def plural_name(rank: int) -> str:
    return "sixes" if rank == 6 else RANK_NAMES[rank] + "s"


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def shuffled(cards: Iterable[Card], dice: Random) -> list[Card]:
    # Of Random's methods, only random() is promised to stay the same between Python versions.
    return sorted(cards, key=lambda card: dice.random())


def parse_cards(text: Cards) -> tuple[Card, ...]:
    """The cards of typed text, or of an iterable of cards and texts. No card may repeat."""
    if isinstance(text, Card):
        raise CardError(f"Expected cards, and {text} is one Card. Put it in a list.")
    if not isinstance(text, Iterable) or isinstance(text, bytes):
        raise CardError(f"Expected cards such as KH 10S, not {quoted(text)}.")
    cards: list[Card] = []
    for item in [text] if isinstance(text, str) else text:
        if not isinstance(item, Card | str):
            raise CardError(f"{quoted(item)} is not a card.")
        cards += [item] if isinstance(item, Card) else _read(item)
        if len(cards) > len(DECK):
            raise CardError("That is more than 52 cards, which is the limit of one deck.")
    for place, card in enumerate(cards):
        if card in cards[:place]:
            raise CardError(f"{card} is there twice, and a deck has only one.")
    return tuple(cards)


def starts_with_card(text: str) -> bool:
    """Whether the text opens like a card, so that a prompt can tell cards from commands."""
    try:
        return text.lstrip()[:1].isdigit() or next(_halves(text[:200]), None) is not None
    except CardError:
        return False


_SUIT_SPELLINGS = {
    "clubs": "clubs club clovers clover c ♣ ♧ ☘ 🍀",
    "diamonds": "diamonds diamond d ♦ ♢ ◆ 💎",
    "hearts": "hearts heart h ♥ ♡ ❤",
    "spades": "spades spade s ♠ ♤",
}
_HALVES: dict[str, int | str] = {
    **{word: suit for suit, words in _SUIT_SPELLINGS.items() for word in words.split()},
    **{name: rank for rank, name in RANK_NAMES.items()},
    **{letter.lower(): rank for rank, letter in RANK_LETTERS.items()},
    **{str(rank): rank for rank in RANKS},
    **{"t": 10, "🔟": 10, "one": ACE, "deuce": 2, "trey": 3, "knave": JACK},
    **{"eleven": JACK, "twelve": QUEEN, "thirteen": KING},
}
# What dictation writes for a rank.
_MISHEARD = {"to": "2", "too": "2", "for": "4", "fore": "4", "ate": "8"}
_FILLERS = ("of", "the", "and")
_BLOCK_SUITS = {0x1F0A: "spades", 0x1F0B: "hearts", 0x1F0C: "diamonds", 0x1F0D: "clubs"}
_BLOCK_KNIGHT = 12
_HOW = "Type a rank and a suit, such as KH, 10s or king of hearts."


class _Half(NamedTuple):
    """A rank or a suit, and the typed word that it came from."""

    value: int | str
    word: str
    opens_a_card: bool


def _read(text: str) -> list[Card]:
    if len(text) > 64 * len(DECK):
        raise CardError("That is too long to be cards: the limit is 52 cards.")
    halves = _halves(text)
    cards = []
    for first in halves:
        second = next(halves, None)
        match first.value, None if second is None or second.opens_a_card else second.value:
            case (int(rank), str(suit)) | (str(suit), int(rank)):
                cards.append(Card(rank, suit))
            case _:
                missing = "suit" if isinstance(first.value, int) else "rank"
                raise CardError(f"The card {quoted(first.word)} has no {missing}. {_HOW}")
    return cards


def _halves(text: str) -> Iterator[_Half]:
    text = unicodedata.normalize("NFKC", text)
    text = "".join(char for char in text if unicodedata.category(char) not in ("Mn", "Me", "Cf"))
    text = re.sub(r"(?i)\ban? (?=[a-z0-9]+ of\b)", "", text)
    text = re.sub(r"(?i)\b[a-z]+(?= of\b)", lambda w: _MISHEARD.get(w[0].lower(), w[0]), text)
    for word in re.findall(r"""[^\s,;:!./\\|&+_()\[\]{}"'‘’“”\-‐-―−]+""", text):
        values = list(_values(word))
        # In "K S10 C" the S belongs to the 10, so the K must not take it.
        whole = len(values) % 2 == 0
        for place, value in enumerate(values):
            yield _Half(value, word, whole and place % 2 == 0)


def _values(word: str) -> Iterator[int | str]:
    spellings = sorted([*_FILLERS, *(s for s in _HALVES if not s.isdigit())], key=len, reverse=True)
    for piece in re.findall(rf"[0-9]+|{'|'.join(spellings)}|.", word.lower()):
        if piece in _HALVES:
            yield _HALVES[piece]
        elif len(piece) == 1 and ord(piece) >> 4 in _BLOCK_SUITS:
            yield from _from_block(piece)
        elif piece.isdigit():
            raise CardError(f"{quoted(word)} is not a card: {piece[:9]} is not a rank. {_HOW}")
        elif piece not in _FILLERS:
            raise CardError(f"{quoted(word)} is not a card. {_HOW}")


def _from_block(char: str) -> tuple[int, str]:
    """Unicode's playing cards have a knight between the jack and the queen."""
    row, place = divmod(ord(char), 16)
    if place in (0, _BLOCK_KNIGHT, 15):
        name = unicodedata.name(char, "that symbol").lower().removeprefix("playing card ")
        raise CardError(f"{char} ({name}) is not in the 52-card deck.")
    return place - (place > _BLOCK_KNIGHT), _BLOCK_SUITS[row]
