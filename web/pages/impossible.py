"""Impossible Poker: the page, the cards and the RuleMaster's part. turns.py has the words."""

import itertools
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulelang import Card, GameError, parse_cards
from rulelang.cards import INDEX, RANKS
from rulelang.checker.crib import crib
from rulelang.games.driver import Role, Who
from rulelang.games.names import does
from rulelang.games.night import Night
from rulelang.impossible import actions, score, telling
from rulelang.impossible.engine import Table
from rulelang.impossible.guesses import Difference, closeness
from rulelang.impossible.review import review
from rulelang.impossible.story import Amended, Happening, Round, Turn
from rulelang.impossible.view import View
from rulelang.impossible.watching import Warmth, hints_to_give, warmth
from rulelang.wording import listed

from . import headlines
from .render import confirm, render, sheet, stack_text, why_sheet
from .theories import pinned
from .visits import CLOSE, Fields, Handler, Here, MovedOn, Offer, Page, Reply


def table_of(here: Here) -> Table:
    if not isinstance(table := here.night.table, Table):
        raise GameError("No game of Impossible Poker is being played here now.")
    return table


def view_for(here: Here) -> View:
    return table_of(here).view(here.viewer)


def page(here: Here) -> Page:
    view = view_for(here)
    is_rulemaster = view.viewer is Role.RULEMASTER
    waiting = view.referred[0] if view.referred and is_rulemaster else None
    guess = waiting and waiting.guessed
    near = waiting and guess and view.secret and closeness(view.secret, guess, waiting.table)
    ideas = {name: list(_ideas(view, name)) for name in view.players if is_rulemaster}
    warm = [(w, name) for name in ideas for *_, w in ideas[name] if w and w.heat != "Cold"]
    html = render(
        "impossible/screen" if here.is_screen else "impossible/phone",
        here=here,
        view=view,
        now=headlines.now(view, is_shared=bool(here.names) and not here.holder),
        is_rulemaster=is_rulemaster,
        ideas=ideas,
        warmest=max(warm)[1] if warm else None,
        warmth=warmth,
        hand=_laid_out(view),
        changes=sum(isinstance(i, Amended) and i.turn == view.fresh_answer for i in view.story),
        told=list(_told(view)),
        telling=telling,
        show=stack_text,
        waiting=waiting,
        near=near,
        looking_back=looking_back(table_of(here)) if view.over else (),
        may_pass=bool(view.you) and table_of(here).allows(view.viewer, actions.Pass()),
        may_close=_may_close(here, view),
        next_rulemaster=score.next_rulemaster(view),
        pinned=pinned(view),
    )
    return Page(here.titled("Impossible Poker"), html, live=True)


def _laid_out(view: View) -> list[Card]:
    """Each seat starts with another suit, or a table that plays from the left never mixes them."""
    seat = view.players.index(view.you) if view.you in view.players else 0
    cards = {*view.hand, *filter(None, [view.down.get(view.you or "")])}
    return sorted(cards, key=lambda card: (INDEX[card] - seat * len(RANKS)) % len(INDEX))


def looking_back(table: Table) -> list[tuple[str, Difference | None]]:
    return _looked_back(table, table.view().story)


@lru_cache(maxsize=32)
def _looked_back(table: Table, story: object) -> list[tuple[str, Difference | None]]:
    """The story is in the key because a game on the pad can end, be taken back, and end again."""
    view = table.view()
    return list(telling.looking_back(view, review(view)))


class _Told(NamedTuple):
    """With its place in the story, the round before it, and its place among the turns."""

    place: int
    after: int
    turn: int | None
    item: Happening
    is_folded: bool = False


def _told(view: View) -> Iterator[_Told]:
    """All but the rounds. A bot's question tells little without its answer, so it is folded."""
    after, turns = 0, itertools.count()
    for place, item in enumerate(view.story):
        if isinstance(item, Round):
            after = item.number
        elif isinstance(item, Turn):
            is_folded = item.answer is None and item.player in view.bots
            yield _Told(place, after, next(turns), item, is_folded)
        else:
            yield _Told(place, after, None, item)


def _ideas(view: View, name: str) -> Iterator[tuple[str, str, Warmth | None]]:
    """What a player is thinking, for the RuleMaster: their theory and their latest guess."""
    if pin := view.pins.get(name):
        yield "Theory", pin.replace("\n", "; "), warmth(view, pin)
    for turn in [turn for turn in view.turns if (turn.player, turn.action) == (name, "guess")][-1:]:
        yield "Guessed", turn.wording, warmth(view, turn.reading)


