"""Liar's Poker: the page, and a picker that offers only the bids that raise."""

from collections.abc import Iterable

from rulelang import GameError, parse_cards
from rulelang.cards import RANK_LETTERS
from rulelang.games.driver import Who
from rulelang.games.night import Night
from rulelang.liars import Bid, actions, odds, odds_table, parse_bid, telling
from rulelang.liars.bids import LADDER, Kind, found
from rulelang.liars.engine import Table
from rulelang.liars.view import TableView
from rulelang.wording import listed

from .render import cards_text, render, sheet
from .visits import CLOSE, Fields, Handler, Here, Now, Offer, Page, Reply

# Each bid's kind, and the one or two things that are then picked.
_PATHS = {
    bid: (kind.value, *(RANK_LETTERS[rank] for rank in ranks), *filter(None, [suit]))
    for (kind, ranks, suit), bid in LADDER.items()
}
_BID, _AFTER_SHOWDOWN, _UNWATCHED = 1.2, 5.0, 0.25
_STEPS = {
    Kind.TWO_PAIR.value: ("The higher pair", "The lower pair"),
    Kind.FLUSH.value: ("Which suit?",),
    Kind.STRAIGHT.value: ("Its top card",),
    Kind.FULL_HOUSE.value: ("The three", "The pair"),
    Kind.STRAIGHT_FLUSH.value: ("Its top card", "Which suit?"),
}


def _table(here: Here) -> Table:
    if not isinstance(table := here.night.table, Table):
        raise GameError("No game of Liar's Poker is being played here now.")
    return table


def _view(here: Here) -> TableView:
    return _table(here).view(here.viewer)


def page(here: Here) -> Page:
    view = _view(here)
    chance = None
    if here.choices.odds and view.standing and view.hand:
        chance = odds(view.standing, hand=view.hand, total=view.total)
    last = view.rounds[-1] if view.rounds else None
    html = render(
        "liars/screen" if here.is_screen else "liars/phone",
        here=here,
        view=view,
        speaker=(speaker := _speaker(here)),
        may_call=bool(speaker) and _table(here).allows(speaker or "", actions.Challenge()),
        may_let_go=bool(view.you) and _table(here).allows(view.viewer, actions.Pass()),
        news=telling.news(view),
        now=_now(view),
        kinds={kind.value: False for kind in Kind} | {_PATHS[bid][0]: True for bid in view.raises},
        chance=chance,
        last=last,
        counting=found(last.bid, last.cards) if last else (),
        telling=telling,
        show=cards_text,
    )
    return Page(f"Liar's Poker, table {here.plan.code}", html, live=True)


def menu(here: Here) -> str:
    return ""


def going_on_without(here: Here, name: str) -> list[Offer]:
    return []


def ending() -> Offer:
    return Offer("to-lobby", "Stop this game")


def bot_pause(night: Night) -> float:
    view = night.view
    assert isinstance(view, TableView)
    if all(name in view.bots for name, count in view.counts.items() if count):
        return _UNWATCHED
    return _AFTER_SHOWDOWN if view.rounds and not view.bids else _BID


def _now(view: TableView) -> Now:
    you = view.you
    if view.over:
        return Now(f"{telling.outcome(view.winners, you)}!", "")
    said = telling.sentence(view.bids[-1], you) if view.bids else f"{view.total} cards are in play."
    if view.caller:
        return Now(f"{telling.does(view.caller, 'call', you)}: show the cards", said, True)
    if you in view.bots:
        return Now("A bot is playing for you", said)
    if you == view.turn:
        choice = "Raise or call" if view.raises else "Only a call is left"
        return Now(choice if view.bids else "Open with a bid", said, True)
    if you in view.waiting_for:
        return Now("Call, or let it go", said, True)
    return Now(f"Waiting for {listed(view.waiting_for)}", said)


def _act(here: Here, fields: Fields, action: actions.Action, actor: Who | None = None) -> Reply:
    table = _table(here)
    here.require_current(fields)
    table.act(actor or here.name, action, here.night.tap)
    return CLOSE


def _speaker(here: Here) -> str | None:
    """Real cards are no secret of the phone's, so a shared one speaks for whoever's turn it is."""
    view = _view(here)
    is_theirs = view.settings.real_deck and view.turn in here.names
    return here.holder or (view.turn if is_theirs else None)


def _picker(here: Here, fields: Fields) -> Reply:
    here.require_seat()
    view, path = _view(here), tuple(filter(None, fields["path"].split("/")))
    here.require_current(fields)
    choices: dict[str, list[Bid]] = {}
    for bid in view.raises:
        if path and _PATHS[bid][: len(path)] == path and len(_PATHS[bid]) > len(path):
            choices.setdefault(_PATHS[bid][len(path)], []).append(bid)
    if not choices:
        raise GameError("No bid of that kind raises the last one.")
    table = odds_table(hand=view.hand, total=view.total) if here.choices.odds else None

    def chance(bids: Iterable[Bid]) -> str:
        return telling.percent(max(map(table.__getitem__, bids))) if table else ""

    options = [
        (label, bids[0] if len(_PATHS[bids[0]]) == len(path) + 1 else None, chance(bids))
        for label, bids in choices.items()
    ]
    step = _STEPS.get(path[0], ("Which rank?",))[len(path) - 1]
    return sheet("liars/picker", view=view, path=path, step=step, options=options, at=fields["at"])


def _showing(here: Here, fields: Fields) -> Reply:
    here.require_seat()
    return sheet("liars/showing", size=_view(here).total, at=fields["at"])


MOVES: dict[str, Handler] = {
    "bid": lambda here, f: _act(here, f, actions.Raise(parse_bid(f["bid"])), _speaker(here)),
    "call": lambda here, f: _act(here, f, actions.Challenge(), _speaker(here)),
    "let-go": lambda here, f: _act(here, f, actions.Pass()),
    "show": lambda here, f: _act(here, f, actions.Show(parse_cards(f.all("card"))), here.actor),
    "loses": lambda here, f: _act(here, f, actions.Loses(f["name"]), here.actor),
}
SHEETS: dict[str, Handler] = {"picker": _picker, "showing": _showing}
