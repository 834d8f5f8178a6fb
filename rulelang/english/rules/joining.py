"""What two things said in a row come to: both, an example of the first, or an exception."""

from collections.abc import Iterator
from dataclasses import replace

from rulelang.cards import KING
from rulelang.english.parser.meanings import Ambiguous
from rulelang.english.rules.bands import Band
from rulelang.english.rules.clauses import (
    AS_USUAL,
    EXAMPLE,
    FIRST,
    FRAGMENT,
    UNSCOPED,
    USUAL_ORDER,
    Beats,
    Clause,
    Remark,
    Said,
)
from rulelang.english.rules.examples import (
    as_trump,
    is_example,
    past_examples,
    require_no_total_explained,
    unmarked,
)
from rulelang.errors import Senseless
from rulelang.language.combine import alike, may_overlap, opposite, without
from rulelang.language.measures import Measure, RankOrder, Wrapped
from rulelang.language.printer import rule_text
from rulelang.language.sets import ALL, Rank
from rulelang.language.transforms import Mirror, Transform, Worth
from rulelang.language.tree import HIGHEST, Aim, Among, Extreme, Filter, If, Rule, Trump


def without_fragments(said: Said) -> Said:
    return tuple(clause for clause in said if clause != FRAGMENT)


def join(left: Said, kind: str, right: Said) -> Said | Ambiguous:
    # "Low cards and hearts get +2" does not start with a rule, nor "no hearts: lowest wins".
    if left[-1] == FRAGMENT and kind in ("and", "colon"):
        raise Senseless
    left = without_fragments(left)
    # "But then" may bring in an exception, yet what follows it decides later.
    kind, is_later = ("but", True) if kind == "later" else (kind, False)
    opens = kind == "so" or (kind in ("aside", "colon") and _may_illustrate(left, right))
    marked = (EXAMPLE, *right) if opens and right[0] != EXAMPLE else right
    new = past_examples(left, marked, is_sure=kind not in ("and", "also", "then", "but", "above"))
    if not without_fragments(new):
        return left if left[-1] == EXAMPLE else (*left, EXAMPLE)
    kind = kind if len(new) == len(unmarked(right)) else "comma"
    left, right = (left[:-1] if left[-1] == EXAMPLE else left), new
    if _names_an_end(left[-1], kind, right):
        return left
    if _only_illustrates(left, kind, without_fragments(right)):
        return left
    if kind == "so":
        raise Senseless('What follows "so" is not an example of the rule before it.')
    if kind == "otherwise":
        _require_plain_otherwise(left, without_fragments(right))
    _require_no_gloss(left, right)
    if (
        right[:1] == (UNSCOPED,)
        and isinstance(before := left[-1], Transform)
        and before.cards != ALL
    ):
        # "Double the hearts, then add the digits" may still be about the hearts.
        narrowed = (replace(c, cards=before.cards) if isinstance(c, Measure) else c for c in right)
        return Ambiguous([left + right, (*left, *narrowed)])
    if kind == "above" or (
        kind == "but" and not is_later and isinstance(as_trump(right[0]), Trump)
    ):
        right = _ahead_of(left, right)
    if kind == "but":
        return Ambiguous([left + right, *_as_exception(left, right)])
    return left + right


def _ahead_of(left: Said, right: Said) -> Said:
    """In "hearts win but kings rank last", the king of hearts ranks last."""
    is_rival = any(isinstance(clause, Band | Beats) for clause in left)
    return (FIRST, *right) if is_rival and isinstance(right[0], Band | Beats) else right


def _may_illustrate(left: Said, right: Said) -> bool:
    return any(is_example(clause, left, any) for clause in unmarked(right)[:1])


def _names_an_end(order: Clause, kind: str, right: Said) -> bool:
    """Whether the words only say which rank is the best or the worst of the order before."""
    if isinstance(order, RankOrder | Wrapped):
        match right:
            case (Extreme(),) if kind == "aside":
                raise Senseless  # In "… 3, 2 (lowest)" it marks the two, and is no aim.
            case (Among(Rank(), Extreme()),):
                raise Senseless  # "With aces high" gives the aces no aim of their own.
            case (Worth(Rank(rank), number),) if number in (0, 1, KING + 1) and kind != "but":
                end = KING if number > KING else 1
                if order.of(rank) == KING + 1 - end:
                    raise Senseless  # "Aces high" rules out the order with the aces low.
                return order.of(rank) == end
    return False