def menu(here: Here) -> str:
    table, view, viewer = table_of(here), view_for(here), here.viewer
    fixes = (
        (actions.GiveStack(last.stack, last.number), actions.StackRound(last.cards, last.number))
        for last in view.rounds[-1:]
    )
    return render(
        "impossible/menu",
        view=view,
        may_sit_out=bool(view.you) and table.allows(viewer, actions.SitOut(view.you or "")),
        may_fix=any(table.allows(viewer, fix) for ways in fixes for fix in ways),
    )


def going_on_without(here: Here, name: str) -> list[Offer]:
    may_skip = table_of(here).allows(Role.TABLE, actions.SitOut(name))
    return [Offer("sit-out", "Skip a round", {"name": name})] * may_skip


def ending() -> Offer:
    return Offer("end", "Give up, and reveal the secret")


def bot_pause(night: Night) -> float:
    return 0.15


def act(
    here: Here, fields: Fields, action: actions.Action, actor: Who | None = None
) -> View | None:
    table = table_of(here)
    here.require_current(fields)
    return table.act(actor or here.night.viewer(here.name), action, here.night.tap)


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
        return _placing(cards, fields["at"], _fixes(fields), fields["was"])
    _stacking(here, fields, actions.StackRound(cards, _fixes(fields)), here.actor)
    return CLOSE


def _stacking(
    here: Here, fields: Fields, action: actions.StackRound | actions.GiveStack, actor: Who
) -> None:
    """A fix names the stack that it corrects, so the rounds that follow do not outdate it."""
    if not action.fixes:
        here.require_current(fields)
    elif fields["was"] not in ("", _was(view_for(here), action.fixes)):
        raise MovedOn
    elif table_of(here).foresee(actor, action).stacks == view_for(here).stacks:
        # A fix that changes nothing would be announced, and be the next thing to take back.
        return
    table_of(here).act(actor, action, here.night.tap)


def _was(view: View, number: int | None) -> str:
    return next((stack_text(past.stack) for past in view.rounds if past.number == number), "")


def _placing(cards: tuple[Card, ...], at: str, fixes: int | None, was: str) -> Reply:
    if len(cards) < 2:
        raise GameError("Tap the round's cards first.")
    return sheet("impossible/places", cards=cards, at=at, round=fixes or "", was=was)


def _give_stack(here: Here, fields: Fields) -> Reply:
    places = {card: fields.number(f"place of {card}", 1, 52) for card in _cards(fields)}
    tiers = itertools.groupby(sorted(places, key=places.__getitem__), places.__getitem__)
    stack = tuple(tuple(tier) for _, tier in tiers)
    _stacking(here, fields, actions.GiveStack(stack, _fixes(fields)), here.viewer)
    return CLOSE


def _rule(here: Here, fields: Fields) -> Reply:
    view, name = view_for(here), fields["name"]
    waiting = next((turn for turn in view.referred if turn.player == name), None)
    if waiting is None or fields["say"] not in ("", waiting.text):
        raise MovedOn
    ruling = actions.Ruling(name, {"yes": True, "no": False}.get(fields["answer"]))
    return _accepting(here, fields, ruling, name)


def _amend(here: Here, fields: Fields) -> Reply:
    view = view_for(here)
    at = fields.number("turn", 0, max(0, len(view.turns) - 1))
    player = view.turns[at].player if view.turns else ""
    if fields["say"] not in ("", *(turn.text for turn in view.turns[at : at + 1])):
        raise MovedOn
    return _accepting(here, fields, actions.Amend(at, fields["answer"] == "yes"), player)


def _accepting(here: Here, fields: Fields, action: actions.Action, player: str) -> Reply:
    table, actor = table_of(here), here.night.viewer(here.name)
    after = table.foresee(actor, action)
    then = "That ends the game and shows the secret." if after.over else "That wins the game."
    question = f"Are you sure that {does(player, 'is')} correct? {then}"
    if after.winner != table.view().winner and (asked := confirm(fields, question, "Yes, correct")):
        return asked
    table.act(actor, action, here.night.tap)
    return CLOSE


def answer_sheet(view: View, turn: Turn) -> Reply:
    return sheet("impossible/answer", view=view, turn=turn, telling=telling)


