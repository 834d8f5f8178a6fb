"""What each rule is about, as a RuleMaster would ask for it or ban it."""

from collections.abc import Iterable
from functools import lru_cache

from rulelang.cards import Card
from rulelang.language.ideas import Idea
from rulelang.language.measures import Remainder
from rulelang.language.node import Node, walk
from rulelang.language.sets import FACE, NUMBER, Multiples, Named, OneCard, Rank, Squares
from rulelang.language.transforms import Mirror, Worth
from rulelang.language.tree import Distance, Rule

_SUMS = Idea.ADDING, Idea.SUBTRACTING, Idea.MULTIPLYING, Idea.DIVIDING, Idea.DIGITS, Idea.TOTAL
_OF_IDEA = dict.fromkeys((*_SUMS, Idea.FIXING), "arithmetic") | {
    Idea.RANK_ORDER: "rank-order",
    Idea.SPELLING: "rank-order",
    Idea.PARITY: "odd-even",
    Idea.MULTIPLES: "multiples",
    Idea.DISTANCE: "distance",
    Idea.CONDITION: "conditions",
}
_OF_TRAIT = {"suit": "suits", "colour": "colours"}


@lru_cache(maxsize=4096)
def topics_of(rule: Rule) -> frozenset[str]:
    of_ideas = (topic for node in walk(rule) for topic in _own_topics(node))
    of_traits = (_OF_TRAIT[node.own_trait] for node in walk(rule) if node.own_trait in _OF_TRAIT)
    return frozenset((*of_ideas, *of_traits, *["other-cards"] * rule.reads_round))


def _own_topics(node: Node) -> Iterable[str]:
    """Those of its ideas, except where a RuleMaster would file it under something else."""
    match node:
        case Worth(Rank()):
            return ["rank-order"]
        case Mirror():
            return ["arithmetic", "rank-order"]
        case Remainder():
            return ["arithmetic"]
        case Distance(_, "average"):
            return ["arithmetic", "distance"]
        case Multiples() | Squares():
            return ["multiples"]
        case Named("prime"):
            return ["primes"]
        case Named() if node in (FACE, NUMBER):
            return ["faces"]
        case Rank(rank) | OneCard(Card(rank)):
            return [] if 2 <= rank <= 10 else ["faces"]
    return [_OF_IDEA[idea] for idea in node.ideas if idea in _OF_IDEA]
