import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from rulelang import DECK, parse
from rulelang.errors import GameError
from rulelang.games.store import UNDO, standing
from rulelang.impossible.game import (
    apply,
    ask_event,
    dealt_hands,
    guess_event,
    replay,
    round_event,
    start_event,
)

SECRET = parse("add 2 to red cards")
NAMES = tuple("ABCDEFGHIJ")


def start(players=4):
    return start_event(NAMES[:players], SECRET, cooperative=False, blind=False)


def unplayed(game):
    played = {card for past in game.rounds for card in past.cards}
    return [card for card in DECK if card not in played]


def after_rounds(count, players=4, game=None):
    game = game or replay([start(players)])
    for _ in range(count):
        game = apply(game, round_event(game, unplayed(game)[: len(game.players)]))
    return game


def asks(player):
    return ask_event(player, "?", "?", True)


def misses(player):
    return guess_event(player, "lowest wins", parse("lowest wins"), False)


@pytest.mark.parametrize("players", range(2, 11))
def test_a_game_has_as_many_rounds_as_the_deck_allows(players):
    assert replay([start(players)]).rounds_left == 52 // players
    game = after_rounds(52 // players, players)
    with pytest.raises(GameError, match="no rounds left"):
        apply(game, round_event(game, DECK[:players]))


def test_an_inquiry_is_free_once_and_no_token_buys_more():
    game = apply(after_rounds(3), asks("A"))
    assert game.tokens["A"] == 3
    with pytest.raises(GameError, match="token cannot buy"):
        apply(game, misses("A"))


def test_a_player_with_no_tokens_waits_for_the_inquiry():
    game = after_rounds(0)
    for _ in range(4):
        game = apply(after_rounds(1, game=game), asks("A"))
    assert game.tokens["A"] == 0
    with pytest.raises(GameError, match="next inquiry"):
        apply(after_rounds(1, game=game), asks("A"))
    assert after_rounds(2, game=game).cost("A", "ask") == "inquiry"


def test_on_a_last_inquiry_round_the_last_guess_comes_after_the_inquiry():
    game = apply(apply(after_rounds(6, players=8), asks("A")), misses("A"))
    assert [turn.cost for turn in game.turns] == ["inquiry", "last guess"]
    with pytest.raises(GameError, match="last guess"):
        apply(game, misses("A"))


def test_the_last_guess_is_free_and_a_token_buys_one_more_turn():
    game = apply(apply(after_rounds(13), misses("A")), misses("A"))
    assert [turn.cost for turn in game.turns] == ["last guess", "token"]
    assert game.may("A", "guess") is None


def test_joining_and_leaving_change_the_rounds_left():
    game = apply(after_rounds(1), {"type": "join", "player": "New"})
    assert (game.rounds_left, game.deck, game.tokens["New"]) == (9, 23, 3)
    assert apply(after_rounds(1), {"type": "leave", "player": "A"}).rounds_left == 14
    with pytest.raises(GameError, match="the deck has 4"):
        apply(after_rounds(7), {"type": "join", "player": "New"})


def test_coming_back_gives_no_new_tokens():
    game = apply(apply(after_rounds(1), asks("A")), {"type": "leave", "player": "A"})
    assert apply(game, {"type": "join", "player": "A"}).tokens["A"] == 2


@pytest.mark.parametrize("players", [2, 4, 5, 7, 10])
def test_dealt_hands_refill_until_the_deck_is_out(players):
    game = replay([start(players)])
    while game.rounds_left:
        hands = dealt_hands(game, DECK)
        assert {name: len(hand) for name, hand in hands.items()} == game.hands
        game = apply(game, round_event(game, [hand[0] for hand in hands.values()]))
    assert len(game.rounds) == 52 // players


class Night(RuleBasedStateMachine):
    """The game against a plain account of what the rules allow, kept from the standing events."""

    @initialize(players=st.integers(2, 8))
    def deal(self, players):
        self.events = [start(players)]
        self.game = replay(self.events)
        self.earlier = []

    def attempt(self, event, allowed):
        if not allowed:
            with pytest.raises(GameError):
                apply(self.game, event)
            return
        self.earlier.append(self.game)
        self.game = apply(self.game, event)
        self.events.append(event)

    def turns_by_round(self, player):
        rounds = [[]]
        for event in standing(self.events):
            if event["type"] == "round":
                rounds.append([])
            elif event["type"] in ("ask", "guess") and event["player"] == player:
                rounds[-1].append(event)
        return rounds

    def spent(self, player):
        return sum(len(turns) for n, turns in enumerate(self.turns_by_round(player)) if n % 3)

    @precondition(lambda self: self.game.rounds_left > 1)
    @rule(extra=st.sampled_from([0, 0, 0, 1, -1]))
    def play(self, extra):
        cards = unplayed(self.game)[: len(self.game.players) + extra]
        self.attempt(round_event(self.game, cards), not extra)

    @precondition(lambda self: self.game.rounds_left)
    @rule(player=st.sampled_from(NAMES[:3]), make=st.sampled_from([asks, misses]))
    def speak(self, player, make):
        *before, now = self.turns_by_round(player)
        affordable = len(before) % 3 == 0 or self.spent(player) < 3
        self.attempt(
            make(player), player in self.game.players and before and not now and affordable
        )

    @precondition(lambda self: self.game.rounds)
    @rule(data=st.data(), repeat=st.booleans())
    def fix(self, data, repeat):
        number = data.draw(st.integers(1, len(self.game.rounds)))
        cards = [*self.game.rounds[number - 1].cards[1:]]
        cards.append(self.game.rounds[0].cards[0] if repeat else unplayed(self.game)[-1])
        self.attempt(round_event(self.game, cards, fixes=number), not repeat or number == 1)

    @rule(player=st.sampled_from(NAMES))
    def come_or_go(self, player):
        seats = len(self.game.players)
        if player in self.game.players:
            self.attempt({"type": "leave", "player": player}, seats > 2)
        else:
            self.attempt({"type": "join", "player": player}, seats < 10 and self.game.deck >= 5)

    @precondition(lambda self: self.earlier)
    @rule()
    def undo(self):
        self.events.append(UNDO)
        self.game = self.earlier.pop()

    @invariant()
    def the_saved_events_give_this_game(self):
        assert replay(self.events) == self.game

    @invariant()
    def tokens_and_cards_add_up(self):
        assert all(left == 3 - self.spent(name) >= 0 for name, left in self.game.tokens.items())
        played = [card for past in self.game.rounds for card in past.cards]
        assert len(played) == len(set(played))
        assert len(played) + self.game.rounds_left * len(self.game.players) <= 52


TestNight = Night.TestCase
TestNight.settings = settings(max_examples=25, stateful_step_count=40)
