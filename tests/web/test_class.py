"""One teacher, and a phone for each pupil."""

import re

import pytest

from rulelang.classroom.groups import Classroom
from rulelang.games import kinds
from rulelang.games.store import Store
from rulelang.games.table import Choices
from rulelang.impossible.actions import Play
from rulelang.web.pages.classroom import pupil
from rulelang.web.pages.routes import Pages
from rulelang.web.pages.visits import Site
from rulelang.web.rooms.rooms import Rooms
from tests.web.phones import Parsed, Phone

SECRET = "lowest red card wins"


def new_pages():
    return Pages(Rooms(Store()), Site("", lambda: ["http://table.test"]))


class Teacher(Phone):
    """Counts its taps, and follows a reply to another page."""

    taps = 0

    def send(self, do, **fields):
        self.taps += 1
        reply = super().send(do, **fields)
        self.path = reply.go or self.path
        return reply

    def open(self, name):
        self.send("pupil", name=name)
        return self


class Class:
    def __init__(self, count, size=None):
        self.pages, self.pupils = new_pages(), {}
        self.teacher = Teacher(self.pages, "/host", is_host=True).tap("Teach a class")
        self.path = self.teacher.path
        self.screen = Phone(self.pages, f"{self.path}/screen")
        if size:
            self.teacher.send("size", size=size)
        for number in range(1, count + 1):
            self.join(f"P{number}")

    def __getitem__(self, name):
        return self.pupils[name]

    def join(self, name):
        self.pupils[name] = Phone(self.pages, self.path)
        return self.let_in(self[name], name)

    def let_in(self, phone, name, **fields):
        assert not phone.send("join", name=name, **fields).refused
        if self.room.requests:
            self.teacher.tap("Allow")
        return phone

    def remove(self, name):
        self.teacher.open(name).tap("Remove").tap("Remove")
        return self

    @property
    def room(self):
        return self.pages.rooms.class_of(self.path[-4:])

    @property
    def groups(self):
        return [" ".join(group.pupils) for group in self.room.classroom.seated]

    @property
    def players(self):
        views = self.room.teaching().views
        return [" ".join(views[group.number].players) for group in self.room.classroom.seated]

    def start(self, secret=SECRET):
        self.teacher.tap("My own secret").tap("Yes").say("composing", secret).tap("Keep")
        self.teacher.tap("Start")
        return self

    def play_round(self):
        for phone in [phone for phone in self.pupils.values() if phone.can_tap("Play the")]:
            phone.tap("Play the")
        return self

    def guess(self, name, text):
        assert not (reply := self[name].send("guess", say=text)).refused, reply.message
        self[name].sheet = ""
        return self

    def restart(self):
        self.pages = new_pages()
        for phone in (self.teacher, self.screen, *self.pupils.values()):
            phone.pages = self.pages
        return self


def test_two_taps_take_a_teacher_from_the_hosts_page_to_28_pupils_playing():
    taught = Class(28)
    taught.teacher.tap("Start")
    assert taught.teacher.taps == 2
    assert all(phone.can_tap("Play the") for phone in taught.pupils.values())
    assert [len(group.split()) for group in taught.players] == [4] * 7
    secrets = [start["rules"] for start in Store().first_events(kinds.IMPOSSIBLE)]
    assert secrets == [taught.room.classroom.secret] * 7


def test_a_second_tap_on_start_starts_nothing():
    taught = Class(5)
    start = taught.teacher.can_tap("Start")
    assert not taught.teacher.send(**start, id="one").refused
    before = taught.room.classroom
    assert taught.teacher.send(**start).refused and taught.teacher.send("start").refused
    assert not taught.restart().teacher.send(**start, id="one").refused
    assert taught.room.classroom == before and taught.players == ["P1 P2 P3 P4 P5"]
    assert "Group 2 was too small to play, so you are in Group 1." in taught["P5"].text


def test_every_group_plays_the_teachers_choices():
    taught = Class(4, size=2)
    assert "Learn in one minute" in taught["P1"].text and not taught.teacher.can_tap("Liar")
    assert taught.teacher.send("choose", key="ready", value="liars").refused
    taught.teacher.tap("Classic").tap("Choices").tap("Together").tap("Done").tap("Start")
    assert taught.room.classroom.choices == Choices(cooperative=True)
    assert all(view.settings.cooperative for view in taught.room.teaching().views.values())


