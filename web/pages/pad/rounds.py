"""The pad during a game: the deck, the stacks, the tokens, and the secret when it is asked for."""

from rulelang import Card, GameError, RuleLangError, parse_cards
from rulelang.checker.crib import crib
from rulelang.games.seats import Join, Leave
from rulelang.impossible import actions, telling
from rulelang.impossible.pad import announcement, due, newcomer
from rulelang.impossible.story import Round
from rulelang.impossible.view import View

from ..impossible import looking_back
from ..render import confirm, render, sheet, why_sheet
from ..visits import Fields, MovedOn, Reply
from .on_pad import Handler, OnPad


def html(on: OnPad, fixing: Round | None = None, lifted: Card | None = None) -> str:
    """While a round is being fixed, the card that was `lifted` out of it is back in the deck."""
    view = on.view
    if view.over:
        return render(
            "pad/ended",
            on=on,
            view=view,
            telling=telling,
            looking_back=looking_back(on.table),
            step=on.table.last_step(on.pad.holder),
            next_rulemaster=on.pad.after(view).rulemaster,
        )
    rounds = (played for played in view.rounds if played != fixing)
    return render(
        "pad/playing",
        on=on,
        view=view,
        due=due(view),
        announcement=announcement(view),
        went={card: played.number for played in rounds for card in played.cards},
        fixing=fixing,
        lifted=lifted,
    )


def _stack(on: OnPad, fields: Fields) -> Reply:
    cards = parse_cards(fields.all("card") or fields["text"])
    fixes, rounds = fields.number("round", 0, len(on.view.rounds), 0), on.view.rounds
    if not fixes:
        on.act(actions.StackRound(cards))
        return Reply(sheet="", done=on.draft("typing"))
    if set(cards) == set(rounds[fixes - 1].cards):
        return Reply(sheet="")
    on.act(actions.StackRound(cards, fixes))
    return Reply() if fixes == len(rounds) else _round_sheet(on.view.rounds[fixes - 1])


def _round_with(view: View, fields: Fields) -> tuple[Round, Card]:
    for played in view.rounds:
        for card in set(played.cards) & set(parse_cards(fields["played"])):
            return played, card
    raise MovedOn


def _lift(on: OnPad, fields: Fields) -> Reply:
    """A tap that may be a slip on the way to a new round shows the old one, and asks."""
    played, card = _round_with(on.view, fields)
    is_latest = played == on.view.rounds[-1] and not fields.all("card")
    if is_latest or fields["sure"]:
        return Reply(sheet="", page=html(on, played, card))
    return _round_sheet(played, card)


def _round_sheet(played: Round, card: Card | None = None) -> Reply:
    return sheet("pad/round", played=played, card=card)


def _typing(on: OnPad, fields: Fields) -> Reply:
    cards: tuple[Card, ...] = ()
    problem = ""
    try:
        # The stack is not shown yet: the holder may be playing too.
        if cards := parse_cards(fields["text"]):
            on.table.foresee(on.pad.holder, actions.StackRound(cards))
    except RuleLangError as error:
        problem = str(error)
    text, draft = fields["text"], on.draft("typing")
    return sheet("pad/typing", view=on.view, text=text, draft=draft, cards=cards, problem=problem)


def _secret(on: OnPad, fields: Fields) -> Reply:
    view = on.view
    if view.secret is None:
        raise GameError("The computer is keeping this secret.")
    return sheet("pad/secret", view=view, crib=crib(view.secret, len(view.players)))


def _more(on: OnPad, fields: Fields) -> Reply:
    step = on.table.last_step(on.pad.holder)
    return sheet("pad/more", on=on, view=on.view, step=step, telling=telling)


def _token(on: OnPad, fields: Fields) -> Reply:
    on.act(actions.SpendToken(fields["name"]))
    return Reply(f"{fields['name']} spent a token. If not, take it back under More.")


def _undo(on: OnPad, fields: Fields) -> Reply:
    step = on.table.last_step(on.pad.holder)
    if step is None or fields["step"] != str(step.number):
        raise MovedOn
    on.table.undo(on.pad.holder, step.number, on.tap)
    return Reply(f"Took back {step.what}.", sheet="")


def _join(on: OnPad, fields: Fields) -> Reply:
    on.act(Join(fields["name"] if on.pad.names else newcomer(on.view)))
    return Reply(f"Deal them in. A round now has {on.view.cards_a_round} cards.", sheet="")


def _leave(on: OnPad, fields: Fields) -> Reply:
    if fields["name"] not in on.view.players:
        raise MovedOn
    on.act(Leave(fields["name"]))
    return Reply(f"Put their cards aside. A round now has {on.view.cards_a_round}.", sheet="")


def _hint(on: OnPad, fields: Fields) -> Reply:
    on.act(actions.GetHint())
    return sheet("impossible/hint", hint=on.view.hints[-1], at=on.at)


def _end(on: OnPad, fields: Fields) -> Reply | None:
    question = "Give up, and reveal the secret?"
    if on.pad.is_blind and (asked := confirm(fields, question, "Reveal it")):
        return asked
    on.act(actions.End())
    return None


MOVES: dict[str, Handler] = {
    "stack": _stack,
    "token": _token,
    "undo": _undo,
    "join": _join,
    "leave": _leave,
    "hint": _hint,
    "end": _end,
}
SHEETS: dict[str, Handler] = {
    "lift": _lift,
    "unlift": lambda on, fields: Reply(page=html(on)),
    "typing": _typing,
    "secret": _secret,
    "more": _more,
    "why": lambda on, fields: why_sheet(on.view.secret, fields),
}