def _answer(here: Here, fields: Fields) -> Reply:
    view = view_for(here)
    at = view.fresh_answer
    return Reply() if at is None else answer_sheet(view, view.turns[at])


def _hint(here: Here, fields: Fields) -> Reply:
    view = act(here, fields, actions.GetHint(), here.actor)
    assert view is not None
    return sheet("impossible/hint", hint=view.hints[-1], at=fields["at"])


def _giving(here: Here, fields: Fields) -> Reply:
    if (view := view_for(here)).viewer is not Role.RULEMASTER:
        raise GameError("Only the RuleMaster can give a hint.")
    return sheet("impossible/giving", hints=hints_to_give(view))


def _give_hint(here: Here, fields: Fields) -> Reply:
    # The tap names the hint's words, so a round that was stacked meanwhile does not outdate it.
    table_of(here).act(here.viewer, actions.GiveHint(fields["say"]), here.night.tap)
    return CLOSE


def _sit_out(here: Here, fields: Fields) -> Reply:
    name = fields["name"] or here.name
    if name not in here.names:
        here.require_lead()
    here.require_current(fields)
    action, table = actions.SitOut(name), table_of(here)
    is_last = table.foresee(Role.TABLE, action).moment != table.view().moment
    if is_last and (asked := confirm(fields, f"Stack this round without {name}?", "Stack it")):
        return asked
    act(here, fields, action, Role.TABLE)
    return CLOSE


def _sit_in(here: Here, fields: Fields) -> None:
    act(here, fields, actions.SitIn(here.name))


def _pass(here: Here, fields: Fields) -> Reply:
    here.require_current(fields)
    is_last = table_of(here).foresee(here.name, actions.Pass()).over
    if view_for(here).winner:
        # A last call comes without warning, and puts Pass where another button was.
        if asked := confirm(fields, "Pass, and make no guess?", "Yes, pass"):
            return asked
    elif is_last and (asked := confirm(fields, "Pass? That ends the game.", "Reveal the secret")):
        return asked
    act(here, fields, actions.Pass())
    return CLOSE


def _may_close(here: Here, view: View) -> bool:
    """Closing a last call takes points from the winner's rivals."""
    is_winners = view.is_last_call and view.winner in here.names
    return here.leads and (here.visitor.is_host or not is_winners)


def _end(here: Here, fields: Fields) -> Reply:
    view = view_for(here)
    if view.viewer is not Role.RULEMASTER:
        here.require_lead()
        if not _may_close(here, view):
            raise GameError("The others still have a guess, and the winner cannot cut that short.")
    # This refuses at once if the secret is the host's to show.
    table_of(here).foresee(Role.TABLE, actions.End())
    question = "Give up, and reveal the secret?"
    if view.is_last_call:
        late = [who for who in view.waiting_for if isinstance(who, str)]
        question = f"Show the secret now{f', without a guess from {listed(late)}' if late else ''}?"
    is_due = view.waiting_for == (Role.RULEMASTER,) and not (view.rounds_left or view.referred)
    if not is_due and (asked := confirm(fields, question, "Reveal it")):
        return asked
    act(here, fields, actions.End(), Role.TABLE)
    return CLOSE


def _deck(here: Here, fields: Fields) -> Reply:
    """The 52 cards, to tap one's own, a whole round's, or those of a round to fix."""
    here.require_seat()
    view, fixes = view_for(here), _fixes(fields)
    at, was = here.stage if fixes else here.at, _was(view, fixes)
    old = next((played.cards for played in view.rounds if played.number == fixes), ())
    if not view.settings.real_deck:
        return _placing(old or tuple(filter(None, view.down.values())), at, fixes, was)
    gone = {card for played in view.rounds for card in played.cards} - set(old)
    return sheet(
        "impossible/deck",
        at=at,
        was=was,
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


def _why(here: Here, fields: Fields) -> Reply:
    # The table's own view has the secret only once everyone may see it.
    return why_sheet(table_of(here).view(Role.TABLE).secret, fields)


MOVES: dict[str, Handler] = {
    "play": _play,
    "stack": _stack,
    "give-stack": _give_stack,
    "rule": _rule,
    "amend": _amend,
    "hint": _hint,
    "give-hint": _give_hint,
    "sit-out": _sit_out,
    "sit-in": _sit_in,
    "pass": _pass,
    "end": _end,
}
SHEETS: dict[str, Handler] = {
    "deck": _deck,
    "crib": _crib,
    "answer": _answer,
    "why": _why,
    "giving": _giving,
}
