"""A game of Impossible Poker as it is told: its story, and the review at its end."""

from collections.abc import Iterable

from rulelang.games.store import SavedGame
from rulelang.impossible import engine, telling
from rulelang.impossible.guesses import Difference
from rulelang.impossible.review import review
from rulelang.impossible.story import Fix, Happening, Hint, Round, TakenBack
from rulelang.impossible.view import View
from rulelang.impossible.wording import Offer
from rulelang.language.ruleset import one_line
from rulelang.ranking.compiler import stack_text

from .. import terminal
from ..render import cards_json, numbered, why_text
from ..saved import Record
from ..terminal import say, show_stack


def record(saved: SavedGame) -> Record:
    view = engine.resume(saved).view()
    details: dict[str, object] = {
        "cooperative": view.settings.cooperative,
        "helpful": view.settings.helpful,
        "rounds": [
            {"cards": cards_json(played.cards), "ranking": stack_text(played.stack)}
            for played in view.rounds
        ],
        "turns": [
            {
                "round": turn.after,
                "player": turn.player,
                "action": turn.action,
                "text": turn.text,
                "answer": turn.answer,
                "rules_right": turn.rules_right,
            }
            for turn in view.turns
        ],
        "hints": [telling.hint(hint, stack_text) for hint in view.hints],
        "corrections": [
            telling.sentence(item, view.settings, stack_text)
            for item in view.story
            if isinstance(item, Fix | TakenBack)
        ],
        "tokens": view.tokens,
        "rules": view.secret_text and view.secret_text.split("\n"),
    }
    ending = ["", "The secret:", secret(view)] if view.over else []
    return Record(details, [*story(view, view.story), f"Tokens: {tokens(view)}", *ending])


def tokens(view: View) -> str:
    return ", ".join(f"{player} {count}" for player, count in view.tokens.items())


def secret(view: View) -> str:
    return (
        numbered(view.secret) if view.secret else view.secret_text or "(the RuleMaster's to tell)"
    )


def crib(view: View) -> str:
    """The secret, and the reasons for the last stack."""
    parts = [f"The secret:\n{secret(view)}"]
    if view.secret and view.rounds:
        last = view.rounds[-1]
        parts.append(f"Round {last.number}, from the top:\n{why_text(view.secret, last.cards)}")
    return "\n\n".join(parts)


def line(view: View, item: Happening) -> str:
    return telling.sentence(item, view.settings, show_stack)


def story(view: View, items: Iterable[Happening]) -> list[str]:
    return [("" if isinstance(item, Round) else "  ") + line(view, item) for item in items]


def hint(item: Hint) -> str:
    return telling.hint(item, show_stack) + " `hint` again tells more." * (item.kind != "rule")


def offer(offered: Offer) -> str:
    return one_line(offered.rules) + (f"  ({offered.note})" if offered.note else "")


def both_ways(difference: Difference) -> str:
    return f"secret: {show_stack(difference.secret)}\nguess:  {show_stack(difference.guess)}"


def reveal(view: View) -> None:
    say()
    say(telling.outcome(view), "bold green" if view.winner else "bold")
    say("The secret was:")
    say(secret(view), "bold", indent=2)
    with terminal.waiting("Looking back"):
        found = review(view)
    for sentence, difference in telling.looking_back(view, found):
        say(sentence)
        if difference:
            say(both_ways(difference), indent=2)
