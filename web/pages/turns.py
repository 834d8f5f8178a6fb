"""The sheets for words: a question, a guess, a theory and a RuleMaster's secret."""

from collections.abc import Callable, Iterable
from typing import Any

from rulelang import GameError, RuleLangError, RuleSet, check, parse
from rulelang.checker.crib import crib
from rulelang.checker.report import worth_reading
from rulelang.impossible import actions, hosting, telling
from rulelang.impossible.engine import OwnWords
from rulelang.impossible.guesses import doubt
from rulelang.impossible.story import Cost, Turn
from rulelang.impossible.view import View
from rulelang.impossible.wording import read_back

from . import menus
from .editor import Editor, editor, typed
from .impossible import act, answer_sheet, table_of, view_for
from .render import sheet, stack_text
from .theories import cost_in_words, theory_sheet
from .visits import Fields, Handler, Here, Reply

_MOVED_ON = "A new round has been played, so the cost may have changed. Check it, and tap again."


def _draft(here: Here, what: str) -> str:
    """Where the browser keeps unsent words. Seats that share a phone do not share these."""
    return f"{here.plan.code} {here.plan.lobby.game} {here.name} {what}"


def writing(fields: Fields, draft: str) -> dict[str, Any]:
    """The sheet for a question: its words so far, and the menu if it is open."""
    if fields["add"]:
        fields = Fields([*fields.pairs, ("use", menus.built(fields))])
    text, fill = typed(fields)
    return {"draft": draft, "text": text, "fill": fill, "menu": menus.shown(fields)}


def last_guess(turns: Iterable[Turn], label: str) -> tuple[str, str] | None:
    readings = [turn.reading for turn in turns if turn.action == "guess" and turn.reading]
    return (label, readings[-1]) if readings else None


def question_in(text: str) -> tuple[str | None, tuple[str, ...], str]:
    """Its reading, or questions like it, or what is wrong with it."""
    try:
        return (*read_back(text), "") if text.strip() else (None, (), "")
    except RuleLangError as error:
        return None, (), str(error)


def _cost(here: Here, view: View, costs: dict[str, Cost | None]) -> str:
    cost = costs.get(here.name)
    if cost is None and view.is_sealed:
        raise GameError(f"Too late for that: {view.winner} guessed the secret.")
    if cost is None:
        raise GameError("You have no turn to take just now.")
    return cost_in_words(view, cost)


def _asking(here: Here, fields: Fields, note: str = "") -> Reply:
    view = view_for(here)
    context = writing(fields, _draft(here, "asking"))
    reading, near, problem = question_in("" if view.settings.by_hand else context["text"])
    return sheet(
        "impossible/asking",
        **context,
        view=view,
        at=here.at,
        cost=_cost(here, view, dict(view.ask_costs)),
        reading=reading,
        near=near,
        note=note or problem,
    )


def _editor(here: Here, view: View, fields: Fields, what: str) -> Editor:
    own = (turn for turn in view.turns if turn.player == here.name)
    earlier = last_guess(own, "Start from my last guess")
    return editor(fields, what, _draft(here, what), style=here.choices.style, earlier=earlier)


def _theorising(here: Here, fields: Fields) -> Reply:
    view = view_for(here)
    if not view.may_pin:
        raise GameError("You cannot try theories in this game just now.")
    e = _editor(here, view, fields, "theorising")
    return theory_sheet(e, view.stacks, here.at, is_watched=not view.settings.blind)


def _pin(here: Here, fields: Fields) -> Reply:
    # It costs nothing, so a round that was stacked meanwhile does not outdate it.
    table_of(here).act(
        here.night.viewer(here.name), actions.Pin(fields["say"] or None), here.night.tap
    )
    return Reply(sheet="", done=_draft(here, "theorising"))


