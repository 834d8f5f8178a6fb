"""The teacher's page, which is also the board. Nothing on it gives the secret away unasked."""

import random
from collections.abc import Callable

from rulelang import GameError, parse
from rulelang.classroom import board
from rulelang.classroom.groups import SIZES, Classroom
from rulelang.impossible import telling
from rulelang.impossible.story import parse_saved

from ...rooms.plan import Request
from ..choices import with_choice
from ..render import confirm, render, sheet
from ..turns import composing
from ..visits import CLOSE, Fields, MovedOn, Page, Reply
from .at_class import AtClass

Handler = Callable[[AtClass, Fields], Reply | None]
_MOST_NUMBER = 999


def page(at: AtClass, *, is_screen: bool) -> Page:
    teaching = at.room.teaching()
    classroom = teaching.classroom
    shared = {"at": at, "classroom": classroom, "teaches": not is_screen}
    if classroom.phase == "revealed":
        html = render("class/debrief", **shared, debrief=board.debrief(teaching), telling=telling)
    else:
        html = render(
            "class/board",
            **shared,
            tiles=board.tiles(teaching),
            is_finished=teaching.is_finished,
            sizes=SIZES,
        )
    return Page(f"Class {at.code}", html, live=True)


def do(at: AtClass, fields: Fields) -> Reply:
    if fields["do"] == "join":
        return Reply("This browser is the teacher's.", go=at.link)
    if not (handler := (MOVES | SHEETS).get(fields["do"])):
        raise GameError("That is not something that can be done here.")
    if fields["at"] not in ("", at.stage):
        raise MovedOn
    return handler(at, fields) or Reply()


def _moving(change: Callable[[Classroom], Classroom]) -> Handler:
    def move(at: AtClass, fields: Fields) -> Reply:
        at.room.keep(change(at.classroom))
        return CLOSE

    return move


# ---- Setting up.


def _size(at: AtClass, fields: Fields) -> None:
    at.room.keep(at.classroom.dealt(fields.number("size", min(SIZES), max(SIZES))))


def _choices(at: AtClass, fields: Fields) -> Reply:
    return sheet("class/choices", at=at, c=at.classroom.choices, lineup=at.room.teaching().lineup())


def _choose(at: AtClass, fields: Fields) -> Reply:
    choices = with_choice(at.classroom.choices, fields["key"], fields["value"])
    at.room.keep(at.classroom.chosen(choices))
    # The ready-made games are on the page, and the rest on the sheet.
    return Reply() if fields["key"] == "ready" else _choices(at, fields)


def _draft(at: AtClass) -> str:
    return f"{at.code} {at.stage} composing"


def _write(at: AtClass, fields: Fields) -> Reply:
    question = "Your secret will show on this screen. Is the projector off or frozen?"
    if asked := confirm(fields, question, "Yes, go on", is_final=False):
        return asked
    return _composing(at, Fields([("use", at.classroom.secret or "")]))


def _composing(at: AtClass, fields: Fields) -> Reply:
    teaching, classroom = at.room.teaching(), at.classroom
    classroom.require("joining")
    return composing(
        fields,
        _draft(at),
        classroom.size,
        lambda: teaching.drawn_secret(at.room.store),
        classroom.choices.style,
        starts=False,
    )


def _keep(at: AtClass, fields: Fields) -> Reply:
    at.room.keep(at.classroom.keeping(str(parse(fields["say"]))))
    return Reply(sheet="", done=_draft(at))


def _start(at: AtClass, fields: Fields) -> None:
    at.room.keep(at.room.teaching().started(at.room.store))


# ---- The pupils and the groups.


def _pupil(at: AtClass, fields: Fields) -> Reply:
    name, teaching = fields["name"], at.room.teaching()
    return sheet(
        "class/pupil",
        at=at,
        name=name,
        group=teaching.classroom.group_of(name),
        places=teaching.places_for(name),
        has_it=teaching.won_in(name),
        may_skip=teaching.may_skip(name),
    )


def _group(at: AtClass, fields: Fields) -> Reply:
    return sheet("class/group", at=at, group=at.classroom.group(_number(fields)))


def _number(fields: Fields) -> int:
    return fields.number("group", 1, _MOST_NUMBER)


def _move(at: AtClass, fields: Fields) -> Reply:
    at.room.keep(at.room.teaching().moved(fields["name"], _number(fields)))
    return CLOSE


def _rename(at: AtClass, fields: Fields) -> Reply:
    at.room.rename(fields["name"], fields["new"])
    return CLOSE


def _name_group(at: AtClass, fields: Fields) -> Reply:
    at.room.keep(at.classroom.group_named(_number(fields), fields["new"]))
    return CLOSE


def _remove(at: AtClass, fields: Fields) -> Reply:
    at.classroom.group_of(name := fields["name"])
    if asked := confirm(fields, f"Remove {name} from the class?", "Remove"):
        return asked
    at.room.remove(name)
    return CLOSE


def _skip(at: AtClass, fields: Fields) -> Reply:
    at.room.keep(at.room.teaching().skipped(fields["name"]))
    return CLOSE


def _answer_request(at: AtClass, fields: Fields) -> None:
    request = Request(fields["name"], fields.number("number", 10, 99))
    at.room.answer(request, allow=bool(fields["allow"]))


# ---- The secret, and the debrief.


def _peek(at: AtClass, fields: Fields) -> Reply:
    if at.classroom.secret is None:
        raise GameError("The secret is drawn when the class starts.")
    question = "Show the secret on this screen? Anyone who can see the screen will see it."
    asked = confirm(fields, question, "Show it")
    return asked or sheet("class/secret", secret=parse_saved(at.classroom.secret))


def _reveal(at: AtClass, fields: Fields) -> None:
    at.room.keep(at.room.teaching().revealed())


def _slide(at: AtClass, fields: Fields) -> None:
    at.room.keep(at.classroom.showing(fields.number("slide", 0, _MOST_NUMBER)))


def _again(at: AtClass, fields: Fields) -> Reply:
    if asked := confirm(fields, "Leave the debrief, and set up a new game?", "Play again"):
        return asked
    at.room.play_again()
    return CLOSE


MOVES: dict[str, Handler] = {
    "size": _size,
    "shuffle": _moving(lambda classroom: classroom.dealt(classroom.size, random.Random())),
    "choose": _choose,
    "keep": _keep,
    "draw": _moving(lambda classroom: classroom.keeping(None)),
    "start": _start,
    "pause": _moving(Classroom.paused),
    "carry-on": _moving(Classroom.carried_on),
    "end-all": _moving(Classroom.ended),
    "reveal": _reveal,
    "slide": _slide,
    "again": _again,
    "move": _move,
    "rename": _rename,
    "name-group": _name_group,
    "remove": _remove,
    "skip": _skip,
    "answer-seat": _answer_request,
}
SHEETS: dict[str, Handler] = {
    "choices": _choices,
    "write": _write,
    "composing": _composing,
    "pupil": _pupil,
    "group": _group,
    "peek": _peek,
    "more": lambda at, fields: sheet("class/more", at=at),
}
