"""Answers and verdicts, as events. Whether a turn is declined never depends on the secret."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from rulelang.english.rules.parse import parse
from rulelang.errors import GameError, RuleError
from rulelang.games.events import Event
from rulelang.games.names import PlayerError
from rulelang.impossible.events import apply
from rulelang.impossible.guesses import refuting_round, rules_right
from rulelang.impossible.near_misses import near_miss
from rulelang.impossible.state import State
from rulelang.impossible.story import SOMEONE, Hint, Turn, TurnKind
from rulelang.impossible.wording import read_back
from rulelang.language.ruleset import RuleSet, rules_of
from rulelang.questions.ask import ask
from rulelang.ranking.compare import judge

_ALOUD = "(said aloud)"
_LONGEST_UNREAD = 1_000


def question(state: State, player: str, text: str, refer: bool) -> list[Event]:
    _require_turn(state, player, "ask")
    if state.secret is None:
        # This refuses what is no question at all.
        read_back(text)
        return [_referred("ask", player, text, None)]
    answer = ask(state.secret, text, players=len(state.held))
    if answer.answer is not None:
        return [_answered(player, text, answer.reading, answer.answer, by_hand=False)]
    if refer and not state.settings.blind:
        return [_referred("ask", player, text, answer.reading)]
    return []


def guess(state: State, player: str, text: str, refer: bool) -> Event:
    _require_turn(state, player, "guess")
    try:
        rules = parse(text)
    except RuleError:
        if state.settings.blind or not (refer or state.settings.by_hand) or not _is_sayable(text):
            raise
        return _referred("guess", player, text, None)
    correct = _is_secret(state, rules)
    is_first = not (state.is_sealed or any(turn.action == "guess" for turn in state.referred))
    if state.settings.blind or (correct and is_first):
        return _verdict(state, player, text, rules, correct, by_hand=False)
    # If only some waited for a ruling, the wait would tell the table that a guess was near, or
    # at a last call that it was wrong.
    return _referred("guess", player, text, str(rules))


def heard_guess(state: State, text: str) -> Event:
    rules = parse(text)
    return _verdict(state, SOMEONE, text, rules, _is_secret(state, rules), by_hand=False)


def got_it(state: State) -> Event:
    if state.over:
        raise GameError("The game is over.")
    return _verdict(state, SOMEONE, _ALOUD, None, True, by_hand=True)


def ruling(state: State, player: str, yes: bool | None) -> Event:
    turn = next((turn for turn in state.referred if turn.player == player), None)
    if turn is None:
        raise PlayerError(player, "nothing waiting for the RuleMaster.")
    if yes is None:
        if turn.guessed and state.secret:
            raise GameError("A guess that was understood is correct or incorrect.")
        return {"type": "decline", "player": player}
    if turn.action == "ask":
        return _answered(player, turn.text, turn.wording, yes, by_hand=True)
    rules = turn.guessed
    agrees = bool(rules and state.secret and _is_secret(state, rules) == yes)
    return _verdict(state, player, turn.text, rules, yes, by_hand=not agrees)


def settled(state: State) -> Iterator[Event]:
    """The computer's own rulings on all that waits, unless one of them ends the game."""
    while state.referred:
        turn = state.referred[0]
        correct = _is_secret(state, turn.guessed) if turn.guessed else None
        yield (event := ruling(state, turn.player, correct))
        state = apply(state, event)


def judged(state: State, player: str, correct: bool, text: str) -> Event:
    if any((turn.player, turn.action) == (player, "guess") for turn in state.referred):
        return ruling(state, player, correct)
    latest = next((item for item in reversed(state.story) if not isinstance(item, Hint)), None)
    last = state.turns[-1] if state.turns else None
    if not text and last and last is latest and (last.player, last.action) == (player, "guess"):
        _require_open(state, last)
        return {"type": "overrule", "correct": correct}
    _require_turn(state, player, "guess")
    return _verdict(state, player, text or _ALOUD, _if_read(text), correct, by_hand=True)


def amended(state: State, at: int, yes: bool) -> Event:
    if not 0 <= at < len(state.turns):
        raise GameError("There is no such question or guess.")
    turn = state.turns[at]
    if turn.answer == yes:
        raise GameError("That is its answer already.")
    if turn.action == "guess":
        state.require_seated(turn.player)
        _require_open(state, turn)
    return {"type": "amend", "turn": at, "answer": yes}


def _require_open(state: State, guess: Turn) -> None:
    if state.is_sealed and not guess.at_last_call:
        raise GameError(f"{state.winner} won, so only a guess made since then can be changed.")


def ruled_aloud(state: State, player: str, action: TurnKind, text: str, yes: bool) -> Event:
    """A person's answer or verdict, on words that the computer need not understand."""
    _require_turn(state, player, action)
    if not _is_sayable(text):
        raise GameError(f"A question or a guess is text, of 1 to {_LONGEST_UNREAD:,} characters.")
    if action == "ask":
        return _answered(player, text, " ".join(text.split()), yes, by_hand=True)
    return _verdict(state, player, text, _if_read(text), yes, by_hand=True)


def _is_sayable(text: object) -> bool:
    return isinstance(text, str) and 0 < len(text.strip()) <= _LONGEST_UNREAD


def _if_read(text: str) -> RuleSet | None:
    with suppress(RuleError):
        return parse(text)
    return None


def require_none_waiting(state: State, player: str) -> None:
    if any(turn.player == player for turn in state.referred):
        raise PlayerError(player, "a turn waiting for the RuleMaster already.")


def _require_turn(state: State, player: str, action: TurnKind) -> None:
    require_none_waiting(state, player)
    state.cost(player, action)


# A verdict is asked for more than once on its way to an event.
_judged = lru_cache(maxsize=64)(judge)


def _is_secret(state: State, rules: RuleSet) -> bool:
    secret = state.secret
    return secret is not None and _judged(rules_of(secret), rules_of(rules), len(state.held))[0]


def _referred(action: TurnKind, player: str, text: str, reading: str | None) -> Event:
    return {"type": "refer", "action": action, "player": player, "text": text, "reading": reading}


def _answered(player: str, text: str, reading: str, answer: bool, *, by_hand: bool) -> Event:
    return {
        "type": "ask",
        "player": player,
        "question": text,
        "reading": reading,
        "answer": answer,
        "by_hand": by_hand,
    }


def _verdict(
    state: State, player: str, text: str, rules: RuleSet | None, correct: bool, *, by_hand: bool
) -> Event:
    event = {
        "type": "guess",
        "player": player,
        "text": text,
        "rules": rules and str(rules),
        "correct": correct,
        "by_hand": by_hand,
    }
    if correct and rules and state.secret and not by_hand:
        _, proved = _judged(rules_of(state.secret), rules_of(rules), len(state.held))
        return event | {"sampled": not proved}
    # Help could contradict a person's ruling, and so give the secret away.
    if not rules or correct or by_hand or not state.settings.helpful:
        return event
    right = state.secret and rules_right(state.secret, rules, len(state.held))
    near = state.secret and near_miss(state.secret, rules, len(state.held))
    fits = refuting_round(rules, state.rounds) is None
    return event | {"rules_right": right, "fits": fits, "near_miss": near}
