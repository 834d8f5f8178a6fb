"""The styles and topics that a secret can be asked for by. It loads quickly, for `--help`."""

from collections.abc import Iterable, Mapping
from types import MappingProxyType

from rulelang.errors import RuleLangError
from rulelang.wording import listed, quoted

STYLES: Mapping[str, str] = MappingProxyType(
    {
        "kids": "only what can be seen on the card, and no sums",
        "classic": "mostly one clear idea a rule",
        "expert": "harder ideas, and rules that build on each other",
    }
)
TOPICS: Mapping[str, str] = MappingProxyType(
    {
        "suits": "hearts, spades, diamonds and clubs",
        "colours": "red and black",
        "faces": "face cards, number cards and aces",
        "odd-even": "odd and even",
        "primes": "prime numbers",
        "multiples": "multiples, factors and square numbers",
        "arithmetic": "sums that change what cards are worth",
        "distance": "closest and farthest",
        "rank-order": "the ranks in another order",
        "other-cards": "what else is played in the round",
        "conditions": "rules that start with if",
    }
)
_SPELLINGS = {"color": "colours", "colors": "colours"} | {
    name[:-1]: name for name in TOPICS if name.endswith("s")
}


def style_named(name: object) -> str:
    if isinstance(name, str) and (style := name.strip().lower()) in STYLES:
        return style
    raise RuleLangError(f"A style is {listed(list(STYLES), 'or')}, not {quoted(name)}.")


def topics_named(names: object) -> frozenset[str]:
    """One topic may stand for a list of one, and commas may join several."""
    if isinstance(names, str) or not isinstance(names, Iterable):
        names = [names]
    parts = (part for n in names for part in (n.split(",") if isinstance(n, str) else [n]))
    return frozenset(map(_topic_named, parts))


def _topic_named(name: object) -> str:
    if isinstance(name, str):
        topic = "-".join(name.lower().replace("_", " ").split())
        if (topic := _SPELLINGS.get(topic, topic)) in TOPICS:
            return topic
    raise RuleLangError(f"There is no topic {quoted(name)}. The topics are {listed(list(TOPICS))}.")
