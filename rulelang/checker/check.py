"""Whether a rule set is guessable, in words for someone who has never read the manual."""

import itertools
from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from rulelang.arguments import require_between
from rulelang.cards import DECK, FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.catalogue.equals import cheapest_equal, simplest_wording
from rulelang.checker.effort_rating import effort_rating
from rulelang.checker.lookalikes import (
    EVERY_CARD_TIES,
    FEWEST_TELLING_ROUNDS,
    ROUNDS_A_GAME,
    Nearest,
    nearest,
)
from rulelang.checker.notes import notes
from rulelang.checker.repair import repair
from rulelang.checker.report import Finding, Report, TableFigures
from rulelang.checker.telling import FAULTS, how_often
from rulelang.checker.verdict import (
    MOST_COMPLEX,
    hidden_numbers,
    idle_group,
    idle_parts,
    total_complexity,
)
from rulelang.language.printer import rule_text
from rulelang.language.ruleset import RuleSet, one_line, rules_of, without_defaults
from rulelang.language.tree import HIGHEST
from rulelang.ranking.compare import same, shares_differing, witness
from rulelang.ranking.compiler import Rules, as_rule_set
from rulelang.ranking.rounds import CARDS_A_ROUND, LARGEST_EXACT, PIECE, SAMPLE, sample
from rulelang.search.comparer import GLANCE, Comparer, differences
from rulelang.search.edits import Edit, Slot, can_stand
from rulelang.search.work import ALLOWANCE, work_of
from rulelang.wording import listed

_SAMPLED = (
    "There was too much to try here, so part of the check was sampled. "
    "A fault or a nearer look-alike may have been missed."
)


class _Fault(NamedTuple):
    code: str
    message: str
    places: Sequence[int]


def check(rules: RuleSet | str, *, players: int = 4) -> Report:
    """The verdict is for four cards a round. Another table can add a finding, never remove one."""
    players = require_between("number of players", players, FEWEST_PLAYERS, MOST_PLAYERS)
    rule_set = as_rule_set(rules)
    written = rules_of(rule_set)
    cheapest = cheapest_equal(written)
    near = nearest(cheapest.rules)
    assert near is not None, "every card tying is a look-alike of everything"
    origins = _origins(cheapest.rules, written)
    mistaken = _in_their_words(near.edit, cheapest.rules, written, origins)
    lookalike = RuleSet(without_defaults(mistaken) or (HIGHEST,))

    comparer, table = Comparer(written), Comparer(written, players)
    faults = list(_no_effect(comparer))
    hidden = list(hidden_numbers(comparer))
    if not faults and players != CARDS_A_ROUND:
        faults += _no_effect(table)
    faults += _hidden_numbers(comparer, hidden, {at for fault in faults for at in fault.places})
    faults += _too_complex(cheapest.rules)
    if near.share * ROUNDS_A_GAME < FEWEST_TELLING_ROUNDS:
        faults.append(_rarely_revealed(written, origins, near, lookalike))
    suspects = list(dict.fromkeys(at for fault in faults for at in fault.places))
    mended = repair(written, suspects, players) if faults else None

    # Without an idle part the wording is simpler, of course.
    is_idle = any(fault.code == "no-effect" for fault in faults)
    advice = list(notes(written, written if is_idle else simplest_wording(written), players))
    if any(stage.sampled for stage in (cheapest, near, comparer, table)):
        advice.append(_SAMPLED)
    return Report(
        rules=rule_set,
        guessable=not faults,
        findings=tuple(Finding(fault.code, fault.message, mended) for fault in faults),
        notes=tuple(advice),
        lookalike=lookalike,
        telling_rounds=near.share * ROUNDS_A_GAME,
        example=witness(written, mistaken),
        table=_at_the_table(written, mistaken, near.share, players),
        effort=effort_rating(written),
    )


