"""Rule sets and rounds, as several commands show them."""

from collections.abc import Sequence

from rulelang import Card, Ranker, Ranking, RuleSet

from .terminal import show_stack


def rule_lines(rules: RuleSet) -> list[str]:
    return str(rules).split("\n")


def numbered(rules: RuleSet) -> str:
    lines = rule_lines(rules)
    return (
        lines[0]
        if len(lines) == 1
        else "\n".join(f"{n}. {line}" for n, line in enumerate(lines, 1))
    )


def stack_of(rules: RuleSet, cards: Sequence[Card]) -> str:
    return show_stack(Ranker(rules)(cards).tiers)


def both_ways(cards: Sequence[Card], *named: tuple[str, RuleSet]) -> str:
    """One round, stacked by each rule set."""
    column = max(len(name) for name, _ in named) + 2
    return "\n".join(f"{name + ':':{column}}{stack_of(rules, cards)}" for name, rules in named)


def cards_json(cards: Sequence[Card] | None) -> list[str] | None:
    return None if cards is None else list(map(str, cards))


def ranking_json(ranking: Ranking) -> dict[str, object]:
    return {
        "ranking": str(ranking),
        "tiers": list(map(cards_json, ranking.tiers)),
        "winners": cards_json(ranking.winners),
    }
