"""The few games that a table can pick with one tap, in place of a form of choices."""

from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import NamedTuple

from rulelang.games.table import Choices


class ReadyMade(NamedTuple):
    title: str
    about: str
    choices: Choices

    def at_table(self, choices: Choices) -> Choices:
        """This game, at a table that has those choices. Its deck and its RuleMaster stay."""
        return replace(self.choices, real_deck=choices.real_deck, rulemaster=choices.rulemaster)

    def is_chosen(self, choices: Choices) -> bool:
        return self.at_table(choices) == choices


READY_MADE: Mapping[str, ReadyMade] = MappingProxyType(
    {
        "first": ReadyMade(
            "First game", "One easy rule, with help", Choices(style="kids", helpful=True)
        ),
        "children": ReadyMade(
            "With children", "Easy, and as a team", Choices(style="kids", cooperative=True)
        ),
        "classic": ReadyMade("Classic", "A race to find one rule", Choices()),
        "expert": ReadyMade(
            "Expert", "Two tricky rules", Choices(difficulty=2, style="expert", level="strong")
        ),
        "liars": ReadyMade("Liar's Poker", "A game of bluffing", Choices(game="liars")),
    }
)
