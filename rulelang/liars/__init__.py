"""Liar's Poker: its bids, their exact odds, and computer players."""

from rulelang.liars.bids import BIDS, Bid
from rulelang.liars.bots import Bot, bot
from rulelang.liars.chances import odds, odds_of_any, odds_table
from rulelang.liars.parser import parse_bid
from rulelang.liars.view import CALL, Call, View

__all__ = [
    "BIDS",
    "CALL",
    "Bid",
    "Bot",
    "Call",
    "View",
    "bot",
    "odds",
    "odds_of_any",
    "odds_table",
    "parse_bid",
]
