"""Who is in which group, and how far the class has got. Each change gives the class after it."""

import random
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rulelang.cards import FEWEST_PLAYERS, MOST_PLAYERS
from rulelang.errors import GameError
from rulelang.games.names import LONGEST_NAME, namesake, new_name
from rulelang.games.night import Guest, Lobby
from rulelang.games.ready_made import READY_MADE
from rulelang.games.table import Choices

MOST_PUPILS = 60
SIZES = (2, 3, 4, 5, 6)
# A class that has "ended" can still carry on, since its games stop only when it is "revealed".
Phase = Literal["joining", "playing", "paused", "ended", "revealed"]


@dataclass(frozen=True)
class Group:
    """`game` is its saved game's id. A group whose pupils have all gone keeps it to the end."""

    number: int
    pupils: tuple[str, ...] = ()
    game: int | None = None
    own_name: str = ""

    @property
    def name(self) -> str:
        return self.own_name or f"Group {self.number}"


@dataclass(frozen=True)
class Classroom:
    """`secret` is canonical text. Between games it is the teacher's own, or None to draw one."""

    choices: Choices = READY_MADE["children"].choices
    size: int = 4
    groups: tuple[Group, ...] = ()
    secret: str | None = None
    phase: Phase = "joining"
    # Counts the games and the spells between them, so that a tap can say which it was made in.
    stage: int = 0
    # The place in the debrief.
    slide: int = 0
    # What each pupil has yet to be told about their seat.
    news: Mapping[str, str] = field(default_factory=dict)

    # ---- Who is here.

    @property
    def pupils(self) -> tuple[str, ...]:
        return tuple(name for group in self.groups for name in group.pupils)

    @property
    def seated(self) -> tuple[Group, ...]:
        """The groups that have pupils."""
        return tuple(group for group in self.groups if group.pupils)

    def group(self, number: int) -> Group:
        for group in self.groups:
            if group.number == number:
                return group
        raise GameError("That group is no longer there.")

    def group_of(self, name: str) -> Group:
        for group in self.groups:
            if name in group.pupils:
                return group
        raise GameError("Nobody of that name is in this class.")

    def lobby(self, group: Group) -> Lobby:
        """The group as an ordinary table."""
        guests, phase = tuple(map(Guest, group.pupils)), self.phase
        lobby = Lobby(guests, self.choices, game=group.game, stage=self.stage, is_settled=True)
        return lobby if phase == "joining" else replace(lobby, phase="playing")

    # ---- Coming and going.

    def joined(self, name: str, shunned: Collection[int] = ()) -> Self:
        """Groups fill one by one. Once play has begun, a late comer goes to the smallest."""
        if len(self.pupils) >= MOST_PUPILS:
            raise GameError(f"This class is full: it takes {MOST_PUPILS} pupils.")
        if self.phase == "joining":
            short = (group for group in self.groups if len(group.pupils) < self.size)
            return self._placed(name, next(short, self._new_group))
        if (group := self._smallest(self.seated or self.groups, shunned)) is None:
            raise GameError("Every group is full. You can join the next game.")
        return self._placed(name, group).told(name, f"You are in {group.name}, which has begun.")

    def returned(self, name: str, number: int) -> Self:
        """A late comer, for whom only that group will do."""
        group = self.group(number)
        if len(self.pupils) >= MOST_PUPILS or len(group.pupils) >= MOST_PLAYERS:
            raise GameError(f"{group.name} has no room. You can join the next game.")
        return self._placed(name, group).told(name, f"You are back in {group.name}.")

    def places_for(self, name: str) -> list[Group]:
        """Where they can be moved. Between games, that includes a group of their own."""
        own = self.group_of(name)
        new = [self._new_group] * (self.phase == "joining" and len(own.pupils) > 1)
        return [g for g in (*self.seated, *new) if g != own and len(g.pupils) < MOST_PLAYERS]

    def moved(self, name: str, number: int) -> Self:
        for group in self.places_for(name):
            if group.number == number:
                news = f"Your teacher has moved you to {group.name}."
                return self.without(name)._placed(name, group).told(name, news)
        raise GameError(f"{name} cannot be moved there now.")

    def without(self, name: str) -> Self:
        own = self.group_of(name)
        left = replace(own, pupils=tuple(pupil for pupil in own.pupils if pupil != name))
        return self._with(left).told(name, "")

    def renamed(self, old: str, new: str) -> Self:
        own = self.group_of(old)
        group = replace(own, pupils=tuple(new if pupil == old else pupil for pupil in own.pupils))
        return self._with(group).told(old, "").told(new, f"Your teacher has named you {new}.")

    def group_named(self, number: int, text: str) -> Self:
        """With no words, it goes back to its number."""
        group = self.group(number)
        name = new_name(text, ()) if text.strip() else ""
        if namesake(name, (other.name for other in self.groups if other != group)):
            raise GameError(f"There is already a group called {name}.")
        return self._with(replace(group, own_name=name))

    def dealt(self, size: int, shuffler: random.Random | None = None) -> Self:
        """Everyone afresh, in groups as even as can be, and none of one."""
        self.require("joining")
        pupils = list(self.pupils)
        if shuffler:
            shuffler.shuffle(pupils)
        count = min(-(-len(pupils) // size), max(1, len(pupils) // FEWEST_PLAYERS))
        names = {group.number: group.own_name for group in self.groups}
        # Rounding up puts the larger groups first.
        ends = [-(-len(pupils) * at // count) for at in range(1, count + 1)]
        groups = (
            Group(number, tuple(pupils[start:end]), own_name=names.get(number, ""))
            for number, (start, end) in enumerate(zip([0, *ends], ends, strict=False), 1)
        )
        after = replace(self, size=size, groups=tuple(groups))
        for name in pupils:
            if (group := after.group_of(name)).number != self.group_of(name).number:
                after = after.told(name, f"The groups have changed. You are in {group.name}.")
        return after

    def broken_up(self, number: int, shunned: Collection[int] = ()) -> Self:
        """A group that is too small to play joins the others, as far as they have room."""
        after, own = self, self.group(number)
        for name in own.pupils:
            others = (group for group in after.seated if group.number != number)
            if group := after._smallest(others, shunned):
                news = f"{own.name} was too small to play, so you are in {group.name}."
                after = after.without(name)._placed(name, group).told(name, news)
        return after

    def told(self, name: str, news: str) -> Self:
        others = {pupil: said for pupil, said in self.news.items() if pupil != name}
        return replace(self, news=others | {name: news} if news else others)

    @property
    def _new_group(self) -> Group:
        taken = {group.number for group in self.groups}
        return Group(min(set(range(1, len(taken) + 2)) - taken))

    @staticmethod
    def _smallest(groups: Iterable[Group], shunned: Collection[int]) -> Group | None:
        roomy = (group for group in groups if len(group.pupils) < MOST_PLAYERS)
        return min(roomy, key=lambda g: (g.number in shunned, len(g.pupils)), default=None)

    def _placed(self, name: str, group: Group) -> Self:
        return self._with(replace(group, pupils=(*group.pupils, name)))

    def _with(self, group: Group) -> Self:
        groups = {other.number: other for other in (*self.groups, group)}
        kept = (own for _, own in sorted(groups.items()) if own.pupils or own.game is not None)
        return replace(self, groups=tuple(kept))

    # ---- From joining to the debrief, and round again.

    def require(self, *phases: Phase) -> None:
        if self.phase not in phases:
            raise GameError("The class has moved on, so that was not done.")

    def chosen(self, choices: Choices) -> Self:
        self.require("joining")
        if choices.game != "impossible" or choices.real_deck:
            raise GameError("A class plays Impossible Poker, with cards on the phones.")
        return replace(self, choices=choices)

    def keeping(self, secret: str | None) -> Self:
        self.require("joining")
        return replace(self, secret=secret)

    def ready(self) -> Self:
        """With no group of one. Raises GameError if it cannot start."""
        self.require("joining")
        after = replace(self, news={})
        for number in [group.number for group in reversed(self.groups)]:
            if len(after.group(number).pupils) < FEWEST_PLAYERS:
                after = after.broken_up(number)
        if len(self.pupils) < FEWEST_PLAYERS:
            raise GameError("A class needs at least two pupils.")
        if any(len(group.pupils) < FEWEST_PLAYERS for group in after.groups):
            raise GameError("A pupil is alone, and the other groups are full. Move one across.")
        return after

    def begun(self, secret: str, games: Mapping[int, int | None]) -> Self:
        groups = tuple(replace(group, game=games[group.number]) for group in self.groups)
        return replace(self, secret=secret, groups=groups, phase="playing", stage=self.stage + 1)

    def paused(self) -> Self:
        self.require("playing", "paused")
        return replace(self, phase="paused")

    def carried_on(self) -> Self:
        self.require("playing", "paused", "ended")
        return replace(self, phase="playing")

    def ended(self) -> Self:
        self.require("playing", "paused", "ended")
        return replace(self, phase="ended")

    def revealed(self) -> Self:
        self.require("playing", "paused", "ended")
        return replace(self, phase="revealed", slide=0, news={})

    def showing(self, slide: int) -> Self:
        self.require("revealed")
        return replace(self, slide=slide)

    def again(self) -> "Classroom":
        """The same groups and choices, for a new secret."""
        self.require("revealed")
        groups = tuple(replace(group, game=None) for group in self.seated)
        return Classroom(self.choices, self.size, groups, stage=self.stage + 1)


def own_name(text: str, taken: Collection[str]) -> str:
    """The second Ann is "Ann 2"."""
    name = new_name(text, ())
    numbered = (f"{name[: LONGEST_NAME - 4].strip()} {n}" for n in range(2, len(taken) + 2))
    return next(own for own in (name, *numbered) if not namesake(own, taken))
