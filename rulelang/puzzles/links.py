"""A whole puzzle as the code in a link, so that it is the same puzzle in every later release.

A code is its version, "1", and then one number in base 62, which no chat program cuts or marks up.
The number's bytes are a 1, the CRC-32 of the rest, the cards in a stack, the number of stacks, each
card from the top down, and the canonical rules. That hides them from a glance, and no more.
"""

import re
import string
import zlib

from rulelang.cards import DECK, FEWEST_PLAYERS, INDEX, MOST_PLAYERS
from rulelang.errors import RuleLangError
from rulelang.language.canonical import read_strictly
from rulelang.puzzles.puzzle import Puzzle, players_of, puzzle_from

PATH = "/puzzle/p/"
_VERSION = "1"
_DIGITS = string.digits + string.ascii_letters
# Added to a card that ties with the one before it.
_TIED = 64
_SHAPE = re.compile("[1-9][0-9a-zA-Z]{12,20000}")
_DAMAGED = "This puzzle's link is cut short or mistyped. Ask for the whole link again."
_NEWER = "This puzzle's link is mistyped, or was made by a newer version of the game."


def code_of(puzzle: Puzzle) -> str:
    body = bytes([players_of(puzzle), len(puzzle.stacks)]) + _cards(puzzle)
    body += str(puzzle.rules).encode()
    number, digits = int.from_bytes(b"\1" + _checksum(body) + body, "big"), ""
    while number:
        number, digit = divmod(number, len(_DIGITS))
        digits = _DIGITS[digit] + digits
    return _VERSION + digits


def puzzle_in(code: str) -> Puzzle:
    """Raises RuleLangError unless the code is whole, and its rules give its stacks."""
    if not _SHAPE.fullmatch(code):
        raise RuleLangError(_DAMAGED)
    if code[0] != _VERSION:
        raise RuleLangError(_NEWER)
    number = 0
    for digit in code[1:]:
        number = number * len(_DIGITS) + _DIGITS.index(digit)
    data = number.to_bytes((number.bit_length() + 7) // 8, "big")
    checksum, body = data[1:5], data[5:]
    if data[:1] != b"\1" or checksum != _checksum(body):
        raise RuleLangError(_DAMAGED)
    try:
        players, count = body[:2]
        cards, text = body[2 : 2 + players * count], body[2 + players * count :]
        played = [DECK[card % _TIED] for card in cards]
        rounds = (played[at : at + players] for at in range(0, len(played), players))
        puzzle = puzzle_from(read_strictly(text.decode()), rounds)
    except (ValueError, IndexError):
        raise RuleLangError(_NEWER) from None
    if not (count and FEWEST_PLAYERS <= players <= MOST_PLAYERS and _cards(puzzle) == cards):
        raise RuleLangError("This puzzle's stacks do not fit its secret, so it has no answer.")
    return puzzle


def code_in(link: str) -> str:
    """The code of a whole link, wherever its pages are, or of a code by itself."""
    return re.split("[/?#]", link.strip().rpartition(PATH)[2])[0].rstrip(".,;!)>\"'")


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(4, "big")


def _cards(puzzle: Puzzle) -> bytes:
    tiers = (tier for stack in puzzle.stacks for tier in stack.tiers)
    return bytes(INDEX[card] + _TIED * (at > 0) for tier in tiers for at, card in enumerate(tier))
