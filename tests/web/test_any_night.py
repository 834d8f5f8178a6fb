"""Whatever people tap, in whatever order, a night of games holds together.

RULES_NIGHTS=5 plays that many nights, each longer, at each kind of table. Add -s for a tally.
"""

import os
import random
import re
import tempfile
from collections import Counter
from unittest.mock import patch

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from rulelang import parse
from rulelang.cards import DECK
from rulelang.games.names import namesake
from rulelang.impossible import hosting
from rulelang.impossible.state import State as Impossible
from rulelang.web.pages import bots
from tests.web.crowd import IDLE, ONWARD, OWN_WORDS, SECRET, Crowd, offered
from tests.web.phones import without_lessons
from tests.web.secrecy import ANSWER, THEORY, cards_in, sealed_guesses

NIGHTS = int(os.environ.get("RULES_NIGHTS", "0"))
TABLES = {
    "dealt": {"people": 4, "shared": 1, "bots": 1, "helpful": True},
    "real": {"people": 5, "shared": 1, "real_deck": True, "helpful": True},
    "full": {"people": 9, "shared": 2, "rulemaster": "Cy", "real_deck": True},
    "rulemaster": {"people": 5, "shared": 1, "rulemaster": "Bob"},
    "by hand": {"people": 6, "rulemaster": "Cy", "by_hand": True},
    "by hand, real": {"people": 6, "rulemaster": "Cy", "by_hand": True, "real_deck": True},
    "together": {"people": 2, "bots": 5, "cooperative": True},
    "liars": {"game": "liars", "people": 2, "shared": 1},
    "liars, anyone": {"game": "liars", "people": 2, "shared": 1, "bots": 1, "anyone_calls": True},
    "liars, real": {"game": "liars", "people": 2, "shared": 1, "real_deck": True},
}
STEPS = {"play_on": 22, "fiddle": 30, "arrive": 8, "host": 8, "stale": 12, "again": 4}
STEPS |= {"bot_moves": 8, "hurry": 3, "restart": 2, "reload": 1, "talk": 14, "churn": 8}
STEPS |= {"think": 8, "crack_it": 5}
# The taps that may change who is at the table, and the ones that are meant to be repeated.
SEATING = {"join", "share", "remove", "add-bot", "undo", "answer-seat", "claim"}
REPEATABLE = {"add-bot", "hint", "choose", "open", "hand-on", "ask-seat"}


