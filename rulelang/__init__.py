"""Write, check, generate and referee the secret rules of Impossible Poker."""

import typing as _typing
from importlib import import_module as _import_module
from os import path as _path

from rulelang.cards import DECK, Card, parse_cards
from rulelang.errors import CardError, GameError, RuleError, RuleLangError

# mypy knows TYPE_CHECKING only by that name: under another, every misspelt name would pass.
if _typing.TYPE_CHECKING:
    from rulelang import liars as liars
    from rulelang.checker.check import check
    from rulelang.checker.report import Finding, Report, TableFigures
    from rulelang.english.rules.parse import parse
    from rulelang.english.rules.suggest import Suggestion, suggest
    from rulelang.generator.generate import generate, generate_many
    from rulelang.impossible.game import Bot, Game, Move, Turn, View, bot
    from rulelang.language.grammar import GRAMMAR
    from rulelang.language.ruleset import RuleSet
    from rulelang.puzzles.new_puzzle import puzzle
    from rulelang.puzzles.puzzle import Puzzle
    from rulelang.questions.ask import Answer, ask
    from rulelang.ranking.compare import Comparison, compare
    from rulelang.ranking.compiler import Ranker, Ranking, compile
    from rulelang.solver.solve import Solution, solve

# pyproject.toml reads this. It is not in __all__, or `import *` would replace a program's own.
__version__ = "0.1.0"

# The wheel has grammar/ and the front ends inside this package, but a clone has them beside it,
# and in a clone Python finds this folder before any installed copy.
if not _path.isdir(_path.join(__path__[0], "grammar")):
    __path__.append(_path.dirname(__path__[0]))

__all__ = [
    "DECK",
    "GRAMMAR",
    "Answer",
    "Bot",
    "Card",
    "CardError",
    "Comparison",
    "Finding",
    "Game",
    "GameError",
    "Move",
    "Puzzle",
    "Ranker",
    "Ranking",
    "Report",
    "RuleError",
    "RuleLangError",
    "RuleSet",
    "Solution",
    "Suggestion",
    "TableFigures",
    "Turn",
    "View",
    "ask",
    "bot",
    "check",
    "compare",
    "compile",
    "generate",
    "generate_many",
    "parse",
    "parse_cards",
    "puzzle",
    "solve",
    "suggest",
]

# Loaded on first use, so that `rules --help` does not wait for NumPy.
_LAZY = {
    "impossible.game": ("Bot", "Game", "Move", "Turn", "View", "bot"),
    "puzzles.new_puzzle": ("puzzle",),
    "puzzles.puzzle": ("Puzzle",),
    "questions.ask": ("Answer", "ask"),
    "checker.check": ("check",),
    "ranking.compare": ("Comparison", "compare"),
    "generator.generate": ("generate", "generate_many"),
    "checker.report": ("Finding", "Report", "TableFigures"),
    "solver.solve": ("Solution", "solve"),
    "english.rules.parse": ("parse",),
    "english.rules.suggest": ("Suggestion", "suggest"),
    "language.grammar": ("GRAMMAR",),
    "language.ruleset": ("RuleSet",),
    "ranking.compiler": ("Ranker", "Ranking", "compile"),
}


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not _typing.TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name == "liars":
            return _import_module("rulelang.liars")
        for module, names in _LAZY.items():
            if name in names:
                globals()[name] = getattr(_import_module(f"rulelang.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'rulelang' has no attribute {name!r}")