def _guessing(here: Here, fields: Fields, note: str = "") -> Reply:
    view = view_for(here)
    cost = _cost(here, view, dict(view.guess_costs))
    e = _editor(here, view, fields, "guessing")
    doubts = {r.offer.text: doubt(view, r.offer.rules) for r in e.readings if r.offer}
    return sheet(
        "impossible/guessing",
        e=e,
        difficulty=view.settings.difficulty,
        stacks=view.stacks,
        has_rulemaster=not view.settings.blind,
        may_pin=view.may_pin and not view.winner,
        winner=view.winner,
        at=here.at,
        cost=cost,
        warnings={text: telling.warning(why, stack_text) for text, why in doubts.items() if why},
        note=note,
    )


def _ask(here: Here, fields: Fields) -> Reply:
    if fields["at"] != here.at:
        return _asking(here, fields, _MOVED_ON)
    view = act(here, fields, actions.Ask(fields["say"], refer=True))
    return _taken(here, view, "asking") if view else _asking(here, fields)


def _guess(here: Here, fields: Fields) -> Reply:
    seen = view_for(here)
    # A guess that a faster one has beaten is this player's guess at the last call, and is free.
    if seen.is_last_call and fields["at"].startswith(here.stage):
        fields = Fields([*fields.pairs, ("at", here.at)])
    if fields["at"] != here.at:
        return _guessing(here, fields, _MOVED_ON)
    # At the end a second guess is allowed, so a second tap would spend a token on the same words.
    this_guess = (here.name, "guess", len(seen.rounds), fields["say"])
    if any((turn.player, turn.action, turn.after, turn.text) == this_guess for turn in seen.turns):
        raise GameError("You have just made that guess, so this one did not count.")
    view = act(here, fields, actions.Guess(fields["say"], refer=True))
    assert view is not None
    return _taken(here, view, "guessing")


def _taken(here: Here, view: View, what: str) -> Reply:
    is_waiting = any(turn.player == here.name for turn in view.referred)
    if view.over or view.winner == here.name or is_waiting:
        return Reply(sheet="", done=_draft(here, what))
    return Reply(sheet=answer_sheet(view, view.turns[-1]).sheet, done=_draft(here, what))


def _require_choosing(here: Here) -> None:
    if here.plan.lobby.phase != "secret" or here.name != here.night.rulemaster:
        raise GameError("Only the RuleMaster chooses the secret, before the game.")


def _composing(here: Here, fields: Fields) -> Reply:
    _require_choosing(here)
    lineup = here.night.lineup
    return composing(
        fields,
        _draft(here, "composing"),
        hosting.table_size(lineup),
        lambda: hosting.drawn_secret(lineup, here.room.store),
        here.choices.style,
        agreed=here.choices.difficulty,
    )


def composing(
    fields: Fields,
    draft: str,
    players: int,
    draw: Callable[[], RuleSet],
    style: str,
    agreed: int | None = None,
    *,
    starts: bool = True,
) -> Reply:
    """Only a table that has `agreed` on a number of rules can be refereed by hand."""
    if fields["draw"]:
        fields = Fields([*fields.pairs, ("use", str(draw()))])
    e = editor(fields, "composing", draft, style=style)
    offer = e.readings[0].offer if e.readings and not e.error else None
    report = offer and check(offer.rules, players=players)
    return sheet(
        "impossible/composing",
        e=e,
        agreed=agreed,
        starts=starts,
        report=report,
        findings=worth_reading(report) if report else (),
        crib=report and crib(report.rules, players),
    )


def _keep(here: Here, fields: Fields) -> Reply:
    _require_choosing(here)
    draft, text = _draft(here, "composing"), fields["say"]
    by_hand = OwnWords(text.strip(), here.choices.difficulty)
    secret = by_hand if fields["hand"] else parse(text)
    here.room.begin(hosting.start(here.night.ready(), here.room.store, secret))
    return Reply(sheet="", done=draft)


MOVES: dict[str, Handler] = {"ask": _ask, "guess": _guess, "pin": _pin, "keep": _keep}
SHEETS: dict[str, Handler] = {
    "asking": _asking,
    "guessing": _guessing,
    "theorising": _theorising,
    "composing": _composing,
}
