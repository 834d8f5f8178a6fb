"""How to find what is private, in a game's state and in a page."""

import re

from rulelang.cards import DECK
from rulelang.web.pages.render import card_name, cards_text

_CARDS = {words: card for card in DECK for words in (card_name(card), cards_text([card]))}
_CARD = re.compile(r"\b\w++(?: of (?:spades|hearts|diamonds|clubs)|[♠♥♦♣]\ufe0e)")
_BY_ID = {str(card): card for card in DECK}
ANSWER = re.compile(r'id="told-(\d+)"(?:(?!</li>).)*?</bdi> asked: (.*?)</li>', re.S)
# The crowd writes such theories, and each is another.
THEORY = re.compile(r"add \d\d3 to clubs")


def cards_in(html):
    named = {_CARDS.get(words) for words in _CARD.findall(html)} - {None}
    return named | {_BY_ID[card] for card in re.findall(r'id="card-(\w+)"', html)}


def sealed_guesses(state):
    """The guesses whose words are for their players and the RuleMaster alone, until the end."""
    waiting = state.referred if state.settings.last_call else ()
    made = (turn for turn in state.turns if turn.answer or turn.at_last_call)
    return [turn for turn in (*made, *waiting) if turn.action == "guess"]