class AnyNight(RuleBasedStateMachine):
    def __init__(self, table, tally, folder):
        super().__init__()
        self.table, self.tally, self.folder, self.crowd = table, tally, folder, None
        # Kept apart from the product: who was last handed each phone, and whose each note is.
        self.holders, self.jottings = {}, {}
        # Who has written each theory, as pairs.
        self.theories = set()
        # By game: where a stranger took each name, and the cards that leavers put aside.
        self.strangers, self.aside = {}, {}
        self.made, self.reached, self.is_doubling, self.then = [], set(), False, None

    @initialize(seed=st.integers(0, 2**32))
    def sit_down(self, seed):
        os.environ["RULES_HOME"] = tempfile.mkdtemp(dir=self.folder)
        self.dice = dice = random.Random(f"{self.table} {seed}")
        self.dealer = patch.object(random.SystemRandom, "getrandbits", dice.getrandbits)
        self.dealer.start()
        self.crowd = Crowd(dice, self.watch, **TABLES[self.table], liars_level="greedy")
        self.hurry()

    def teardown(self):
        if self.crowd:
            self.dealer.stop()
            self.tally.update(what for what, _ in self.reached)
            self.tally.last = self.crowd.log[-14:]

    @property
    def night(self):
        room = self.crowd.room
        table = room.night().table
        # Each fresh night works its seats out again, and most steps change nothing.
        if (now := (room.plan, table, table and table._rows)) != self.then:
            self.then, self._night = now, room.night()
        return self._night

    # ---- What people do. Hypothesis weighs its rules alike, which would keep every game shallow.

    @rule()
    def step(self):
        (step,) = self.dice.choices(list(STEPS), list(STEPS.values()))
        self.crowd.log.append(step)
        self.tally["steps"] += 1
        getattr(self, step)()

    def play_on(self):
        self.crowd.play_on()

    def hurry(self):
        """Plays on for a while, and stops short of the ending so that others can meddle in it."""
        for _ in range(self.dice.randint(10, 50)):
            self.bot_moves() or self.play_on()
            if (view := self.night.view) and (view.over or not getattr(view, "rounds_left", 1)):
                return

    def anyone(self):
        people = self.night.people
        return self.crowd.phone_of(self.dice.choice(people)) if people else self.crowd.newcomer()

    def fiddle(self):
        self.crowd.use(self.anyone(), IDLE, 2)

    def talk(self):
        weights = {"asking": 3, "guessing": 1, "ask": 99, "guess": 99, "notepad": 1, "amend": 3}
        self.crowd.use(self.anyone(), weights | {"hold": 0.5, "rule": 9, "hint": 0.3})

    def think(self):
        """On a shared phone, as whoever is handed it."""
        phone = self.anyone()
        self.crowd.sheets.pop(phone, None)
        if not self.entitled(phone):
            self.crowd.use(phone, {"hold": 1})
        self.crowd.use(phone, {"theorising": 1, "pin": 99}, patience=1)

    def crack_it(self):
        """Someone makes the right guess, which at most tables opens a last call."""
        self.crowd.sheets.pop(phone := self.anyone(), None)
        self.crowd.is_sure = True
        self.crowd.use(phone, {"guessing": 1, "guess": 99}, patience=1)
        self.crowd.is_sure = False

    def churn(self):
        """Someone goes, and often their name comes back, on their own phone or another."""
        crowd, phone = self.crowd, self.anyone()
        if self.dice.random() < 0.7:
            crowd.use(phone, {"more": 1, "remove": 9})
        for _ in range(self.dice.randint(0, 2)):
            crowd.use(self.dice.choice([phone, crowd.newcomer()]), {"join": 1, "deal-in": 1})

    def arrive(self):
        self.crowd.use(self.crowd.newcomer(), IDLE, 2)

    def host(self):
        self.crowd.use(
            self.crowd.laptop if self.dice.random() < 0.9 else self.crowd.tables, IDLE, 2
        )

    def stale(self):
        if self.crowd.old_buttons:
            self.crowd.send(*self.dice.choice(self.crowd.old_buttons))

    def again(self):
        if self.made:
            self.is_made_once(*self.dice.choice(self.made[-8:]))

    def bot_moves(self):
        is_due = bots.pause(self.crowd.room) is not None
        assert not is_due or bots.move(self.crowd.room), "a bot is due, and has no move"
        return is_due

    def reload(self):
        phone = self.dice.choice(self.crowd.phones)
        self.crowd.pages.arrive(phone.visitor)
        self.holders.pop(phone, None)

    def restart(self):
        crowd = self.crowd
        for phone in crowd.phones:
            crowd.pages.arrive(phone.visitor)
        before = [crowd.show(phone) for phone in (*crowd.phones, crowd.screen)]
        crowd.restart()
        self.holders.clear()
        after = [crowd.show(phone) for phone in (*crowd.phones, crowd.screen)]
        for old, new in zip(before, after, strict=True):
            assert old == new, "a restart changed a page"
        for phone, tap in self.made[-3:]:
            self.is_made_once(phone, tap)

    # ---- What holds of each tap.

    def is_made_once(self, phone, tap):
        before, self.is_doubling = self.crowd.saved(), True
        self.crowd.send(phone, tap)
        self.is_doubling = False
        assert self.crowd.saved() == before, "a tap was made twice"

    def watch(self, phone, tap, reply, saved, before):
        do, has_changed = tap["do"], self.crowd.saved() != saved
        self.tally["taps"] += 1
        if self.is_doubling:
            return
        self.follow_seats(phone, tap, saved[0][0], before)
        if do == "hold" and not reply.refused and not reply.sheet:
            self.holders[phone] = tap.get("name")
        if do == "remove" and not reply.refused and not reply.sheet:
            assert tap["name"] not in self.night.names, "a removal left the seat there"
        if do == "note" and not reply.refused:
            (self.jottings[tap["notes"]],) = self.entitled(phone)
        self.theories |= {
            (t, own) for t in THEORY.findall(str(tap)) for own in self.entitled(phone)
        }
        self.keeps_secrets(phone, reply.message + (reply.sheet or ""), is_sheet=True)
        if not has_changed:
            return
        self.tally[f"made: {do}"] += 1
        self.made.append((phone, tap))
        if (luck := self.dice.random()) < 0.1:
            self.is_made_once(phone, tap)
        elif luck < 0.2 and do not in REPEATABLE:
            self.is_made_once(phone, tap | {"id": f"{tap['id']} again"})

    def follow_seats(self, phone, tap, plan, before):
        night, phones, do = self.night, self.crowd.room.plan.phones, tap["do"]
        changed = set(before.names) ^ set(night.names)
        assert len(changed) <= (do in SEATING), f"{do} changed the seats of {changed}"
        for name in {*before.names} & {*night.names}:
            assert before.seat(name).is_bot == night.seat(name).is_bot, "a bot took a seat over"
            if name in night.people and do not in ("claim", "answer-seat"):
                assert plan.phones[name].device == phones[name].device, "a seat changed phones"
        for name in changed - set(before.names) if do in ("join", "share") else ():
            assert namesake(tap["name"], [name]) and phones[name].device == phone.visitor.device
            if name not in plan.seats_of(phone.visitor.device):
                self.jottings = {text: own for text, own in self.jottings.items() if own != name}
                self.theories = {(text, own) for text, own in self.theories if own != name}
                if before.one_who_left(name):
                    self.strangers[night.lobby.game, name] = len(before.view.story)
                    self.tally["a stranger under an old name"] += 1

    def entitled(self, phone):
        """The seat whose private things the phone may show, if any."""
        own = self.crowd.room.plan.seats_of(phone.visitor.device)
        seated = [name for name in own if name in self.night.names]
        is_alone = len(seated if self.night.lobby.phase == "lobby" else own) == 1
        return [name for name in seated if is_alone or name == self.holders.get(phone)]

    def keeps_secrets(self, phone, html, *, is_sheet=False):
        night, own, html = self.night, self.entitled(phone), without_lessons(html)
        for text in re.findall(r"jotting-\d+-", html):
            assert self.jottings.get(text) in own, "someone else's notes"
        if not night.is_running:
            return
        state = night.table._state
        hidden = {card for name, hand in state.hands.items() if name not in own for card in hand}
        if not isinstance(state, Impossible):
            # Earlier rounds were dealt from the same deck, and their showdowns are public.
            dealt = re.sub(
                r'<section class="felt board showdown".*?</section>', "", html, flags=re.S
            )
            assert not cards_in(dealt) & hidden, "someone else's cards"
            return
        is_keeper, turns = state.settings.rulemaster in own, (*state.turns, *state.referred)
        sealed = sealed_guesses(state)
        known = [turn.wording for turn in turns if turn not in sealed or turn.player in own]
        said = " ".join(known)
        for text in THEORY.findall(html):
            is_own = any((text, name) in self.theories for name in own)
            assert is_own or is_keeper or text in said, "someone else's theory"
        pins = " ".join(state.pins.get(name, "") for name in own)
        is_editor = 'class="editor"' in html
        if not is_keeper:
            assert OWN_WORDS not in html, "the secret"
            for words in () if is_editor else {SECRET, *(turn.wording for turn in sealed)}:
                assert words in said + pins or words not in html, "the secret, or a sealed guess"
            assert "had it too" not in html and 'class="heat' not in html, "someone's verdict"
            has_own = any(turn.at_last_call and turn.player in own for turn in turns)
            assert has_own or html.count("guess right") <= 1, "someone's verdict"
        # The RuleMaster's examples, the menus and a real deck's picker may name any card.
        if not (state.settings.real_deck or state.settings.rulemaster in own or "<select" in html):
            hidden -= set() if state.still_to_move else set(state.down.values())
            hints = [item.text for item in state.story if hasattr(item, "kind")]
            public = cards_in(" ".join([*hints, pins, *(turn.wording for turn in state.turns)]))
            if not is_editor:
                assert not cards_in(html) & {*hidden, *state.pile} - public, "someone else's cards"
        if state.settings.cooperative or state.settings.rulemaster in own:
            return
        since = {name: self.strangers.get((night.lobby.game, name), 0) for name in own}
        is_own = [
            at >= since.get(item.player, at + 1)
            for at, item in enumerate(state.story)
            if getattr(item, "action", None) == "ask"
        ]
        # The page lists every question, and some are folded away.
        listed = sorted((int(at), rest) for at, rest in ANSWER.findall(html))
        for (_, rest), may_see in zip(listed, is_own, strict=False):
            assert may_see or not re.search('class="tag (yes|no)', rest), "someone else's answer"
        if is_sheet and re.search('id="answer">(Yes|No)', html):
            assert any(is_own), "someone else's answer"

    # ---- What holds after each step.

    @invariant()
    def the_pages_keep_secrets_and_offer_a_move(self):
        self.shown = {p: self.crowd.show(p) for p in (*self.crowd.phones, self.crowd.screen)}
        for phone, html in self.shown.items():
            self.keeps_secrets(phone, html)
        self.someone_can_act()

    def someone_can_act(self):
        night, crowd = self.night, self.crowd
        if not night.is_running and night.lobby.phase != "secret":
            assert night.lobby.phase != "playing" or night.view.over, "the game does not open"
            return
        if getattr(night.view, "caller", None):
            assert any(self.can_move(name) for name in night.people), "nobody can settle the call"
            return
        people = [name for name in night.awaited if name not in getattr(night.view, "bots", ())]
        assert people or bots.pause(crowd.room) is not None, "the game waits for nobody"
        for name in people:
            assert self.can_move(name), f"{name} is awaited, and has no button"

    def can_move(self, name):
        """On a shared phone, perhaps once it is put down and then handed to them."""
        room, phone = self.crowd.room, self.crowd.phone_of(name)
        is_alone = len(room.plan.seats_of(phone.visitor.device)) == 1
        # A phone stays shared after a sharer's seat has moved to another.
        if is_alone and any(tap["do"] in ONWARD for tap in offered(self.shown[phone])):
            return True

        def buttons():
            return {(tap["do"], tap.get("name")) for tap in offered(self.crowd.show(phone))}

        with patch.object(room, "_holders", {}):
            if ("hold", name) in buttons():
                room.hand_to(name, phone.visitor.device)
            return any(do in ONWARD for do, _ in buttons())

    @invariant()
    def seats_and_players_agree(self):
        night = self.night
        assert len({name.lower() for name in night.names}) == len(night.names) <= 11
        assert all(self.crowd.phone_of(name) for name in night.people)
        if night.is_running:
            keeper = getattr(night.view.settings, "rulemaster", None)
            in_game = {seat.name for seat in night.seats if seat.standing != "watching"}
            assert in_game == {*night.view.players, keeper} - {None}
            assert all(seat.name in night.view.bots for seat in night.seats if seat.is_bot)

    @invariant()
    def no_card_is_lost_or_doubled(self):
        if not self.night.is_running:
            return
        state = self.night.table._state
        cards = [card for hand in state.hands.values() for card in hand]
        sizes = {name: len(hand) for name, hand in state.hands.items() if hand}
        counts = state.held if isinstance(state, Impossible) else state.counts
        assert state.settings.real_deck or sizes == {name: n for name, n in counts.items() if n}
        if isinstance(state, Impossible):
            cards += [*state.pile, *(card for played in state.rounds for card in played.cards)]
            if state.settings.real_deck:
                cards += state.down.values()
                assert len(cards) - len(state.down) + sum(counts.values()) + state.deck <= 52
            else:
                aside = self.aside.setdefault(self.night.lobby.game, set())
                aside.update(card for _, hand in state.set_aside.values() for card in hand)
                assert {*cards, *aside} == set(DECK) and len(state.pile) == state.deck
                assert all(card in state.hands[name] for name, card in state.down.items())
        assert len(cards) == len(set(cards)), "a card is in two places"

    @invariant()
    def count_what_is_reached(self):
        if not (view := (night := self.night).view):
            return
        reached = {
            "games": True,
            "next game": night.lobby.game > 1,
            "last call": getattr(view, "is_last_call", False),
            "also right": getattr(view, "also_right", ()),
            "last guesses": not getattr(view, "rounds_left", 1),
            "a player out": "out" in view.standings.values(),
            "game over": view.over,
            "eleven seats": len(night.seats) == 11,
        }
        self.reached |= {(what, night.lobby.game) for what, is_so in reached.items() if is_so}


@pytest.mark.parametrize("table", TABLES)
def test_any_night(table, tmp_path, monkeypatch):
    monkeypatch.setattr(hosting, "drawn_secret", lambda lineup, store: parse(SECRET))
    tally = Counter()
    size = settings(
        max_examples=NIGHTS or 1,
        stateful_step_count=250 if NIGHTS else 25,
        phases=[Phase.generate],
        report_multiple_bugs=False,
    )
    try:
        run_state_machine_as_test(lambda: AnyNight(table, tally, tmp_path), settings=size)
    except Exception as error:
        error.__notes__ = ["The last taps:", *getattr(tally, "last", ())]
        raise
    print(f"\n{table}: {dict(sorted(tally.items()))}")
    assert tally["games"]
