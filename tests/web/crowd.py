"""People who tap whatever their pages offer. They remember what a test needs to judge the table."""

import itertools
import re
from collections import deque
from dataclasses import replace
from functools import lru_cache
from html import unescape

from rulelang.web.pages.visits import Fields
from tests.web.phones import Night, Parsed, Phone, without_lessons

SECRET, OWN_WORDS = "add 7 to diamonds", "zigzag pips are luckiest"
NAMES = ("Ann", "Bob", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal", "Ivy", "Jo", "Kit", "Lee")
QUESTIONS = ("does the suit matter", "does the rank matter", "is it like bridge")
# The right guess has other words than the secret, so that it is not taken for a leak.
RIGHT, WRONG = "diamonds get 7 extra points", ("lowest wins", "the curvy ones win")

# The buttons that move a game on, and how likely each is for someone who is awaited.
ONWARD = {
    "play": 9, "deck": 9, "stack": 9, "give-stack": 9, "rule": 9, "pass": 3, "end": 1,
    "picker": 4, "bid": 9, "call": 9, "let-go": 9, "loses": 9, "composing": 1, "keep": 99,
    "pick-up": 9,
}  # fmt: skip
# For anyone else. A button that is not named here counts as 2.
IDLE = {
    "more": 9, "undo": 9, "asking": 5, "guessing": 5, "ask": 60, "guess": 60, "keep": 60,
    "join": 9, "deal-in": 20, "answer-seat": 20, "sit-out": 5, "remove": 3, "amend": 4, "hold": 4,
    "start": 9, "end": 0.2, "to-lobby": 0.2, "how-to": 0.2, "add-bot": 1.5, "hand-on": 0.7,
    "ask-seat": 3, "choose": 9, "open": 0.05, "close": 0, "pin": 20, "bet": 9,
    "giving": 4, "give-hint": 20,
}  # fmt: skip


@lru_cache(maxsize=256)
def parsed(html):
    """Only the controls are parsed, since the cards' pictures would take most of the time."""
    return Parsed("".join(re.findall(r"<(?:button|form|div[^>]* data-at=)[^>]*>", html)))


def offered(html, at=""):
    """What each live button would send. One with no `do` of its own sends its form."""
    page = parsed(without_lessons(html))
    taps = (tap if "do" in tap else page.form for _, tap in page.buttons if "close" not in tap)
    return [tap | {"at": tap["at"] or at} for tap in taps]


class Crowd(Night):
    """`watch` is told of each tap: the phone, the fields, the reply and the table before it."""

    def __init__(self, dice, watch, people, shared=0, bots=0, by_hand=False, **choices):
        super().__init__(*NAMES[:people], **choices)
        self.dice, self.watch, self.by_hand, self.ids = dice, watch, by_hand, itertools.count()
        for name in NAMES[people : people + shared]:
            self.phones[1].send("share", name=name)
        for _ in range(bots):
            self.phones[0].send("add-bot")
        self.laptop = Phone(self.pages, f"{self.path}/manage", is_host=True)
        self.tables = Phone(self.pages, "/host", is_host=True)
        self.phones += [self.laptop, self.tables, self.phone()]
        self.old_buttons, self.sheets, self.log = deque(maxlen=40), {}, []
        # Whether the next guess is to be the right one.
        self.is_sure = False

    def restart(self):
        super().restart()
        if hasattr(self, "screen"):
            self.screen.pages = self.pages

    def show(self, phone):
        page = self.pages.show(phone.visitor, phone.path)
        assert page.status == 200, page.html
        return page.html

    def saved(self):
        """All that outlasts a restart, but the ids of taps."""
        table = self.room.night().table
        plans = [replace(room.plan, taps=()) for room in self.pages.rooms.all()]
        return plans, table and table._state

    def phone_of(self, name):
        device = self.room.plan.phones[name].device
        return next(phone for phone in self.phones if phone.visitor.device == device)

    def newcomer(self):
        """A phone that has no seat, which may have had one."""
        seated = {self.room.plan.phones[name].device for name in self.room.night().people}
        idle = [p for p in self.phones if p.path == self.path and p.visitor.device not in seated]
        if len(idle) < 2:
            self.phones.append(self.phone())
            return self.phones[-1]
        return self.dice.choice(idle)

    def send(self, phone, tap):
        tap = {"id": f"tap {next(self.ids)}"} | tap
        pairs = [(k, str(v)) for k, vs in tap.items() for v in (vs if type(vs) is list else [vs])]
        self.log.append(f"phone {self.phones.index(phone)}: {tap}")
        saved, before = self.saved(), self.room.night()
        # A night reads its game only when it is first asked.
        _ = before.seats
        holder = self.room.holder(phone.visitor.device, before)
        reply = self.pages.do(phone.visitor, phone.path, Fields(pairs))
        self.log[-1] += f" {'REFUSED ' * reply.refused}{reply.message}"
        if reply.refused:
            now = self.saved(), self.room.holder(phone.visitor.device, before)
            assert now == (saved, holder), "a refused tap changed something"
        if reply.sheet is not None:
            self.sheets[phone] = reply.sheet, tap.get("at", "")
        self.watch(phone, tap, reply, saved, before)
        return tap, reply

    def use(self, phone, weights, otherwise=0, patience=0.9):
        """Taps the page or its open sheet, and goes on through the sheets that follow."""
        for _ in range(6):
            sheet, at = self.sheets.get(phone, ("", ""))
            html = sheet or self.show(phone)
            kinds = {}
            for tap in offered(html, at):
                kinds.setdefault(tap["do"], []).append(tap)
            odds = [9 if "sure" in kinds[do][0] else weights.get(do, otherwise) for do in kinds]
            is_blank = not re.search(r"<textarea[^>]*>\s*[^<\s]", sheet)
            if "data-as-typed" in sheet and (is_blank or not any(odds)):
                form = parsed(html).form
                kinds, odds = {form["do"]: [form | {"at": form["at"] or at}]}, [1]
            if not any(odds):
                self.sheets.pop(phone, None)
                return
            picked, spare = (
                self._filled(self.dice.choice(taps), html)
                for taps in self.dice.choices(list(kinds.values()), odds, k=2)
            )
            self.old_buttons.append((phone, spare))
            tap, reply = self.send(phone, picked)
            if link := re.search(r"/seat/([\w-]+)", reply.sheet or ""):
                self._follow(link[0])
            if (reply.refused and not reply.sheet) or tap["do"] == "note":
                self.sheets.pop(phone, None)
            if not reply.sheet or self.dice.random() > patience:
                return

    def _follow(self, link):
        phone = self.newcomer() if self.dice.random() < 0.7 else self.phones[1]
        (tap,) = offered(self.pages.show(phone.visitor, self.path + link).html)
        self.old_buttons.append((phone, tap))
        self.send(phone, tap)

    def _filled(self, tap, html):
        """With what a person would type or tick in its form."""
        dice, do = self.dice, tap["do"]
        if do in ("join", "share") and "name" not in tap:
            view = self.room.night().view
            left = view.left if view and dice.random() < 0.6 else ()
            return tap | {"name": dice.choice([str, str.lower])(dice.choice(left or NAMES))}
        if do == "note":
            return tap | {"notes": f"jotting-{next(self.ids)}-"}
        if do == "guessing" and (self.is_sure or "Last call" in html) and "<textarea" in html:
            # Nobody else says these words, so wherever they show, they have come from this guess.
            words = dice.choice([RIGHT, f"add {next(self.ids) % 89 + 10}4 to spades"])
            return tap | {"text": RIGHT if self.is_sure else words}
        if do in ("asking", "guessing", "composing") and "<textarea" in html:
            typed = unescape(re.search(r"<textarea[^>]*>([^<]*)", html)[1]).strip()
            words = {
                "asking": dice.choice(QUESTIONS),
                "guessing": RIGHT if dice.random() < 0.1 else dice.choice(WRONG),
                "composing": OWN_WORDS if self.by_hand else SECRET,
            }
            return tap | {"text": typed or words[do]}
        if do == "theorising" and "<textarea" in html:
            typed = unescape(re.search(r"<textarea[^>]*>([^<]*)", html)[1]).strip()
            return tap | {"text": typed or f"add {next(self.ids) % 89 + 10}3 to clubs"}
        if do in ("stack", "show"):
            boxes = re.findall(r'name="card" value="(\w+)"([^>]*)>', html)
            cards = [(card, "checked" in rest) for card, rest in boxes if "disabled" not in rest]
            cards.sort(key=lambda box: dice.random() - box[1] * 0.98)
            size = int(re.search(r"(\d+) cards", html)[1])
            return tap | {"card": [card for card, _ in cards[:size]]}
        if do == "give-stack":
            cards = re.findall(r'name="card" value="(\w+)"', html)
            places = {f"place of {card}": dice.randint(1, len(cards)) for card in cards}
            return tap | {"card": cards} | places
        if tap.get("key") in ("level", "liars_level") and tap["value"] == "strong":
            # Strong bots think for too long.
            return tap | {"key": "odds", "value": "True"}
        return tap

    def play_on(self):
        """Someone whom the table waits for does what it waits for."""
        night = self.room.night()
        people = [n for n in night.awaited if n in night.people and not night.seat(n).has_stand_in]
        if not night.is_running and night.lobby.phase != "secret":
            self.sheets.pop(self.laptop, None)
            if night.lobby.phase == "lobby" and night.obstacle:
                return self.mend_the_lobby(night)
            return self.use(self.laptop, {"start": 1, "to-lobby": 1})
        if not (people := people or (() if night.awaited else night.people)):
            return None
        phone = self.phone_of(name := self.dice.choice(people))
        self.sheets.pop(phone, None)
        for holder in (
            (None, name) if len(self.room.plan.seats_of(phone.visitor.device)) > 1 else ()
        ):
            for tap in offered(self.show(phone)):
                if (tap["do"], tap.get("name")) == ("hold", holder):
                    self.send(phone, tap | {"sure": "1"})
        is_kept = night.seat(name).standing == "rulemaster" and night.view.rounds_left
        calls = {"guessing": 6, "guess": 99} if night.view and night.view.winner else {}
        return self.use(phone, ONWARD | calls | ({"end": 0} if is_kept else {}), patience=1)

    def mend_the_lobby(self, night):
        bots = [seat.name for seat in night.seats if seat.is_bot]
        if len(night.seats) > 10 or (bots and night.lobby.choices.real_deck):
            self.send(self.laptop, {"do": "remove", "name": (bots or night.names)[-1], "sure": 1})
        else:
            self.use(self.newcomer(), {"join": 1})
