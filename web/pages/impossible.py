"""Impossible Poker: the page, the cards and the RuleMaster's part. turns.py has the words."""

import itertools
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulelang.cards import INDEX, Card, parse_cards
from rulelang.checker.crib import crib
from rulelang.errors import GameError
from rulelang.games.driver import Role, Who
from rulelang.impossible import actions, score, telling
from rulelang.impossible.engine import Table
from rulelang.impossible.guesses import Difference, closeness
from rulelang.impossible.review import review
from rulelang.impossible.story import Happening, Round
from rulelang.impossible.view import View
from rulelang.wording import listed

from .render import confirm, render, sheet, stack_text
from .visits import CLOSE, Fields, Handler, Here, Page, Reply, moment, require_current

_closeness = lru_cache(maxsize=128)(closeness)


class Now(NamedTuple):
    """The one thing to do, and who is awaited."""

    headline: str
    detail: str
    is_yours: bool = False


def table_of(here: Here) -> Table:
    if here.plan.phase != "playing" or here.plan.choices.game != "impossible":
        raise GameError("No game of Impossible Poker is being played here now.")
    table: Table = here.table
    return table


def view_for(here: Here) -> View:
    table = table_of(here)
    if here.seat is None:
        return table.view()
    view = table.view(here.name)
    return table.view(Role.RULEMASTER) if here.name == view.settings.rulemaster else view


def page(here: Here) -> Page:
    view = view_for(here)
    waiting = view.referred[0] if view.referred and view.viewer is Role.RULEMASTER else None
    guess = waiting and waiting.guessed
    near = waiting and guess and view.secret and _closeness(view.secret, guess, waiting.table)
    html = render(
        "impossible/screen" if here.is_screen else "impossible/phone",
        here=here,
        view=view,
        at=moment(here, view),
        now=_now(view, is_shared=bool(here.seats) and not here.seat),
        is_rulemaster=view.viewer is Role.RULEMASTER,
        hand=sorted(
            {*view.hand, *filter(None, [view.down.get(view.you or "")])}, key=INDEX.__getitem__
        ),
        told=list(_told(view)),
        telling=telling,
        show=stack_text,
        waiting=waiting,
        near=near,
        looking_back=_looking_back(table_of(here)) if view.over else (),
        wins=score.wins(view),
        next_rulemaster=score.next_rulemaster(view),
    )
    return Page(f"Impossible Poker, table {here.plan.code}", html, live=True)


@lru_cache(maxsize=32)
def _looking_back(table: Table) -> list[tuple[str, Difference | None]]:
    view = table.view()
    return list(telling.looking_back(view, review(view)))


def _told(view: View) -> Iterator[tuple[int, int, str, Happening]]:
    """All but the rounds, each with its place, the round before it, and its sort."""
    after = 0
    for place, item in enumerate(view.story):
        if isinstance(item, Round):
            after = item.number
        else:
            yield place, after, type(item).__name__.lower(), item


def _now(view: View, *, is_shared: bool) -> Now:
    if view.over:
        return Now(telling.outcome(view), "")
    you, rulemaster = view.you, view.settings.rulemaster or "the RuleMaster"
    # The bots move only after the people have.
    awaited = [who for who in view.waiting_for if who not in view.bots] or view.waiting_for
    others = [rulemaster if w is Role.RULEMASTER else str(w) for w in awaited if w != you]
    names = others if len(others) < 5 else [*others[:3], f"{len(others) - 3} others"]
    waiting = f"Waiting for {listed(names)}." if others else "It is your move."
    if view.viewer is Role.RULEMASTER and Role.RULEMASTER in view.waiting_for:
        if view.referred:
            return Now(f"{view.referred[0].player} needs your ruling", "", True)
        if view.rounds_left:
            return Now("Stack the round", "Every card is in.", True)
        return Now("Reveal the secret", "Nobody has a guess left.", True)
    if any(turn.player == you for turn in view.referred):
        return Now(f"Over to {rulemaster}", "Your turn is with the RuleMaster.")
    if you in view.bots:
        return Now("A bot is playing for you", waiting)
    if you in view.waiting_for:
        if not view.rounds_left:
            is_paid = view.guess_costs[you or ""] == "token"
            return Now(
                "One more, for a token?" if is_paid else "Make your last guess", waiting, True
            )
        if view.ask_costs[you or ""] == "inquiry":
            return Now(
                "Ask or guess, for free", "It is an inquiry. Then play your next card.", True
            )
        return Now("Play a card", waiting, True)
    if you in view.sitting_out:
        return Now("You are sitting this round out", waiting)
    if not view.rounds_left:
        return Now("Last guesses", waiting)
    if you in view.down:
        return Now("Your card is in", waiting)
    headline = "Inquiry: ask or guess, for free" if view.is_inquiry else "Everyone plays a card"
    return Now(headline, waiting, is_shared)


def act(
    here: Here, fields: Fields, action: actions.Action, actor: Who | None = None
) -> View | None:
    view = view_for(here)
    require_current(moment(here, view), fields)
    if actor is None:
        actor = view.viewer if here.name else Role.TABLE
    return table_of(here).act(actor, action)