def _only_illustrates(left: Said, kind: str, right: Said) -> bool:
    """Whether the words only repeat the rule before, or give examples that hold for every suit."""
    explains = kind in ("so", "aside", "colon")
    if explains and set(right) <= set(left):
        return True
    if not isinstance(left[-1], Transform if explains else Mirror | Measure):
        return False
    return all(is_example(clause, left, all) for clause in right)


def _require_plain_otherwise(left: Said, right: Said) -> None:
    """Without an "if", "otherwise" may only bring in the aim for the cards that are left."""
    if any(isinstance(clause, If) for clause in left) or len(right) != 1:
        raise Senseless
    for rule in left:
        if isinstance(rule, Filter) and rule.keeps:
            raise Senseless(
                f'With "{rule_text(rule)}" no other card ever wins. If one should when there '
                f'are none of those, say "{rule_text(Trump(rule.cards))}".'
            )
    if right[0] in (HIGHEST, AS_USUAL, USUAL_ORDER):
        return
    if not isinstance(right[0], Aim):
        raise Senseless('"Otherwise" needs an "if" before it.')
    if any(isinstance(clause, Trump | Beats) for clause in left):
        aim = rule_text(right[0])
        raise Senseless(
            f'Does "{aim}" order the trumps too? If so, say "and {aim}". '
            f'If not, name the others: "among black cards, {aim}".'
        )


def _require_no_gloss(left: Said, right: Said) -> None:
    """In "hearts are trump, the highest heart wins" the second half may only explain the first."""
    require_no_total_explained(left[-1], right)
    if only := only_as_a_trump(left, right):
        raise Senseless(
            f'That could be "{rule_text(Trump(only.cards))}" or "{rule_text(only)}". '
            "Say one of those."
        )
    match right:
        case (Filter(cards, True), aim, *_) if isinstance(aim, Aim):
            for clause in left:
                top = clause.over if isinstance(clause, Beats) else None
                top = clause.cards if isinstance(clause, Trump) and clause.first else top
                if top and alike(top, cards):
                    raise Senseless(
                        f'That could be "{rule_text(Trump(cards))}" or '
                        f'"{rule_text(Filter(cards, True))}". Say one of those.'
                    )


def only_as_a_trump(left: Said, right: Said) -> Filter | None:
    """In "the lowest club wins, clubs come first", the filter that the first half seemed to be."""
    match left[-2:], as_trump(right[0]):
        case (Filter(cards, True) as only, aim), Trump(top, True) if isinstance(aim, Aim):
            return only if alike(cards, top) else None
    return None


def _as_exception(left: Said, right: Said) -> Iterator[Said]:
    """The readings in which what follows "but" replaces the rule before, where both apply."""
    *start, rule = left
    exception, *rest = right[1:] if right[0] == FIRST else right
    rule, exception = as_trump(rule), as_trump(exception)
    if isinstance(rule, Aim | Among | Remark | Beats):
        return
    if isinstance(exception, If) and not exception.otherwise:
        if any(_same_family(rule, other) for other in exception.then):
            yield (*start, replace(exception, otherwise=(rule,)), *rest)
    elif isinstance(rule, Transform | Filter) and isinstance(exception, Transform | Trump):
        keeps = isinstance(rule, Filter) and rule.keeps
        touched = opposite(rule.cards) if keeps else rule.cards
        contradicts = isinstance(rule, Filter) == isinstance(exception, Trump)
        if (
            contradicts
            and not isinstance(exception, Worth)
            and may_overlap(touched, exception.cards)
        ):
            spared = without(touched, exception.cards)
            narrowed = Filter(spared, False) if keeps else replace(rule, cards=spared)
            yield (*start, narrowed, *right)


def _same_family(one: Rule, other: Rule) -> bool:
    return type(one) is type(other) or (isinstance(one, Transform) and isinstance(other, Transform))
