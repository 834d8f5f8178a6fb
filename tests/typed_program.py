"""A user's program with every public name. `.ci/run` type-checks it against the built wheel.

Under `mypy --strict` an ignore that is not needed is an error, so each mistake must be caught.
"""

from fractions import Fraction
from typing import assert_type

import rulelang


def rules_and_rounds() -> None:
    assert_type(rulelang.__version__, str)
    assert_type(rulelang.GRAMMAR, str)
    rules = assert_type(rulelang.parse("hearts always win", strict=True), rulelang.RuleSet)
    rank = assert_type(rulelang.compile(rulelang.RuleSet(tuple(rules))), rulelang.Ranker)
    assert_type(rank.places, dict[rulelang.Card, int | None] | None)
    assert_type(rulelang.parse_cards("2H KS"), tuple[rulelang.Card, ...])
    stack = assert_type(rank(rulelang.DECK[::15]), rulelang.Ranking)
    assert_type(rulelang.solve([stack], difficulty=1), rulelang.Solution)
    assert_type(rulelang.suggest("lowest wins"), tuple[rulelang.Suggestion, ...])
    assert_type(rulelang.generate(difficulty=1, seed=1), rulelang.RuleSet)
    assert_type(rulelang.generate_many(2, difficulty=1, seed=1), list[rulelang.RuleSet])
    puzzle = assert_type(rulelang.puzzle(1, 1, players=3), rulelang.Puzzle)
    assert_type(puzzle.stacks, tuple[rulelang.Ranking, ...])
    assert_type(rulelang.compare(rules, "lowest wins"), rulelang.Comparison)
    assert_type(rulelang.ask(rules, "does the suit matter?"), rulelang.Answer)
    report = assert_type(rulelang.check(rules), rulelang.Report)
    assert_type(report.findings, tuple[rulelang.Finding, ...])
    assert_type(report.table, rulelang.TableFigures)


def errors() -> list[type[rulelang.RuleLangError]]:
    return [rulelang.CardError, rulelang.GameError, rulelang.RuleError]


def impossible_poker() -> None:
    game = rulelang.Game(["Ann", "Bob"], secret="lowest wins", seed=1)
    view = assert_type(game.view("Ann"), rulelang.View)
    assert_type(view.turns, tuple[rulelang.Turn, ...])
    bot = assert_type(rulelang.bot("easy"), rulelang.Bot)
    game.act("Ann", assert_type(bot.move(view), rulelang.Move | None))


def liars_poker() -> None:
    liars = rulelang.liars
    bid = assert_type(liars.parse_bid("two 9s"), rulelang.liars.Bid)
    assert_type(liars.odds(liars.BIDS[0], hand="8C QS", total=5), Fraction)
    assert_type(liars.odds_table(total=5)[bid], Fraction)
    assert_type(liars.odds_of_any("flush", total=9), Fraction)
    table = liars.Game(["Anna", "Ben"], seed=1)
    view = assert_type(table.view("Anna"), rulelang.liars.View)
    bot = assert_type(liars.bot("greedy"), rulelang.liars.Bot)
    assert_type(bot.move(view), rulelang.liars.Bid | rulelang.liars.Call)
    table.act(table.turn or "", bid)
    assert_type(table.act(table.turn or "", liars.CALL), rulelang.liars.Showdown | None)


def mistakes() -> None:
    rulelang.prase("lowest wins")  # type: ignore[attr-defined]
    rulelang.liars.prase("two 9s")  # type: ignore[attr-defined]
    rulelang.generate_many(3, 2)  # type: ignore[call-arg]
    sorted(["2H", "KS"], key=rulelang.compile("lowest wins"))  # type: ignore[arg-type]
