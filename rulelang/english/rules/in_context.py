"""Words whose meaning depends on the other sentences: "aces are low", "it goes backwards"."""

import re
from collections.abc import Iterator, Sequence

from rulelang.cards import ACE, KING, RANKS
from rulelang.english.rules.ambiguity import is_as_printed
from rulelang.english.rules.clauses import AS_USUAL, Beats, Clause, Remark, Said
from rulelang.english.rules.examples import as_trump
from rulelang.english.rules.splitting import Sentence
from rulelang.errors import RuleError
from rulelang.language.combine import alike, may_overlap
from rulelang.language.measures import RankOrder
from rulelang.language.node import walk
from rulelang.language.printer import rule_text
from rulelang.language.sets import ALL, Rank
from rulelang.language.transforms import Transform, Worth
from rulelang.language.tree import (
    HIGHEST,
    LOWEST,
    Aim,
    Among,
    Filter,
    If,
    Rule,
    SuitOrder,
    TieBreak,
    Trump,
    flattened,
)

Spoken = Sequence[tuple[Sentence, Said]]
_USUAL_ORDER = RankOrder(ALL, tuple(reversed(RANKS)))
# "Aces are worth 1" undoes an earlier bonus, and "aces are low" does not.
_USUAL_ENDS: dict[Clause, str] = {
    Worth(Rank(ACE), ACE): r"(?i)\baces?\b\D{0,20}\blow",
    Worth(Rank(KING), KING + 1): r"(?i)\bkings?\b\D{0,20}\bhigh\b",
}
_INSISTS = r"(?i)\b(but|except|however|(al)?though|yet|always|still|stays?|remains?|regardless)\b"
_UPWARDS = r"(?i)\b(to (high|hi|big|large)|ascending|increasing|lowest up)"
_SAYS_USUAL = r"(?i)\b(usual|normal|standard|natural|ordinary|regular)"
_ENDS = {*_USUAL_ENDS, Worth(Rank(ACE), KING + 1)}
_ONLY_A_DIRECTION = r"(?i)(?!.*\b(within|each|then)\b).*\b(to (high|hi|big|large)|ascending|first)"
_SAYS_ONLY = r"(?i)\b(only|just|must|need|have to|has to|unless|nothing|none)\b"
_TURNS = "revers|backward|flip|invert|upside down"
# The vaguer the words, the more kinds of rule they could be about.
_CAN_TURN_OVER = (
    (_TURNS, Aim | SuitOrder | Beats),
    (rf"\b(it|it's|its|things)\b[\w ]{{0,12}}({_TURNS})|({_TURNS})\w* it\b", Trump | TieBreak),
    ("(other|wrong) way|opposite", Aim | SuitOrder | Beats | Trump | Filter | Transform | TieBreak),
)


def in_context(spoken: Spoken) -> Spoken:
    """What each sentence adds to the others. Raises RuleError if they leave it in doubt."""
    clauses = [clause for _, said in spoken for clause in said]
    for sentence, said in spoken:
        for doubt_of in (_listed_which_way, _usual_way_up, _undone, _best_trump):
            if doubt := doubt_of(sentence, said, clauses):
                raise RuleError([sentence.problem(doubt)])
    new: list[tuple[Sentence, Said]] = []
    for sentence, said in spoken:
        before = [clause for _, earlier in new for clause in earlier]
        new.append((sentence, tuple(_past_defaults(sentence, said, before, clauses))))
    says_more = any(not isinstance(clause, Remark) for _, said in new for clause in said)
    return new if says_more else spoken


def without_usual_ends(text: str, rules: Sequence[Rule]) -> list[Rule]:
    """After a bonus, a plain "aces are low" is a rule, but a player may mean only a reminder."""
    return [rule for rule in rules if not _may_only_remind(text, rule, rules)]


