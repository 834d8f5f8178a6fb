"""Liar's Poker: the page, and a picker that offers only the bids that raise."""

from collections.abc import Iterable
from typing import NamedTuple

from rulelang import GameError, parse_cards
from rulelang.cards import RANK_LETTERS
from rulelang.games.driver import Who
from rulelang.games.night import Night
from rulelang.liars import Bid, actions, odds_table, parse_bid, telling
from rulelang.liars.bets import tallies
from rulelang.liars.bids import LADDER, Kind
from rulelang.liars.counting import count_up, wanted
from rulelang.liars.engine import Table
from rulelang.liars.story import Round, TakenBack
from rulelang.liars.view import TableView
from rulelang.wording import listed

from .bid_pictures import shared_picture
from .render import cards_text, render, sheet
from .visits import CLOSE, Fields, Handler, Here, MovedOn, Now, Offer, Page, Reply

# Each bid's kind, and the one or two things that are then picked.
_PATHS = {
    bid: (kind.value, *(RANK_LETTERS[rank] for rank in ranks), *filter(None, [suit]))
    for (kind, ranks, suit), bid in LADDER.items()
}
# In seconds: a bot's wait before it bids, and the parts of a showdown.
_BID, _BETTING, _READING = 1.2, 2.0, 2.0
_CALL, _HAND, _ALL_HANDS, _SUSPENSE, _VERDICT = 2.2, 1.0, 5.0, 1.3, 2.2
_STEPS = {
    Kind.HIGH_CARD.value: ("Which card?",),
    Kind.TWO_PAIR.value: ("Pick the higher pair.", "Now pick the lower pair."),
    Kind.FLUSH.value: ("Which suit?",),
    Kind.STRAIGHT.value: ("Which five in a row?",),
    Kind.FULL_HOUSE.value: ("Three of which card?", "And two of which card?"),
    Kind.STRAIGHT_FLUSH.value: ("Which five in a row?", "Which suit?"),
}


class Beats(NamedTuple):
    """The seconds into a showdown at which each hand turns, the verdict comes, and it ends."""

    hands: list[float]
    verdict: float
    end: float


def _table(here: Here) -> Table:
    if not isinstance(table := here.night.table, Table):
        raise GameError("No game of Liar's Poker is being played here now.")
    return table


def _view(here: Here) -> TableView:
    return _table(here).view(here.viewer)


def page(here: Here) -> Page:
    view, table, speaker = _view(here), _table(here), _speaker(here)
    done = view.showdown
    html = render(
        "liars/screen" if here.is_screen else "liars/phone",
        here=here,
        view=view,
        speaker=speaker,
        may_call=bool(speaker) and table.allows(speaker or "", actions.Challenge()),
        may_let_go=bool(view.you) and table.allows(view.viewer, actions.Pass()),
        news=telling.news(view),
        now=_now(view),
        kinds=tuple({bid.kind: None for bid in view.raises}),
        done=done,
        is_taken_back=isinstance(view.story[-1], TakenBack),
        turned=list(count_up(done)) if done else [],
        beats=_beats(done) if done else None,
        tallies=tallies(view.story),
        telling=telling,
        wanted=wanted,
        show=cards_text,
    )
    return Page(here.titled("Liar's Poker"), html, live=True)


def menu(here: Here) -> str:
    return ""


def going_on_without(here: Here, name: str) -> list[Offer]:
    return []


def ending() -> Offer:
    return Offer("to-lobby", "Stop this game")


def bot_pause(night: Night) -> float:
    view = night.view
    assert isinstance(view, TableView)
    done = view.showdown
    # With no hand to pick up, those who are out or watching can only be given time.
    is_being_read = view.face_down or view.only_bots_are_in
    if done and is_being_read:
        return _beats(done).end + _READING
    return _BETTING if "out" in view.standings.values() else _BID


def _beats(done: Round) -> Beats:
    """Real cards are turned over by the players themselves."""
    hands = sum(map(bool, done.hands.values()))
    if not hands:
        return Beats([0.0], 0.3, 0.3 + _VERDICT)
    gap = min(_HAND, _ALL_HANDS / hands)
    times = [_CALL + at * gap for at in range(hands)]
    verdict = times[-1] + _SUSPENSE
    return Beats(times, verdict, verdict + _VERDICT)