def _origins(cheapest: Rules, written: Rules) -> list[int | None]:
    """For each restated rule, the place of the written one that does the same by itself."""
    rounds = sample(CARDS_A_ROUND, GLANCE)
    found: list[int | None] = []
    for rule in cheapest:
        free = [at for at in range(len(written)) if at not in found]
        kept = (at for at in free if written[at] == rule)
        alike = (at for at in free if not differences((rule,), (written[at],), rounds))
        found.append(next(itertools.chain(kept, alike), None))
    return found


def _in_their_words(
    edit: Edit, cheapest: Rules, written: Rules, origins: Sequence[int | None]
) -> Rules:
    """The look-alike with its other rules as the RuleMaster wrote them, if that ranks the same."""
    if edit == EVERY_CARD_TIES or (at := origins[edit.at]) is None:
        return edit.rules
    new = edit.rules[edit.at : edit.at + 1] if len(edit.rules) == len(cheapest) else ()
    theirs = Slot(at).put(written, *new)
    fits = len(written) == len(cheapest) and can_stand(theirs)
    return theirs if fits and same(theirs, edit.rules) else edit.rules


def _at_the_table(rules: Rules, other: Rules, share: float, players: int) -> TableFigures:
    exact, rounds = players <= LARGEST_EXACT, len(DECK) // players
    if players != CARDS_A_ROUND:
        total = comb(len(DECK), players) if exact else SAMPLE
        each = (work_of(rules, total, players) + work_of(other, total, players)) / total
        if (count := int(ALLOWANCE / each)) >= total:
            (share,) = shares_differing(rules, [other], players)
        else:
            exact, count = False, min(count, PIECE)
            share = differences(rules, other, sample(players, count)) / count
    return TableFigures(players, rounds, share * rounds, exact)


def _named(rules: Rules, at: int, *, start: bool = True) -> str:
    text = f'"{rule_text(rules[at])}"'
    return text if len(rules) == 1 else f"{'R' if start else 'r'}ule {at + 1} ({text})"


def _no_effect(comparer: Comparer) -> Iterator[_Fault]:
    rules, players = comparer.rules, comparer.players
    where = "" if players == CARDS_A_ROUND else f" with {players} players"
    idle = list(idle_parts(comparer))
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
        message = f"{subject} {FAULTS['no-effect']}{where}: {reason}, so nobody could discover it."
        yield _Fault("no-effect", message, [at])
    if not idle and (group := idle_group(comparer)):
        numbers = listed([str(at + 1) for at in group[0]])
        message = (
            f"Rules {numbers} cancel out{where}: every round is stacked the same without them."
        )
        yield _Fault("no-effect", message, group[0])


def _hidden_numbers(comparer: Comparer, hidden: Sequence[Edit], idle: set[int]) -> Iterator[_Fault]:
    rules = comparer.rules
    for edit in hidden:
        # Every number of a rule that does nothing is hidden, which is not worth saying.
        if edit.at in idle and comparer.same(Slot(edit.at).put(rules)):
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


def _rarely_revealed(
    rules: Rules, origins: Sequence[int | None], near: Nearest, other: RuleSet
) -> _Fault:
    figure = how_often(near.share * ROUNDS_A_GAME)
    needed = "That is too few to be more than a fluke."
    if near.edit == EVERY_CARD_TIES:
        message = (
            f"Nearly always every card ties: anything else shows in {figure}. {needed}"
            if near.share
            else "Every card ties in every round, so play shows nothing."
        )
        return _Fault("rarely-revealed", message, range(len(rules)))
    at = origins[near.edit.at]
    places = [at] if at is not None else [n for n in range(len(rules)) if n not in origins]
    subject = _named(rules, places[0]) if len(places) == 1 else "Part of it"
    message = (
        f"{subject} {FAULTS['rarely-revealed']}. Players would take the secret for "
        f'"{one_line(other)}", and the difference shows in {figure}. {needed}'
    )
    return _Fault("rarely-revealed", message, places)
