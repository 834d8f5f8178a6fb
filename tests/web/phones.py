"""Visitors who tap the pages' own buttons, with no server and no browser."""

import itertools
import re
from html.parser import HTMLParser

from rulelang.games.store import Store
from rulelang.web.pages import bots
from rulelang.web.pages.routes import Pages
from rulelang.web.pages.visits import Fields, Site, Visitor
from rulelang.web.rooms.rooms import Rooms

_IDS = itertools.count()
# Most of a page's tags are these, which have no part in its text or its buttons.
_PLAIN_TAGS = re.compile(r"</?(?:span|i|b|bdi|div|li|p|td|th|tr|option|label)(?: [^<>]*)?>")
# What a moment says is no part of the page's text.
_MOMENTS = re.compile(r"<template data-moment.*?</template>", re.DOTALL)


def moment_of(html):
    return found[1] if (found := re.search(r'data-at="([^"]*)"', html)) else ""


def without_lessons(html):
    """The guided minute and the television's example have the same cards at every table."""
    return re.sub(r'(?s)<guided-lesson.*?</guided-lesson>|id="example">.*?</ol>', "", html)


class Parsed(HTMLParser):
    """The text of some HTML, and the fields that each of its live buttons would send."""

    def __init__(self, html):
        super().__init__()
        self.text, self.buttons, self.form, self._open = "", [], {}, None
        self.at = moment_of(html)
        self.feed(_PLAIN_TAGS.sub("", _MOMENTS.sub("", html)))
        self.text = " ".join(self.text.split())

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        data = {key[5:]: value or "" for key, value in found.items() if key.startswith("data-")}
        if tag == "form":
            self.form = {"at": self.at} | data
        if tag == "button" and not {"disabled", "aria-disabled"} & set(found):
            self._open = [found.get("aria-label", ""), {"at": self.at} | data]
            self.buttons.append(self._open)

    def handle_endtag(self, tag):
        self._open = None if tag == "button" else self._open

    def handle_data(self, data):
        self.text += data
        if self._open:
            self._open[0] += data


class Phone:
    """`received` is every page and reply that it has been given."""

    def __init__(self, pages, path, *, is_host=False):
        self.pages, self.path = pages, path
        self.visitor = Visitor(f"{next(_IDS):064x}", is_host)
        self.sheet, self.received = "", []

    @property
    def html(self):
        self.received.append(self.pages.show(self.visitor, self.path).html)
        return self.received[-1]

    @property
    def text(self):
        return Parsed(self.sheet or self.html).text

    def send(self, do, **fields):
        fields = {"do": do, "id": next(_IDS), "at": moment_of(self.html)} | fields
        pairs = [
            (k, str(v)) for k, vs in fields.items() for v in (vs if type(vs) is list else [vs])
        ]
        reply = self.pages.do(self.visitor, self.path, Fields(pairs))
        self.sheet = self.sheet if reply.sheet is None else reply.sheet
        self.received += [reply.message, reply.sheet or "", reply.page or ""]
        return reply

    def can_tap(self, label):
        return next(
            (b for name, b in Parsed(self.sheet or self.html).buttons if label in name), None
        )

    def tap(self, label, **more):
        button = self.can_tap(label)
        assert button, f"no {label!r} in: {self.text}"
        if "close" in button:
            self.sheet = ""
        else:
            reply = self.send(**button | more)
            assert not reply.refused, reply.message
        return self

    def say(self, what, text):
        assert not self.send(what, text=text).refused
        return self


class Night:
    """One table, with a phone for each name. The first leads, and is the host's own."""

    def __init__(self, *names, **choices):
        self.restart()
        self.code = self.pages.rooms.open().plan.code
        self.path = f"/t/{self.code}"
        self.phones = [self.phone(name, is_host=name == names[0]) for name in names]
        self.screen = Phone(self.pages, f"{self.path}/screen")
        for key, value in choices.items():
            assert not self.phones[0].send("choose", key=key, value=value).refused

    def restart(self):
        self.pages = Pages(Rooms(Store()), Site("", lambda: ["http://table.test"]))
        for phone in getattr(self, "phones", ()):
            phone.pages = self.pages

    def phone(self, name=None, **options):
        phone = Phone(self.pages, self.path, **options)
        assert name is None or not phone.send("join", name=name).refused
        return phone

    @property
    def room(self):
        return self.pages.rooms.find(self.code)

    def view(self, who):
        return self.room.night().table.view(who)

    def start(self, secret=None):
        self.phones[0].tap("Start")
        if secret:
            keeper = self.phones[self.room.night().names.index(self.room.night().rulemaster)]
            keeper.say("composing", secret).tap("Start")
        return self

    def let_bots_move(self):
        while bots.pause(self.room) is not None:
            assert bots.move(self.room)

    def play_round(self):
        for phone in [phone for phone in self.phones if phone.can_tap("Play the")]:
            phone.tap("Play the")
        self.let_bots_move()
        return self
