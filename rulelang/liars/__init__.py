"""Liar's Poker: its bids, their exact odds, the game and its computer players."""

from rulelang.liars.bids import BIDS, Bid
from rulelang.liars.bots import Bot, bot
from rulelang.liars.chances import odds, odds_of_any, odds_table
from rulelang.liars.game import Game, Showdown
from rulelang.liars.parser import parse_bid
from rulelang.liars.seat import CALL, Call, View

__all__ = [
    "BIDS",
    "CALL",
    "Bid",
    "Bot",
    "Call",
    "Game",
    "Showdown",
    "View",
    "bot",
    "odds",
    "odds_of_any",
    "odds_table",
    "parse_bid",
]
