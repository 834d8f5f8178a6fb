"""Questions about form that ask what a rule makes win or lose."""

from collections.abc import Callable, Iterator
from itertools import pairwise

from rulelang.english.parser.meanings import Meanings
from rulelang.errors import Senseless
from rulelang.language.ideas import Idea
from rulelang.language.sets import ALL, CardSet, Named, OneCard, Rank, is_colour, is_suit, printed
from rulelang.language.tree import (
    Extreme,
    If,
    Rule,
    SuitCircle,
    TieBreak,
    flattened,
)
from rulelang.questions import card_questions
from rulelang.questions.ideas import (
    BY_NUMBER,
    Role,
    holds,
    marked,
    members,
    using,
)
from rulelang.questions.parts import GROUPS
from rulelang.questions.probe import Probe
from rulelang.questions.question import (
    SOME_CARDS,
    Question,
    Subject,
    doubtful,
    end_of,
    name_of,
    of_wording,
    weighing,
)

means = Meanings()


@means
def still_counts(cards: CardSet) -> Question:
    """It may as well mean "do they matter?", so it weighs the same and both are suggested."""
    return weighing(-1, card_questions.can_win(cards))


def _in_force(probe: Probe, always: bool) -> list[Rule]:
    return (
        [r for r in probe.rules if not isinstance(r, If)] if always else [*flattened(probe.rules)]
    )


def _bands(probe: Probe, always: bool = False) -> Iterator[Probe]:
    """The secret, and each part of it that could put some cards above others by itself."""
    rules = (r for r in _in_force(probe, always) if not isinstance(r, BY_NUMBER | TieBreak))
    yield from dict.fromkeys([*map(probe.of, rules), probe.only(BY_NUMBER), probe])


def _is_marked(role: Role, cards: CardSet, rules: list[Rule]) -> bool:
    """A 2 is no trump for being even, since most trumps beat it, but it is banned as one."""
    for own in (own for rule in rules for own in marked(role, rule)):
        if any(holds(one, cards) and holds(cards, one) for one in members(own)):
            return True
        if holds(own, cards) and (role == Idea.BANNING or is_suit(cards) or role == "last"):
            return True
    return False


def _made_to(
    does: str, roles: tuple[Role, ...], cards: CardSet, play: Question, always: bool
) -> Question:
    def test(probe: Probe) -> bool:
        rules = _in_force(probe, always)
        if any(_is_marked(role, cards, rules) for role in roles):
            return True
        return any(map(play.test, _bands(probe, always) if _is_even(cards) else [probe]))

    # Kings win with no rule to make them.
    start = "Does any rule make" if _is_even(cards) else "Do the rules make"
    return of_wording(f"{start} {name_of(cards)} {does}?", test, play)


def _is_even(cards: CardSet) -> bool:
    """Whether plain high card leaves them now above the rest and now below."""
    ranks = {card.rank for card in printed(cards) or ()}
    return not ranks or len(ranks) <= max(ranks) - min(ranks) or len(ranks) == 13


@means
def made_trump(cards: CardSet) -> Question:
    if isinstance(cards, OneCard):
        return card_questions.the_best(cards)
    play = card_questions.on_top(cards)
    question = _made_to("trump", ("trump",), cards, play, always=False)

    def test(probe: Probe) -> bool:
        # Kings beat the other cards with no rule, which does not make them trump.
        if not _is_even(cards) and play.test(probe.of()):
            return _is_marked("trump", cards, list(flattened(probe.rules)))
        return question.test(probe)

    return of_wording(f"Does any rule make {name_of(cards)} trump?", test, play)


@means
def wins(cards: CardSet) -> Question:
    """With no "always", one card's winning is about some round that the asker has in mind."""
    if _is_one_rank(cards):
        raise Senseless
    return made_trump(cards) if _is_even(cards) else always_wins(cards)


@means
def best(cards: CardSet) -> Question:
    return made_trump(cards) if _is_even(cards) else card_questions.the_best(cards)


@means
def always_wins(cards: CardSet) -> Question:
    play = card_questions.on_top(cards)
    if isinstance(cards, OneCard):
        return card_questions.the_best(cards)
    return _made_to("always win", ("trump",), cards, play, True)


@means
def loses(cards: CardSet) -> Question:
    return _made_to("lose", ("last", Idea.BANNING), cards, card_questions.at_bottom(cards), False)


@means
def always_loses(cards: CardSet) -> Question:
    play = card_questions.at_bottom(cards)
    return _made_to("always lose", ("last", Idea.BANNING), cards, play, True)


@means
def beats(cards: CardSet, rivals: CardSet) -> Question:
    if rivals == ALL:
        return best(cards).senses[0]
    if isinstance(cards, Rank) and isinstance(rivals, Rank):
        return card_questions.beats_in_suit(cards, rivals)
    play = card_questions.always_beats(cards, rivals)
    if _is_one_rank(cards) or _is_one_rank(rivals):
        return play
    is_even = _is_even(cards) and _is_even(rivals)

    def test(probe: Probe) -> bool:
        if any(_is_next_in_circle(cards, rivals, rule) for rule in flattened(probe.rules)):
            return True
        if is_even or not play.test(probe.of()):
            return any(map(play.test, _bands(probe)))
        rules = list(flattened(probe.rules))
        is_said = _is_marked("trump", cards, rules) or _is_marked("last", rivals, rules)
        return is_said or play.test(probe)

    start = "Does any rule make" if is_even else "Do the rules make"
    reading = f"{start} {name_of(cards)} beat {card_questions.rivals_of(cards, rivals)}?"
    return of_wording(reading, test, play)


