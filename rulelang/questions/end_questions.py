"""Questions about which numbers win: the high, the low, or those near some point."""

from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.ideas import Idea
from rulelang.language.sets import Like, Range, above, below
from rulelang.language.tree import HIGHEST, LOWEST, Aim, Among, Distance, Extreme
from rulelang.questions import order_questions
from rulelang.questions.card_questions import can_win, does_well
from rulelang.questions.ideas import BY_NUMBER, aims, has_aim, turns_round
from rulelang.questions.probe import Probe
from rulelang.questions.question import Question, doubtful, end_of, of_wording, one_of, weighing

means = Meanings()

_PLACES = {2: "second", 3: "third"}


@means
def lowest_wins() -> Question:
    reading = "Does any rule make the lowest card win?"

    def in_some_rounds(probe: Probe) -> bool:
        return any(probe.only(kinds).stacks_like(LOWEST) for kinds in (Aim | Among, BY_NUMBER))

    return of_wording(reading, turns_round, Question(reading, in_some_rounds))


@means
def aims_at_end(end: str) -> Question:
    if not end_of(end)[0]:
        return lowest_wins()

    def test(probe: Probe) -> bool:
        plain = [rule for rule in probe.rules if isinstance(rule, Aim)]
        return HIGHEST in aims(probe) or not (plain or probe.only(BY_NUMBER).stacks_like(LOWEST))

    reading = "Is a higher value normally better?"
    return of_wording(reading, test, Question(reading, lambda p: p.only(Aim | Among).stacks_like()))


@means
def end_takes_it(end: str) -> Question:
    """The highest card wins with no rule to say so, so that is asked of the play."""
    return order_questions.end_wins(end) if end_of(end)[0] else lowest_wins()


@means
def is_it_end(end: str) -> Question:
    return weighing(1, aims_at_end(end))


@means
def end_is_better(end: str, better: int) -> Question:
    """Low cards are good under "cards below 8 always win", though the lowest does not win."""
    way = "high" if end_of(end)[0] == bool(better) else "low"
    if end.endswith("est") and better:
        return aims_at_end(way)
    if end.endswith("est"):
        return one_of(aims_at_end(way), does_well(Like("rank", end_of(end)[0]), better))
    return one_of(_half_does_well(way), aims_at_end(way))


def _half_does_well(end: str) -> Question:
    halves = above(7), below(7)
    own, other = halves if end_of(end)[0] else halves[::-1]
    return does_well(own, 1, other)


@means
def end_is_wanted(end: str) -> Question:
    return end_is_better(end, 1)


@means
def end_is_needed(end: str) -> Question:
    always, wanted = order_questions.end_wins(end), end_is_wanted(end)
    return one_of(always, wanted) if end.endswith("est") else one_of(wanted, always)


@means
def half_wins(end: str) -> Question:
    """Of "low cards" and a bare "low", which need not mean the lowest."""
    if end.endswith("est"):
        raise Senseless
    return weighing(1, one_of(end_takes_it(end), _half_does_well(end)))


@means
def end_loses(end: str) -> Question:
    return doubtful(end_is_better(end, 0))


@means
def end_outranks(end: str, other_end: str) -> Question:
    play = order_questions.end_beats(end, other_end)
    return one_of(play if end_of(end)[0] else lowest_wins(), _half_does_well(end))


@means
def middle_wins() -> Question:
    return distance_wins(1, point=Idea.MIDDLE)


@means
def middle_is_better(better: int) -> Question:
    aim = distance_wins(better, point=Idea.MIDDLE)
    return weighing(1, one_of(aim, does_well(Range("between", (5, 9), False), better)))


@means
def nearness_is_better(
    nearness: int, better: int, level: int | None = None, point: str | None = None
) -> Question:
    return distance_wins(nearness == better, level, point)


@means
def half_can_win(end: str) -> Question:
    """A low card need not be the lowest of its round."""
    if end.endswith("est"):
        raise Senseless
    half = above(7) if end_of(end)[0] else below(7)
    return weighing(1, one_of(order_questions.end_can_win(end), can_win(half)))


@means
def runner_up_wins(place: int, end: str = "high") -> Question:
    high, word = end_of(end)
    return of_wording(
        f"Does any rule make the {_PLACES[place]} {word}est card win?",
        lambda probe: Extreme(high, place) in aims(probe),
        order_questions.place_wins(place, end),
    )


@means
def distance_wins(nearness: int, level: int | None = None, point: str | None = None) -> Question:
    closest = bool(nearness)

    def test(probe: Probe) -> bool:
        said = [
            aim.target
            for aim in aims(probe)
            if isinstance(aim, Distance) and aim.closest == closest
        ]
        if point == Idea.MIDDLE:
            return any(not isinstance(target, int) or 5 <= target <= 9 for target in said)
        if point:
            return point in said
        if level is not None:
            return has_aim(probe, Distance(closest, level))
        by_effect = (has_aim(probe, Distance(closest, n)) for n in range(2, 13))
        return any(isinstance(target, int) for target in said) or any(by_effect)

    where = f"the {point}" if point else "some number" if level is None else level
    reading = (
        f"Does any rule make the card {'closest to' if closest else 'farthest from'} {where} win?"
    )
    if level is None:
        return of_wording(reading, test)
    aim = Distance(closest, level)
    return of_wording(
        reading, test, Question(reading, lambda p: p.only(Aim | Among).stacks_like(aim))
    )
