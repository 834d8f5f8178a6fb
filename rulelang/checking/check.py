"""Whether a rule set is guessable, in words for someone who has never read the manual."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rulelang.cards import DECK, FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.checking.lookalikes import (
    EVERY_CARD_TIES,
    FEWEST_TELLING_ROUNDS,
    ROUNDS_A_GAME,
    Nearest,
    nearest,
    simplest_wording,
)
from rulelang.checking.notes import notes
from rulelang.checking.repair import repair
from rulelang.checking.report import Finding, Report, TableFigures
from rulelang.checking.verdict import (
    MOST_COMPLEX,
    hidden_numbers,
    idle_group,
    idle_parts,
    total_complexity,
)
from rulelang.errors import listed, require_between
from rulelang.language.printer import rule_text
from rulelang.language.ruleset import RuleSet, one_line, rules_of, without_defaults
from rulelang.language.tree import HIGHEST
from rulelang.ranking.compare import same, shares_differing, witness
from rulelang.ranking.compiler import Rules, as_rule_set
from rulelang.ranking.rounds import CARDS_A_ROUND, LARGEST_EXACT


class _Fault(NamedTuple):
    code: str
    message: str
    places: Sequence[int]


def check(rules: RuleSet | str, *, players: int = 4) -> Report:
    """The verdict is for four cards a round. Another table can add a finding, never remove one."""
    players = require_between("number of players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    rule_set = as_rule_set(rules)
    written = rules_of(rule_set)
    simplest, origins = simplest_wording(written)
    near = nearest(simplest)
    assert near is not None, "every card tying is a look-alike of everything"
    lookalike = RuleSet(without_defaults(near.edit.rules) or (HIGHEST,))

    faults = list(_no_effect(written, CARDS_A_ROUND))
    if not faults and players != CARDS_A_ROUND:
        faults += _no_effect(written, players)
    faults += _hidden_numbers(written, {at for fault in faults for at in fault.places})
    faults += _too_complex(written)
    if near.share * ROUNDS_A_GAME < FEWEST_TELLING_ROUNDS:
        faults.append(_rarely_revealed(written, origins, near, lookalike))
    suspects = list(dict.fromkeys(at for fault in faults for at in fault.places))
    mended = repair(written, suspects, players) if faults else None

    share, rounds = near.share, len(DECK) // players
    if players != CARDS_A_ROUND:
        (share,) = shares_differing(written, [near.edit.rules], players)
    return Report(
        rules=rule_set,
        guessable=not faults,
        findings=tuple(Finding(fault.code, fault.message, mended) for fault in faults),
        notes=tuple(notes(written, simplest, players)),
        lookalike=lookalike,
        telling_rounds=near.share * ROUNDS_A_GAME,
        example=witness(written, near.edit.rules),
        table=TableFigures(players, rounds, share * rounds, players <= LARGEST_EXACT),
    )


def _named(rules: Rules, at: int, *, start: bool = True) -> str:
    text = f'"{rule_text(rules[at])}"'
    return text if len(rules) == 1 else f"{'R' if start else 'r'}ule {at + 1} ({text})"


def _no_effect(rules: Rules, players: int) -> Iterator[_Fault]:
    where = "" if players == CARDS_A_ROUND else f" with {players} players"
    idle = list(idle_parts(rules, players))
    for at in dict.fromkeys(edit.at for edit in idle):
        parts = [edit.part for edit in idle if edit.at == at]
        if None in parts:
            subject = _named(rules, at)
        else:
            subject = f'In {_named(rules, at, start=False)}, the part "{parts[0]}"'
        if len(rules) == 1 and None in parts:
            reason = "every round is stacked just as it is by plain high card"
        else:
            reason = "every round is stacked the same without it"
        message = f"{subject} changes nothing{where}: {reason}, so nobody could discover it."
        yield _Fault("no-effect", message, [at])
    if not idle and (group := idle_group(rules, players)):
        numbers = listed([str(at + 1) for at in group[0]])
        message = (
            f"Rules {numbers} cancel out{where}: every round is stacked the same without them."
        )
        yield _Fault("no-effect", message, group[0])


def _hidden_numbers(rules: Rules, idle: set[int]) -> Iterator[_Fault]:
    for edit in hidden_numbers(rules):
        # Every number of a rule that does nothing is hidden, which is not worth saying.
        if edit.at in idle and same(rules, rules[: edit.at] + rules[edit.at + 1 :]):
            continue
        number = edit.number
        message = (
            f"In {_named(rules, edit.at, start=False)}, nobody could work out the {number}: "
            f"{number - 1} or {number + 1} would stack every round the same way."
        )
        yield _Fault("hidden-number", message, [edit.at])


def _too_complex(rules: Rules) -> Iterator[_Fault]:
    if (total := total_complexity(rules)) > MOST_COMPLEX:
        message = (
            f"There are {total} things to guess here, counting each kind of rule, each set of "
            f"cards and each number. One deck is enough for {MOST_COMPLEX}."
        )
        yield _Fault("too-complex", message, [])


def _rarely_revealed(rules: Rules, origins: Sequence[int], near: Nearest, other: RuleSet) -> _Fault:
    figure = f"{near.share * ROUNDS_A_GAME:.2f} of a game's {ROUNDS_A_GAME} rounds"
    needed = f"It takes {FEWEST_TELLING_ROUNDS} to be more than a fluke."
    if near.edit == EVERY_CARD_TIES:
        message = (
            f"Nearly always every card ties: only {figure} show anything else. {needed}"
            if near.share
            else "Every card ties in every round, so play shows nothing."
        )
        return _Fault("rarely-revealed", message, range(len(rules)))
    at = origins[near.edit.at]
    message = (
        f"{_named(rules, at)} shows too rarely. Players would take the secret for "
        f'"{one_line(other)}", and only {figure} would tell them otherwise. {needed}'
    )
    return _Fault("rarely-revealed", message, [at])