def _past_defaults(
    sentence: Sentence, said: Said, before: Sequence[Clause], clauses: Sequence[Clause]
) -> Iterator[Clause]:
    for at, clause in enumerate(said):
        is_repeat = isinstance(clause, Worth) and clause in said[at - 1 : at]
        is_usual = clause == _USUAL_ORDER and not is_as_printed(said, [sentence])
        if isinstance(clause, Worth) and _may_only_remind(sentence.text, clause, clauses):
            is_usual = not _follows_a_change(clause, [*before, *said[:at]])
        yield AS_USUAL if is_usual or is_repeat else clause


def _may_only_remind(text: str, end: Clause, clauses: Sequence[Clause]) -> bool:
    if not isinstance(end, Worth) or end not in _USUAL_ENDS or re.search(_INSISTS, text):
        return False
    # Beside "face cards are worth 10", "kings are high" is an exception.
    return bool(re.search(_USUAL_ENDS[end], text)) and not any(
        isinstance(other, Worth | RankOrder) and may_overlap(other.cards, end.cards)
        for other in clauses
        if other not in _USUAL_ENDS
    )


def _follows_a_change(end: Worth, before: Sequence[Clause]) -> bool:
    """Any change may lift some other card past the kings."""
    reach = ALL if end.number > KING else end.cards
    rules = [c for c in before if isinstance(c, Rule) and c not in (*_USUAL_ENDS, _USUAL_ORDER)]
    return any(
        isinstance(rule, Transform) and may_overlap(rule.cards, reach) for rule in flattened(rules)
    )


def _usual_way_up(sentence: Sentence, said: Said, clauses: Sequence[Clause]) -> str | None:
    """With "as usual" or "aces high", "low to high" may only list the ranks from the worst."""
    rules = flattened([clause for clause in said if isinstance(clause, Rule)])
    if not re.search(_UPWARDS, sentence.text) or not any(
        (rule.aim if isinstance(rule, Among) else rule) == LOWEST for rule in rules
    ):
        return None
    if not re.search(_SAYS_USUAL, sentence.text) and _ENDS.isdisjoint(clauses):
        return None
    return (
        'This could mean "lowest wins", or list the usual order, in which "highest wins". '
        "Say one of those."
    )


def _listed_which_way(sentence: Sentence, said: Said, clauses: Sequence[Clause]) -> str | None:
    """By itself, "low to high" may be the heading of an order on another line."""
    if said != (LOWEST,) or not re.match(_ONLY_A_DIRECTION, sentence.text):
        return None
    nodes = (node for clause in clauses if isinstance(clause, Rule) for node in walk(clause))
    if not any(isinstance(node, SuitOrder | RankOrder) for node in nodes):
        return None
    return (
        'This could mean "lowest wins", or say which way the order is listed. '
        'Say "lowest wins", or put it in one sentence with the order.'
    )


def _undone(sentence: Sentence, said: Said, clauses: Sequence[Clause]) -> str | None:
    """Going backwards is "lowest wins" only where nothing else could be what is turned over."""
    for rule in said:
        if not isinstance(rule, If) or LOWEST not in rule.then + rule.otherwise:
            continue
        others = [*map(as_trump, clauses), *rule.then, *rule.otherwise]
        others.pop(-1 - others[::-1].index(LOWEST))
        for words, kinds in _CAN_TURN_OVER:
            turned = [other for other in others if isinstance(other, kinds) and other != HIGHEST]
            if turned and re.search(words, sentence.text, re.IGNORECASE):
                return (
                    "Beside the other rules, it is not clear what is turned over. "
                    'Say what wins then, as in "if a king is played, highest wins".'
                )
    return None


def _best_trump(sentence: Sentence, said: Said, clauses: Sequence[Clause]) -> str | None:
    """Where hearts are trumps, "the lowest heart wins" may not mean that the rest are out."""
    if re.search(_SAYS_ONLY, sentence.text):
        return None
    trumps = [c for c in map(as_trump, clauses) if isinstance(c, Trump) and c.first]
    for rule in flattened([clause for clause in said if isinstance(clause, Rule)]):
        for trump in trumps:
            if isinstance(rule, Filter) and rule.keeps and alike(rule.cards, trump.cards):
                one, other = rule_text(trump), rule_text(rule)
                return f'That could be "{one}" or "{other}". Say one of those.'
    return None