def test_the_code_works_on_the_front_page_and_leads_back():
    taught = Class(0)
    phone = Phone(taught.pages, "/")
    assert phone.send("join", code=taught.path[-4:].lower(), name="Ann").go == taught.path
    assert f"Back to class {taught.path[-4:]}" in phone.text


@pytest.mark.parametrize("is_started", [False, True])
def test_no_pupil_leads(is_started):
    taught = Class(4, size=2)
    if is_started:
        taught.start().play_round()
    first, before = taught["P1"], (taught.room.plan, taught.room.teaching().views)
    fields = {"name": "P2", "key": "difficulty", "value": 2, "size": 3, "sure": 1, "say": SECRET}
    leading = "choose start to-lobby add-bot remove seat-bot take-lead share hand-on end sit-out"
    teaching = "size keep composing crib why pause end-all reveal peek move rename skip again"
    for do in f"{leading} {teaching}".split():
        assert first.send(do, **fields).refused, do
    assert Phone(taught.pages, "/host").send("teach").refused
    assert (taught.room.plan, taught.room.teaching().views) == before
    assert not re.search("Take over|Give up|Leave|Add ", first.text + first.tap("More").text)
    assert taught.pages.rooms.all() == [] and Parsed(taught.screen.html).buttons == []


def test_a_second_pupil_of_one_name_is_numbered_or_asks_for_the_seat():
    taught = Class(2).start().play_round()
    twin, new_phone = Phone(taught.pages, taught.path), Phone(taught.pages, taught.path)
    twin.send("join", name="p1")
    twin.tap("another P1"), taught.teacher.tap("Allow")
    assert "That name was taken, so you are P1 2." in twin.text
    hand = taught["P2"].can_tap("Play the")
    new_phone.send("join", name="P2")
    assert not new_phone.tap("ask my teacher").can_tap("Play the")
    taught.teacher.tap("Allow")
    assert new_phone.can_tap("Play the") == hand
    assert "moved your seat to another phone" in taught["P2"].text


def test_pupils_come_move_and_go_during_a_game_and_are_told():
    taught = Class(7).start().play_round()
    assert "You are in Group 2, which has begun." in taught.join("Late").text
    taught.teacher.open("P1").tap("Group 2")
    assert "Your teacher has moved you to Group 2." in taught.restart()["P1"].text
    assert "moved you" not in taught["P1"].tap("Play the").text
    taught.teacher.open("P2").tap("Remove").tap("Remove")
    assert taught.groups == taught.players == ["P3 P4", "P5 P6 P7 Late P1"]
    assert "taken you out of the class" in taught["P2"].text
    taught["P2"].tap("come back as P2"), taught.teacher.tap("Allow")
    taught["P2"].tap("Play the"), taught["P3"].tap("Play the")
    taught.teacher.open("P4").tap("Skip this round")
    assert "Round 3 of" in taught["P4"].text and "without you" in taught["P4"].text


def test_a_pupil_who_is_left_alone_joins_another_group():
    taught = Class(4, size=2).start().play_round()
    taught.teacher.send("remove", name="P1", sure=1)
    assert taught.groups == taught.players == ["P3 P4 P2"]
    assert "too small" in taught["P2"].text and taught["P2"].can_tap("Play the")


@pytest.mark.parametrize(("name", "typed"), [("P1", "p1"), ("P1", " Ｐ1 "), ("P2 2", "p2")])
def test_a_pupil_comes_back_under_their_own_name_however_they_type_it(name, typed):
    taught = Class(3)
    taught.teacher.send("rename", name="P1", new=name)
    taught.start().play_round().remove(name)
    taught.let_in(taught["P1"], typed, stranger=1)
    assert taught.groups == taught.players == [f"P2 P3 {name}"]
    assert "Round 3 of" in taught.play_round()["P1"].text


