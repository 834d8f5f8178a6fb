"""The two lines at the top of a page of Impossible Poker: what to do now, and who is awaited."""

from rulelang.games.driver import Role
from rulelang.games.names import does
from rulelang.impossible import telling
from rulelang.impossible.view import View
from rulelang.wording import listed

from .visits import Now


def now(view: View, *, is_shared: bool) -> Now:
    if view.over:
        return Now(*telling.ending(view))
    you, rulemaster = view.you, view.settings.rulemaster or "the RuleMaster"
    if view.viewer is Role.RULEMASTER and Role.RULEMASTER in view.waiting_for:
        if view.referred:
            return Now(f"{does(view.referred[0].player, 'needs')} your answer", "", True)
        if view.rounds_left:
            return Now("Stack the round", "Every card is in.", True)
        return Now("Show the secret", "Nobody has a guess left.", True)
    if any(turn.player == you for turn in view.referred):
        return Now(f"Over to {rulemaster}", "The RuleMaster is thinking about what you said.")
    waiting = _waiting(view, rulemaster)
    if view.winner:
        return _once_guessed(view, view.winner, waiting, is_shared)
    if view.referred and you not in view.waiting_for:
        turn = view.referred[0]
        did = "asked a question" if turn.action == "ask" else "made a guess"
        return Now(f"{turn.player} {did}", f"What will {rulemaster} say?")
    if view.is_held:
        return Now("No guesses are left", waiting)
    if you in view.bots:
        return Now("A bot is playing for you", waiting)
    if you in view.waiting_for:
        if not view.rounds_left:
            is_paid = view.guess_costs[you or ""] == "token"
            headline = "One more, for a token?" if is_paid else "Make your last guess"
            return Now(headline, waiting, True)
        if view.ask_costs[you or ""] == "inquiry":
            return Now("Ask or guess, for free", "Then play your next card.", True)
        return Now("Play a card", waiting, True)
    if you in view.sitting_out:
        return Now("You are sitting this round out", waiting)
    if not view.rounds_left:
        return Now("Last guesses", waiting)
    if you in view.down:
        return Now("Your card is in", waiting)
    headline = "A free question or guess" if view.is_inquiry else "Everyone plays a card"
    return Now(headline, waiting, is_shared)


def _waiting(view: View, rulemaster: str) -> str:
    if view.is_held:
        return "Your teacher will show the secret."
    # The bots move only after the people have.
    awaited = [who for who in view.waiting_for if who not in view.bots] or view.waiting_for
    others = [rulemaster if w is Role.RULEMASTER else str(w) for w in awaited if w != view.you]
    names = others if len(others) < 5 else [*others[:3], f"{len(others) - 3} others"]
    return f"Waiting for {listed(names)}." if others else "It is your move."


def _once_guessed(view: View, winner: str, waiting: str, is_shared: bool) -> Now:
    has_it = does(winner, "has")
    if view.you in view.waiting_for:
        return Now("Last call!", f"{has_it} it. Do you? You get one free guess.", True)
    if view.settings.cooperative:
        return Now("You have it!", f"{winner} made the guess. {waiting}")
    own = [turn for turn in view.turns if turn.player == view.you and not turn.is_hidden]
    if own and own[-1].action == "guess" and own[-1].answer:
        headline = "You have it too!" if own[-1].at_last_call else "You have it!"
        return Now(headline, f"Don't say it out loud yet. {waiting}")
    if view.is_last_call:
        return Now(f"{has_it} it!", f"Last call: one free guess each. {waiting}", is_shared)
    return Now(f"{has_it} it!", waiting)
