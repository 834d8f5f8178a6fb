"""What the events of both games share. An event is plain JSON data, and is saved as it is."""

from typing import Any

from rulelang.cards import DECK, Card

Event = dict[str, Any]

_CARDS = {str(card): card for card in DECK}


def saved_cards(text: str) -> tuple[Card, ...]:
    """Cards as `spell` wrote them, read far faster than typed ones can be."""
    return tuple(_CARDS[name] for name in text.split())