def test_a_removed_pupil_stays_out_until_the_teacher_allows_them_back():
    taught = Class(3).remove("P1")

    def is_kept_out(name):
        taught["P1"].send("join", name=name)
        assert taught.groups == ["P2 P3"] and "Waiting for your teacher" in taught["P1"].text
        assert f"join as {name}. You removed it as P1." in taught.restart().teacher.text
        taught.teacher.tap("Refuse")
        return taught.groups == ["P2 P3"] and "taken you out" in taught["P1"].text

    assert is_kept_out("P1") and is_kept_out("Zed")
    taught.start()
    assert is_kept_out("P1")
    taught.teacher.tap("End").tap("Reveal").tap("Play again").tap("Play again")
    assert is_kept_out("P1")
    assert "You are in Group 1" in taught.let_in(taught["P1"], "Zed").text


def test_late_comers_of_one_name_each_wait_for_a_seat_of_their_own():
    taught = Class(2).start()
    late = [Phone(taught.pages, taught.path) for _ in range(2)]
    assert late[0].send("join", name=" ").refused and not taught.room.requests
    for phone in late:
        phone.send("join", name="Ann")
    allow = taught.teacher.can_tap("Allow")
    assert taught.groups == ["P1 P2"] and late[0].send(**allow).refused
    assert not taught.teacher.send(**allow).refused and taught.teacher.send(**allow).refused
    taught.teacher.tap("Allow")
    assert taught.players == ["P1 P2 Ann Ann 2"] and all(p.can_tap("Play the") for p in late)


def test_nobody_takes_the_secret_to_another_group():
    taught = Class(8).start().play_round()
    taught.teacher.open("P4").tap("Group 2")
    taught.guess("P1", SECRET)
    for name, typed in (("P1", "P1"), ("P2", "Zed")):
        assert taught.teacher.send("move", name=name, group=2).refused
        assert not taught.teacher.open(name).can_tap("Group 2")
        taught.remove(name).restart().let_in(taught[name], typed)
    # P4 had left before the guess.
    taught.remove("P4").let_in(taught["P4"], "P4")
    assert taught.groups == ["P3 P1 P2", "P5 P6 P7 P8 P4"]


def test_a_pupil_with_no_group_to_join_waits_for_a_new_partner():
    taught = Class(2).start().play_round()
    card = taught["P2"].can_tap("Play the")
    taught.remove("P1")
    assert "needs another player" in taught["P2"].text and "P1" not in taught["P2"].text
    assert "Needs another player" in taught.screen.text and taught["P2"].send(**card).refused
    taught.join("Late")
    assert taught.players == ["P2 Late"] and "Round 3 of" in taught.play_round()["P2"].text


@pytest.mark.parametrize("is_won_first", [True, False])
def test_the_last_guesses_do_not_wait_for_a_removed_partner(is_won_first):
    taught = Class(2)
    taught.teacher.tap("Classic")
    table = taught.start().play_round().room.teaching().tables[1]
    if is_won_first:
        taught.guess("P1", SECRET).remove("P2")
    else:
        for name in ("P1", "P2") * table.view().rounds_left:
            table.act(name, Play(table.view(name).hand[0]))
        assert "P2" not in taught.remove("P2").room.teaching().views[1].waiting_for
        taught.guess("P1", SECRET)
    assert "Waiting for" not in taught["P1"].text and taught.teacher.can_tap("Reveal the secret")


def test_a_pupil_has_a_seat_at_every_step_of_a_change_of_groups(monkeypatch):
    taught, seen = Class(6, size=3), []
    lobby = Classroom.lobby

    def looking(classroom, group):
        with monkeypatch.context() as meanwhile:
            meanwhile.setattr(Classroom, "lobby", lobby)
            pupil._page.cache_clear()
            seen.append(taught["P1"].html)
        return lobby(classroom, group)

    monkeypatch.setattr(Classroom, "lobby", looking)
    for number in (2, 3, 1):
        taught.room.keep(taught.room.classroom.moved("P1", number))
    assert seen and all('id="waiting"' in html for html in seen)


