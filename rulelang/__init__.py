"""Write, check, generate and referee the secret rules of Impossible Poker."""

from rulelang.cards import DECK, Card, parse_cards
from rulelang.errors import CardError, RuleError, RuleLangError

__all__ = ["DECK", "Card", "CardError", "RuleError", "RuleLangError", "parse_cards"]
