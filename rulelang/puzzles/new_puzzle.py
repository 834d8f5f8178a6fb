"""A puzzle of a secret that is drawn, or of your own."""

import random
from collections.abc import Iterable

from rulelang.arguments import require_between, seed_of
from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.catalogue.equals import solvers_wording
from rulelang.checker.check import check
from rulelang.checker.report import Finding, worth_reading
from rulelang.errors import RuleLangError
from rulelang.generator.generate import generate
from rulelang.language.ruleset import RuleSet, one_line, rules_of
from rulelang.puzzles.making import make_puzzle
from rulelang.puzzles.puzzle import Puzzle
from rulelang.ranking.compiler import as_rule_set
from rulelang.search.pool import HARDEST


class Unguessable(RuleLangError):
    """A secret that would make an unfair puzzle. `repair` is a guessable one like it, if any."""

    def __init__(self, finding: Finding) -> None:
        self.reason, self.repair = finding.message, finding.repair
        lines = [f"This secret is not guessable, so it makes no fair puzzle. {self.reason}"]
        if self.repair:
            lines.append(f"Try this instead, which is guessable: {one_line(self.repair)}")
        super().__init__("\n".join(lines))


def puzzle(
    difficulty: int = 1,
    seed: int | None = None,
    secret: RuleSet | str | None = None,
    *,
    players: int = 4,
    style: str = "classic",
    include: Iterable[str] = (),
    exclude: Iterable[str] = (),
) -> Puzzle:
    """Stacks that fit one secret, and no other of so many rules that `solve` knows.

    The secret is the one that `generate` gives for these options. With a `secret` of your own,
    only `seed` and `players` count, and RuleLangError is raised if it is not guessable.
    """
    if isinstance(difficulty, str | RuleSet):
        raise RuleLangError("The difficulty is a number. Give a secret of your own as secret=.")
    players = require_between("number of players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    if (seed := seed_of(seed)) is None:
        seed = random.SystemRandom().getrandbits(64)
    if secret is not None:
        return own_puzzle(as_rule_set(secret), players, seed)
    drawn = generate(
        difficulty=difficulty,
        seed=seed,
        players=players,
        style=style,
        include=include,
        exclude=exclude,
    )
    return make_puzzle(drawn, players, seed)


def own_puzzle(secret: RuleSet, players: int, seed: int) -> Puzzle:
    """Raises Unguessable."""
    report = check(secret, players=players)
    if not report.guessable:
        raise Unguessable(worth_reading(report)[0])
    return make_puzzle(secret, players, seed)


def caveat(secret: RuleSet, players: int) -> str:
    """What its maker should know, if one answer cannot be promised. Otherwise nothing."""
    if len(secret) > HARDEST:
        return (
            f"The stacks rule out the usual secrets of up to {HARDEST} rules. "
            f"This one has {len(secret)}, so another as long may fit them too."
        )
    known_as = solvers_wording(rules_of(secret), players)
    if known_as is None or len(known_as) > len(secret):
        return (
            "This secret is an unusual one. The stacks rule out all the usual secrets, "
            "but another unusual one may fit them too."
        )
    return ""
