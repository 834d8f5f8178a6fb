"""A game as lines of the terminal."""

from collections.abc import Iterable, Mapping

from rulelang.liars import telling
from rulelang.liars.story import Happening, Opening, Round
from rulelang.liars.view import TableView

from ..terminal import show_cards


def counts_line(counts: Mapping[str, int]) -> str:
    return (
        "Cards: " + ", ".join(f"{name} ({count or 'out'})" for name, count in counts.items()) + "."
    )


def due_line(view: TableView, you: str | None) -> str:
    """What the game is waiting for."""
    if view.turn is None:
        return f"{telling.outcome(view.winners, you)}."
    if view.caller:
        return f"Type the {view.total} cards shown."
    if view.bids:
        return f"{view.turn} to {choice(view)}."
    return f"{telling.does(view.turn, 'open', you)}."


def choice(view: TableView) -> str:
    """What the player whose turn it is may do."""
    if not view.bids:
        return "open with a bid"
    return "raise or call" if view.raises else "call, as no bid is higher"


def shown_lines(done: Round) -> list[str]:
    if not done.hands:
        return [f"Shown: {show_cards(done.cards)}"] if done.cards else []
    return [f"{name}: {show_cards(hand)}" for name, hand in done.hands.items() if hand]


def verdict_lines(done: Round, you: str | None) -> list[str]:
    return [telling.verdict(done, show_cards), telling.fate(done, you)]


def history_lines(story: Iterable[Happening], you: str | None) -> list[str]:
    """Every round so far, up to the last in which something has happened."""
    lines, heading = [], []
    for item in story:
        if isinstance(item, Opening):
            heading = [f"Round {item.number}"]
            continue
        if isinstance(item, Round):
            told = shown_lines(item) + verdict_lines(item, you)
        else:
            told = [telling.sentence(item, you)]
        lines += [*heading, *(f"  {line}" for line in told)]
        heading = []
    return lines