@pytest.mark.parametrize("is_helped", [True, False])
def test_a_class_has_the_help_that_its_sheet_shows_and_no_hints(is_helped):
    taught = Class(2)
    taught.teacher.tap("Choices")
    if not is_helped:
        taught.teacher.send("choose", key="helpful", value=False)
    assert "Help: say how close a wrong guess is" in taught.teacher.text
    assert (
        f'data-key="helpful" data-value="{is_helped}" aria-pressed="true"' in taught.teacher.sheet
    )
    taught.teacher.tap("Done")
    taught.start().play_round()
    assert not taught["P1"].can_tap("Hint") and taught["P1"].send("hint").refused
    assert bool(taught["P1"].can_tap("Try a theory")) == is_helped
    taught["P1"].send("guess", say=f"{SECRET}; the 2 of hearts cannot win", sure=1)
    assert (taught.room.teaching().views[1].turns[0].fits is not None) == is_helped


def test_a_renamed_pupil_keeps_everything_but_the_old_name():
    taught = Class(3).start().play_round().guess("P1", "spades win")
    taught["P1"].send("note", notes="not spades")
    hand = taught["P1"].tap("Play the").html
    assert taught.teacher.send("rename", name="P1", new="p2").refused
    taught.teacher.send("rename", name="P1", new="Ann")
    taught.teacher.send("name-group", group=1, new="Owls")
    ann = taught.restart()["P1"]
    assert "Your teacher has named you Ann." in ann.text
    assert re.findall('id="card-..', ann.html) == re.findall('id="card-..', hand)
    view = taught.room.teaching().views[1]
    assert (view.tokens["Ann"], [*view.down]) == (2, ["Ann"]) and "P1" not in repr(view)
    assert "Owls" in taught["P2"].text and "not spades" in ann.tap("Notes").text


@pytest.mark.parametrize(("button", "told"), [("Pause", "Paused"), ("End", "Time is up")])
def test_one_tap_halts_every_group_until_the_teacher_carries_on(button, told):
    taught = Class(4, size=2).start().play_round()
    card = taught["P3"].can_tap("Play the")
    taught.teacher.tap(button)
    assert all(told in phone.text for phone in (taught.restart().screen, *taught.pupils.values()))
    assert taught["P3"].send(**card).refused
    refusal = taught["P1"].say("guessing", "spades win").send("guess", say="spades win")
    assert refusal.refused and (refusal.sheet, refusal.done) == (None, None)
    taught.teacher.tap("Carry on")
    assert not taught["P3"].send(**card).refused and told not in taught["P3"].text


def test_the_secret_stays_hidden_until_the_teacher_reveals_it():
    taught = Class(4, size=2).start()
    secret = taught.room.classroom.secret.splitlines()
    for _ in range(3):
        taught.play_round()
    taught.guess("P1", "lowest card wins").guess("P2", SECRET).guess("P3", "spades win")
    assert "P2 has it, after round 3!" in taught.screen.text
    assert "1 of 2 groups has it" in taught.screen.text and not taught["P1"].can_tap("Play the")
    assert "You have it!" in taught["P1"].text and taught.teacher.send("reveal").refused
    taught.teacher.tap("End")
    for phone in (taught.teacher, taught.screen, taught["P3"]):
        assert not any(rule in phone.html for rule in secret)
    assert secret[0] not in taught["P1"].html
    assert secret[0] in taught.teacher.tap("More").tap("Look at").tap("Show it").text
    taught.teacher.tap("Hide it").tap("Reveal the secret")
    for phone in (taught.restart().screen, *taught.pupils.values()):
        assert all(rule in phone.html for rule in secret)
    assert "P2 had it, after round 3." in taught.teacher.tap("Next").text
    assert re.search("P3: .*spades.* ruled it out", taught.teacher.tap("Next").text)
    assert "Group 2" in taught.screen.text and not taught["P1"].can_tap("Take over")
    taught.teacher.tap("Play again").tap("Play again")
    assert "You are in Group 2" in taught["P3"].text and taught.room.classroom.secret is None
    taught.teacher.tap("Start")
    assert all(phone.can_tap("Play the") for phone in taught.pupils.values())


def test_closing_a_class_ends_its_games():
    taught = Class(2).start()
    tables = taught.room.teaching().tables
    Phone(taught.pages, "/host", is_host=True).tap("Close class").tap("Close it")
    assert tables[1].view().over and "No table has that code" in taught.restart()["P1"].text