def _anyone(here: Here) -> Who:
    """For what any player may do, a shared phone or the host's acts as the table."""
    here.require_seat()
    view = view_for(here)
    if not here.visitor.is_host and not any(
        seat.name in (*view.players, view.settings.rulemaster) for seat in here.seats
    ):
        raise GameError("Only those who are in the game can do that.")
    return view.viewer


def _cards(fields: Fields) -> tuple[Card, ...]:
    return parse_cards(fields.all("card"))


def _fixes(fields: Fields) -> int | None:
    return fields.number("round", 0, 52, 0) or None


def _play(here: Here, fields: Fields) -> Reply | None:
    if len(cards := _cards(fields)) != 1:
        raise GameError("Tap one card.")
    act(here, fields, actions.Play(cards[0]))
    return CLOSE if fields["sheet"] else None


def _stack(here: Here, fields: Fields) -> Reply:
    view, cards = view_for(here), _cards(fields)
    if view.settings.by_hand and view.viewer is Role.RULEMASTER:
        return _placing(cards, fields)
    act(here, fields, actions.StackRound(cards, _fixes(fields)), _anyone(here))
    return CLOSE


def _placing(cards: tuple[Card, ...], fields: Fields) -> Reply:
    if len(cards) < 2:
        raise GameError("Tap the round's cards first.")
    return sheet("impossible/places", cards=cards, at=fields["at"], round=fields["round"])


def _give_stack(here: Here, fields: Fields) -> Reply:
    places = {card: fields.number(f"place of {card}", 1, 52) for card in _cards(fields)}
    tiers = itertools.groupby(sorted(places, key=places.__getitem__), places.__getitem__)
    act(here, fields, actions.GiveStack(tuple(tuple(tier) for _, tier in tiers), _fixes(fields)))
    return CLOSE


def _rule(here: Here, fields: Fields) -> None:
    yes = {"yes": True, "no": False}.get(fields["answer"])
    act(here, fields, actions.Ruling(fields["name"], yes))


def _accept(here: Here, fields: Fields) -> Reply:
    question = f"Rule that {fields['name']} is correct? That ends the game and reveals the secret."
    if asked := confirm(fields, question, "Yes, correct"):
        return asked
    act(here, fields, actions.Judge(fields["name"], True))
    return CLOSE


def _undo(here: Here, fields: Fields) -> Reply:
    require_current(moment(here, view_for(here)), fields)
    actor = _anyone(here)
    table_of(here).undo(actor)
    view = view_for(here)
    return Reply(telling.sentence(view.story[-1], view.settings, stack_text), sheet="")


def _hint(here: Here, fields: Fields) -> Reply:
    view = act(here, fields, actions.GetHint(), _anyone(here))
    assert view is not None
    return sheet("impossible/hint", hint=view.hints[-1], at=fields["at"])


def _sit_out(here: Here, fields: Fields) -> Reply:
    name = fields["name"] or here.name
    if name not in (seat.name for seat in here.seats):
        here.require_host()
    act(here, fields, actions.SitOut(name), Role.TABLE)
    return CLOSE


def _pass(here: Here, fields: Fields) -> None:
    act(here, fields, actions.Pass())


def _end(here: Here, fields: Fields) -> Reply:
    view = view_for(here)
    if view.viewer is not Role.RULEMASTER:
        here.require_lead()
    is_due = view.waiting_for == (Role.RULEMASTER,) and not view.rounds_left
    if not is_due and (asked := confirm(fields, "Give up, and reveal the secret?", "Reveal it")):
        return asked
    act(here, fields, actions.End(), Role.TABLE)
    return CLOSE


def _deck(here: Here, fields: Fields) -> Reply:
    """The 52 cards, to tap one's own, a whole round's, or those of a round to fix."""
    here.require_seat()
    view, fixes = view_for(here), _fixes(fields)
    if not view.settings.real_deck and not fixes:
        return _placing(tuple(filter(None, view.down.values())), fields)
    old = next((played.cards for played in view.rounds if played.number == fixes), ())
    if not view.settings.real_deck:
        return _placing(old, fields)
    gone = {card for played in view.rounds for card in played.cards} - set(old)
    return sheet(
        "impossible/deck",
        at=moment(here, view),
        round=fixes or "",
        own=bool(fields["own"]),
        gone=gone,
        ticked=old or tuple(filter(None, view.down.values())),
        size=len(old) or view.cards_a_round,
    )


def _crib(here: Here, fields: Fields) -> Reply:
    view = view_for(here)
    if view.secret_text is None:
        raise GameError("Only the RuleMaster can see the secret.")
    return sheet(
        "impossible/crib", view=view, crib=view.secret and crib(view.secret, len(view.players))
    )


MOVES: dict[str, Handler] = {
    "play": _play,
    "stack": _stack,
    "give-stack": _give_stack,
    "rule": _rule,
    "accept": _accept,
    "undo": _undo,
    "hint": _hint,
    "sit-out": _sit_out,
    "pass": _pass,
    "end": _end,
}
SHEETS: dict[str, Handler] = {"deck": _deck, "crib": _crib}
