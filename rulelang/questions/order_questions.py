"""Questions about play that concern whole rounds: what matters, and which number wins."""

import numpy as np

from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.sets import Trait
from rulelang.language.transforms import Transform
from rulelang.language.tree import HIGHEST, LOWEST, Filter
from rulelang.questions.probe import ABOVE, HIGHER, LEVEL, SAME_COLOUR, SAME_RANK, SAME_SUIT, Probe
from rulelang.questions.question import Question, end_of, of_wording
from rulelang.ranking import evaluator
from rulelang.ranking.compare import differs
from rulelang.ranking.rounds import Array, Rounds

means = Meanings()

_OUTSIDE = {
    "rounds": "an earlier round",
    "players": "who plays a card",
    "turns": "the order of play",
    "luck": "luck",
    "hands": "what is in your hand",
}
_TRAITS = {"rank": "number", "suit": "suit", "colour": "suit or colour"}


@means
def outside_matters(outside: str) -> Question:
    return Question(f"Does {_OUTSIDE[outside]} ever matter?", lambda probe: False)


@means
def others_matter() -> Question:
    def test(probe: Probe) -> bool:
        # Two cards have no others beside them, yet each can change what the other is worth.
        probe = probe.with_at_least(3)
        return probe.pairs_show(lambda ways: (np.sum(list(ways.values()), axis=0) > 1).any())

    return Question("Can the other cards change which of two cards is better?", test)


@means
def stands_alone() -> Question:
    reading = "Can you judge a card by itself?"
    return Question(reading, lambda probe: not others_matter().test(probe))


@means
def matters(trait: Trait) -> Question:
    return Question(
        f"Does the {_TRAITS[trait]} of a card ever matter?",
        lambda probe: probe.needs_more_than("suit" if trait == "rank" else "rank"),
    )


@means
def colour_matters() -> Question:
    return matters("colour")


@means
def number_matters() -> Question:
    return matters("rank")


@means
def does_not_matter(trait: Trait) -> Question:
    reading = f"Can you always ignore the {_TRAITS[trait]} of a card?"
    return Question(reading, lambda probe: not matters(trait).test(probe), weight=2)


@means
def only_about(trait: Trait) -> Question:
    return Question(
        f"Is the {'number' if trait == 'rank' else trait} of a card all that matters?",
        lambda probe: not probe.needs_more_than(trait),
    )


@means
def both_matter(traits: tuple[Trait, Trait]) -> Question:
    if traits.count("rank") != 1:
        raise Senseless
    return Question(
        "Do both the suit and the number matter?",
        lambda probe: probe.needs_more_than("suit") and probe.needs_more_than("rank"),
    )


@means
def of_cards(trait: Trait) -> Trait:
    if trait == "rank":
        raise Senseless  # "The number of cards" is how many there are.
    return trait


@means
def suit_or_colour() -> Trait:
    return "colour"


@means
def end_wins(end: str) -> Question:
    high, word = end_of(end)

    def upset(rounds: Rounds, tiers: Array) -> Array:
        rank = rounds.trait("rank")
        return np.asarray((tiers == 0) & (rank != (rank.max(0) if high else rank.min(0))))

    reading = f"Does the {word}est printed number always win?"
    return Question(reading, lambda probe: not probe.ever(upset))


@means
def end_can_win(end: str) -> Question:
    high, word = end_of(end)

    def wins(rounds: Rounds, tiers: Array) -> Array:
        plain = evaluator.tiers([HIGHEST if high else LOWEST], rounds)
        return np.asarray((tiers == 0) & (plain == 0) & tiers.any(axis=0) & plain.any(axis=0))

    return Question(f"Can the {word}est printed number ever win?", lambda probe: probe.ever(wins))


@means
def place_wins(place: int, end: str) -> Question:
    high, word = end_of(end)

    def upset(rounds: Rounds, tiers: Array) -> Array:
        plain = evaluator.tiers([HIGHEST if high else LOWEST], rounds)
        all_differ = plain.max(axis=0) == rounds.size - 1
        return np.asarray(differs(tiers == 0, plain == place - 1) & all_differ)

    which = f"{'second' if place == 2 else 'third'} {word}est printed number"
    reading = f"Does the {which} always win, when no two match?"
    return Question(reading, lambda probe: not probe.ever(upset))


def _by_number(end: str, other: str | None = None) -> tuple[Array, str]:
    high, word = end_of(end)
    if other and (end_of(other)[0] == high or "est" in end + other):
        raise Senseless
    return HIGHER if high else HIGHER.T, word


@means
def end_wins_alike(end: str, trait: Trait = "suit") -> Question:
    if trait == "rank":
        raise Senseless
    pairs, word = _by_number(end)
    alike = SAME_SUIT if trait == "suit" else SAME_COLOUR
    reading = f"Of two cards of the same {trait}, does the {word}er number always win?"
    return Question(reading, lambda probe: probe.always_stands(ABOVE, pairs & alike))


@means
def end_beats(end: str, other_end: str) -> Question:
    pairs, word = _by_number(end, other_end)
    reading = f"Does a {word}er number always beat a {end_of(other_end)[1]}er number?"
    return Question(reading, lambda probe: probe.always_stands(ABOVE, pairs))


@means
def end_can_beat(end: str, other_end: str) -> Question:
    pairs, word = _by_number(end, other_end)
    reading = f"Can a {word}er number ever beat a {end_of(other_end)[1]}er number?"
    return Question(reading, lambda probe: probe.can_stand(ABOVE, pairs))


@means
def end_can_beat_alike(end: str, other_end: str, trait: Trait) -> Question:
    if trait != "suit":
        raise Senseless
    pairs, word = _by_number(end, other_end)
    reading = f"Can a {word}er number ever beat a {end_of(other_end)[1]}er number of the same suit?"
    return Question(reading, lambda probe: probe.can_stand(ABOVE, pairs & SAME_SUIT))


@means
def usual_order() -> Question:
    return end_wins_alike("high")


@means
def can_tie() -> Question:
    return Question(
        "Can two cards ever tie?", lambda probe: probe.pairs_show(lambda ways: ways[LEVEL].any())
    )


@means
def different_numbers_tie() -> Question:
    reading = "Can two cards with different numbers ever tie?"
    return Question(reading, lambda probe: probe.can_stand(LEVEL, ~SAME_RANK))


@means
def can_share_win() -> Question:
    def shared(rounds: Rounds, tiers: Array) -> Array:
        return np.asarray((tiers == 0).sum(axis=0) > 1)

    return Question("Can two cards ever tie for first?", lambda probe: probe.ever(shared))


@means
def same_ties(trait: Trait) -> Question:
    if trait != "rank":
        raise Senseless
    reading = "Do two cards with the same number always tie?"
    return Question(reading, lambda probe: probe.always_stands(LEVEL, SAME_RANK))


def _can_all_be_out(probe: Probe) -> bool:
    filters = probe.only(Transform | Filter)
    if filters.rules == probe.only(Transform).rules:
        return False
    lives = (evaluator.evaluate(filters.rules, rounds).live for rounds in filters.rounds())
    return any(live is not None and not live.any(axis=0).all() for live in lives)


@means
def nobody_can_win() -> Question:
    reading = "Can a round have no winner?"
    return of_wording(reading, _can_all_be_out, Question(reading, _can_all_be_out))


@means
def somebody_wins() -> Question:
    always = Question("Is there always a winner?", lambda probe: not _can_all_be_out(probe))
    return of_wording(always.reading, always.test, always)
