"""What each of the pad's handlers is given."""

from collections.abc import Callable
from dataclasses import dataclass

from rulelang import GameError
from rulelang.impossible.actions import Action
from rulelang.impossible.engine import Table
from rulelang.impossible.pad import Pad
from rulelang.impossible.view import View

from ...rooms.pads import OwnPad
from ..visits import Fields, Reply, Site

PATH = "/pad"


@dataclass(frozen=True)
class OnPad:
    site: Site
    own: OwnPad
    tap: str = ""

    @property
    def pad(self) -> Pad:
        return self.own.pad

    @property
    def table(self) -> Table:
        if self.own.table is None:
            raise GameError("Start the game first.")
        return self.own.table

    @property
    def view(self) -> View:
        return self.table.view(self.pad.holder)

    @property
    def at(self) -> str:
        """Names the secret or the game, and the moment in it. Every tap says which it was for."""
        if self.own.table is None:
            return f"{self.pad.stage}."
        view = self.view
        return f"{self.pad.stage}.{view.moment}.{len(view.story)}.{'over' if view.over else 'on'}."

    def act(self, action: Action) -> View | None:
        return self.table.act(self.pad.holder, action, self.tap)

    def draft(self, what: str) -> str:
        """Where the browser keeps unsent words."""
        return f"pad {self.pad.stage} {what}"


Handler = Callable[[OnPad, Fields], Reply | None]
