"""A game as a fold over its events. They are saved as they are, so their keys are the format:

start     players, rules (null by hand), cooperative, blind, and optionally helpful,
          rulemaster, score, seed, deal, bots, spoken, last_call, held_back, and by hand words
          and difficulty
card      player, card
round     cards, ranking, and optionally players
fix       round, cards, ranking
refer     action, player, text, reading
decline   player
ask       player, question, reading, answer, by_hand
guess     player, text, rules (null if unread), correct, by_hand, and optionally
          rules_right, fits, near_miss and sampled
overrule  correct
pin       player, rules (null to take it down)
hint      player, kind, text, card
amend     turn (its place among the turns), answer
join      player, and optionally stranger, or own_cards for the hand that they put aside
leave     player, and optionally played_out
rename    player, name
sit, sit in, pass, token    player
credit    player (who made the winning guess of a spoken game)
bot       player, level (null for a person), and optionally stand_in (for a person who stays)
dismiss, end
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeVar

from rulelang.cards import DECK
from rulelang.errors import GameError
from rulelang.games.events import Event, saved_cards
from rulelang.games.names import PlayerError, require_table, whose
from rulelang.impossible.renaming import renamed
from rulelang.impossible.state import HAND, TOKENS, Settings, State
from rulelang.impossible.story import (
    Amended,
    Fix,
    Happening,
    Hint,
    Round,
    Seating,
    TakenBack,
    Turn,
    TurnKind,
)
from rulelang.wording import counted

T = TypeVar("T")


def start(event: Event) -> State:
    players, rules = [str(name) for name in event["players"]], event["rules"]
    require_table(len(players))
    deal, seats = saved_cards(event.get("deal", "")), len(players)
    settings = Settings(
        difficulty=event["difficulty"] if rules is None else len(rules.split("\n")),
        cooperative=event["cooperative"],
        helpful=event.get("helpful", False),
        real_deck=not deal,
        blind=event["blind"],
        by_hand=rules is None,
        rulemaster=event.get("rulemaster"),
        spoken=event.get("spoken", False),
        last_call=event.get("last_call", False),
        held_back=event.get("held_back", False),
    )
    # Format 1 gave one level, for every seat but the first.
    bots = event.get("bots") or {name: event["level"] for name in players[1:] if "level" in event}
    return State(
        settings=settings,
        secret_text=event["words"] if rules is None else rules,
        seed=event.get("seed", 0),
        earlier_wins=event.get("score", {}),
        bots=bots,
        held=dict.fromkeys(players, HAND),
        tokens=dict.fromkeys(players, TOKENS),
        deck=len(DECK) - HAND * seats,
        rivals=frozenset(players) - set(bots),
        hands={name: deal[seat : HAND * seats : seats] for seat, name in enumerate(players)},
        pile=deal[HAND * seats :],
    )


def apply(state: State, event: Event) -> State:
    """The game after the event. Raises GameError if the rules do not allow it."""
    if state.over and event["type"] != "credit":
        raise GameError("The game is over.")
    match event:
        case {"type": "card", "player": player, "card": card}:
            return replace(state, down={**state.down, player: saved_cards(card)[0]})
        case {"type": "round"}:
            return _play(state, _round(event, len(state.rounds) + 1))
        case {"type": "fix", "round": number}:
            return _fix(state, _round(event, number))
        case {"type": "refer", "action": action, "player": player, "text": text}:
            turn = _turn(state, action, player, text, event["reading"])
            return replace(
                state, referred=(*state.referred, turn), declined=state.declined - {player}
            )
        case {"type": "decline", "player": player}:
            return replace(_ruled(state, player), declined=state.declined | {player})
        case {"type": "ask", "player": player, "question": text, "answer": answer}:
            turn = _turn(state, "ask", player, text, event["reading"])
            return _take(state, replace(turn, answer=bool(answer), by_hand=event["by_hand"]))
        case {"type": "guess"}:
            return _guess(state, event)
        case {"type": "overrule", "correct": correct}:
            return _overrule(state, state.turns[-1], correct)
        case {"type": "amend", "turn": at, "answer": answer}:
            old = state.turns[at]
            state = _overrule(state, old, answer)
            is_told = old.action == "ask"
            return _told(state, Amended(at, old.player, old.wording)) if is_told else state
        case {"type": "pin", "player": player, "rules": rules}:
            pins = _without(state.pins, player)
            return replace(state, pins=pins | {player: str(rules)} if rules else pins)
        case {"type": "hint", "player": player, "kind": kind, "text": text, "card": card}:
            return _told(state, Hint(player, len(state.rounds), kind, text, *saved_cards(card)))
        case {"type": "join", "player": str(player)}:
            return _join(state, player, "stranger" in event, "own_cards" in event)
        case {"type": "leave", "player": player}:
            is_played_out = state.is_played_out or "played_out" in event
            return _leave(replace(state, is_played_out=is_played_out), player)
        case {"type": "sit in", "player": player}:
            state = _told(state, Seating(player, "sits in"))
            return replace(state, sitting_out=state.sitting_out - {player})
        case {"type": "sit", "player": player}:
            return _sit_out(state, player)
        case {"type": "pass", "player": player}:
            return replace(state, passed=state.passed | {player})
        case {"type": "bot", "player": player, "level": level}:
            bots = _without(state.bots, player)
            is_person = "stand_in" in event or not level
            rivals = state.rivals | {player} if is_person else state.rivals - {player}
            return replace(state, bots=bots | {player: level} if level else bots, rivals=rivals)
        case {"type": "token", "player": player}:
            return _told(_spent(state, player), Seating(player, "spends a token"))
        case {"type": "credit", "player": player}:
            return _changed(state, state.turns[-1], replace(state.turns[-1], player=player))
        case {"type": "rename", "player": player, "name": name}:
            return renamed(state, player, str(name))
        case {"type": "dismiss"}:
            return _dismissed(state)
        case {"type": "end"}:
            return replace(state, over=True, referred=())
    raise GameError("That is not something that happens in this game.")


def step_name(now: State, before: State, event: Event) -> str:
    if len(now.rounds) > len(before.rounds):
        return f"round {len(now.rounds)}"
    own = whose(str(event.get("player")))
    askers = "the last" if now.settings.spoken else own
    return {
        "card": f"{own} card",
        "fix": f"the fix to round {event.get('round')}",
        "ask": f"{askers} question",
        "guess": f"{askers} guess",
        "overrule": "the RuleMaster's verdict",
        "amend": "the RuleMaster's change of answer",
        "token": f"{own} token",
        "end": "the end of the game",
        "pass": f"{own} pass",
        "sit in": f"{own} playing after all",
        "join": f"{own} joining",
        "leave": f"{own} leaving",
        "sit": f"{own} sitting out",
    }.get(event.get("action") or event["type"], "the last action")


def taken_back(now: State, before: State, what: str) -> State:
    """The earlier game, with the hints, fixes and undos since, which cannot be unseen.

    The pins stay as they are now, but for that of a player who then never joined.
    """
    since = now.story[len(before.story) :]
    kept = [item for item in since if isinstance(item, Hint | Fix | TakenBack)]
    rounds = [TakenBack(f"round {r.number}", r.stack) for r in since if isinstance(r, Round)]
    pins = {player: rules for player, rules in now.pins.items() if player in before.tokens}
    return replace(before, story=(*before.story, *kept, *(rounds or [TakenBack(what)])), pins=pins)


def _told(state: State, item: Happening) -> State:
    return replace(state, story=(*state.story, item))


def _without(by_player: Mapping[str, T], player: str) -> dict[str, T]:
    return {name: value for name, value in by_player.items() if name != player}


def _round(event: Event, number: int) -> Round:
    stack = tuple(saved_cards(tier.replace("=", " ")) for tier in event["ranking"].split(">"))
    return Round(number, saved_cards(event["cards"]), stack, tuple(event.get("players", ())))


def _require_fresh(state: State, new: Round, size: int) -> None:
    if len(new.cards) != size:
        which = f"Round {new.number} had" if new.number <= len(state.rounds) else "A round has"
        raise GameError(
            f"{which} {size} cards, one from each player, and that is {len(new.cards)}."
        )
    for played in state.rounds:
        for card in new.cards:
            if card in played.cards and played.number != new.number:
                raise GameError(f"{card} was already played, in round {played.number}.")


def _play(state: State, new: Round) -> State:
    playing = state.playing
    if not state.rounds_left:
        raise GameError("There are no rounds left, only the last guesses.")
    _require_fresh(state, new, len(playing))
    # Too few cards to go round are never dealt.
    drawn = len(playing) if state.deck >= len(playing) else 0
    hands = {p: tuple(c for c in hand if c not in new.cards) for p, hand in state.hands.items()}
    for player, card in zip(playing, state.pile[:drawn], strict=False):
        hands[player] += (card,)
    return replace(
        _told(state, new),
        held={p: held - (p in playing and not drawn) for p, held in state.held.items()},
        deck=state.deck - drawn,
        hands=hands,
        pile=state.pile[drawn:],
        down={},
        sitting_out=frozenset(),
        declined=frozenset(),
    )


def _fix(state: State, new: Round) -> State:
    if not 1 <= new.number <= len(state.rounds):
        so_far = counted(len(state.rounds), "round")
        raise GameError(f"There is no round {new.number} to fix: the game has had {so_far}.")
    old = state.rounds[new.number - 1]
    _require_fresh(state, new, len(old.cards))
    story = (new if item is old else item for item in state.story)
    # A card that waits for the next round cannot have been in this one too.
    down = {player: card for player, card in state.down.items() if card not in new.cards}
    return replace(state, story=(*story, Fix(new.number, old.stack, new.stack)), down=down)


def _turn(state: State, action: TurnKind, player: str, text: str, reading: str | None) -> Turn:
    cost = state.cost(player, action)
    turn = Turn(action, player, len(state.rounds), len(state.held), cost, str(text), reading)
    return replace(turn, at_last_call=state.is_sealed)


def _ruled(state: State, player: str) -> State:
    return replace(state, referred=tuple(turn for turn in state.referred if turn.player != player))


def _take(state: State, turn: Turn) -> State:
    player = turn.player
    turn = replace(turn, waited=any(waiting.player == player for waiting in state.referred))
    state = _spent(state, player) if turn.cost == "token" else state
    state = replace(_ruled(state, player), declined=state.declined - {player})
    return _won(_told(state, turn), turn, has_last_call=state.settings.last_call)


def _spent(state: State, player: str) -> State:
    return replace(state, tokens={**state.tokens, player: state.tokens[player] - 1})


def _won(state: State, turn: Turn, *, has_last_call: bool) -> State:
    if turn.action != "guess" or not turn.answer or state.is_sealed:
        return state
    if not (has_last_call or state.settings.held_back):
        return replace(state, over=True, winner=turn.player, referred=())
    # A guess that was waiting for the RuleMaster becomes its player's guess at the last call.
    waiting = (t for t in state.referred if t.action == "guess" and t.player in state.people)
    kept = (replace(t, cost="last guess", at_last_call=True) for t in waiting)
    return replace(
        state,
        winner=turn.player,
        has_last_call=has_last_call,
        referred=tuple(t for t in kept if has_last_call and t.player != turn.player),
        is_played_out=True,
        down={},
        sitting_out=frozenset(),
        declined=frozenset(),
        passed=frozenset(),
    )


def _guess(state: State, event: Event) -> State:
    turn = replace(
        _turn(state, "guess", event["player"], event["text"], event["rules"]),
        answer=bool(event["correct"]),
        by_hand=event["by_hand"],
        rules_right=event.get("rules_right"),
        fits=event.get("fits"),
        near_miss=event.get("near_miss"),
        sampled=event.get("sampled", False),
    )
    return _take(state, turn)


def _overrule(state: State, old: Turn, correct: bool) -> State:
    turn = replace(old, answer=correct, by_hand=True, rules_right=None, fits=None, near_miss=None)
    return _changed(state, old, turn)


def _changed(state: State, old: Turn, turn: Turn) -> State:
    story = tuple(turn if item is old else item for item in state.story)
    # Everyone has read this guess, so at a last call they would only copy it.
    return _won(replace(state, story=story), turn, has_last_call=False)


def _dismissed(state: State) -> State:
    if gone := state.settings.rulemaster:
        state = _told(state, Seating(gone, "hands the secret over"))
    settings = replace(state.settings, blind=True, rulemaster=None)
    return replace(state, settings=settings, last_rulemaster=gone)


def _join(state: State, player: str, is_stranger: bool, own_cards: bool) -> State:
    if player in state.held:
        raise GameError(f"There is already a player called {player}.")
    require_table(len(state.held) + 1)
    drawn = 0 if own_cards else HAND
    if state.deck < drawn:
        raise GameError(f"A newcomer needs {HAND} cards, and the deck has {state.deck}.")
    held, hand = state.set_aside[player] if own_cards else (HAND, state.pile[:HAND])
    tokens = TOKENS if is_stranger else state.tokens.get(player, TOKENS)
    return replace(
        _told(state, Seating(player, "joins")),
        held={**state.held, player: held},
        tokens={**state.tokens, player: tokens},
        deck=state.deck - drawn,
        rivals=state.rivals | {player},
        hands={**state.hands, player: hand},
        pile=state.pile[drawn:],
        pins=_without(state.pins, player) if is_stranger else state.pins,
        strangers={**state.strangers, player: len(state.story)} if is_stranger else state.strangers,
    )


def _leave(state: State, player: str) -> State:
    state.require_seated(player)
    require_table(len(state.held) - 1)
    others = [other for other in state.playing if other != player]
    return replace(
        _told(_ruled(state, player), Seating(player, "leaves")),
        set_aside={**state.set_aside, player: (state.held[player], state.hands.get(player, ()))},
        held=_without(state.held, player),
        hands=_without(state.hands, player),
        down=_without(state.down, player),
        bots=_without(state.bots, player),
        # One card is no round, so those who meant to sit it out are needed after all.
        sitting_out=state.sitting_out - {player} if len(others) > 1 else frozenset(),
        passed=state.passed if state.is_sealed else state.passed - {player},
    )


def _sit_out(state: State, player: str) -> State:
    state.require_seated(player)
    if not state.rounds_left:
        raise GameError("There are no rounds left to sit out.")
    if player in state.sitting_out:
        raise PlayerError(player, "already chosen to sit this round out.")
    if len(state.playing) == 2:
        raise GameError("A round needs two cards, so nobody else can sit this one out.")
    return replace(
        _told(state, Seating(player, "sits out")),
        sitting_out=state.sitting_out | {player},
        down=_without(state.down, player),
    )