def _now(view: TableView) -> Now:
    you = view.you
    if view.over:
        outcome = telling.outcome(view.winners, you)
        if len(view.winners) > 1:
            return Now("It's a tie!", f"{outcome}, with the fewest cards.")
        is_alone = sum(map(bool, view.counts.values())) == 1
        return Now(f"{outcome}!", "Nobody else is left." if is_alone else "The fewest cards win.")
    is_yours = you in view.waiting_for and you not in view.bots
    if (done := view.showdown) and not (is_yours and view.settings.real_deck):
        headline = "The bid was true!" if done.holds else "The bid was a lie!"
        return Now(headline, telling.fate(done, you), is_yours)
    said = telling.sentence(view.bids[-1], you) if view.bids else f"{view.total} cards are in play."
    if view.caller:
        return Now(f"{telling.does(view.caller, 'call', you)}: show the cards", said, True)
    if you in view.bots:
        return Now("A bot is playing for you", said)
    if you == view.turn:
        choice = "Bid higher, or call it a lie" if view.raises else "Nothing is higher: call it"
        return Now(choice if view.bids else "Make the first bid", said, True)
    if is_yours:
        return Now("Call it a lie, or let it go", said, True)
    return Now(f"Waiting for {listed(view.waiting_for)}", said)


def _act(here: Here, fields: Fields, action: actions.Action, actor: Who | None = None) -> Reply:
    table = _table(here)
    here.require_current(fields)
    table.act(actor or here.name, action, here.night.tap)
    return CLOSE


def _aside(here: Here, fields: Fields, action: actions.Bet | actions.PickUp) -> None:
    """These are made for a deal, so a bid that comes first does not spoil them."""
    if not fields["at"].startswith(f"{here.stage}{_view(here).deals}-"):
        raise MovedOn
    _table(here).act(here.name, action, here.night.tap)


def _call(here: Here, fields: Fields) -> Reply:
    reply = _act(here, fields, actions.Challenge(), _speaker(here))
    # Everyone leans over a shared phone for the showdown.
    here.room.put_down(here.visitor.device)
    return reply


def _skip(here: Here, fields: Fields) -> None:
    here.require_lead()
    if not _view(here).only_bots_are_in:
        raise GameError("Someone is still playing.")
    _table(here).let_bots_move()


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
        raise GameError("No bid of that kind is higher than the last one.")
    table = odds_table(hand=view.hand, total=view.total) if here.choices.odds else None

    def chance(bids: Iterable[Bid]) -> str:
        return telling.percent(max(map(table.__getitem__, bids))) if table else ""

    is_last = len(_PATHS[next(iter(choices.values()))[0]]) == len(path) + 1
    options = [
        (label, bids[0] if is_last else None, shared_picture(bids), chance(bids))
        for label, bids in choices.items()
    ]
    step = _STEPS.get(path[0], ("Of which card?",))[len(path) - 1]
    if all(len(wanted(bids[0])) > view.total for bids in choices.values()):
        step = f"With only {view.total} cards in play, this cannot be true. {step}"
    return sheet("liars/picker", view=view, path=path, step=step, options=options, at=fields["at"])


def _showing(here: Here, fields: Fields) -> Reply:
    here.require_seat()
    return sheet("liars/showing", size=_view(here).total, at=fields["at"])


MOVES: dict[str, Handler] = {
    "bid": lambda here, f: _act(here, f, actions.Raise(parse_bid(f["bid"])), _speaker(here)),
    "call": _call,
    "pick-up": lambda here, f: _aside(here, f, actions.PickUp()),
    "bet": lambda here, f: _aside(here, f, actions.Bet(bool(f.number("holds", 0, 1)))),
    "skip-bots": _skip,
    "let-go": lambda here, f: _act(here, f, actions.Pass()),
    "show": lambda here, f: _act(here, f, actions.Show(parse_cards(f.all("card"))), here.actor),
    "loses": lambda here, f: _act(here, f, actions.Loses(f["name"]), here.actor),
}
SHEETS: dict[str, Handler] = {"picker": _picker, "showing": _showing}