def _is_next_in_circle(cards: CardSet, rivals: CardSet, rule: Rule) -> bool:
    suits: tuple[CardSet, ...] = (
        tuple(map(Named, rule.suits)) if isinstance(rule, SuitCircle) else ()
    )
    return (cards, rivals) in pairwise(suits + suits[:1])


def _is_one_rank(cards: CardSet) -> bool:
    return len({card.rank for card in printed(cards) or ()}) == 1


@means
def wins_over(cards: CardSet, rivals: CardSet) -> Question:
    """A learner of English says "win" for "beat"."""
    return doubtful(beats(cards, rivals))


@means
def loses_to(cards: CardSet, others: CardSet) -> Question:
    return beats(others, cards)


@means
def has_trump(trump: str = "suit") -> Question:
    traits = [trait for trait in ("suit", "colour") if trump in (trait, "either")]
    groups = [group for trait, own in GROUPS.items() if trait in traits for group in own]
    plays = [card_questions.on_top(group) for group in groups]

    def test(probe: Probe) -> bool:
        trumps = (own for rule in flattened(probe.rules) for own in marked("trump", rule))
        for one in (one for own in trumps for one in members(own)):
            if trump == "either" or one in groups or getattr(one, "trait", None) in traits:
                return True
        # Of a filter nobody says that the cards left in are trump.
        parts = [part for part in _bands(probe) if not using(Idea.BANNING, part.rules)]
        return any(play.test(part) for part in parts for play in plays)

    which = "some cards" if trump == "either" else f"some {trump}"
    return of_wording(f"Does any rule make {which} trump?", test)


def _of_subject(does: str, subject: Subject, test: Callable[[Probe, CardSet], bool]) -> Question:
    return Question(
        f"Does any rule {does}?",
        lambda probe: any(test(probe, cards) for cards in subject.choices),
        by_wording=True,
        weight=subject.weight,
    )


@means
def some_trump(subject: Subject) -> Question:
    first, *others = subject.choices
    if first == ALL and not subject.whole:
        return has_trump("either")
    if others and not subject.whole:
        does = f"make {subject.name} trump"
        return _of_subject(does, subject, lambda probe, cards: made_trump(cards).test(probe))
    if not others or isinstance(first, Rank):
        raise Senseless
    return has_trump("colour" if is_colour(first) else "suit")


@means
def some_win(subject: Subject) -> Question:
    """It gives way to "is there a card that always wins?", which is about one card."""
    return weighing(-1 if subject == SOME_CARDS else subject.weight, some_trump(subject))


@means
def party_banned(party: Subject) -> Question:
    return banned(party)


@means
def any_banned() -> Question:
    return banned(SOME_CARDS)


@means
def some_banned(some: Subject) -> Question:
    return banned(some)


@means
def banned(subject: Subject) -> Question:
    def test(probe: Probe, cards: CardSet) -> bool:
        rules = list(flattened(probe.rules))
        if cards == ALL and not subject.whole:
            last = (own for rule in rules for own in marked("last", rule))
            return bool(using(Idea.BANNING, rules)) or not all(map(probe.can_win, last))
        is_last = _is_marked("last", cards, rules) and not probe.can_win(cards)
        return is_last or _is_marked(Idea.BANNING, cards, rules)

    return _of_subject(f"stop {subject.name} from winning", subject, test)


@means
def some_lose(subject: Subject) -> Question:
    if len(subject.choices) == 1 and (subject.whole or subject.choices != (ALL,)):
        raise Senseless

    def test(probe: Probe, cards: CardSet) -> bool:
        rules = list(flattened(probe.rules))
        roles: tuple[Role, ...] = ("last", Idea.BANNING)
        if cards == ALL:
            return any(marked(role, rule) for role in roles for rule in rules)
        return any(_is_marked(role, cards, rules) for role in roles)

    return _of_subject(f"make {subject.name} lose", subject, test)


@means
def wins_ties(subject: Subject) -> Question:
    def test(probe: Probe, cards: CardSet) -> bool:
        winners = (own for rule in flattened(probe.rules) for own in marked(Idea.TIE_BREAK, rule))
        return any(holds(own, cards) or holds(cards, own) for own in winners)

    return _of_subject(f"give ties to {subject.name}", subject, test)


@means
def ties_go_to(party: Subject) -> Question:
    return wins_ties(party)


@means
def end_wins_ties(end: str) -> Question:
    high, word = end_of(end)
    return of_wording(
        f"Does any rule give ties to the {word}er card?",
        lambda probe: TieBreak(Extreme(high)) in flattened(probe.rules),
    )
