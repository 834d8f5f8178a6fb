"""What the productions of likely.lark mean."""

from rulelang.cards import ACE, KING
from rulelang.english.parser.meanings import Meanings
from rulelang.english.rules.clauses import Predicate, Said
from rulelang.english.rules.examples import as_trump
from rulelang.english.rules.joining import without_fragments
from rulelang.english.rules.meanings.aims import Target, among, distance
from rulelang.english.rules.meanings.conditions import if_then
from rulelang.english.rules.meanings.values import stands
from rulelang.errors import Senseless
from rulelang.language.combine import alike, may_overlap, opposite
from rulelang.language.conditions import Condition, Played
from rulelang.language.sets import NUMBER, CardSet, Named, Rank, is_colour, is_suit, printed
from rulelang.language.transforms import Transform
from rulelang.language.tree import LOWEST, Aim, Distance, Extreme, Filter, Trump

means = Meanings()
# "Backwards" turns over the aim that was named, before it means "lowest wins".
DOUBTS = {"lowest": 1}
_FACE = Named("face")
_END = {True: "high", False: "low"}


@means
def outranks(is_over: bool, cards: CardSet) -> Predicate:
    """To beat the best cards is to beat them all, and "numbers beat faces" forgets the aces."""
    rivals = {card.rank for card in printed(cards) or ()}

    def predicate(subject: CardSet) -> Said:
        if any(
            alike(subject, one) and alike(cards, other)
            for one, other in ((NUMBER, _FACE), (_FACE, NUMBER))
        ):
            return (Trump(subject, is_over),)
        if (KING if is_over else ACE) not in rivals or len(rivals) > 3:
            raise Senseless
        if isinstance(subject, Rank) and not may_overlap(subject, cards):
            is_ace_high = (subject, is_over) == (Rank(KING), False)
            return stands("high")(cards) if is_ace_high else stands(_END[is_over])(subject)
        if rivals == {KING} and (is_suit(subject) or is_colour(subject)):
            return (Trump(subject),)
        raise Senseless

    return predicate


@means
def falls_back(picks: tuple[Said, Said], test: Condition | None = None) -> Said:
    match picks:
        case (Filter(cards, True), aim), (*others, other_aim) if isinstance(other_aim, Aim):
            is_the_rest = all(
                isinstance(rule, Filter) and alike(rule.cards, opposite(cards)) for rule in others
            )
            if is_the_rest and test in (None, Played(cards, "no")):
                own_aim = among(cards, (aim,)) if aim != other_aim else ()
                return Trump(cards), *own_aim, other_aim
    raise Senseless


@means
def turned_if(rules: Said, test: Condition) -> Said:
    match rules[-1]:
        case Extreme(highest, 1):
            return rules + if_then(test, (Extreme(not highest, 1),))
        case Distance(near, target):
            return rules + if_then(test, (Distance(not near, target),))
    raise Senseless


@means
def swapped_if(rules: Said, test: Condition) -> Said:
    trump = as_trump(rules[-1])
    if not isinstance(trump, Trump):
        raise Senseless
    return *rules[:-1], *if_then(test, (Trump(trump.cards, not trump.first),), (trump,))


@means
def among_trumps(rules: Said, extreme: Extreme) -> Said:
    trump = as_trump(rules[-1])
    if not isinstance(trump, Trump) or not trump.first:
        raise Senseless
    return rules + among(trump.cards, (extreme,))


@means
def afterwards(rules: Said, rule: Said) -> Said:
    if not all(isinstance(clause, Transform | Filter) for clause in rules):
        raise Senseless
    return rules + without_fragments(rule)


@means
def turned_so(pick: Said) -> Said:
    if pick != (LOWEST,):
        raise Senseless
    return pick


@means
def best_of_trumps(rules: Said, pick: Said, test: Condition | None = None) -> Said:
    """In "spades are trumps, and the highest spade wins", the other cards are not out."""
    match as_trump(rules[-1]), pick:
        case Trump(cards, True), (Filter(same, True), Extreme() as aim) if alike(cards, same):
            if test is None or (test.sets == (cards,) and test != Played(cards, "no")):
                return among_trumps(rules, aim)
    raise Senseless


@means
def worth_its_distance(link: str, target: Target, end: str = "high") -> Said:
    return distance(end.startswith("low"), target)
