"""The rules of the game, on the engine."""

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from rulelang import DECK, GameError
from rulelang.games.driver import Role
from rulelang.games.seats import HandOver, Join, Leave
from rulelang.games.store import Store
from rulelang.impossible import engine
from rulelang.impossible.actions import (
    Ask,
    End,
    GetHint,
    GiveStack,
    Guess,
    Judge,
    Pass,
    Play,
    Ruling,
    SitOut,
    StackRound,
)
from rulelang.impossible.story import Fix, TakenBack
from rulelang.ranking.stacks import parse_stack
from tests.games import PLAYERS, played, table_for, unplayed

NAMES = tuple("ABCDEFGHIJ")
ASKS, MISSES = Ask("does the suit matter?"), Guess("lowest wins")
HOST, RULEMASTER = Role.TABLE, Role.RULEMASTER


def refused(table, actor, action, reason):
    before = table.view(RULEMASTER)
    with pytest.raises(GameError, match=reason):
        table.act(actor, action)
    assert table.view(RULEMASTER) == before


@pytest.mark.parametrize("real_deck", [True, False])
@pytest.mark.parametrize("players", range(2, 11))
def test_a_game_has_as_many_rounds_as_the_deck_allows(players, real_deck):
    table = table_for(players=NAMES[:players], real_deck=real_deck)
    assert table.view().rounds_left == 52 // players
    view = played(table, 52 // players).view()
    assert len({card for past in view.rounds for card in past.cards}) == 52 - 52 % players
    refused(
        table, "A", StackRound(DECK[:players]) if real_deck else Play(DECK[0]), "no rounds left"
    )


def test_an_inquiry_is_free_once_and_no_token_buys_more():
    table = table_for(rounds=3)
    assert table.act("Ann", ASKS).tokens["Ann"] == 3
    refused(table, "Ann", MISSES, "token cannot buy")


def test_a_player_with_no_tokens_waits_for_the_inquiry():
    table = table_for()
    for _ in range(4):
        view = played(table, 1).act("Ann", ASKS)
    assert view.tokens["Ann"] == 0
    refused(played(table, 1), "Ann", ASKS, "next inquiry")
    assert played(table, 1).view().ask_costs["Ann"] == "inquiry"


def test_on_a_last_inquiry_round_the_last_guess_comes_after_the_inquiry():
    table = table_for(players=NAMES[:8], rounds=6)
    table.act("A", ASKS)
    assert [turn.cost for turn in table.act("A", MISSES).turns] == ["inquiry", "last guess"]
    refused(table, "A", MISSES, "last guess")


def test_the_last_guess_is_free_and_a_token_buys_one_more_turn():
    table = table_for(rounds=13)
    table.act("Ann", MISSES)
    view = table.act("Ann", MISSES)
    assert [turn.cost for turn in view.turns] == ["last guess", "token"]
    assert (view.guess_costs["Ann"], view.waiting_for) == (None, PLAYERS[1:])


@pytest.mark.parametrize(("blind", "awaited"), [(True, ()), (False, (RULEMASTER,))])
def test_when_all_have_passed_the_computer_ends_the_game_and_a_person_is_left_to(blind, awaited):
    table = table_for(rounds=13, blind=blind)
    for name in PLAYERS:
        view = table.act(name, Pass())
    assert (view.over, view.waiting_for) == (blind, awaited)


def test_joining_and_leaving_change_the_rounds_left():
    view = table_for(rounds=1).act(HOST, Join("New"))
    assert (view.rounds_left, view.deck, view.tokens["New"]) == (9, 23, 3)
    assert table_for(rounds=1).act(HOST, Leave("Ann")).rounds_left == 14
    refused(table_for(rounds=7), HOST, Join("New"), "the deck has 4")


def test_coming_back_gives_no_new_tokens():
    table = table_for(rounds=1)
    table.act("Ann", ASKS)
    table.act("Ann", Leave("Ann"))
    assert table.act(HOST, Join("ann")).tokens["Ann"] == 2


def test_the_engine_deals_after_a_join_a_leave_and_a_round_sat_out():
    table = table_for(real_deck=False, rounds=1)
    table.act(HOST, Join("Eve"))
    hand = table.view("Bob").hand
    table.act("Bob", SitOut("Bob"))
    for name in ("Ann", "Cy", "Eve"):
        table.act(name, Play(table.view(name).hand[0]))
    # Dee's card was the last one awaited.
    assert table.act(HOST, Leave("Dee")).rounds[-1].players == ("Ann", "Cy", "Eve")
    assert table.view("Bob").hand == hand
    assert [len(table.view(name).hand) for name in table.view().players] == [5] * 4
    cards = [c for r in played(table, table.view().rounds_left).view().rounds for c in r.cards]
    assert len(cards) == len(set(cards)) == 47


def test_a_real_deck_may_come_a_card_at_a_time_and_a_slip_be_replaced():
    table = table_for(players=NAMES[:2])
    table.act("A", Play(DECK[0]))
    refused(table, "B", Play(DECK[0]), "A has already played AC")
    table.act("A", Play(DECK[1]))
    assert table.act("B", Play(DECK[0])).stacks == (parse_stack("2C > AC"),)


@pytest.mark.parametrize(
    ("actor", "action"),
    [
        ("Ann", Leave("Bob")),
        ("Ann", SitOut("Bob")),
        ("Ann", Join("Eve")),
        ("Ann", HandOver("Bob", "easy")),
        ("Ann", End()),
        ("Ann", Judge("Ann", True)),
        (HOST, Ruling("Ann", True)),
        (HOST, MISSES),
    ],
)
def test_nobody_acts_in_another_role(actor, action):
    refused(table_for(rounds=1, blind=False), actor, action, "Only")


def test_with_no_person_as_rulemaster_undo_refunds_nothing_and_leaves_a_trace():
    table = table_for(rounds=2)
    seen = table.view().stacks[-1]
    table.undo(HOST)
    table.act(HOST, StackRound(DECK[:4], fixes=1))
    table.undo(HOST)
    _, undone, fix, undone_fix = table.view().story
    assert undone == TakenBack("round 2", seen)
    assert isinstance(fix, Fix) and undone_fix == TakenBack("the fix to round 1")
    table.act("Ann", ASKS)
    with pytest.raises(GameError, match="cannot be taken back"):
        table.undo(HOST)
    assert table.view().tokens["Ann"] == 2


def test_undo_passes_over_a_hint_and_keeps_it():
    table = table_for(rounds=2, cooperative=True)
    table.act(HOST, GetHint())
    table.undo(HOST)
    assert (len(table.view().rounds), len(table.view().hints)) == (1, 1)


def test_the_table_cannot_tell_a_near_miss_from_a_wild_one():
    def as_seen(text):
        view = table_for(rounds=1, blind=False).act("Ann", Guess(text))
        return view.waiting_for, len(view.referred), view.turns, view.tokens

    assert as_seen("red +2, aces are 0") == as_seen("lowest wins")


def test_a_turn_that_waits_for_the_rulemaster_is_saved_and_holds_the_round():
    table = table_for(rounds=1, blind=False, real_deck=False, store=Store())
    table.act("Ann", Ask("is it like bridge?", refer=True))
    table = engine.resume(Store().game(table.id))
    refused(table, "Ann", MISSES, "waiting for the RuleMaster")
    for name in PLAYERS:
        view = table.act(name, Play(table.view(name).hand[0]))
    assert (view.waiting_for, len(view.rounds)) == ((RULEMASTER,), 1)
    view = table.act(RULEMASTER, Ruling("Ann", False))
    assert (len(view.rounds), view.tokens["Ann"], view.turns[0].after) == (2, 2, 1)


def test_a_correct_guess_waits_behind_an_earlier_one():
    table = table_for(rounds=1, blind=False)
    table.act("Ann", Guess("red +2, aces are 0"))
    assert not table.act("Bob", Guess("red +2")).over
    assert table.act(RULEMASTER, Ruling("Ann", True)).winner == "Ann"


def test_a_secret_that_the_language_cannot_say():
    secret = engine.OwnWords("the prettiest card wins", 1)
    table = table_for(secret, NAMES[:2], blind=False, real_deck=False)
    first, second = (table.view(name).hand[0] for name in "AB")
    table.act("A", Play(first))
    assert table.act("B", Play(second)).waiting_for == (RULEMASTER,)
    refused(table, RULEMASTER, GiveStack(((first,), (table.view("A").hand[0],))), "were played")
    assert table.act(RULEMASTER, GiveStack(((second,), (first,)))).stacks == (
        ((second,), (first,)),
    )
    table.act("A", ASKS)
    assert table.act(RULEMASTER, Ruling("A", None)).tokens["A"] == 3
    assert table.act("B", Guess("the nicest one")).secret_text is None
    view = table.act(RULEMASTER, Ruling("B", True))
    assert (view.winner, table.view().secret_text) == ("B", secret.words)


class Night(RuleBasedStateMachine):
    """The game against a plain account of what the rules allow."""

    @initialize(players=st.integers(2, 8))
    def deal(self, players):
        self.table = table_for(players=NAMES[:players], blind=False, store=Store())
        self.steps = []

    @property
    def view(self):
        return self.table.view()

    def attempt(self, actor, action, allowed):
        if not allowed:
            refused(self.table, actor, action, ".")
            return
        self.steps.append((self.view, actor, action))
        if self.table.act(actor, action).referred:
            self.table.act(RULEMASTER, Ruling(actor, False))

    def turns_by_round(self, player):
        rounds = [0]
        for _, actor, action in self.steps:
            if isinstance(action, StackRound) and action.fixes is None:
                rounds.append(0)
            rounds[-1] += actor == player
        return rounds

    def spent(self, player):
        return sum(turns for n, turns in enumerate(self.turns_by_round(player)) if n % 3)

    @precondition(lambda self: self.view.rounds_left > 1)
    @rule(extra=st.sampled_from([0, 0, 0, 1, -1]))
    def play(self, extra):
        cards = unplayed(self.view)[: len(self.view.players) + extra]
        self.attempt(HOST, StackRound(tuple(cards)), not extra)

    @precondition(lambda self: self.view.rounds_left)
    @rule(player=st.sampled_from(NAMES[:3]), action=st.sampled_from([ASKS, MISSES]))
    def speak(self, player, action):
        *before, now = self.turns_by_round(player)
        affordable = len(before) % 3 == 0 or self.spent(player) < 3
        allowed = player in self.view.players and before and not now and affordable
        self.attempt(player, action, allowed)

    @precondition(lambda self: self.view.rounds)
    @rule(data=st.data(), repeat=st.booleans())
    def fix(self, data, repeat):
        rounds = self.view.rounds
        number = data.draw(st.integers(1, len(rounds)))
        new = rounds[0].cards[0] if repeat else unplayed(self.view)[-1]
        cards = (*rounds[number - 1].cards[1:], new)
        self.attempt(HOST, StackRound(cards, number), not repeat or number == 1)

    @rule(player=st.sampled_from(NAMES))
    def come_or_go(self, player):
        seats = len(self.view.players)
        if player in self.view.players:
            self.attempt(HOST, Leave(player), seats > 2)
        else:
            has_cards = self.view.deck >= 5 or player in self.view.left
            self.attempt(HOST, Join(player), seats < 10 and has_cards)

    @precondition(lambda self: self.steps)
    @rule()
    def undo(self):
        self.table.undo(HOST)
        then, now = self.steps.pop()[0], self.view
        assert (now.rounds, now.turns, now.tokens) == (then.rounds, then.turns, then.tokens)

    @invariant()
    def the_saved_events_give_this_game(self):
        assert engine.resume(Store().game(self.table.id)).view() == self.view

    @invariant()
    def tokens_and_cards_add_up(self):
        view = self.view
        assert all(left == 3 - self.spent(name) >= 0 for name, left in view.tokens.items())
        cards = [card for past in view.rounds for card in past.cards]
        assert len(cards) == len(set(cards))
        assert len(cards) + view.rounds_left * len(view.players) <= 52


TestNight = Night.TestCase
TestNight.settings = settings(max_examples=20, stateful_step_count=40)


def test_the_computer_takes_over_from_a_rulemaster_who_has_gone():
    table = table_for(rounds=1, blind=False, rulemaster="Max")
    table.act("Ann", Ask("is it like bridge?", refer=True))
    table.act("Bob", MISSES)
    view = table.act(HOST, Leave("Max"))
    assert (view.referred, view.declined, view.turns[0].answer) == ((), {"Ann"}, False)
    assert table.view(RULEMASTER).secret is None


def test_a_stranger_under_an_old_name_has_a_turn_of_their_own_and_cannot_be_undone():
    table = table_for(rounds=1)
    table.act("Ann", Ask("does the suit matter?"))
    table.act(HOST, Leave("Ann"))
    view = table.act(HOST, Join("Ann", is_stranger=True))
    assert (view.tokens["Ann"], view.ask_costs["Ann"]) == (3, "token")
    assert table.view("Ann").turns[0].answer is None
    assert table.last_step(HOST) is None
