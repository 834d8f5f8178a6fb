"""Rule sets and rounds, as several commands show them."""

from collections.abc import Sequence

from rulelang import Card, Ranker, Ranking, RuleSet
from rulelang.ranking.why import why

from .terminal import show_card, show_stack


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


def why_text(rules: RuleSet, cards: Sequence[Card]) -> str:
    """The round from the top down: what each card comes to, and between two, what decides."""
    found = why(rules, cards)
    lines = [*found.remarks]
    for row in found.cards:
        lines.append(f"{row.place}. {show_card(row.card):>3}  {'; '.join(row.steps)}".rstrip())
        lines += [f"      {row.against_next}"] * bool(row.against_next)
    return "\n".join(lines)


def why_json(rules: RuleSet, cards: Sequence[Card]) -> dict[str, object]:
    """The cards are in the order given."""
    found = why(rules, cards)
    keys = ("value", "out", "steps", "place", "against_next")
    rows = sorted(found.cards, key=lambda row: cards.index(row.card))
    return {
        "why": [{"card": str(row.card)} | {key: getattr(row, key) for key in keys} for row in rows],
        "remarks": found.remarks,
    }
